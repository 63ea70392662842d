"""The ground of a generated world."""

from collections.abc import Callable

import numpy as np
from numpy.typing import NDArray
from scipy import ndimage

from utilityagent_lab.sandbox import World
from utilityagent_lab.sandbox.chunk import HEIGHT, MIN_Y, Chunk

GROUND_Y = 63
CENTER = (0, GROUND_Y + 1, 0)
REACH = 80
"""The world goes this far west and north, and 15 blocks farther east and south."""
CLIFF_X = 15

_SIDE = 2 * REACH + 16
# From the top down: the surface, three blocks under it, and whatever lies on it.
_SOILS = {
    "grass": ("grass_block[snowy=false]", "dirt", "air"),
    "sand": ("sand", "sand", "air"),
    "snow": ("grass_block[snowy=true]", "dirt", "snow[layers=1]"),
}

Heights = NDArray[np.int64]
"""By x and z, each plus `REACH`."""


def hills(seed: int, height: int, cliff: int) -> Heights:
    """Rolling ground that is level with the center there. A cliff runs from north to south, east of the center."""
    field = ndimage.gaussian_filter(np.random.default_rng(abs(seed)).standard_normal((_SIDE, _SIDE)), 9)
    heights: Heights = GROUND_Y + np.rint((field - field[REACH, REACH]) / field.std() * height / 2).astype(np.int64)
    x, z = np.ogrid[-REACH : _SIDE - REACH, -REACH : _SIDE - REACH]
    heights -= cliff * (x > CLIFF_X + 3 * np.sin(z / 7))
    return heights


def world_of(heights: Heights, ground: str, seed: int, version: str) -> World:
    def generate(chunk_x: int, chunk_z: int) -> Chunk | None:
        if max(abs(chunk_x), abs(chunk_z)) > REACH // 16:
            return None
        chunk, x, z = Chunk(), REACH + 16 * chunk_x, REACH + 16 * chunk_z
        surface, soil, cover = _SOILS[ground]
        # By the height above the surface, from four below to two above.
        layers = np.array([chunk.code(it) for it in ("stone", soil, soil, soil, surface, cover, "air")], np.uint16)
        above = np.arange(MIN_Y, MIN_Y + HEIGHT) - heights[x : x + 16, z : z + 16, None]
        chunk.cells[:] = layers.take(above + 4, mode="clip")
        chunk.cells[:, :, 0] = chunk.code("bedrock")
        return chunk

    return World(generate, seed, version)


def meadow(seed: int, version: str, height: Callable[[int, int], int] = lambda x, z: GROUND_Y) -> World:
    """Grass, with nothing on it."""
    span = range(-REACH, _SIDE - REACH)
    return world_of(np.array([[height(x, z) for z in span] for x in span]), "grass", seed, version)
