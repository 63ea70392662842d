"""Villages that are harder to observe than any that we have a save of."""

import numpy as np
from scipy import ndimage

from utilityagent.util.geometry import Box
from utilityagent_lab.sandbox import World
from utilityagent_lab.sandbox.chunk import MIN_Y, Chunk

CENTER = (0, 70, 0)
_ROCKS = ["stone"] * 12 + ["andesite", "granite", "diorite", "gravel", "coal_ore", "iron_ore"]


def rugged(radius: int, creatures: int) -> World:
    """Unlit hills with cliffs and cacti, over mixed rock with caves and lava. No two columns are alike."""
    chance, reach = np.random.default_rng(0), (radius + 32) // 16
    side = 16 * (2 * reach + 1)

    def noise(blur: int, *shape: int) -> np.ndarray:
        field = ndimage.gaussian_filter(chance.standard_normal(shape, np.float32), blur, mode="wrap")
        return np.asarray(field / field.std())

    hills = noise(10, side, side)
    heights = (68 + 3 * hills - 6 * (hills < -1.2)).astype(int)
    caves = noise(3, side, side, 56) > 1.5

    def generate(chunk_x: int, chunk_z: int) -> Chunk | None:
        if max(abs(chunk_x), abs(chunk_z)) > reach:
            return None
        chunk, part = Chunk(), np.s_[16 * (chunk_x + reach) :, 16 * (chunk_z + reach) :]
        top, y = heights[part][:16, :16, None], np.arange(chunk.cells.shape[2]) + MIN_Y
        rock = chance.choice([chunk.code(name) for name in _ROCKS], chunk.cells.shape)
        soil = [chunk.code("dirt"), chunk.code("grass_block[snowy=false]"), chunk.code("cactus[age=0]")]
        is_cactus = (y == top + 1) & (chance.random(top.shape) < 0.003)
        chunk.cells[:] = np.select([y < top - 3, y < top, y == top, is_cactus], [rock, *soil])
        deep = chunk.cells[:, :, -MIN_Y : 56 - MIN_Y]
        hollow = np.where(np.arange(56) % 16 < 3, chunk.code("lava[level=0]"), chunk.code("cave_air"))
        deep[:] = np.where(caves[part][:16, :16], hollow, deep)
        return chunk

    world = World(generate)
    for at in Box.around(CENTER, radius, 0).chunks():
        world.chunk(*at)
    for index, (x, z) in enumerate(chance.integers(-40, 41, (creatures, 2)).tolist()):
        kind = "villager" if index % 2 == 0 else ("cow", "cat", "sheep")[index % 3]
        world.spawn(kind, (x + 0.5, float(heights[x + 16 * reach, z + 16 * reach] + 1), z + 0.5))
    return world
