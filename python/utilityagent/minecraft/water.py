"""Where water can leave the block that holds it, and what it can then flow into."""

from __future__ import absolute_import, division, print_function, unicode_literals

from typing import List

from utilityagent.minecraft.blocks import FACING, block_id, is_fluid, properties
from utilityagent.minecraft.heightmaps import blocks_motion
from utilityagent.minecraft.ids import Ids
from utilityagent.util.geometry import Position


def open_sides(ids, state):
    # type: (Ids, str) -> List[Position]
    """Water never flows up, nor through a whole face of the block that holds it.

    Only a face that lasts is counted: wild leaves decay, a trapdoor can be opened, and a stair can become a corner.
    """
    details, around = properties(state), sorted(FACING.values())
    if (ids.shape(state) == "cube" and details.get("persistent") != "false") or details.get("type") == "double":
        return []
    has_floor = block_id(state).endswith(("_slab", "_stairs")) and "bottom" in details.values()
    return around if has_floor else around + [(0, -1, 0)]


def is_flooded_by_flow(ids, state):
    # type: (Ids, str) -> bool
    """Whether flowing water takes its place. A block that could be waterlogged keeps a flow out."""
    return not (is_fluid(state) or "waterlogged=" in state or blocks_motion(ids, state))
