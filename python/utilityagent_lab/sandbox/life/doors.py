"""Villagers shut doors behind them (InteractWithDoor), and a few zombies break them (BreakDoorGoal)."""

import zlib

from utilityagent.minecraft.blocks import block_id, other_half
from utilityagent.minecraft.creatures import ZOMBIES
from utilityagent.util.geometry import Position
from utilityagent_lab.sandbox.mob import Mob
from utilityagent_lab.sandbox.world import World

_BREAKERS = 1 - 0.9 * 0.95
"""One in ten, and the one in twenty that are leaders, at the highest local difficulty."""


def breaks_doors(world: World, mob: Mob) -> bool:
    """It goes by the zombie's id, which is as random as a throw and lasts as long as the zombie."""
    if mob.kind not in ZOMBIES or world.difficulty != "hard":
        return False
    if "CanBreakDoors" in mob.data:
        return not mob.data["CanBreakDoors"].startswith("0")
    return zlib.crc32(mob.id.encode()) / 2**32 < _BREAKERS


def shut(world: World, door: Position) -> dict[Position, str]:
    """The new state of each half."""
    return {half: world.block(half).replace("open=true", "open=false") for half in _halves(world, door)}


def broken(world: World, door: Position) -> dict[Position, str]:
    return dict.fromkeys(_halves(world, door), "air")


def _halves(world: World, door: Position) -> list[Position]:
    state = world.block(door)
    return [it for it in (door, other_half(door, state)) if it and block_id(world.block(it)) == block_id(state)]
