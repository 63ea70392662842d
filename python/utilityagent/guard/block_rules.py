"""Turns a command that writes blocks into steps that write only what may be written."""

from __future__ import absolute_import, division, print_function, unicode_literals

from collections import Counter, defaultdict
from typing import Any, Callable, Dict, List, Optional, Set, Tuple

import attr

from utilityagent.guard.binding import passes
from utilityagent.guard.claims import why_claimed
from utilityagent.guard.confinement import source_box, written_box
from utilityagent.guard.enclosure import SMALLEST_PEN, require_ways_out
from utilityagent.guard.policy import ALLOW_HARM, Policy
from utilityagent.guard.protection import BlockProtection, falls
from utilityagent.guard.step import Judgment, Step
from utilityagent.minecraft.blocks import (
    AIR,
    UNKNOWN,
    block_id,
    holds_items,
    is_fluid,
    is_hazard,
    is_restless,
    properties,
)
from utilityagent.minecraft.commands import Block, Command, Coordinates
from utilityagent.minecraft.features import FEATURES, PATCH, PILE
from utilityagent.minecraft.water import is_flooded_by_flow, open_sides
from utilityagent.util.errors import Refusal
from utilityagent.util.geometry import SIDES, Box, Position, block_of, cuboids, shifted
from utilityagent.util.text import spaced, triple
from utilityagent.world.host import Scope
from utilityagent.world.view import View

LARGEST_STEP = 512
"""Blocks in one tick's work."""
_LARGEST_CLONE = 2048

_SMALLEST_ROOM = {"player": 64}
_FLOW = 16
_HOLDS_DATA = ("sign", "beehive", "bee_nest", "campfire")
_MACHINES = ("dispenser", "piston", "sticky_piston")

Writes = Dict[Position, str]


def fill_command(box, block, tail=()):
    # type: (Box, Block, Tuple[Tuple[str, Any], ...]) -> Command
    start, end = ("start", Coordinates.block(box.low)), ("end", Coordinates.block(box.high))
    if box.volume == 1 and len(tail) < 2:
        return Command("setblock", (start, ("block", block)) + tail)
    return Command("fill", (start, end, ("block", block)) + tail)


