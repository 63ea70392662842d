"""Turns a block or an entity into text and back, as Paper's structures and entity serialization do."""

import json
from dataclasses import asdict, replace

from utilityagent.util.geometry import Point, Position
from utilityagent_lab.sandbox.mob import Mob
from utilityagent_lab.sandbox.world import World

_NEVER_SAVED = ("fishing_bobber", "leash_knot", "lightning_bolt", "player")


def save_block(world: World, position: Position) -> str:
    return json.dumps([world.block(position), world.contents(position)], sort_keys=True)


def load_block(world: World, position: Position, saved: str) -> None:
    world.set_block(position, *json.loads(saved))


def save_mob(mob: Mob) -> str | None:
    return None if mob.kind in _NEVER_SAVED or "unsaved" in mob.marks else json.dumps(asdict(mob))


def load_mob(saved: str) -> Mob | None:
    """None if it cannot be read."""
    try:
        return Mob.from_json(json.loads(saved))
    except (TypeError, ValueError):
        return None


def spawn_saved(world: World, mob: Mob, position: Point) -> bool:
    """Refused while anything, even a corpse, has its id."""
    if mob.id in world.mobs:
        return False
    world.mobs[mob.id] = replace(mob, position=position, vehicle=None)
    world.is_disturbed = True
    return True
