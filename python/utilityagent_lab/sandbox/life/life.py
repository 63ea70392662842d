"""Gives each creature its turns, and runs what happens by the clock: spawning, cures, cramming and growth."""

import random

from utilityagent.util.geometry import Box
from utilityagent_lab.sandbox.body import Bodies
from utilityagent_lab.sandbox.events import GameEvent
from utilityagent_lab.sandbox.life.brain import NEVER, Brain
from utilityagent_lab.sandbox.life.conversion import cure
from utilityagent_lab.sandbox.life.crops import Crops
from utilityagent_lab.sandbox.life.environment import CRAMMED, Environment
from utilityagent_lab.sandbox.life.golems import golem_turn
from utilityagent_lab.sandbox.life.land import Land
from utilityagent_lab.sandbox.life.monsters import monster_turn
from utilityagent_lab.sandbox.life.spawning import MIDNIGHT, SPAWN_EVERY, lay_siege, spawn_in_the_dark
from utilityagent_lab.sandbox.life.villagers import villager_turn
from utilityagent_lab.sandbox.life.walking import find_footing, stroll
from utilityagent_lab.sandbox.life.ways import NOWHERE
from utilityagent_lab.sandbox.world import DAY, MINUTE, STEP, World

_CRAMMING_DAMAGE = 6
_CRAMMING_CHANCE = 1 - 0.75**STEP
_GRAZING = 6
_ANIMAL_PAUSE = (200, 800)


class Life:
    """The rules by which creatures live."""

    def __init__(self, world: World, area: Box, bodies: Bodies) -> None:
        self._world = world
        self._area = area
        self._env = Environment(world, area, bodies)
        self._crops = Crops(world, self._env.land)
        self._patients: list[Brain] = []

    def take_stock(self) -> None:
        """Catches up with whatever commands have done. It draws no dice, so it changes nothing for the rest."""
        world, env = self._world, self._env
        if world.layout != env.land.layout:
            self._survey()
        self._crops.note_the_ripe()
        for gone in [it for it in env.brains.values() if world.mobs.get(it.mob.id) is not it.mob]:
            env.dismiss(gone)
        env.food_items = [mob for mob in world.living() if mob.kind == "item" and mob.food]
        for mob in world.living():
            brain = env.brains.get(mob.id)
            if mob.hostile and world.difficulty == "peaceful":
                env.despawn(brain or env.admit(mob))
            elif not brain and mob.is_creature:
                env.admit(mob)
            elif brain and brain.place != mob.position:
                brain.place, brain.slipped_from, brain.haunt = mob.position, NOWHERE, NOWHERE
                self._find_bearings(brain)
                env.wake(brain)
        self._patients = [it for it in env.monsters if "curing" in it.mob.marks]

    def step(self) -> None:
        world, env = self._world, self._env
        now = world.game_time
        for brain in env.turns.pop(now, ()):
            if brain.next_turn == now and brain.mob.id in env.brains:
                brain.next_turn = NEVER
                ticks = self._turn(brain)
                if brain.spot != NOWHERE or brain.next_turn == NEVER:  # One that slipped has its next turn already.
                    env.wake(brain, ticks)
        if env.crammed:
            self._cram()
        if self._patients:
            self._go_on_curing()
        if now % SPAWN_EVERY == 0 and world.difficulty != "peaceful":
            spawn_in_the_dark(env, self._area)
        if 0 <= world.full_time % DAY - MIDNIGHT < STEP and world.clock_runs and world.difficulty != "peaceful":
            lay_siege(env)
        if now % MINUTE == 0:
            self._crops.pass_a_minute()
        if now % DAY == 0 and world.layout != env.land.layout:
            self._survey()

    def all_dice(self) -> dict[str, random.Random]:
        return {identity: brain.dice for identity, brain in self._env.brains.items()}

    def hear(self, happening: GameEvent) -> None:
        if happening.type == "died" and happening.mob and (brain := self._env.brains.get(happening.mob.id)):
            self._env.dismiss(brain)

    def _turn(self, brain: Brain) -> float:
        """Returns the ticks until its next."""
        env, mob = self._env, brain.mob
        elapsed, brain.last_turn = env.now - brain.last_turn, env.now
        if mob.age and not mob.hostile:
            mob.age = min(0, mob.age + elapsed) if mob.baby else max(0, mob.age - elapsed)
        if brain.stays_put:
            return MINUTE
        if brain.place != mob.position:  # It has fallen.
            brain.place = mob.position
            env.stand(brain, NOWHERE)
        if brain.spot == NOWHERE:
            if not find_footing(env, brain):
                return 10 * STEP
            self._find_bearings(brain)
        if mob.kind == "villager":
            return villager_turn(env, self._crops, brain)
        if mob.hostile:
            return monster_turn(env, brain, elapsed)
        if mob.kind == "iron_golem":
            return golem_turn(env, brain)
        return stroll(env, brain, brain.haunt, _GRAZING) + brain.dice.uniform(*_ANIMAL_PAUSE)

    def _survey(self) -> None:
        """The blocks have changed, so every spot has a new number."""
        env, old = self._env, self._env.land
        env.land = land = Land(self._world, self._area)
        self._crops = Crops(self._world, land)
        env.forget_places()
        env.crowd.clear()
        env.crammed.clear()
        for brain in env.brains.values():
            haunt, slipped_from = (
                land.spot_of(old.point(it)) if it != NOWHERE else it for it in (brain.haunt, brain.slipped_from)
            )
            brain.ways, brain.haunt, brain.slipped_from = env.ways_for(brain.mob), haunt, slipped_from
            brain.spot = brain.bedside = brain.workplace = brain.shelter = NOWHERE
            if slipped_from == NOWHERE:
                self._find_bearings(brain)
            if brain.mob.kind == "villager":
                brain.haunt = NOWHERE if brain.mob.meeting_point else brain.haunt

    def _find_bearings(self, brain: Brain) -> None:
        self._env.stand(brain, self._env.land.spot_of(brain.mob.position))
        brain.detour, brain.escape, brain.looked_for_places = NOWHERE, [], NEVER
        region = brain.ways.region
        if brain.spot != NOWHERE and (brain.haunt == NOWHERE or region[brain.haunt] != region[brain.spot]):
            # An animal keeps near where it finds itself. A villager looks for a bell in its own turn.
            brain.haunt = NOWHERE if brain.mob.kind == "villager" else brain.spot

    def _go_on_curing(self) -> None:
        self._patients = [it for it in self._patients if self._env.holds(it)]
        for patient in self._patients:
            patient.mob.curing -= STEP
            if patient.mob.curing <= 0:
                cure(self._env, patient)

    def _cram(self) -> None:
        env = self._env
        for brain in [it for it in env.brains.values() if it.spot in env.crammed]:
            if env.crowd[brain.spot] >= CRAMMED and brain.dice.random() < _CRAMMING_CHANCE:
                self._world.hurt(brain.mob, _CRAMMING_DAMAGE, "cramming")
        env.crammed = {spot for spot in env.crammed if env.crowd[spot] >= CRAMMED}
