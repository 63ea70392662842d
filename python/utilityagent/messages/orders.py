"""An order in plain words, for people who have never seen a command. No prompt uses them."""

from __future__ import absolute_import, division, print_function, unicode_literals

import re
from typing import Dict, List, Tuple

from utilityagent.journal.parts import Order
from utilityagent.messages.phrases import name_of, names
from utilityagent.minecraft.commands import Command, Selector, parse
from utilityagent.minecraft.creatures import census
from utilityagent.minecraft.ids import NEWEST_VERSION, Ids
from utilityagent.util.errors import Refusal
from utilityagent.util.text import capitalized, counted, lowered, plain, some, spaced

_LONGEST = 200
_ACTION = re.compile(r"(\w+)\(([^()]*)\)\Z")
_REASON = re.compile(", (?=to |so that |before )")
_PLACED = re.compile(r"(?:fill|setblock)(?: \S+){3}(?: [-~0-9]\S*)* ([a-z_]+)")

# For an action that was refused before it had any facts, or that an earlier release recorded.
_DEEDS = {
    "build_breeder": "Build a villager breeder",
    "build_farm": "Build a farm",
    "build_house": "Build a house",
    "build_pen": "Build a pen for animals",
    "build_wall": "Build a wall around the village",
    "cure": "Cure the zombie villagers",
    "fence_drops": "Fence off cliffs and pits",
    "fill": "Fill a box with blocks",
    "heal": "Heal the hurt",
    "light_up": "Light up dark ground",
    "move": "Move creatures",
    "post_golem": "Post an iron golem",
    "remove_creatures": "Remove friendly creatures",
    "remove_hazard": "Remove a hazard",
    "remove_hostiles": "Kill the monsters",
    "setblock": "Place a block",
    "summon": "Summon creatures",
    "wait": "Wait, and change nothing today",
}
_TO_TARGETS = {
    "attribute": "Change the %(attribute)s of %(targets)s",
    "damage": "Hurt %(targets)s",
    "data": "Alter %(targets)s",
    "kill": "Kill %(targets)s",
    "tp": "Move %(targets)s",
}
_PLAIN = {"particle": "Show some particles", "playsound": "Play a sound", "say": "Say something in chat"}
_newest_ids = []  # type: List[Ids]
"""Read when first needed. The parser knows the older names too."""


def in_plain_words(order):
    # type: (Order) -> str
    """One line with a capital and no full stop, on what it is to do. Whether it ran is for the caller to say."""
    action = _ACTION.match(order.label)
    if order.words or not action:
        return plain(order.words or _of_a_command(order), _LONGEST)
    name, details = action.groups()
    blocks = census(it.group(1) for it in map(_PLACED.match, order.commands) if it and it.group(1) != "air")
    words = _DEEDS.get(name) or capitalized(spaced(name)) or "Do nothing"
    words += " (%s)" % spaced(details) if details else ""
    return plain(words + (", with " + names(blocks, 3) if blocks and name.startswith("build_") else ""), _LONGEST)


def deed_and_reason(order):
    # type: (Order) -> Tuple[str, str]
    """Such as "build a wall", which can follow "It would", and "to keep zombies out". There may be no reason."""
    deed, reason = (_REASON.split(in_plain_words(order), 1) + [""])[:2]
    return lowered(deed[:1]) + deed[1:], reason


def _of_a_command(order):
    # type: (Order) -> str
    if not _newest_ids:
        _newest_ids.append(Ids(NEWEST_VERSION))
    try:
        parsed = parse((order.commands or [order.label])[0], _newest_ids[0])
    except Refusal:
        return 'Run the command "%s"' % plain(order.label, 80)
    return _deed(parsed.command, max(parsed.copies, len(order.commands)), order.forecast)


def _deed(command, copies, forecast):
    # type: (Command, int, Dict[str, int]) -> str
    verb, blocks = command.verb, counted(forecast["blocks"], "block") if forecast.get("blocks") else ""
    if verb in ("fill", "setblock"):
        blocks = blocks or ("a block" if verb == "setblock" else "blocks")
        block = command.get("block").id
        return "Clear away " + blocks if block == "air" else "Place %s of %s" % (blocks, name_of(block))
    if verb == "clone":
        return "%s %s" % ("Move" if command.get("mode") == "move" else "Copy", blocks or "blocks")
    if verb == "summon":
        return "Summon " + some(forecast.get("summons") or copies, name_of(command.get("entity")))
    if verb == "place":
        return "Place %s, as the game would grow it" % some(1, name_of(command.get("feature")))
    if verb in _PLAIN:
        return _PLAIN[verb]
    targets = _targets(command, forecast.get("creatures", 0))
    if verb == "item":
        return "Give %s to %s" % (name_of(command.get("item").id), targets if command.get("targets") else "a container")
    if verb == "effect":
        effect = name_of(command.get("effect", "all effects"))
        return ("Give %s to %s" if command.get("operation") == "give" else "Take %s from %s") % (effect, targets)
    return _TO_TARGETS[verb] % {"targets": targets, "attribute": name_of(command.get("attribute", ""))}


def _targets(command, count):
    # type: (Command, int) -> str
    selectors = [it.get("targets") for it in (command,) + command.clauses[::-1] if it.get("targets")]  # type: List[Selector]
    chosen = next((it for it in selectors if it.base != "@s"), Selector("@s"))
    noun = name_of(chosen.kind or ("player" if chosen.base in ("@a", "@p", "@r") else "creature"))
    return some(count or 1, noun) if count or chosen.limit == 1 else "each " + noun
