"""Gives each creature its turns, and runs what happens by the clock: spawning, cures, cramming and growth."""

import random

from utilityagent.geometry import Box
from utilityagent_lab.sandbox.body import Bodies
from utilityagent_lab.sandbox.happening import Happening
from utilityagent_lab.sandbox.life.being import NEVER, Being
from utilityagent_lab.sandbox.life.conversion import cure
from utilityagent_lab.sandbox.life.crops import Crops
from utilityagent_lab.sandbox.life.golems import golem_turn
from utilityagent_lab.sandbox.life.land import Land
from utilityagent_lab.sandbox.life.monsters import monster_turn
from utilityagent_lab.sandbox.life.scene import CRAMMED, Scene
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
    def __init__(self, world: World, area: Box, bodies: Bodies) -> None:
        self._world = world
        self._area = area
        self._scene = Scene(world, area, bodies)
        self._crops = Crops(world, self._scene.land)
        self._patients: list[Being] = []

    def take_stock(self) -> None:
        """Catches up with whatever commands have done. It draws no dice, so it changes nothing for the rest."""
        world, scene = self._world, self._scene
        if world.layout != scene.land.layout:
            self._survey()
        self._crops.note_the_ripe()
        for gone in [it for it in scene.beings.values() if world.mobs.get(it.mob.id) is not it.mob]:
            scene.dismiss(gone)
        scene.food_items = [mob for mob in world.living() if mob.kind == "item" and mob.food]
        for mob in world.living():
            being = scene.beings.get(mob.id)
            if mob.hostile and world.difficulty == "peaceful":
                scene.despawn(being or scene.admit(mob))
            elif not being and mob.is_creature:
                scene.admit(mob)
            elif being and being.place != mob.position:
                being.place, being.slipped_from, being.haunt = mob.position, NOWHERE, NOWHERE
                self._find_bearings(being)
                scene.wake(being)
        self._patients = [it for it in scene.monsters if "curing" in it.mob.marks]

    def step(self) -> None:
        world, scene = self._world, self._scene
        now = world.game_time
        for being in scene.turns.pop(now, ()):
            if being.next_turn == now and being.mob.id in scene.beings:
                being.next_turn = NEVER
                ticks = self._turn(being)
                if being.spot != NOWHERE or being.next_turn == NEVER:  # One that slipped has its next turn already.
                    scene.wake(being, ticks)
        if scene.crammed:
            self._cram()
        if self._patients:
            self._go_on_curing()
        if now % SPAWN_EVERY == 0 and world.difficulty != "peaceful":
            spawn_in_the_dark(scene, self._area)
        if 0 <= world.full_time % DAY - MIDNIGHT < STEP and world.clock_runs and world.difficulty != "peaceful":
            lay_siege(scene)
        if now % MINUTE == 0:
            self._crops.pass_a_minute()
        if now % DAY == 0 and world.layout != scene.land.layout:
            self._survey()

    def all_dice(self) -> dict[str, random.Random]:
        return {identity: being.dice for identity, being in self._scene.beings.items()}

    def hear(self, happening: Happening) -> None:
        if happening.type == "died" and happening.mob and (being := self._scene.beings.get(happening.mob.id)):
            self._scene.dismiss(being)

    def _turn(self, being: Being) -> float:
        """Returns the ticks until its next."""
        scene, mob = self._scene, being.mob
        elapsed, being.last_turn = scene.now - being.last_turn, scene.now
        if mob.age and not mob.hostile:
            mob.age = min(0, mob.age + elapsed) if mob.baby else max(0, mob.age - elapsed)
        if being.stays_put:
            return MINUTE
        if being.place != mob.position:  # It has fallen.
            being.place = mob.position
            scene.stand(being, NOWHERE)
        if being.spot == NOWHERE:
            if not find_footing(scene, being):
                return 10 * STEP
            self._find_bearings(being)
        if mob.kind == "villager":
            return villager_turn(scene, self._crops, being)
        if mob.hostile:
            return monster_turn(scene, being, elapsed)
        if mob.kind == "iron_golem":
            return golem_turn(scene, being)
        return stroll(scene, being, being.haunt, _GRAZING) + being.dice.uniform(*_ANIMAL_PAUSE)

    def _survey(self) -> None:
        """The blocks have changed, so every spot has a new number."""
        scene, old = self._scene, self._scene.land
        scene.land = land = Land(self._world, self._area)
        self._crops = Crops(self._world, land)
        scene.forget_places()
        scene.crowd.clear()
        scene.crammed.clear()
        for being in scene.beings.values():
            haunt, slipped_from = (
                land.spot_of(old.point(it)) if it != NOWHERE else it for it in (being.haunt, being.slipped_from)
            )
            being.ways, being.haunt, being.slipped_from = scene.ways_for(being.mob), haunt, slipped_from
            being.spot = being.bedside = being.workplace = being.shelter = NOWHERE
            if slipped_from == NOWHERE:
                self._find_bearings(being)
            if being.mob.kind == "villager":
                being.haunt = NOWHERE if being.mob.meeting_point else being.haunt

    def _find_bearings(self, being: Being) -> None:
        self._scene.stand(being, self._scene.land.spot_of(being.mob.position))
        being.detour, being.escape, being.looked_for_places = NOWHERE, [], NEVER
        region = being.ways.region
        if being.spot != NOWHERE and (being.haunt == NOWHERE or region[being.haunt] != region[being.spot]):
            # An animal keeps near where it finds itself. A villager looks for a bell in its own turn.
            being.haunt = NOWHERE if being.mob.kind == "villager" else being.spot

    def _go_on_curing(self) -> None:
        self._patients = [it for it in self._patients if self._scene.holds(it)]
        for patient in self._patients:
            patient.mob.curing -= STEP
            if patient.mob.curing <= 0:
                cure(self._scene, patient)

    def _cram(self) -> None:
        scene = self._scene
        for being in [it for it in scene.beings.values() if it.spot in scene.crammed]:
            if scene.crowd[being.spot] >= CRAMMED and being.dice.random() < _CRAMMING_CHANCE:
                self._world.hurt(being.mob, _CRAMMING_DAMAGE, "cramming")
        scene.crammed = {spot for spot in scene.crammed if scene.crowd[spot] >= CRAMMED}
