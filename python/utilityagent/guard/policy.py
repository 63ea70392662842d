"""Which blocks, entities, items and effects a command may bring into the world, at any depth of its NBT."""

from __future__ import absolute_import, division, print_function, unicode_literals

import re
from typing import Any, Iterable, Optional, Sequence

from utilityagent.config import Settings
from utilityagent.guard.claims import check_allowed
from utilityagent.guard.harmless import harm_by_its_text
from utilityagent.minecraft.blocks import matches_any
from utilityagent.minecraft.commands import Block, Command, snbt
from utilityagent.minecraft.features import FEATURES
from utilityagent.minecraft.hazards import HAZARDS
from utilityagent.minecraft.ids import Ids
from utilityagent.util.errors import BadInput, Refusal
from utilityagent.util.geometry import Box
from utilityagent.util.text import lowered, plain, suggestion

ALLOW_HARM = "(guard.allow-harm)"

# As blocks, items or entities: they run commands, explode, spawn, lead elsewhere or cannot be broken.
_NEVER = """*command_block* structure_block structure_void jigsaw test_block test_instance_block end_gateway end_portal
    end_portal_frame nether_portal bedrock barrier moving_piston *spawner* vault creaking_heart sculk_shrieker
    sculk_catalyst respawn_anchor wither_skeleton_*skull tnt tnt_minecart end_crystal wither ender_dragon warden giant
    *fireball wither_skull firework_rocket falling_block area_effect_cloud lightning_bolt ender_pearl debug_stick
    knowledge_book sulfur_cube"""
_HARMFUL = "lava_bucket lava_cauldron fire_charge infested_* splash_potion lingering_potion cobweb "
_HARMFUL += " ".join(name for name in sorted(HAZARDS) if not HAZARDS[name].is_furniture)
_VALUABLE = """*_ore ancient_debris raw_*_block diamond_block emerald_block gold_block iron_block netherite_block
    lapis_block redstone_block coal_block copper_block beacon conduit dragon_egg heavy_core enchanting_table
    *shulker_box ender_chest item experience_orb"""
_VEHICLES = "minecart *_boat *_raft"
_THINGS = "item experience_orb armor_stand *item_frame painting *_display " + _VEHICLES

# Keys are compared in lower case, without underscores or a namespace.
_NEVER_KEYS = frozenset(
    """angertarget angryat blockentitydata brain bucketentitydata clickevent command deathloottable entitydata
    interpret leash loottable containerloot owner pos sleepingpos sleepingx spawndata spawnpotentials
    tileentitydata tilex blockpos uuid wandertarget""".split()
)
_LARGEST = {"explosionpower": 1, "explosionradius": 3, "size": 3}
_VALUABLE_KEYS = frozenset(
    """armoritems bodyarmoritem book equipment gossips handitems inventory item items offers recorditem
    saddleitem""".split()
)
_EFFECT_KEYS = frozenset(["activeeffects", "customeffects", "effects", "hiddeneffect"])

# These can carry a creature out of the box, or make it reach out.
_NEVER_EFFECTS = ("levitation",)
_NEVER_ATTRIBUTES = ("gravity", "scale", "jump_strength", "flying_speed")

_ESCAPE = re.compile(r"\\+u00([0-7][0-9a-f])")
_DANGEROUS_TEXT = re.compile("clickevent|interpret[\\\\\"' ]*[:=]")


