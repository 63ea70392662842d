"""Turns a place in words into free ground."""

from __future__ import absolute_import, division, print_function, unicode_literals

import itertools
import math
from typing import Callable, Dict, Iterator, List, Optional, Sequence, Set

import attr

from utilityagent.actions.access import Access
from utilityagent.actions.definition import ActionContext, Choice, Work
from utilityagent.actions.drawing import Drawing
from utilityagent.actions.ring import standing_wall
from utilityagent.util.errors import Refusal
from utilityagent.util.geometry import COMPASS, Box, Position, block_of, direction
from utilityagent.world.terrain import Column, Terrain
from utilityagent.world.view import View

DIRECTIONS = ("center", "north", "south", "east", "west", "northeast", "northwest", "southeast", "southwest")
PLACE = Choice("place", lambda context: DIRECTIONS, "center", is_detail=True)

_OUTSKIRTS = 18
_CENTRAL = 8
_STANDARDS = ((1, True), (3, True), (6, True), (6, False))
"""How rough the ground may be, and whether trees are left whole. Each is tried only if the one before finds nothing."""
_MOST_TRIED = 6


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


def plots(context, terrain, place, size):
    # type: (ActionContext, Terrain, str, Position) -> Iterator[Box]
    """Floors with a free block all around, at the height that needs the least earth moved. The best come first."""
    (width, height, depth), bounds, wall = size, context.view.bounds, standing_wall(context.view)
    candidates = columns_toward(context, place)
    free = (wall.inside if wall else set(bounds.grown(-1, 0).columns())) - _taken(context)
    known = {}  # type: Dict[Column, Optional[int]]

    def heights(column):
        # type: (Column) -> Optional[int]
        if column not in known:
            is_free = column in free and not (context.policy.spares_builds and terrain.is_someones(column))
            known[column] = terrain.free_ground(column) if is_free else None
        return known[column]

    offered = set()  # type: Set[Column]
    for roughness, spares_trees in _STANDARDS:
        for x, z in candidates:
            if (x, z) in offered or heights((x, z)) is None:
                continue
            plot = Box(x - width // 2, 0, z - depth // 2, x - width // 2 + width - 1, 0, z - depth // 2 + depth - 1)
            levels = _levels(heights, plot.grown(1, 0), roughness)
            if levels and bounds.y1 < levels[0] and levels[-1] + height < bounds.y2:
                crowns = (terrain.lowest_leaves(column) for column in plot.grown(1, 0).columns())
                if not (spares_trees and any(it is not None and it <= levels[-1] + height + 1 for it in crowns)):
                    yield plot.moved((0, levels[len(levels) // 2], 0))
                    # Whatever was wrong with it is likely to be wrong a block away.
                    offered.update(Box.around((x, 0, z), 2, 0).columns())


def settle(context, terrain, place, size, design):
    # type: (ActionContext, Terrain, str, Position, Callable[[Box], Design]) -> Design
    """The design for the best plot that can be walked to, and on which it is in nobody's way."""
    access, harms = Access(context.view), []
    in_reach = (plot for plot in plots(context, terrain, place, size) if access.is_at_hand(plot))
    for plot in itertools.islice(in_reach, _MOST_TRIED):
        plan = design(plot)
        harms.append(access.harm(plan.blocks, plan.way_in))
        if not harms[-1]:
            return plan
    where = "in the village" if place == "center" else "to the " + place
    where += ", inside the wall" if standing_wall(context.view) else ""
    raise Refusal(" ".join(["There is no free ground for that %s." % where] + harms[:1]))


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


def _taken(context):
    # type: (ActionContext) -> Set[Column]
    """Where someone stands, where the admin said no, and inside what the agent has built."""
    view = context.view
    boxes = [
        entity.cells.grown(1 if entity.kind == "player" else 0, 0) for entity in view.entities if entity.kind != "item"
    ]
    boxes += context.policy.keep_out + [build.box for build in view.builds if build.kind != "wall"]
    inside = (box._replace(y1=view.bounds.y1, y2=view.bounds.y1).overlap(view.bounds) for box in boxes)
    return {column for box in inside if box for column in box.columns()}
