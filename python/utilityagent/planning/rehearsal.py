"""Puts each order through the guard and plays it out on a copy of the village. Nothing is changed."""

from __future__ import absolute_import, division, print_function, unicode_literals

from typing import List, Optional

import attr

from utilityagent.guard import Guard, Limits, Step, Vetted
from utilityagent.guard.creature_rules import newcomer
from utilityagent.guard.treatment import treated
from utilityagent.journal.parts import Order
from utilityagent.minecraft.blocks import are_halves, block_id, counterpart, is_plant, other_half
from utilityagent.minecraft.commands import Command, snbt
from utilityagent.util.errors import Invalid, Refusal
from utilityagent.util.geometry import Box, Position
from utilityagent.util.text import plain, rounded, triple
from utilityagent.world.host import Entity, VillageHost
from utilityagent.world.view import Build, View

DRY_RUN = "execute if entity @s run minecraft:"
"""The server parses the whole line, and then runs nothing, because the sender is no entity."""


class Rehearsal(object):
    """Later orders meet the village as the earlier ones leave it."""

    def __init__(self, guard, host, view, limits):
        # type: (Guard, VillageHost, View, Limits) -> None
        self.view = view.copy()
        self.policy = guard.policy
        self.steps = []  # type: List[str]
        self._guard = guard
        self._host = host
        self._limits = limits.copy()
        self._summoned = 0
        self._halves = []  # type: List[Position]

    def copy(self):
        # type: () -> Rehearsal
        """Of one that has not begun."""
        return Rehearsal(self._guard, self._host, self.view, self._limits)

    def take_halves(self):
        # type: () -> List[Position]
        """Where half of something has been placed since this was last asked."""
        halves, self._halves = self._halves, []
        return halves

    def complete(self, position):
        # type: (Position) -> List[Order]
        """The order for the other half, if it lacks one. Raises `Refusal` if there is no room for that."""
        view, state = self.view, self.view.block(position)
        other = other_half(position, state)
        if other is None or are_halves(position, state, view.block(other)):
            return []
        lone = "It places half of the %s at %s." % (block_id(state), triple(position))
        if other_half(other, view.block(other)) and not is_plant(view.block(other)):
            raise Refusal("%s Its other half belongs at %s, which is taken." % (lone, triple(other)))
        text = "setblock %d %d %d %s" % (other + (counterpart(state),))
        order = self.order(text, [text])
        if order.refusal:
            raise Refusal("%s Its other half cannot go at %s. %s" % (lone, triple(other), order.refusal))
        order.remarks.append("added the missing half")
        return [order]

    def order(self, label, texts, build=None):
        # type: (str, List[str], Optional[Build]) -> Order
        """An order that would break a cap, or that has a command that can never run, is refused whole."""
        before = self.view.copy(), self._limits.copy(), list(self.steps), list(self._halves)
        self.view.intended = [build] if build else []
        order = Order(label, build=build, forecast={"blocks": 0, "summons": 0, "creatures": 0})
        try:
            vetted = [self._guard.vet(text, self.view.center, self.view.bounds) for text in texts]
            self._dry_run(vetted)
            refusals = [self._play(command, order) for command in vetted for _ in range(command.parsed.copies)]
            if refusals and not order.commands:
                raise refusals[0] or Refusal()
        except Refusal as refusal:
            self.view, self._limits, self.steps, self._halves = before
            return Order(label, refusal="%s" % refusal)
        order.remarks = [remark for command in vetted for remark in command.remarks]
        order.remarks += sorted({"%s" % refusal for refusal in refusals if refusal})
        self.view.builds += [build] if build else []
        return order

    def _dry_run(self, vetted):
        # type: (List[Vetted]) -> None
        for feedback in self._host.ask([DRY_RUN + command.texts("minecraft:")[0] for command in vetted]):
            if not feedback.parsed:
                raise Invalid("The server rejects it: %s" % plain(" ".join(it.text for it in feedback.messages), 200))

    def _play(self, command, order):
        # type: (Vetted, Order) -> Optional[Refusal]
        try:
            steps = self._guard.rule(command.parsed.command, self.view, self._host.ask).steps
        except Refusal as refusal:
            return refusal
        self._limits.require(steps, self.view.population())
        self._limits.spend(steps, self._limits.quote(steps))
        order.cost = rounded(order.cost + self._limits.quote(steps))
        order.commands.append(command.parsed.command.text())
        for step in steps:
            self._predict(step)
            self.steps.append(step.command.text())
            order.forecast["blocks"] += len(step.writes)
            if step.writes:
                order.extent = Box.holding(
                    list(step.writes) + ([order.extent.low, order.extent.high] if order.extent else [])
                )
            order.forecast["summons"] += step.summons
            order.forecast["creatures"] += len(step.scope.targets)
        return None

    def _predict(self, step):
        # type: (Step) -> None
        view, command = self.view, step.command
        view.place(step.writes)
        paired = {state for state in set(step.writes.values()) if other_half(view.center, state)}
        self._halves += [at for at, state in step.writes.items() if state in paired]
        if command.verb == "summon":
            self._summoned += 1
            identity = "00000000-0000-0000-0000-%012d" % self._summoned
            arrival = newcomer(view, command.get("entity"), command.coordinates("at").resolve((0, 0, 0)))
            view.entities = view.entities + [treated(attr.evolve(arrival, id=identity, made=True), command)]
        elif command.verb == "tp":
            there = command.coordinates("to").resolve((0, 0, 0))
            view.entities = [
                attr.evolve(it, position=there) if it.id in step.scope.targets else it for it in view.entities
            ]
        elif step.scope.targets:
            after = [
                _cured(treated(it, command), command, view) if it.id in step.scope.targets else it
                for it in view.entities
            ]
            is_gone = command.verb == "kill"
            view.entities = [
                it for it in after if not (it.id in step.scope.targets and (is_gone or it.health <= 0 < it.max_health))
            ]


def _cured(entity, command, view):
    # type: (Entity, Command, View) -> Entity
    if entity.kind == "zombie_villager" and snbt.number_at(command.get("nbt", {}), "ConversionTime", -1) >= 0:
        is_stranger = view.roster.is_stranger(entity.id, entity.marks)
        return attr.evolve(entity, kind="villager", hostile=False, health=entity.max_health, made=is_stranger)
    return entity
