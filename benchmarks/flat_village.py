"""A village on level ground where nobody moves, for tests and benchmarks that name coordinates."""

import random

from utilityagent.util.geometry import Box, Position
from utilityagent_lab.sandbox import World
from utilityagent_lab.scenarios import CENTER, meadow

_GRASS_Y = CENTER[1] - 1
_HOUSES = ((-22, -22), (16, -24), (-26, 16), (20, 18))


def flat_village(seed: int, version: str) -> World:
    """Four houses around a bell. Three villagers are hurt, and there are cacti and a pool of lava."""
    world, chance = meadow(seed, version), random.Random(f"plains {seed}")
    _fill(world, Box(-16, _GRASS_Y, 0, 16, _GRASS_Y, 0), "dirt_path")
    _fill(world, Box(0, _GRASS_Y, -16, 0, _GRASS_Y, 16), "dirt_path")
    _set(world, CENTER, "bell")
    for x, z in _HOUSES:
        _house(world, x, z)
    _fill(world, Box(-3, _GRASS_Y, 22, -1, _GRASS_Y, 24), "lava")
    for x, z in ((24, -3), (26, 1), (23, 4)):
        _set(world, (x, _GRASS_Y, z), "sand")
        _fill(world, Box(x, _GRASS_Y + 1, z, x, _GRASS_Y + 2, z), "cactus")
    lanes = [(step, 0) for step in range(-14, 15, 2) if step] + [(0, step) for step in range(-14, 15, 2) if step]
    kinds = ["villager"] * 8 + ["iron_golem", "cat", "cow", "cow"]
    for index, (kind, (x, z)) in enumerate(zip(kinds, chance.sample(lanes, len(kinds)), strict=True)):
        mob = world.spawn(kind, (x + 0.5, _GRASS_Y + 1.0, z + 0.5))
        mob.health = float(chance.randint(4, 14)) if index < 3 else mob.health
        mob.meeting_point = (0.0, float(CENTER[1]), 0.0) if kind == "villager" else None
    return world


def _house(world: World, x: int, z: int) -> None:
    y = _GRASS_Y + 1
    _fill(world, Box(x, y - 1, z, x + 5, y - 1, z + 5), "cobblestone")
    _fill(world, Box(x, y, z, x + 5, y + 3, z + 5), "oak_planks")
    _fill(world, Box(x + 1, y, z + 1, x + 4, y + 2, z + 4), "air")
    for bed_x in (x + 1, x + 4):
        _set(world, (bed_x, y, z + 1), "white_bed", part="head")
        _set(world, (bed_x, y, z + 2), "white_bed", part="foot")
    _set(world, (x + 2, y, z + 5), "oak_door", half="lower")
    _set(world, (x + 2, y + 1, z + 5), "oak_door", half="upper")
    _set(world, (x + 2, y + 2, z + 1), "wall_torch", facing="south")
    world.set_block((x + 4, y, z + 4), world.ids.state("chest", {}), {"Items": '[{id: "minecraft:bread", count: 5}]'})


def _set(world: World, position: Position, block: str, **properties: str) -> None:
    world.set_block(position, world.ids.state(block, properties))


def _fill(world: World, box: Box, block: str) -> None:
    for position in box.positions():
        _set(world, position, block)
