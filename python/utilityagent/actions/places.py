"""Turns a place in words into free ground."""

from __future__ import absolute_import, division, print_function, unicode_literals

import itertools
import math
from typing import Callable, Iterator, List, Optional, Sequence, Set

import attr

from utilityagent.actions.access import Access, permitted
from utilityagent.actions.definition import ActionContext, Choice, Work
from utilityagent.actions.drawing import Drawing
from utilityagent.actions.free_land import FreeLand
from utilityagent.actions.ring import standing_wall
from utilityagent.minecraft.blocks import PAVING, UNKNOWN, block_id
from utilityagent.util.errors import Refusal
from utilityagent.util.geometry import COMPASS, Box, Position, block_of, direction
from utilityagent.util.text import spaced, triple
from utilityagent.world.terrain import BESIDE, Column, Terrain
from utilityagent.world.view import View

DIRECTIONS = ("center", "north", "south", "east", "west", "northeast", "northwest", "southeast", "southwest")
PLACE = Choice("place", lambda context: DIRECTIONS, "center", is_detail=True)

_OUTSKIRTS = 18
_CENTRAL = 8
_MOST_DRAWN, _MOST_JUDGED = 30, 6
"""To draw a design is quick, and to prove that it harms nobody is slow."""
_NEAR_ENOUGH = 1800
"""How many of a place's best columns are searched for a plot by a path, before any other plot will do."""
_ROOM_FOR_A_WALL = 4
_SETBACK = 4
"""From a door to its path, at most."""


@attr.s(frozen=True)
class Standard(object):
    """What a plot must be like. In a list, each is tried only if the one before finds nothing."""

    roughness = attr.ib()  # type: int
    is_by_a_path = attr.ib(default=False)  # type: bool
    is_inland = attr.ib(default=False)  # type: bool
    """A wall could pass between it and the edge of the known land."""
    spares_trees = attr.ib(default=True)  # type: bool


ANY_PLOT = [Standard(1), Standard(3), Standard(6), Standard(6, spares_trees=False)]
GENTLE_PLOT = [Standard(it, is_by_a_path, is_inland=True) for is_by_a_path in (True, False) for it in (1, 2)]
BUILDING_PLOT = [Standard(it, is_by_a_path, is_inland=True) for is_by_a_path in (True, False) for it in (1, 3)]
BUILDING_PLOT += ANY_PLOT[2:]


@attr.s(frozen=True)
class Design(object):
    """Something as it would stand on one plot."""

    work = attr.ib()  # type: Work
    blocks = attr.ib()  # type: Drawing
    way_in = attr.ib(default=None)  # type: Optional[Position]
    """Where one stands before its door."""


