"""Actions that add, move or remove friendly creatures."""

from __future__ import absolute_import, division, print_function, unicode_literals

from typing import Iterable, Iterator, List, Tuple

from utilityagent.actions.definition import (
    CARETAKING,
    NOT_OTHERWISE,
    ActionContext,
    Choice,
    Count,
    Work,
    action,
    tagged,
)
from utilityagent.actions.places import DIRECTIONS, columns_toward, whereabouts
from utilityagent.actions.targets import in_words, kinds_of, nearest_to, touchable
from utilityagent.guard.creature_rules import newcomer
from utilityagent.guard.protection import why_off_limits
from utilityagent.minecraft.blocks import GROUND
from utilityagent.minecraft.commands import Coordinates
from utilityagent.util.errors import Refusal
from utilityagent.util.geometry import Point, distance
from utilityagent.util.text import some, spaced
from utilityagent.world.safe_spots import why_unsafe
from utilityagent.world.terrain import Column, Terrain

_SUMMONABLE = ("villager", "iron_golem", "cat", "cow", "sheep", "pig", "chicken", "horse")
BUILDS = ("breeder", "pen", "house", "farm")
DEATHS = "deaths"
_ONE_SCENE = 16
"""Deaths this close together are within one golem's reach."""


def _friendly_kinds(context):
    # type: (ActionContext) -> List[str]
    return kinds_of(creature for creature in touchable(context) if creature.is_friendly)


NEW = Choice("creature", lambda context: [kind for kind in _SUMMONABLE if context.policy.allows(kind)])
PRESENT = Choice("creature", _friendly_kinds)
COUNT = Count("count", 16)
WHERE = Choice(
    "where", lambda context: DIRECTIONS + BUILDS + (DEATHS,) * bool(context.deaths), "center", is_detail=True
)


@action("add, spawn or summon new villagers, iron golems or animals", [NEW, COUNT, WHERE])
def summon(context, creature, count, where):
    # type: (ActionContext, str, int, str) -> Work
    spots = _spots(context, creature, count, where)
    why = "to guard the village" if creature == "iron_golem" else "to live in the village"
    words = "Summon %s %s, %s" % (some(count, spaced(creature)), _place_in_words(context, where, spots[0]), why)
    return Work(["summon %s %s" % (creature, Coordinates.point(it).text()) for it in spots], words=words)


@tagged(CARETAKING, NOT_OTHERWISE)
@action("post an iron golem where the danger is", applies=lambda context: context.policy.allows("iron_golem"))
def post_golem(context):
    # type: (ActionContext) -> Work
    return summon.work(context, "iron_golem", 1, DEATHS if context.deaths else "center")


@action("teleport or relocate creatures that already live here", [PRESENT, COUNT, WHERE])
def move(context, creature, count, where):
    # type: (ActionContext, str, int, str) -> Work
    spots = _spots(context, creature, count, where)
    homes = [build.box.grown(0, 1) for build in context.view.builds if build.kind == where]
    away = [
        it for it in touchable(context) if it.kind == creature and not any(home.contains(it.position) for home in homes)
    ]
    if not away:
        raise Refusal("There is no %s to move there." % spaced(creature))
    away.sort(key=lambda it: -distance(it.position, spots[0]))
    commands = ["tp %s %s" % (nearest_to(it), Coordinates.point(spot).text()) for it, spot in zip(away, spots)]
    place = _place_in_words(context, where, spots[0])
    return Work(commands, words="Move %s, and set them down %s" % (in_words(away[:count]), place))


@action("remove friendly creatures", [PRESENT, COUNT], applies=lambda context: context.policy.allows_harm)
def remove_creatures(context, creature, count):
    # type: (ActionContext, str, int) -> Work
    """The most hurt go first."""
    doomed = sorted((it for it in touchable(context) if it.kind == creature), key=lambda it: it.health)[:count]
    if not doomed:
        raise Refusal("There is no %s left to remove." % spaced(creature))
    return Work(["kill " + nearest_to(it) for it in doomed], words="Kill %s, the most hurt first" % in_words(doomed))


def _place_in_words(context, where, spot):
    # type: (ActionContext, str, Point) -> str
    if where in BUILDS:
        return "in the " + where
    return "where monsters last killed" if where == DEATHS else whereabouts(context.view, spot)


def _spots(context, kind, count, where):
    # type: (ActionContext, str, int, str) -> List[Point]
    """Safe places to stand, which are shared only when there are too few."""
    view = context.view
    if kind not in view.ids.entities:
        raise Refusal("The size of a %s is not known." % spaced(kind))
    middle = 0.5 if view.ids.size(kind)[0] <= 1 else 0.0
    spots = []  # type: List[Point]
    for x, y, z in _in_build(context, where) if where in BUILDS else _in_the_open(context, where):
        spot = (x + middle, float(y), z + middle)
        is_clear = view.bounds.contains(spot) and not why_off_limits(context.policy, view, spot)
        if is_clear and view.is_solid((x, y - 1, z)) and not why_unsafe(view, newcomer(view, kind, spot)):
            spots.append(spot)
            if len(spots) == count:
                break
    if not spots:
        raise Refusal("There is no safe place for a %s there." % spaced(kind))
    return [spots[index % len(spots)] for index in range(count)]


def _in_build(context, kind):
    # type: (ActionContext, str) -> Iterable[Tuple[int, int, int]]
    boxes = [build.box for build in context.view.builds if build.kind == kind]
    if not boxes:
        raise Refusal("You have not built a %s. Build one first, or name a direction." % kind)
    return sorted(boxes[-1].positions(), key=lambda position: distance(position, boxes[-1].center))


def _in_the_open(context, place):
    # type: (ActionContext, str) -> Iterator[Tuple[int, int, int]]
    terrain = Terrain(context.view)
    enclosed = [build.box for build in context.view.builds if build.kind != "wall"]
    for x, z in _columns_by_the_deaths(context) if place == DEATHS else columns_toward(context, place):
        top = terrain.top((x, z))
        on_land = terrain.top_id((x, z)) in GROUND or terrain.top_id((x, z)) == "dirt_path"
        if top is not None and on_land and not any(box.contains((x, box.y1, z)) for box in enclosed):
            yield x, top + 1, z


def _columns_by_the_deaths(context):
    # type: (ActionContext) -> List[Column]
    """Around the one that has the most others near it, and of equals the latest. A golem cannot open a wall's doors."""
    worst = max(
        reversed(context.deaths), key=lambda it: sum(distance(it, other) <= _ONE_SCENE for other in context.deaths)
    )
    x, _, z = worst
    return sorted(columns_toward(context, "center"), key=lambda column: (column[0] - x) ** 2 + (column[1] - z) ** 2)


ACTIONS = [summon, post_golem, move, remove_creatures]
