"""Light starts at its sources, and loses one level with each step through whatever is not opaque."""

import numpy as np
from numpy.typing import NDArray

from utilityagent.minecraft.blocks import block_id
from utilityagent.minecraft.ids import Ids

BRIGHTEST = 15

_LEVELS = {
    15: """beacon campfire conduit fire froglight glowstone jack_o_lantern lantern lava lava_cauldron redstone_lamp
        shroomlight""",
    14: "end_rod torch",
    13: "furnace smoker",
    10: "crying_obsidian soul_campfire soul_fire soul_lantern soul_torch soul_wall_torch",
    7: "enchanting_table ender_chest glow_lichen redstone_torch redstone_wall_torch",
    3: "candle magma_block",
    1: "brewing_stand brown_mushroom",
}
# The longest ending decides, so that a soul torch is not taken for a torch.
_ENDINGS = sorted(((name, level) for level in _LEVELS for name in _LEVELS[level].split()), key=lambda it: -len(it[0]))
_CLEAR = ("glass", "leaves", "ice", "slime_block", "honey_block", "spawner", "barrier", "beacon")


def glow(state: str) -> int:
    name = f"_{block_id(state)}"
    level = next((level for ending, level in _ENDINGS if name.endswith(f"_{ending}")), 0)
    return 0 if "lit=false" in state or name.startswith("_potted") else level


def is_opaque(ids: Ids, state: str) -> bool:
    """Stairs and slabs count, since a roof of them keeps the light out."""
    name = block_id(state)
    return name.endswith(("_slab", "_stairs")) or (ids.shape(state) == "cube" and not name.endswith(_CLEAR))


def block_light(ids: Ids, palette: list[str], cells: NDArray[np.uint16]) -> NDArray[np.uint8]:
    """The cells are places in the palette. No light comes in from outside them."""
    # One look-up for both facts, since the look-up is most of the cost.
    facts = np.array([2 * glow(state) + is_opaque(ids, state) for state in palette], np.uint8).take(cells)
    return _spread(facts // np.uint8(2), facts & 1 == 0)


def sky_light(ids: Ids, palette: list[str], cells: NDArray[np.uint16]) -> NDArray[np.uint8]:
    """At noon. It comes straight down at full strength, and then spreads under roofs."""
    is_clear = np.array([not is_opaque(ids, state) for state in palette]).take(cells)
    is_open = np.logical_and.accumulate(is_clear[:, :, ::-1], axis=2)[:, :, ::-1]
    is_shaded = is_clear & ~is_open
    by_shade = np.zeros_like(is_open)
    for this, other in ((np.s_[1:], np.s_[:-1]), (np.s_[:-1], np.s_[1:])):
        by_shade[this] |= is_shaded[other]
        by_shade[:, this] |= is_shaded[:, other]
    full = np.uint8(BRIGHTEST)
    return np.maximum(_spread((is_open & by_shade) * full, is_shaded), is_open * full)


def _spread(glowing: NDArray[np.uint8], is_clear: NDArray[np.bool_]) -> NDArray[np.uint8]:
    levels, is_dark = np.ascontiguousarray(np.pad(glowing, 1)), np.pad(is_clear, 1).ravel()
    flat = levels.ravel()
    sides = np.array([sign * stride for stride in levels.strides for sign in (1, -1)])
    sources = np.flatnonzero(flat > 0)
    strengths, frontier = flat[sources], sources[:0]
    for level in range(BRIGHTEST, 1, -1):
        frontier = np.concatenate([frontier, sources[strengths == level]])
        is_dark[frontier] = False
        reached = []
        for side in sides:  # One side at a time, so that no cell is reached twice.
            beside = frontier + side
            reached.append(beside[is_dark[beside]])
            is_dark[reached[-1]] = False
        frontier = np.concatenate(reached)
        flat[frontier] = level - 1
    return levels[1:-1, 1:-1, 1:-1]
