"""Reads the NBT keys that the sandbox's rules use, in the spellings of 1.18 and later. The rest are kept as text."""

from typing import Any

from nbtlib import Numeric

from utilityagent_lab.sandbox.body import MODELED_EFFECTS
from utilityagent_lab.sandbox.mob import FOOD_POINTS, YOUNG_FOR_EVER, Mob

_MARKS = {"Owner": "tamed", "Leash": "leashed", "leash": "leashed"}
_SWITCHES = ("Invulnerable", "NoAI", "NoGravity", "PersistenceRequired")
_MODELED = {*_MARKS, *_SWITCHES, *"AbsorptionAmount Age Air ConversionTime CustomName Fire FoodLevel Health".split()}
_MODELED |= {*"CanBreakDoors Inventory IsBaby Item Passengers Pos Tags TicksFrozen VillagerData Xp id".split()}


def apply_nbt(mob: Mob, nbt: Any, keep_rest: bool = True) -> None:
    """Like the game, it ignores a value of the wrong type."""
    if mob.max_health:
        _apply_to_creature(mob, nbt)
    if mob.kind == "villager":
        _apply_to_villager(mob, nbt)
    if mob.kind == "zombie_villager":
        _apply_to_zombie_villager(mob, nbt)
    if mob.kind == "item" and isinstance(nbt.get("Item"), dict):
        mob.food = _food(nbt["Item"])
    if "CustomName" in nbt:
        mob.name = str(nbt["CustomName"]).strip('"')
    if isinstance(nbt.get("Tags"), list):
        mob.tags = [str(tag) for tag in nbt["Tags"]]
    mob.switches = [name for name in _SWITCHES if _number(nbt, name, name in mob.switches)]
    marks = {mark for key, mark in _MARKS.items() if key in nbt}
    marks |= {"traded"} if mob.kind == "villager" and _number(nbt, "Xp", 0) > 0 else set()
    marks |= {"unsaved"} if mob.is_creature and not _number(nbt, "Bukkit.persist", 1) else set()
    mob.marks = sorted(marks.union(mob.marks))
    if keep_rest:
        mob.data |= {key: value.snbt() for key, value in nbt.items() if key not in ("Health", "Passengers")}
    elif nbt.get("BukkitValues"):  # A plugin's own data.
        mob.data["BukkitValues"] = nbt["BukkitValues"].snbt()


def not_modeled(nbt: Any) -> list[str]:
    """The parts of it that no rule reads."""
    names = [_bare(it.get("id")) for key in ("active_effects", "attributes") for it in _compounds(nbt, key)]
    keys = [key for key in nbt if key not in _MODELED and key not in ("active_effects", "attributes")]
    return keys + [name for name in names if name not in MODELED_EFFECTS and name != "max_health"]


def passengers(nbt: Any) -> list[Any]:
    return _compounds(nbt, "Passengers")


def _apply_to_creature(mob: Mob, nbt: Any) -> None:
    for attribute in _compounds(nbt, "attributes") + _compounds(nbt, "Attributes"):
        if str(attribute.get("id", attribute.get("Name"))).endswith("max_health"):
            base = _number(attribute, "base", _number(attribute, "Base", mob.max_health))
            mob.max_health = min(max(base, 1.0), 1024.0)
    mob.health = min(_number(nbt, "Health", mob.health), mob.max_health)
    mob.absorption = _number(nbt, "AbsorptionAmount", mob.absorption)
    mob.age = YOUNG_FOR_EVER if _number(nbt, "IsBaby", 0) else int(_number(nbt, "Age", mob.age))
    mob.burning = max(0, int(_number(nbt, "Fire", mob.burning)))
    mob.frozen = max(0, int(_number(nbt, "TicksFrozen", mob.frozen)))
    mob.air = int(_number(nbt, "Air", mob.air))
    for effect in _compounds(nbt, "active_effects"):
        mob.effects[_bare(effect.get("id"))] = [int(_number(effect, key, 0)) for key in ("amplifier", "duration")]


def _apply_to_villager(mob: Mob, nbt: Any) -> None:
    if isinstance(nbt.get("VillagerData"), dict):
        mob.profession = _bare(nbt["VillagerData"].get("profession", "none"))
    if "Inventory" in nbt or "FoodLevel" in nbt:
        mob.food = _number(nbt, "FoodLevel", 0) + sum(map(_food, _compounds(nbt, "Inventory")))


def _apply_to_zombie_villager(mob: Mob, nbt: Any) -> None:
    if isinstance(nbt.get("VillagerData"), dict):
        mob.data["profession"] = _bare(nbt["VillagerData"].get("profession", "none"))
    if _number(nbt, "Xp", 0) > 0:
        mob.data["traded"] = "1b"
    if isinstance(nbt.get("ConversionTime"), Numeric):
        ticks = int(nbt["ConversionTime"])
        mob.curing = max(0, ticks)
        mob.marks = [mark for mark in mob.marks if mark != "curing"] + ["curing"] * (ticks != -1)


def _food(stack: Any) -> float:
    return FOOD_POINTS.get(_bare(stack.get("id")), 0) * _number(stack, "count", _number(stack, "Count", 1))


def _bare(name: object) -> str:
    return str(name).removeprefix("minecraft:")


def _compounds(nbt: Any, key: str) -> list[Any]:
    items = nbt.get(key)
    return [item for item in items if isinstance(item, dict)] if isinstance(items, list) else []


def _number(nbt: Any, key: str, default: float) -> float:
    return float(nbt[key]) if isinstance(nbt.get(key), Numeric) else default
