"""A save's entities, as the sandbox's."""

import uuid
from collections.abc import Iterator
from typing import Any

import numpy as np

from utilityagent.minecraft.ids import Ids
from utilityagent.util.geometry import Position
from utilityagent_lab.sandbox import Mob
from utilityagent_lab.sandbox.mob_nbt import apply_nbt, passengers

_RENAMED = {"grass": "short_grass", "chain": "iron_chain", "boat": "oak_boat", "chest_boat": "oak_chest_boat"}


def bare(name: object) -> str:
    return str(name).removeprefix("minecraft:")


def current_id(name: object, known: dict[str, Any]) -> str:
    return bare(name) if bare(name) in known else _RENAMED.get(bare(name), bare(name))


def read_mobs(chunk: Any, ids: Ids) -> list[Mob]:
    return [mob for nbt in chunk.get("Entities", ()) for mob in _with_riders(nbt, None, ids)]


def remembered(nbt: Any, place: str) -> Position | None:
    found = nbt.get("Brain", {}).get("memories", {}).get(f"minecraft:{place}", {}).get("value", {}).get("pos")
    return None if found is None else (int(found[0]), int(found[1]), int(found[2]))


def _with_riders(nbt: Any, vehicle: str | None, ids: Ids) -> Iterator[Mob]:
    kind = current_id(nbt["id"], ids.entities)
    identity = str(uuid.UUID(bytes=np.asarray(nbt["UUID"]).astype(">i4").tobytes()))
    x, y, z = (float(part) for part in nbt["Pos"])
    if "SleepingX" in nbt or "sleeping_pos" in nbt:  # Nobody lies down here, and upright its head could be in the roof.
        y //= 1
    if kind in ids.entities:
        mob = Mob.create(ids, identity, kind, (x, y, z))
    else:  # Newer than our ids, or a mod's. If it is alive, it is taken to be friendly, and whole unless it says not.
        health = float(nbt["Health"]) if "HurtTime" in nbt else 0.0
        mob = Mob(identity, kind, (x, y, z), 0.6, 0.9, health, health)
    apply_nbt(mob, nbt, keep_rest=False)
    mob.vehicle, mob.bed, mob.job_site = vehicle, remembered(nbt, "home"), remembered(nbt, "job_site")
    bell = remembered(nbt, "meeting_point")
    mob.meeting_point = bell and (float(bell[0]), float(bell[1]), float(bell[2]))
    if mob.health > 0 or not mob.max_health:
        yield mob
    for rider in passengers(nbt):
        yield from _with_riders(rider, identity, ids)
