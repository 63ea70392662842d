"""The game's four heightmaps. Each gives the height just above a column's highest block of some kind."""

from __future__ import absolute_import, division, print_function, unicode_literals

from typing import Callable, Dict

from utilityagent.minecraft.blocks import AIR, block_id, is_fluid, matches_any
from utilityagent.minecraft.ids import Ids

# The game goes by a block's size and by a list of exceptions, and not by whether a creature collides with it.
_SOLID_ANYWAY = "*_sign *_banner *_pressure_plate dead_*_coral dead_*_fan sculk_vein moving_piston"
_NOT_SOLID = """*_carpet *candle potted_* flower_pot *_skull creeper*_head dragon*_head piglin*_head player*_head
    zombie*_head azalea flowering_azalea big_dripleaf chorus_* cocoa comparator repeater end_rod heavy_core ladder
    lily_pad pitcher_crop scaffolding sea_pickle"""


def blocks_motion(ids, state):
    # type: (Ids, str) -> bool
    if ids.shape(state) == "empty":
        return state not in AIR and matches_any(block_id(state), _SOLID_ANYWAY)
    return not matches_any(block_id(state), _NOT_SOLID)


def turns_soil_to_dirt(ids, state):
    # type: (Ids, str) -> bool
    """A path or farmland under it turns to dirt in the next tick."""
    return blocks_motion(ids, state) and not block_id(state).endswith("_fence_gate")


def _is_solid_or_wet(ids, state):
    # type: (Ids, str) -> bool
    return is_fluid(state) or blocks_motion(ids, state)


HEIGHTMAPS = {
    "world_surface": lambda ids, state: state not in AIR,
    "ocean_floor": blocks_motion,
    "motion_blocking": _is_solid_or_wet,
    "motion_blocking_no_leaves": lambda ids, state: "_leaves" not in state and _is_solid_or_wet(ids, state),
}  # type: Dict[str, Callable[[Ids, str], bool]]
"""Whether each counts a block."""
