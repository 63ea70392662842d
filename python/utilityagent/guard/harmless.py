"""What is known to do no harm when it is done to a creature. Whatever is not listed here needs `guard.allow-harm`.

Harm is a wound, the loss of a creature's mind, movement or growth, a change in what its health means, or help for a
monster.
"""

from __future__ import absolute_import, division, print_function, unicode_literals

from typing import Any, Dict, Optional, Tuple

import attr

from utilityagent.minecraft.commands import Command, snbt
from utilityagent.minecraft.creatures import instant_cure
from utilityagent.minecraft.ids import Ids
from utilityagent.util.text import plain

_ANY = 255
_ENDLESS = float("inf")
_OFF, _ON = (0, 0), (1, 1)
_CHILDHOOD, _AFTER_BREEDING, _LONGEST_CURE = 24000, 6000, 6000
_USUAL_HEALTH = 20

# The strongest amplifier of each. Past what potions and food give, a creature cannot be hurt, or loses its footing.
_FOR_FRIENDS = dict(
    dict.fromkeys(
        """breath_of_the_nautilus conduit_power dolphins_grace fire_resistance glowing haste hero_of_the_village luck
        night_vision regeneration saturation slow_falling strength water_breathing""".split(),
        _ANY,
    ),
    absorption=3,
    jump_boost=1,
    resistance=3,
    speed=1,
)
_FOR_MONSTERS = dict.fromkeys(
    "blindness glowing instant_damage instant_health mining_fatigue poison slowness weakness wither".split(), _ANY
)
# Its effects outlast its cure.
_FOR_ZOMBIE_VILLAGERS = dict.fromkeys(("fire_resistance", "glowing", "weakness"), _ANY)

# Each is 0 on most creatures, and more of it only protects.
_PROTECTIONS = frozenset(
    """armor armor_toughness explosion_knockback_resistance knockback_resistance luck movement_efficiency oxygen_bonus
    water_movement_efficiency""".split()
)

# The last line's keys are from old versions, and the game ignores them.
_FRIENDS_KEYS = frozenset(
    """CustomName CustomNameVisible Glowing LeftHanded Rotation Silent Tags
    CollarColor Color Sheared Type Variant variant PlayerCreated Pumpkin Tame Temper
    FoodLevel InLove Inventory Offers VillagerData Xp
    ArmorItems ChestedHorse HandItems Items Saddle SaddleItem body_armor_item equipment
    ActiveEffects Career CareerLevel Profession Willing""".split()
)
_FRIENDS_NUMBERS = dict(
    dict.fromkeys(("AgeLocked", "Invulnerable", "NoAI", "NoGravity", "Sitting", "TicksFrozen"), _OFF),
    Age=_OFF,
    CanPickUpLoot=_ON,
    Fire=(-_ENDLESS, 0),
    PersistenceRequired=_ON,
)  # type: Dict[str, Tuple[float, float]]
_MARKERS = frozenset(["Glowing", "Tags"])

# Others, such as attribute_modifiers, act on whoever wears the item.
_COMPONENTS = frozenset(
    "custom_name damage dyed_color enchantments item_name lore stored_enchantments trim unbreakable".split()
)


@attr.s(frozen=True)
class Subject(object):
    """The creature that a command is for."""

    kind = attr.ib()  # type: str
    is_hostile = attr.ib()  # type: bool
    health = attr.ib(default=None)  # type: Optional[float]
    """None if any creature of the kind may be meant."""
    is_new = attr.ib(default=False)  # type: bool

    @property
    def is_monster(self):
        # type: () -> bool
        """A zombie villager is someone who can be cured."""
        return self.is_hostile and self.kind != "zombie_villager"


_ONE_OF_EACH = (Subject("villager", False), Subject("zombie", True), Subject("zombie_villager", True))


def harm_by_its_text(command, ids):
    # type: (Command, Ids) -> Optional[str]
    """The part of it that is not known to be harmless, whichever creature it finds."""
    nbt = command.get("nbt", {})
    if command.verb == "summon":
        riders = [it.get("id") for key, it in snbt.walk(nbt) if key == "Passengers" and isinstance(it, dict)]
        if not all(_is_thing(_bare(name), ids) for name in riders):
            return "Making a creature ride"
        if _is_thing(command.get("entity"), ids):
            return None
        return _in_nbt(nbt, Subject(command.get("entity"), False, _USUAL_HEALTH, is_new=True))
    selectors = [it.get("targets") for it in command.clauses if it.verb == "as"] + [command.get("targets")]
    chosen = [it for it in selectors if it and (it.kind or it.base != "@s")]
    if not command.get("targets") or not chosen or _is_thing(chosen[-1].kind, ids):
        return None
    harms = [harm_to(command, it) for it in _ONE_OF_EACH]
    return harms[0] if all(harms) else None