class BlockRules(object):
    """The guard's rules for blocks."""

    def __init__(self, policy, view):
        # type: (Policy, View) -> None
        self._policy = policy
        self._view = view

    def fill(self, command):
        # type: (Command) -> Judgment
        if command.get("mode") == "destroy":  # What it drops would be doubled by undo.
            command = command.having(mode=None)
        box, block, view = written_box(command), command.get("block"), self._view
        selected = self._selected(command, box)
        sparing = BlockProtection(self._policy, view, box)
        writes = {}  # type: Writes
        untouchable = set()
        spared = Counter()  # type: Counter[str]
        for position, new in selected.items():
            old = view.block(position)
            # On 1.21.4 a fill empties a container even when it changes nothing.
            if old == new and not block.nbt and not holds_items(old):
                continue
            reason = sparing.why_spare(position, old, new, selected)
            if reason:
                untouchable.add(position)
                spared[reason] += 1
            else:
                writes[position] = new
        self._require_safe(writes, sparing)
        # No step spans a container or a hive that it does not write, since it might never be as it was captured. Nor
        # does it span anything with a tag as its filter, since the server's tag may hold more than ours.
        has_tag = command.get("filter", block).id.startswith("#")
        unwritten = (pair for pair in view.blocks_in(box) if pair[0] not in writes)
        untouchable.update(at for at, state in unwritten if has_tag or state == UNKNOWN or is_restless(state))
        groundwork = self._groundwork(writes, sparing)
        if not untouchable and box.volume <= LARGEST_STEP:
            return groundwork + [self._step(command, box, writes)], {}
        return groundwork + self._pieces(command, writes, untouchable), spared

    def clone(self, command):
        # type: (Command) -> Judgment
        source, destination, view = source_box(command), written_box(command), self._view
        offset = [a - b for a, b in zip(destination.low, source.low)]
        copied, both = self._copied(command), Box.holding([source.low, source.high, destination.low, destination.high])
        is_move = command.get("mode") == "move"
        box = both if is_move else destination
        selected = dict.fromkeys(copied if is_move else (), "air")
        selected.update((shifted(position, offset), state) for position, state in copied.items())
        writes = {position: state for position, state in selected.items() if view.block(position) != state}
        sparing = BlockProtection(self._policy, view, box)
        for position in sorted(writes):
            reason = sparing.why_spare(position, view.block(position), writes[position], selected)
            if reason:
                raise Refusal("clone would replace blocks %s, first at %s." % (reason, triple(position)))
        self._require_safe(writes, sparing)
        groundwork = self._groundwork(writes, sparing)
        if both.volume > _LARGEST_CLONE or any(is_restless(it) for at, it in view.blocks_in(box) if at not in writes):
            return groundwork + self._as_fills(writes), {}
        # The source is captured too, so that a chest put there at the last moment is noticed.
        return groundwork + [self._step(command, box, writes, both)], {}

    def _groundwork(self, writes, sparing):
        # type: (Writes, BlockProtection) -> List[Step]
        """The game would turn this soil to dirt a tick after the step was recorded, and undo would not know of it."""
        soils = (sparing.soil_under(position, state) for position, state in writes.items())
        return self._as_fills({soil: "dirt" for soil in soils if soil and soil not in writes})

    def _as_fills(self, writes):
        # type: (Writes) -> List[Step]
        """A clone cannot be split over ticks, but it copies no contents, so fills can do the same work."""
        steps = []  # type: List[Step]
        # Walls come before the torches that hang on them.
        ranks = {"cube": 1, "part": 2, "empty": 3}
        for state in sorted(
            set(writes.values()), key=lambda it: (it not in AIR and ranks[self._view.ids.shape(it)], it)
        ):
            cells = {position: state for position in writes if writes[position] == state}
            command = fill_command(Box.holding(cells), Block(block_id(state), properties(state)))
            steps += self._pieces(command, cells, set())
        return steps

    def _copied(self, command):
        # type: (Command) -> Writes
        wanted, copied = command.get("filter"), {}
        for position, state in self._view.blocks_in(source_box(command)):
            if passes(wanted, state) if wanted else command.get("mask") != "masked" or state not in AIR:
                copied[position] = state
        for state in sorted(set(copied.values())):
            if state == UNKNOWN or holds_items(state) or block_id(state).endswith(_HOLDS_DATA):
                raise Refusal("clone would copy %s, whose contents cannot be checked." % block_id(state))
            self._policy.check_id(block_id(state))
        return copied

    def place(self, command):
        # type: (Command) -> Judgment
        box, (x, y, z), view = written_box(command), command.coordinates("start").position, self._view
        if any(box.overlap(kept) for kept in self._policy.keep_out):
            raise Refusal("The feature could reach a keep-out box (guard.keep-out).")
        claim = view.claims.touching(box)
        if claim:
            raise Refusal("The feature could put blocks %s." % why_claimed(claim))
        if any(view.block((across, y, along)) == UNKNOWN for across, along in box.columns()):
            raise Refusal("The feature could reach chunks that are not generated.")
        sparing = BlockProtection(self._policy, view, box)
        reach, block = FEATURES[command.get("feature")]
        # A tree is solid around its trunk, and a pile or a patch of melons wherever it reaches.
        solid = box if reach in (PATCH, PILE) else Box.around((x, y, z), 3, 8)
        in_the_way = [it for it in sparing.present if it.kind == "player" or view.ids.shape(block) == "cube"]
        if any(entity.cells.overlap(box if entity.kind == "player" else solid) for entity in in_the_way):
            raise Refusal("The feature could grow into someone who is standing there.")
        if sparing.is_protected((x, y - 1, z)) or sparing.is_protected((x, y, z)):
            raise Refusal("The feature would stand on blocks that people made (guard.spare-builds).")
        grown = dict.fromkeys(
            (box if reach in (PATCH, PILE) else Box(x - 2, y, z - 2, x + 2, y + 4, z + 2)).positions(), block
        )
        for position in sorted(grown):
            reason = sparing.clearance.why_keep_clear(position, view.block(position), block, grown)
            if reason:
                raise Refusal("The feature could put blocks %s." % reason)
        # It replaces nothing that has contents, and a hive within its reach would never be as it was captured.
        step = self._step(command, box, {})
        return [attr.evolve(step, scope=attr.evolve(step.scope, contents=None))], {}

    def item(self, command):
        # type: (Command) -> Judgment
        box = written_box(command)
        state = self._view.block(box.low)
        if not holds_items(state):
            raise Refusal("The block at %s is %s, which holds no items." % (triple(box.low), block_id(state)))
        reason = BlockProtection(self._policy, self._view, box).why_spare(box.low, state, state, {})
        return ([], {reason: 1}) if reason else ([self._step(command, box, {})], {})

    def _selected(self, command, box):
        # type: (Command, Box) -> Writes
        """What the game would put in each cell."""
        block, mode, wanted = command.get("block"), command.get("mode"), command.get("filter")
        state = self._view.ids.state(block.id, block.properties)
        if mode in ("hollow", "outline"):
            return {
                at: state if box.is_surface(at) else "air"
                for at in box.positions()
                if mode == "hollow" or box.is_surface(at)
            }
        verdicts = {}  # type: Dict[str, bool]
        selected = {}
        for position, old in self._view.blocks_in(box):
            if old not in verdicts:
                verdicts[old] = old in AIR if mode == "keep" else not wanted or passes(wanted, old)
            if verdicts[old]:
                selected[position] = state
        return selected

    def _pieces(self, command, writes, untouchable):
        # type: (Command, Writes, Set[Position]) -> List[Step]
        block = command.get("block")
        tail = tuple(pair for pair in command.arguments if pair[0] == "filter" or pair[1] in ("keep", "replace"))
        cells = defaultdict(set)  # type: Dict[str, Set[Position]]
        for position, state in writes.items():
            cells[state].add(position)
        steps = []
        for state in sorted(cells, key=lambda it: it != "air"):
            # With a filter, a piece can pass over cells that do not match. That makes far fewer of them.
            filtered = len(tail) == 2 or command.get("mode") == "keep"
            allowed = set(Box.holding(cells[state]).positions()) - untouchable if filtered else set()
            boxes = cuboids(cells[state], allowed, LARGEST_STEP)
            for box in reversed(boxes) if state == "air" else boxes:  # Clear from the top, so that nothing falls.
                piece = fill_command(box, Block("air") if state == "air" else block, tail)
                steps.append(self._step(piece, box, {at: state for at in box.positions() if at in cells[state]}))
        return steps

    def _step(self, command, box, writes, seen=None):
        # type: (Command, Box, Writes, Optional[Box]) -> Step
        # Neighbors are captured as well: a plant two blocks tall falls when the ground under it goes.
        blocks = (seen or box).grown(1, 2).overlap(self._view.bounds)
        return Step(command, Scope(blocks=blocks, contents=box, room=box.grown(1, 1)), writes)

    def _require_safe(self, writes, sparing):
        # type: (Writes, BlockProtection) -> None
        """Some harm comes from the whole, and sparing a cell would not prevent it."""
        view = self._view

        def after(position):
            # type: (Position) -> str
            return writes.get(position) or view.block(position)

        for machine in sorted({block_id(state) for state in set(writes.values())}.intersection(_MACHINES)):
            raise Refusal("A %s acts after the guard has looked, so it is never placed." % machine)
        for position, state in sorted(item for item in writes.items() if is_fluid(item[1]) or falls(item[1])):
            if falls(state) and view.ids.shape(after(shifted(position, SIDES[5]))) == "empty":
                raise Refusal("%s would fall. Put it on something solid." % block_id(state))
            outlets = [after(shifted(position, side)) for side in open_sides(view.ids, state)]
            spills = any(it == UNKNOWN or is_flooded_by_flow(view.ids, it) for it in outlets)
            if is_fluid(state) and spills and not self._may_pour(position, state):
                raise Refusal("%s would flow away. Put it in a hole with a floor and four sides." % block_id(state))
        for entity in sparing.present if writes else ():
            room, feet = _SMALLEST_ROOM.get(entity.kind, SMALLEST_PEN), block_of(entity.position)
            left = _free_space(view, after, feet, room)
            if left < room and left < _free_space(view, view.block, feet, room):
                whom = "a player" if entity.kind == "player" else "a %s %s" % (spaced(entity.kind), ALLOW_HARM)
                raise Refusal("It would entomb %s." % whom)
        require_ways_out(self._policy, view, writes, sparing.needs_room)

    def _may_pour(self, position, state):
        # type: (Position, str) -> bool
        view = self._view
        if not (self._policy.allows_harm and is_hazard(state) and view.bounds.grown(-_FLOW, 0).contains(position)):
            return False
        return not view.claims.touching(Box.around(position, _FLOW, 0)._replace(y1=view.bounds.y1))


def _free_space(view, block, start, enough):
    # type: (View, Callable[[Position], str], Position, int) -> int
    reached, frontier = {start}, [start]
    while frontier and len(reached) < enough:
        position = frontier.pop()
        for neighbor in (shifted(position, side) for side in SIDES):
            state = neighbor not in reached and block(neighbor)
            if state and (state == UNKNOWN or view.ids.shape(state) == "empty"):
                reached.add(neighbor)
                frontier.append(neighbor)
    return min(len(reached), enough)
