"""Where a creature can be put without harm."""

from __future__ import absolute_import, division, print_function, unicode_literals

from typing import Callable, Optional

import attr

from utilityagent.minecraft.blocks import is_fluid, is_hazard
from utilityagent.minecraft.creatures import SAFE_FALL, SWIMMERS
from utilityagent.util.geometry import Box, Point, Position, block_of
from utilityagent.world.host import Entity
from utilityagent.world.view import View

CROWD = 20
"""The game starts to hurt creatures at 25 in one spot."""

_NUDGES = sorted(Box(-2, -3, -2, 2, 3, 2).positions(), key=lambda by: (by[0] ** 2 + by[2] ** 2, abs(by[1]), by))


def why_unsafe(view, entity):
    # type: (View, Entity) -> Optional[str]
    body = entity.cells
    for position in body.positions():
        state = view.block(position)
        if view.is_solid(position) and not (state.endswith("_carpet") and position[1] == body.y1):
            return "inside a block"
        if is_hazard(state) or (is_fluid(state) and entity.kind not in SWIMMERS):
            return "in a hazard or in water"
    others = [it for it in view.entities if it.id != entity.id and it.max_health and it.cells.overlap(body)]
    if len(others) >= CROWD or any(other.kind == "player" for other in others):
        return "in a crowd or on a player"
    feet = block_of(entity.position)
    if entity.kind in SWIMMERS:
        return None if is_fluid(view.block(feet)) else "out of water"
    return _why_bad_landing(view, feet)


def _why_bad_landing(view, feet):
    # type: (View, Position) -> Optional[str]
    x, y, z = feet
    for below in [(x, y - depth, z) for depth in range(1, SAFE_FALL + 2)]:
        if is_hazard(view.block(below)) or not view.bounds.contains(below):
            return "over a hazard or the edge of the village"
        if view.is_solid(below):
            return None
    return "over a drop"


def nearest_safe_spot(view, entity, is_allowed):
    # type: (View, Entity, Callable[[Point], bool]) -> Optional[Point]
    """Its own position if that is safe. Otherwise straight up or down if possible, so that it stays in the same pen."""
    x, y, z = block_of(entity.position)
    # A body wider than a block fits best on a corner.
    middle = 0.5 if entity.width <= 1 else 0.0
    spots = [entity.position] + [(x + dx + middle, float(y + dy), z + dz + middle) for dx, dy, dz in _NUDGES]
    return next((it for it in spots if is_allowed(it) and not why_unsafe(view, attr.evolve(entity, position=it))), None)