class Policy(object):
    """The `guard` settings, as rules."""

    def __init__(self, settings, ids):
        # type: (Settings, Ids) -> None
        self.ids = ids
        self.allows_harm = settings.guard.allow_harm  # type: bool
        self.spares_builds = settings.guard.spare_builds  # type: bool
        self.spares_creatures = settings.guard.spare_creatures  # type: bool
        self.heals_spared = settings.guard.heal_spared  # type: bool
        self.keep_out = [Box.holding([corners[:3], corners[3:]]) for corners in settings.guard.keep_out]
        self.allowed_claims = settings.guard.allow_claims
        check_allowed(self.allowed_claims)
        self._allows_valuables = settings.guard.allow_valuables
        self._refused = frozenset(_bare(name).replace("teleport", "tp") for name in settings.guard.refuse)

    def check_refusals(self, verbs):
        # type: (Iterable[str]) -> None
        """A misspelled entry would silently protect nothing."""
        ids = self.ids
        known = set(verbs).union(ids.blocks, ids.entities, ids.items, ids.effects, ids.attributes)
        for name in sorted(self._refused - known):
            hint = suggestion(name, known) + " To forbid one of the agent's actions, leave it out of agent.actions."
            raise BadInput("guard.refuse: %s is not a command or an id.%s" % (plain(name, 40), hint))

    def is_kept_out(self, point):
        # type: (Sequence[float]) -> bool
        return any(box.contains(point) for box in self.keep_out)

    def check(self, command):
        # type: (Command) -> None
        self._check_listed(command.verb)
        if command.clauses:
            self._check_listed("execute")
        block = command.get("block")  # type: Optional[Block]
        if block:
            self.check_id(block.id)
            self._check_nbt(block.nbt or {})
        if command.verb == "place":
            self.check_id(FEATURES[command.get("feature")].block)
        if command.verb == "summon":
            self._check_entity(command.get("entity"))
        if command.verb == "item":
            self._check_valuable("An item")
            self.check_id(command.get("item").id)
            self._check_nbt(command.get("item").components)
        if command.get("operation") == "give":
            self._check_effect(command.get("effect"))
        if command.verb == "attribute":
            self._check_attribute(command.get("attribute"))
        if command.verb == "particle" and command.get("count", 0) > 1000:
            raise Refusal("The limit is 1000 particles.")
        nbt = command.get("nbt", {})
        # summon overrides these two, whatever they say.
        ignored = ("Pos", "id") if command.verb == "summon" else ()
        self._check_nbt({key: value for key, value in nbt.items() if key not in ignored or not _is_flat(value)})
        if not self.allows_harm:
            self._check_harm(command)

    def _check_harm(self, command):
        # type: (Command) -> None
        if command.verb == "summon" and matches_any(command.get("entity"), _VEHICLES):
            raise Refusal("%s traps a creature that bumps into it %s." % (command.get("entity"), ALLOW_HARM))
        harm = harm_by_its_text(command, self.ids)
        if harm:
            raise Refusal("%s is not known to be harmless %s." % (harm, ALLOW_HARM))

    def check_id(self, name):
        # type: (str) -> None
        self._check_listed(name)
        if name.endswith("_spawn_egg"):
            self._check_entity(name[: -len("_spawn_egg")])
        if matches_any(name, _NEVER):
            raise Refusal("%s is never allowed." % name)
        if matches_any(name, _HARMFUL) and not self.allows_harm:
            raise Refusal("%s can hurt the village %s." % (name, ALLOW_HARM))
        if matches_any(name, _VALUABLE):
            self._check_valuable(name)

    def allows(self, name):
        # type: (str) -> bool
        try:
            self.check_id(name)
        except Refusal:
            return False
        return True

    def _check_listed(self, name):
        # type: (str) -> None
        if name in self._refused:
            raise Refusal("%s is not allowed here (guard.refuse)." % name)

    def _check_valuable(self, what):
        # type: (str) -> None
        if not self._allows_valuables:
            raise Refusal("%s counts as a valuable (guard.allow-valuables)." % what)

    def _check_entity(self, name):
        # type: (str) -> None
        self.check_id(name)
        nature = self.ids.nature(name) if name in self.ids.entities else "thing"
        if nature == "thing" and not matches_any(name, _THINGS):
            raise Refusal("Summoning %s is never allowed." % plain(name, 40))
        if nature == "hostile" and not self.allows_harm:
            raise Refusal("%s is hostile %s." % (name, ALLOW_HARM))

    def _check_effect(self, name):
        # type: (str) -> None
        self._check_listed(name)
        if name in _NEVER_EFFECTS:
            raise Refusal("%s can carry a creature out of the village." % name)
        if name in ("infested", "oozing", "weaving", "wind_charged") and not self.allows_harm:
            raise Refusal("%s leaves something harmful behind %s." % (name, ALLOW_HARM))

    def _check_attribute(self, name):
        # type: (str) -> None
        self._check_listed(name)
        if name in _NEVER_ATTRIBUTES:
            raise Refusal("Changing %s can carry a creature out of the village." % name)

    def _check_nbt(self, nbt):
        # type: (snbt.Compound) -> None
        for written, value in snbt.walk(nbt):
            key = _tidy(written)
            if key in _NEVER_KEYS:
                raise Refusal("The NBT key %s is not allowed." % plain(written, 40))
            if key in _LARGEST and not (isinstance(value, snbt.Number) and 0 <= value.value <= _LARGEST[key]):
                raise Refusal("The limit for %s is %d." % (plain(written, 40), _LARGEST[key]))
            if key in _VALUABLE_KEYS:
                self._check_valuable("The NBT key " + plain(written, 40))
            if isinstance(value, dict):
                self._check_named(key, value)
            elif _is_text(value):
                self._check_text(key, value)

    def _check_named(self, key, compound):
        # type: (str, snbt.Compound) -> None
        """What an `id` names depends on the key that its compound is under."""
        name = _bare(compound["id"]) if _is_text(compound.get("id")) else ""
        if key == "passengers":
            self._check_entity(name)
        elif key in _EFFECT_KEYS:
            self._check_effect(name)
        elif key == "attributes":
            self._check_attribute(name)
        elif name:
            self.check_id(name)
        if key.endswith("state") and _is_text(compound.get("Name")):
            self.check_id(_bare(compound["Name"]))

    def _check_text(self, key, text):
        # type: (str, str) -> None
        if key.endswith("state"):
            self.check_id(_bare(text))
        # Text components are JSON inside a string, where a key can be spelled with escapes, and so can a backslash.
        text = lowered(text)
        for _ in range(2):
            text = lowered(_ESCAPE.sub(lambda escape: "%c" % int(escape.group(1), 16), re.sub(r"\\+", r"\\", text)))
        if _DANGEROUS_TEXT.search(text.replace("_", "").replace("\\", "")) or _ESCAPE.search(text):
            raise Refusal("Click events are never allowed.")


def _is_text(value):
    # type: (Any) -> bool
    return isinstance(value, type(""))


def _is_flat(value):
    # type: (Any) -> bool
    return not any(isinstance(item, dict) for _, item in snbt.walk(value))


def _bare(name):
    # type: (str) -> str
    return lowered(name).rpartition(":")[2]


def _tidy(key):
    # type: (str) -> str
    return _bare(key).replace("_", "")