def anchor(context, place):
    # type: (ActionContext, str) -> Column
    x, _, z = context.view.center
    if place == "center":
        return x, z
    angle, away = COMPASS.index(place) * math.pi / 4, min(_OUTSKIRTS, (context.view.bounds.x2 - x) * 2 // 3)
    return x + int(away * math.cos(angle)), z + int(away * math.sin(angle))


def whereabouts(view, position):
    # type: (View, Sequence[float]) -> str
    """Where something really is, which may not be where it was asked for."""
    x, _, z = view.center
    is_central = max(abs(position[0] - x), abs(position[2] - z)) <= _CENTRAL
    return "near the center" if is_central else "to the " + direction(view.center, block_of(position))


def area_of(view, place):
    # type: (View, str) -> Box
    """North is the whole northern half, northeast a quarter, and the center reaches halfway to each edge."""
    box, (x, _, z) = view.bounds, view.center
    if place == "center":
        return box.grown(-((box.x2 - x) // 2), 0)
    return box._replace(
        x1=x if "east" in place else box.x1,
        x2=x if "west" in place else box.x2,
        z1=z if "south" in place else box.z1,
        z2=z if "north" in place else box.z2,
    )


def columns_toward(context, place):
    # type: (ActionContext, str) -> List[Column]
    """The columns on that side of the village, the best first. A neighboring compass point will do at a pinch.

    Once there is a wall, they are all inside it.
    """
    if place not in context.view.columns_by_place:
        context.view.columns_by_place[place] = _ranked_columns(context, place)
    columns, wall = context.view.columns_by_place[place], standing_wall(context.view)
    return [column for column in columns if column in wall.inside] if wall else columns


def _ranked_columns(context, place):
    # type: (ActionContext, str) -> List[Column]
    center, (ax, az) = context.view.center, anchor(context, place)

    def turn(column):
        # type: (Column) -> int
        if place == "center":
            return 0
        steps = abs(COMPASS.index(direction(center, (column[0], 0, column[1]))) - COMPASS.index(place))
        return min(steps, 8 - steps)

    ranked = sorted((turn((x, z)), (x - ax) ** 2 + (z - az) ** 2, x, z) for x, z in context.view.bounds.columns())
    return [(x, z) for steps, _, x, z in ranked if steps <= 1]


def plots(context, terrain, land, place, size, standards):
    # type: (ActionContext, Terrain, FreeLand, str, Position, List[Standard]) -> Iterator[Box]
    """Floors with a free block all around, at the height that needs the least earth moved. The best come first."""
    (width, height, depth), bounds = size, context.view.bounds
    anywhere = columns_toward(context, place)
    roadside = _by_a_path(context.view, anywhere[:_NEAR_ENOUGH], width // 2) if standards[0].is_by_a_path else []
    offered = set()  # type: Set[Column]
    for standard in standards:
        for x, z in roadside if standard.is_by_a_path else anywhere:
            if (x, z) in offered or land.level((x, z)) is None:
                continue
            plot = Box(x - width // 2, 0, z - depth // 2, x - width // 2 + width - 1, 0, z - depth // 2 + depth - 1)
            levels = _levels(land.level, plot.grown(1, 0), standard.roughness)
            if levels and standard.is_inland and not _is_inland(context.view, plot.moved((0, levels[0], 0))):
                continue
            if levels and bounds.y1 < levels[0] and levels[-1] + height < bounds.y2:
                crowns = (terrain.lowest_leaves(column) for column in plot.grown(1, 0).columns())
                in_the_way = (it is not None and it <= levels[-1] + height + 1 for it in crowns)
                if not (standard.spares_trees and any(in_the_way)):
                    yield plot.moved((0, levels[len(levels) // 2], 0))
                    # Whatever was wrong with it is likely to be wrong a block away.
                    offered.update(Box.around((x, 0, z), 2, 0).columns())


def _is_inland(view, plot):
    # type: (View, Box) -> bool
    x1, y, z1, x2, _, z2 = plot.grown(_ROOM_FOR_A_WALL, 0)
    return all(view.block((x, y, z)) != UNKNOWN for x in (x1, plot.center[0], x2) for z in (z1, plot.center[2], z2))


def _by_a_path(view, columns, half_width):
    # type: (View, List[Column], int) -> List[Column]
    """Those that have one straight ahead, on some side."""
    paved = {(x, z) for x, _, z in view.find(lambda state: state in PAVING)}
    aways = range(half_width + 2, half_width + _SETBACK + 1)
    beside = {(x + dx * away, z + dz * away) for x, z in paved for dx, dz in BESIDE for away in aways}
    return [column for column in columns if column in beside]


def settle(context, terrain, land, place, size, design, standards):
    # type: (ActionContext, Terrain, FreeLand, str, Position, Callable[[Box], Design], List[Standard]) -> Design
    """The design for the best plot that can be walked to, and on which it is in nobody's way."""
    view, access, harms = context.view, Access(context.view), []
    in_reach = (plot for plot in plots(context, terrain, land, place, size, standards) if access.is_at_hand(plot))
    judged = 0
    for plan in (design(plot) for plot in itertools.islice(in_reach, _MOST_DRAWN)):
        buried = _buried_thing(context, plan.blocks)
        harms.append(buried or access.harm(plan.blocks, plan.way_in))
        judged += not buried
        if not harms[-1]:
            return plan
        if judged == _MOST_JUDGED:
            break
    where = "in the village" if place == "center" else "to the " + place
    where += ", inside the wall" if standing_wall(view) else ""
    claimed = ["Some of the land is claimed."] * bool(view.claims.boxes)
    raise Refusal(" ".join(["There is no free ground for that %s." % where] + harms[:1] + claimed))


def _buried_thing(context, blocks):
    # type: (ActionContext, Drawing) -> str
    """A cut may meet sandstone, ore or the bank of a pond, which the guard would leave standing in the room."""
    view = context.view
    dug = {at: state for at, state in blocks.items() if view.is_solid(at) and not view.is_own(at)}
    for at in sorted(set(dug) - set(permitted(context, dug))):
        return "It would cut into the %s at %s." % (spaced(block_id(view.block(at))), triple(at))
    return ""


def _levels(heights, area, roughness):
    # type: (Callable[[Column], Optional[int]], Box, int) -> List[int]
    """The area's heights in order, or nothing if it is not all free or is too rough."""
    levels = []  # type: List[int]
    for x in range(area.x1, area.x2 + 1):
        for z in range(area.z1, area.z2 + 1):
            level = heights((x, z))
            if level is None or (levels and abs(level - levels[0]) > roughness):
                return []
            levels.append(level)
    levels.sort()
    return levels if levels[-1] - levels[0] <= roughness else []
