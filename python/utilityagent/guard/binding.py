"""Works out `execute` and selectors against the village, leaving plain commands that name each entity by its id.

The game swallows errors after `execute as`, and a selector cannot leave out one villager.
"""

from __future__ import absolute_import, division, print_function, unicode_literals

from typing import Any, Callable, Iterable, List, Optional, Sequence, Tuple

import attr

from utilityagent.guard.area import Area, aligned
from utilityagent.guard.confinement import origin_of, source_box, written_box
from utilityagent.guard.narrowing import pinned
from utilityagent.minecraft.blocks import AIR, UNKNOWN, block_id, has_tag, properties
from utilityagent.minecraft.commands import Block, Command, Coordinates, Selector
from utilityagent.minecraft.heightmaps import HEIGHTMAPS
from utilityagent.util.errors import Refusal
from utilityagent.util.geometry import Point, block_of, distance, shifted
from utilityagent.world.host import Entity, Feedback
from utilityagent.world.view import View

MOST_FORKS = 1000

Ask = Callable[[List[str]], List[Feedback]]
_Context = Tuple[Point, Optional[Entity]]


def passes(block_filter, state):
    # type: (Block, str) -> bool
    name = block_filter.id
    if not (has_tag(state, name[1:]) if name[0] == "#" else block_id(state) == name):
        return False
    return all(properties(state).get(key) == value for key, value in block_filter.properties.items())


class Binder(object):
    """Resolves commands against one view of the village."""

    def __init__(self, view, ask, is_spared):
        # type: (View, Ask, Callable[[Entity], bool]) -> None
        self._view = view
        self._ask = ask
        self._is_spared = is_spared

    def bind(self, command):
        # type: (Command) -> List[Command]
        contexts = [(origin_of(self._view.center), None)]  # type: List[_Context]
        for clause in command.clauses:
            contexts = _capped(after for context in contexts for after in self._follow(clause, context))
        bare = attr.evolve(command, clauses=())
        return _capped(plain for context in contexts for plain in self._plain(bare, context))

    def _follow(self, clause, context):
        # type: (Command, _Context) -> List[_Context]
        origin, executor = context
        if clause.verb in ("if", "unless"):
            return [context] if self._holds(_absolute(clause, origin), context) == (clause.verb == "if") else []
        if clause.get("at"):
            return [(clause.coordinates("at").resolve(origin), executor)]
        if clause.get("axes"):
            return [(aligned(origin, clause.get("axes")), executor)]
        if clause.get("heightmap"):
            return [(point, executor) for point in self._surface(clause.get("heightmap"), origin)]
        found = self._select(clause.get("targets"), context)
        return [(origin, entity) if clause.verb == "as" else (entity.position, executor) for entity in found]

    def _surface(self, heightmap, origin):
        # type: (str, Point) -> List[Point]
        """Nothing if the column is outside, which it can be only beside a creature at the edge."""
        view, (x, _, z) = self._view, block_of(origin)
        if not view.bounds.contains((x, view.bounds.y1, z)):
            return []
        column = view.column(x, z)
        if UNKNOWN in column:
            raise Refusal("The surface at %d, %d is in a chunk that is not generated." % (x, z))
        depth = next((at for at, state in enumerate(reversed(column)) if HEIGHTMAPS[heightmap](view.ids, state)), 0)
        if not depth:
            raise Refusal("The surface at %d, %d is above or below the village (%s)." % (x, z, view.bounds.describe()))
        return [(origin[0], float(view.bounds.y2 + 1 - depth), origin[2])]

    def _holds(self, test, context):
        # type: (Command, _Context) -> bool
        block = self._view.block
        if test.get("test") == "entity":
            return bool(self._select(test.get("targets"), context))
        if test.get("test") == "block":
            return passes(test.get("filter"), block(test.coordinates("start").position))
        source = source_box(test)
        offset = [a - b for a, b in zip(written_box(attr.evolve(test, verb="clone")).low, source.low)]
        compared = (it for it in source.positions() if test.get("mask") == "all" or block(it) not in AIR)
        return all(block(position) == block(shifted(position, offset)) for position in compared)

    def _plain(self, command, context):
        # type: (Command, _Context) -> List[Command]
        command = _absolute(command, context[0])
        for name, selector in command.arguments:
            if isinstance(selector, Selector) and name not in ("targets", "audience"):
                found = self._select(selector, context)
                if not found:
                    return []
                if name == "to_entity":
                    command = Command("tp", (command.arguments[0], ("to", Coordinates.point(found[0].position))))
                command = command.having(**{str(name): Selector(found[0].id)})
        if not command.get("targets"):
            return [command]
        return [command.having(targets=Selector(it.id)) for it in self._select(command.get("targets"), context)]

    def _select(self, selector, context):
        # type: (Selector, _Context) -> List[Entity]
        here, executor = context
        origin = [base if given is None else given for given, base in zip(selector.origin, here)]
        pool = [executor] if selector.base == "@s" and executor else self._view.inhabitants()
        found = self._judged_by_server([entity for entity in pool if _matches(selector, entity, origin)], selector)
        if selector.sort in ("nearest", "furthest"):
            found.sort(key=lambda entity: distance(entity.position, origin), reverse=selector.sort == "furthest")
        else:  # Any order will do, so a limit is spent on those that may be touched.
            found.sort(key=self._is_spared)
        return found[: selector.limit]

    def _judged_by_server(self, entities, selector):
        # type: (List[Entity], Selector) -> List[Entity]
        tests = [Selector("@s", (name,)) for name in selector.types if "#" in name]
        tests += [Selector("@s", tests=selector.tests)] if selector.tests else []
        if not tests or not entities:
            return entities
        conditions = " ".join("if entity " + test.text() for test in tests)
        answers = self._ask(["execute as %s %s" % (entity.id, conditions) for entity in entities])
        return [it for it, answer in zip(entities, answers) if any(not message.failed for message in answer.messages)]


def _capped(items):
    # type: (Iterable[Any]) -> List[Any]
    kept = []
    for item in items:
        kept.append(item)
        if len(kept) > MOST_FORKS:
            raise Refusal("It would run more than the limit of %d times." % MOST_FORKS)
    return kept


def _absolute(command, origin):
    # type: (Command, Point) -> Command
    arguments = []
    for name, value in command.arguments:
        if isinstance(value, Coordinates):
            point = Coordinates.point(value.resolve(origin))
            value = Coordinates.block(point.position) if value.of_block else point
        elif name == "audience":
            value = pinned(value, Area(origin, origin))
        arguments.append((name, value))
    return attr.evolve(command, arguments=tuple(arguments))


def _matches(selector, entity, origin):
    # type: (Selector, Entity, Sequence[float]) -> bool
    if selector.kind not in (None, entity.kind) or "!" + entity.kind in selector.types:
        return False
    away = distance(entity.position, origin)
    if away < (selector.nearest or 0) or (selector.farthest is not None and away > selector.farthest):
        return False
    x, y, z = entity.position
    half = entity.width / 2
    body = ((x - half, x + half), (y, y + entity.height), (z - half, z + half))
    return all(
        low < start + max(0, span) + 1 and high > start + min(0, span)
        for (low, high), start, span in zip(body, origin, selector.span or ())
    )
