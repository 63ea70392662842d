"""What happens to a block when its neighbor changes: halves vanish, and what needs support falls off."""

from utilityagent.minecraft.blocks import FACING, block_id, has_tag, is_plant, other_half, properties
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
    while changed:
        cause = changed.pop()
        for neighbor in (shifted(cause, side) for side in SIDES):
            old = world.block(neighbor)
            if old != "air" and neighbor not in spared and _is_broken_by(world, neighbor, old, cause):
                world.set_block(neighbor, "air")
                world.drop(block_id(old), (neighbor[0] + 0.5, neighbor[1], neighbor[2] + 0.5))
                changed.append(neighbor)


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
