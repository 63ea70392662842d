"""Reads the NBT keys that the sandbox's rules use, in the spellings of 1.18 and later. The rest are kept as text."""

from typing import Any

from nbtlib import Numeric

from utilityagent_lab.sandbox.mob import Mob

_MARKS = {"Owner": "tamed", "Leash": "leashed", "leash": "leashed"}


def apply_nbt(mob: Mob, nbt: Any, keep_rest: bool = True) -> None:
    """Like the game, it ignores a value of the wrong type."""
    for attribute in _compounds(nbt, "attributes") + _compounds(nbt, "Attributes"):
        if str(attribute.get("id", attribute.get("Name"))).endswith("max_health") and mob.max_health:
            base = _number(attribute, "base", _number(attribute, "Base", mob.max_health))
            mob.max_health = min(max(base, 1.0), 1024.0)
    if mob.max_health:
        mob.health = min(_number(nbt, "Health", mob.health), mob.max_health)
        mob.baby = _number(nbt, "Age", -mob.baby) < 0 or bool(_number(nbt, "IsBaby", 0))
        mob.burning = max(0, int(_number(nbt, "Fire", mob.burning)))
        mob.frozen = max(0, int(_number(nbt, "TicksFrozen", mob.frozen)))
    if mob.kind == "villager" and isinstance(nbt.get("VillagerData"), dict):
        mob.profession = str(nbt["VillagerData"].get("profession", "none")).removeprefix("minecraft:")
    for effect in _compounds(nbt, "active_effects"):
        details = [int(_number(effect, key, 0)) for key in ("amplifier", "duration")]
        mob.effects[str(effect.get("id")).removeprefix("minecraft:")] = details
    if "CustomName" in nbt:
        mob.name = str(nbt["CustomName"]).strip('"')
    if isinstance(nbt.get("Tags"), list):
        mob.tags = [str(tag) for tag in nbt["Tags"]]
    marks = {mark for key, mark in _MARKS.items() if key in nbt}
    marks |= {"traded"} if mob.kind == "villager" and _number(nbt, "Xp", 0) > 0 else set()
    marks |= {"curing"} if mob.kind == "zombie_villager" and _number(nbt, "ConversionTime", -1) > -1 else set()
    mob.marks = sorted(marks.union(mob.marks))
    if keep_rest:
        mob.data |= {key: value.snbt() for key, value in nbt.items() if key not in ("Health", "Passengers")}


def passengers(nbt: Any) -> list[Any]:
    return _compounds(nbt, "Passengers")


def _compounds(nbt: Any, key: str) -> list[Any]:
    items = nbt.get(key)
    return [item for item in items if isinstance(item, dict)] if isinstance(items, list) else []


def _number(nbt: Any, key: str, default: float) -> float:
    return float(nbt[key]) if isinstance(nbt.get(key), Numeric) else default
