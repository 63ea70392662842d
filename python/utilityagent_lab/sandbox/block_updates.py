"""What happens to a block when its neighbor changes: halves vanish, things fall off, and covered soil is dirt again."""

from utilityagent.minecraft.blocks import FACING, TILLED, block_id, has_tag, is_plant, other_half, properties
from utilityagent.minecraft.heightmaps import turns_soil_to_dirt
from utilityagent.util.geometry import SIDES, Position, shifted
from utilityagent_lab.sandbox.world import World

_DOWN = (0, -1, 0)
_STANDING = (
    "torch",
    "cactus",
    "sweet_berry_bush",
    "wither_rose",
    "_door",
    "_carpet",
    "_pressure_plate",
    "_sapling",
    "rail",
)


def update_neighbors(world: World, placed: list[Position]) -> None:
    changed, spared = list(placed), set(placed)
    for below in (shifted(it, _DOWN) for it in placed):
        if _is_smothered(world, below) and (chunk := world.chunk(below[0] >> 4, below[2] >> 4)):
            chunk.scheduled.append(below)
    while changed:
        cause = changed.pop()
        for neighbor in (shifted(cause, side) for side in SIDES):
            old = world.block(neighbor)
            if old != "air" and neighbor not in spared and _is_broken_by(world, neighbor, old, cause):
                world.set_block(neighbor, "air")
                world.drop(block_id(old), (neighbor[0] + 0.5, neighbor[1], neighbor[2] + 0.5))
                changed.append(neighbor)


def run_scheduled_ticks(world: World) -> None:
    for chunk in [it for it in world.chunks.values() if it and it.scheduled]:
        due, chunk.scheduled = chunk.scheduled, []
        for position in due:
            if _is_smothered(world, position):
                world.set_block(position, "dirt")


def _is_smothered(world: World, position: Position) -> bool:
    is_tilled = block_id(world.block(position)) in TILLED
    return is_tilled and turns_soil_to_dirt(world.ids, world.block(shifted(position, (0, 1, 0))))


def _is_broken_by(world: World, position: Position, state: str, cause: Position) -> bool:
    name, there = block_id(state), world.block(cause)
    if other_half(position, state) == cause:
        return block_id(there) != name or other_half(cause, there) != position
    if name.endswith(("wall_torch", "ladder", "wall_sign")):
        return shifted(cause, FACING[properties(state)["facing"]]) == position and world.ids.shape(there) != "cube"
    if cause != shifted(position, _DOWN):
        return False
    if has_tag(state, "crops"):
        return block_id(there) != "farmland"
    if is_plant(state) and not name.endswith(("leaves", "snow", "vine", "lichen", "roots", "carpet", "mushroom")):
        return not has_tag(there, "dirt") and block_id(there) not in ("farmland", "sand", "red_sand")
    return name.endswith(_STANDING) and world.ids.shape(there) == "empty"
