"""Judges a command that summons or touches one entity."""

from __future__ import absolute_import, division, print_function, unicode_literals

from typing import Optional

import attr

from utilityagent.guard.enclosure import is_cramped
from utilityagent.guard.harmless import Subject, harm_to
from utilityagent.guard.policy import ALLOW_HARM, Policy
from utilityagent.guard.protection import why_not_cure, why_off_limits, why_spare_entity
from utilityagent.guard.step import Judgment, Step
from utilityagent.minecraft.blocks import UNKNOWN
from utilityagent.minecraft.commands import Command, Coordinates, snbt
from utilityagent.minecraft.creatures import SAFE_FALL, instant_cure
from utilityagent.util.errors import Refusal
from utilityagent.util.geometry import Box, Point, block_of, distance
from utilityagent.util.text import spaced
from utilityagent.world.host import Entity, Scope
from utilityagent.world.safe_spots import nearest_safe_spot, why_unsafe
from utilityagent.world.view import View

_FOR_THE_LIVING = ("attribute", "effect")
_HUNTING_RANGE = 16.0
_NO_ID = "00000000-0000-0000-0000-000000000000"


def newcomer(view, kind, position):
    # type: (View, str, Point) -> Entity
    """The entity that a summon should make."""
    nature = view.ids.nature(kind)
    health = 0.0 if nature == "thing" else 1.0
    width, height = view.ids.size(kind)
    return Entity(_NO_ID, kind, position, width, height, health, health, nature == "hostile")


class CreatureRules(object):
    """The guard's rules for entities."""

    def __init__(self, policy, view):
        # type: (Policy, View) -> None
        self._policy = policy
        self._view = view

    def summon(self, command):
        # type: (Command) -> Judgment
        spot = self._spot(newcomer(self._view, command.get("entity"), _point(command, "at")))
        riders = sum(key == "Passengers" and isinstance(it, dict) for key, it in snbt.walk(command.get("nbt")))
        scope = Scope(blocks=self._surroundings(spot), keep_drops=True)
        return [Step(command.having(at=Coordinates.point(spot)), scope, summons=1 + riders)], {}

    def touch(self, command):
        # type: (Command) -> Judgment
        entity = self._view.entity(command.get("targets").base)
        if entity is None or (command.verb in _FOR_THE_LIVING and not entity.max_health):
            return [], {}
        effect = command.get("effect") if command.get("operation") == "give" else None
        healing = effect in (instant_cure(entity.kind), "regeneration")
        if effect == instant_cure(entity.kind) and not entity.is_hurt:
            return [], {}
        reason = why_spare_entity(self._policy, self._view, entity, healing)
        if reason and entity.kind == "zombie_villager" and list(command.get("nbt", ())) == ["ConversionTime"]:
            reason = why_not_cure(self._policy, self._view, entity)
        is_guarded = not reason and entity.is_creature and not self._policy.allows_harm
        if is_guarded and harm_to(command, Subject(entity.kind, entity.hostile, entity.health)):
            reason = "that it could %s %s" % ("strengthen or harm" if entity.hostile else "harm", ALLOW_HARM)
        if reason:
            return [], {reason: 1}
        if command.verb != "tp":
            return [Step(command, Scope(targets=[entity.id]))], {}
        spot = self._spot(attr.evolve(entity, position=_point(command, "to")))
        if is_guarded and entity.hostile and self._gap(spot) < self._gap(entity.position):
            raise Refusal("The %s would be nearer to someone it could hurt %s." % (spaced(entity.kind), ALLOW_HARM))
        if is_guarded and not entity.hostile and is_cramped(self._view, block_of(spot)):
            raise Refusal("The %s would be shut in there %s." % (spaced(entity.kind), ALLOW_HARM))
        return [
            Step(command.having(to=Coordinates.point(spot)), Scope(self._surroundings(spot), targets=[entity.id]))
        ], {}

    def _gap(self, point):
        # type: (Point) -> float
        """To the nearest player or friendly creature."""
        prey = [it for it in self._view.entities if it.is_friendly or it.kind == "player"]
        return min([_HUNTING_RANGE] + [distance(point, it.position) for it in prey])

    def _spot(self, entity):
        # type: (Entity) -> Point
        view = self._view

        def is_allowed(point):
            # type: (Point) -> bool
            return view.block(block_of(point)) != UNKNOWN and not why_off_limits(self._policy, view, point)

        if not is_allowed(entity.position):
            reason = why_off_limits(self._policy, view, entity.position) or "in chunks that are not generated"
            raise Refusal("That place is %s." % reason)
        on_player = any(it.kind == "player" and it.cells.overlap(entity.cells) for it in view.entities)
        if not on_player and (not entity.is_creature or self._policy.allows_harm):
            return entity.position
        spot = nearest_safe_spot(view, entity, is_allowed)
        if spot is None:
            raise Refusal("The %s would be %s, with no safe place nearby." % (entity.kind, why_unsafe(view, entity)))
        return spot

    def _surroundings(self, spot):
        # type: (Point) -> Optional[Box]
        return Box.around(block_of(spot), 2, SAFE_FALL + 1).overlap(self._view.bounds)


def _point(command, name):
    # type: (Command, str) -> Point
    return command.coordinates(name).resolve((0, 0, 0))
