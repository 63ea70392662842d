"""What each block is to a creature on foot, as one character."""

from __future__ import absolute_import, division, print_function, unicode_literals

from utilityagent.minecraft.blocks import GROUND, UNKNOWN, block_id, is_fluid, is_hazard
from utilityagent.minecraft.ids import Ids

OPEN = "."
DOOR = "d"
"""Closed, and of a kind that only a villager can open."""
EARTH = "e"
"""Natural ground."""
CUBE = "#"
SMOOTH = "_"
"""It can be stood on, but no monster spawns on it: a path, a slab, glass."""
WATER = "~"
BARRIER = "|"
"""It can be neither passed nor climbed onto: a fence, a closed gate, a tree's leaves, or a block that is unknown."""
DANGER = "!"

ROOM = OPEN + DOOR
SPAWNABLE = EARTH + CUBE
FLOORS = SPAWNABLE + SMOOTH + WATER
"""A swimmer counts as standing on the water."""


def passage(ids, state):
    # type: (Ids, str) -> str
    name, shape = block_id(state), ids.shape(state)
    if is_hazard(state):
        return DANGER
    if name.endswith(("_door", "_fence_gate", "_trapdoor")) and "open=true" in state:
        return OPEN
    if name.endswith("_door"):
        return BARRIER if name == "iron_door" else DOOR
    if name.endswith(("_fence", "_wall", "_fence_gate", "_leaves")) or name == UNKNOWN:
        return BARRIER
    if shape == "empty" or name.endswith("_carpet") or name in ("ladder", "snow"):
        return WATER if is_fluid(state) else OPEN
    if shape == "part" or name.endswith("glass") or name in ("barrier", "bedrock"):
        return SMOOTH
    return EARTH if name in GROUND else CUBE
