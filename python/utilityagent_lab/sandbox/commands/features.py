"""place feature. Every tree is a small oak, and every patch or pile is of one kind of block."""

from utilityagent.minecraft.blocks import FACING, block_id, has_tag, is_plant
from utilityagent.minecraft.features import FEATURES, PATCH, PILE, features_in
from utilityagent.util.geometry import Box, Position, shifted
from utilityagent_lab.sandbox.chunk import MIN_Y
from utilityagent_lab.sandbox.commands.source import Failure, Run, Source
from utilityagent_lab.sandbox.commands.words import Words
from utilityagent_lab.sandbox.world import World

_LOWEST_PILE = MIN_Y + 5
_DOWN = (0, -1, 0)

Grown = dict[Position, str]


def place_feature(words: Words) -> Run:
    words.choice("feature")
    name = words.identifier(features_in(words.ids), "worldgen/configured_feature")
    at = words.position() if words.left else Words("~ ~ ~", words.ids).position()
    reach, block = FEATURES[name]

    def run(source: Source) -> None:
        world, position = source.world, at(source)
        scatter = {PATCH: _patch, PILE: _pile}.get(reach)
        grown = scatter(world, position, block) if scatter else _tree(world, position)
        if not grown:
            raise Failure("commands.place.feature.failed", "Failed to place feature")
        for cell, state in grown.items():
            world.set_block(cell, state)
        source.tell("place.feature.success", 'Placed "minecraft:{}" at {}, {}, {}'.format(name, *position))

    return run


def _patch(world: World, center: Position, plant: str) -> Grown:
    halves = ["lower", "upper"] if "half" in world.ids.properties(plant) else [""]
    grown: Grown = {}
    for _ in range(64):
        spot = shifted(center, [world.random.randint(-reach, reach) for reach in (7, 1, 7)])
        cells = {shifted(spot, (0, up, 0)): world.ids.state(plant, {"half": half}) for up, half in enumerate(halves)}
        if all(world.block(cell) == "air" for cell in cells) and _takes_root(world, plant, shifted(spot, _DOWN)):
            grown |= cells
    return grown


def _takes_root(world: World, plant: str, ground: Position) -> bool:
    soil = world.block(ground)
    if plant == "lily_pad":
        return soil == "water[level=0]"
    if plant.endswith("mushroom"):  # On other ground they need shade, which is not modeled.
        return block_id(soil) in ("podzol", "mycelium")
    if plant == "sugar_cane" and all(block_id(world.block(shifted(ground, it))) != "water" for it in FACING.values()):
        return False
    return has_tag(soil, "dirt") or (plant in ("dead_bush", "short_dry_grass", "sugar_cane") and has_tag(soil, "sand"))


def _pile(world: World, center: Position, block: str) -> Grown:
    """Two blocks high at most, and thinner toward its edge."""
    x, y, z = center
    grown: Grown = {}
    for cell in Box(x - 3, y, z - 3, x + 3, y + 1, z + 3).positions() if y >= _LOWEST_PILE else ():
        below = shifted(cell, _DOWN)
        is_near = (cell[0] - x) ** 2 + (cell[2] - z) ** 2 <= world.random.uniform(0, 7)
        if is_near and world.block(cell) == "air" and world.ids.shape(grown.get(below, world.block(below))) == "cube":
            grown[cell] = world.ids.state(block, {})
    return grown


def _tree(world: World, base: Position) -> Grown:
    tree = dict.fromkeys(Box.around(shifted(base, (0, 4, 0)), 2, 1).positions(), world.ids.state("oak_leaves", {}))
    tree |= {shifted(base, (0, up, 0)): world.ids.state("oak_log", {}) for up in range(5)}
    return tree if all(world.block(cell) == "air" or is_plant(world.block(cell)) for cell in tree) else {}
