"""What a command should do to a creature's health, by the next dawn."""

from __future__ import absolute_import, division, print_function, unicode_literals

from typing import Any

import attr

from utilityagent.minecraft.commands import Command, snbt
from utilityagent.minecraft.creatures import UNDEAD, instant_cure
from utilityagent.world.host import Entity

_DAY_SECONDS = 1200
_PERIODS = {"regeneration": 50, "poison": 25, "wither": 40}
_USUAL_HEALTH = 20


def treated(entity, command):
    # type: (Entity, Command) -> Entity
    """Its health may be 0 or less, for one that it kills."""
    health, most = entity.health, entity.max_health
    if command.verb == "kill":
        health = 0
    elif command.verb == "damage":
        health -= command.get("amount")
    elif command.verb == "data":
        health = snbt.number_at(command.get("nbt"), "Health", health)
    elif command.verb == "summon":  # The rehearsal's newcomers have a maximum of 1, whatever their kind.
        health = most * snbt.number_at(command.get("nbt", {}), "Health", _USUAL_HEALTH) / _USUAL_HEALTH
    elif (command.get("attribute"), command.get("operation")) == ("max_health", "set"):
        most = min(max(command.get("value"), 1.0), 1024.0)
    elif command.get("operation") == "give":
        health += _by_effect(
            entity, command.get("effect"), command.get("seconds"), int(command.get("amplifier", 0)) % 32
        )
    return attr.evolve(entity, health=min(health, most), max_health=most) if entity.max_health else entity


def _by_effect(entity, effect, seconds, amplifier):
    # type: (Entity, str, Any, int) -> float
    if effect.startswith("instant_"):
        strength = (4 if effect == instant_cure(entity.kind) else -6) * 2**amplifier
        return float(strength) if amplifier < 29 else 0  # The game's 32 bits overflow.
    if effect not in _PERIODS or (entity.kind in UNDEAD and effect != "wither"):
        return 0
    seconds = _DAY_SECONDS if seconds == "infinite" else min(seconds or 30, _DAY_SECONDS)
    pulses = float(20 * seconds // max(1, _PERIODS[effect] >> amplifier))
    if effect == "poison":
        return -max(0, min(pulses, entity.health - 1))
    return pulses if effect == "regeneration" else -pulses