def harm_to(command, subject):
    # type: (Command, Subject) -> Optional[str]
    """The part of it that is not known to be harmless, as the start of a sentence."""
    if command.verb == "effect":
        is_given = command.get("operation") == "give"
        return _in_effect(command.get("effect"), command.get("amplifier", 0), subject) if is_given else None
    if command.verb == "attribute":
        return _in_attribute(command.get("attribute"), command.get("value", 0), subject)
    if command.verb == "data":
        return _in_nbt(command.get("nbt"), subject)
    if command.verb == "item":
        return "Arming a monster" if subject.is_hostile else _in_components(command.get("item").components)
    return None if command.verb == "tp" or subject.is_monster else command.verb


def _in_effect(name, amplifier, subject):
    # type: (str, float, Subject) -> Optional[str]
    if name == instant_cure(subject.kind):
        return None
    known = _FOR_MONSTERS if subject.is_monster else _FOR_ZOMBIE_VILLAGERS if subject.is_hostile else _FOR_FRIENDS
    if name not in known:
        return "The effect %s" % plain(name, 40)
    # In NBT it is a byte, of which -1 is the strongest.
    return "The effect %s above amplifier %d" % (name, known[name]) if amplifier % 256 > known[name] else None


def _in_attribute(name, value, subject):
    # type: (str, float, Subject) -> Optional[str]
    is_protection = name in _PROTECTIONS and value >= 0 and not subject.is_hostile
    return None if is_protection else "Changing %s" % plain(name, 40)


def _in_nbt(nbt, subject):
    # type: (snbt.Compound, Subject) -> Optional[str]
    harms = [_in_key(key, value, subject) for key, value in nbt.items()]
    harms += [_in_components(it) for key, it in snbt.walk(nbt) if key == "components" and isinstance(it, dict)]
    return next((it for it in harms if it), None)


def _in_key(key, value, subject):
    # type: (str, Any, Subject) -> Optional[str]
    if key in ("active_effects", "attributes") and isinstance(value, list):
        return next((it for it in (_in_entry(key, entry, subject) for entry in value) if it), None)
    numbers = _numbers_for(subject)
    if key in numbers:
        is_harmless = isinstance(value, snbt.Number) and numbers[key][0] <= value.value <= numbers[key][1]
    elif key == "Motion":
        is_harmless = not any(it.value for _, it in snbt.walk(value) if isinstance(it, snbt.Number))
    elif key == "VillagerData" and isinstance(value, dict) and not subject.is_new:  # A nitwit never takes up a trade.
        is_harmless = _bare(value.get("profession")) != "nitwit"
    else:
        is_harmless = key in (_MARKERS if subject.is_hostile else _FRIENDS_KEYS)
    is_overridden = subject.is_new and key in ("Passengers", "Pos", "id")
    return None if is_harmless or is_overridden else "The NBT %s" % plain("%s:%s" % (key, snbt.write(value)), 60)


def _numbers_for(subject):
    # type: (Subject) -> Dict[str, Tuple[float, float]]
    """The least and the most that each key may be."""
    if subject.is_monster:
        return {"Fire": (-_ENDLESS, _ENDLESS), "Health": (0, subject.health or _ENDLESS)}
    health = (subject.health or 0, _ENDLESS)
    if subject.is_hostile:
        return {"ConversionTime": (0, _LONGEST_CURE), "Fire": _FRIENDS_NUMBERS["Fire"], "Health": health}
    return dict(_FRIENDS_NUMBERS, Health=health, Age=(-_CHILDHOOD, _AFTER_BREEDING) if subject.is_new else _OFF)


def _in_entry(key, entry, subject):
    # type: (str, Any, Subject) -> Optional[str]
    """Of a list of effects or of attributes. One can hold more of them."""
    if not isinstance(entry, dict) or any(isinstance(it, (dict, list)) for it in entry.values()):
        return "That entry of %s" % key
    if key == "attributes":
        return _in_attribute(_bare(entry.get("id")), snbt.number_at(entry, "base"), subject)
    return _in_effect(_bare(entry.get("id")), snbt.number_at(entry, "amplifier") // 1, subject)


def _in_components(components):
    # type: (snbt.Compound) -> Optional[str]
    return next(("An item with %s" % plain(it, 40) for it in components if _bare(it) not in _COMPONENTS), None)


def _is_thing(kind, ids):
    # type: (Optional[str], Ids) -> bool
    return kind is not None and kind in ids.entities and ids.nature(kind) == "thing"


def _bare(name):
    # type: (Any) -> str
    return ("%s" % (name,)).rpartition(":")[2]
