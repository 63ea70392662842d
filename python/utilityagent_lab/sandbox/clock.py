"""Moves the sandbox's clock, one step at a time."""

import random

from utilityagent_lab.sandbox.block_updates import run_scheduled_ticks
from utilityagent_lab.sandbox.body import Bodies
from utilityagent_lab.sandbox.events import GameEvent
from utilityagent_lab.sandbox.life import Life
from utilityagent_lab.sandbox.world import DAY, MINUTE, STEP, World

_CORPSE_TICKS = 20
_ITEM_TICKS = 6000


def advance(world: World, ticks: int) -> None:
    """The result does not depend on how a span of time is divided between calls."""
    rules = world.rules = world.rules or _Stepper(world)
    end = world.game_time + ticks
    while world.game_time < end:
        span = min(end - world.game_time, STEP - world.game_time % STEP)
        world.game_time += span
        world.full_time += span if world.clock_runs else 0
        if world.game_time % STEP == 0:
            rules.step()


def ticks_to_dawn(world: World) -> int:
    return DAY - world.full_time % DAY


class _Stepper:
    """Applies each of the rules in turn."""

    def __init__(self, world: World) -> None:
        self._world = world
        self._bodies = Bodies(world)
        self._life = Life(world, world.area, self._bodies) if world.area else None
        self._corpses: list[str] = []

    def hear(self, happening: GameEvent) -> None:
        if happening.type == "died" and happening.mob:
            self._corpses.append(happening.mob.id)
        if self._life:
            self._life.hear(happening)

    def all_dice(self) -> dict[str, random.Random]:
        return self._life.all_dice() if self._life else {}

    def step(self) -> None:
        world = self._world
        if world.is_disturbed:
            run_scheduled_ticks(world)
            self._take_stock()
        self._bodies.step()
        if self._life:
            self._life.step()
        if self._corpses:
            self._clear_corpses()
        world.is_disturbed = False  # The rules see to the consequences of their own changes.
        if world.game_time % MINUTE == 0:
            self._age_items()
            if world.pressure:
                world.pressure()
            for task in world.every_minute:
                task()

    def _take_stock(self) -> None:
        self._corpses = [mob.id for mob in self._world.mobs.values() if mob.died_at is not None]
        for mob in self._world.living():
            if mob.is_creature:
                self._bodies.attend(mob)
        if self._life:
            self._life.take_stock()

    def _clear_corpses(self) -> None:
        mobs = self._world.mobs
        for identity in list(self._corpses):
            died_at = mobs[identity].died_at if identity in mobs else None
            if died_at is None or self._world.game_time - died_at >= _CORPSE_TICKS:
                self._corpses.remove(identity)
                if died_at is not None:
                    del mobs[identity]

    def _age_items(self) -> None:
        for item in [mob for mob in self._world.mobs.values() if mob.kind in ("item", "experience_orb")]:
            item.age += MINUTE
            if item.age >= _ITEM_TICKS:
                del self._world.mobs[item.id]
