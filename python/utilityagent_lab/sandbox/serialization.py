"""Turns a block or an entity into text and back, as Paper's structures and entity serialization do."""

import json
from dataclasses import asdict, replace

from utilityagent.util.geometry import Point, Position
from utilityagent_lab.sandbox.mob import Mob
from utilityagent_lab.sandbox.world import World


def save_block(world: World, position: Position) -> str:
    return json.dumps([world.block(position), world.contents(position)], sort_keys=True)


def load_block(world: World, position: Position, saved: str) -> None:
    world.set_block(position, *json.loads(saved))


def save_mob(mob: Mob) -> str:
    return json.dumps(asdict(mob))


def spawn_saved(world: World, saved: str, position: Point) -> bool:
    """Refused while anything, even a corpse, has its id."""
    mob = Mob.from_json(json.loads(saved))
    if mob.id in world.mobs:
        return False
    world.mobs[mob.id] = replace(mob, position=position, vehicle=None)
    world.is_disturbed = True
    return True
