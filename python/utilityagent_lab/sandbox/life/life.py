"""Gives each creature its turns, and runs what happens by the clock: spawning, cramming and growth."""

import random

from utilityagent.game.creatures import FLIERS, SWIMMERS
from utilityagent.game.passage import SPAWNABLE
from utilityagent.geometry import Box
from utilityagent_lab.sandbox.body import Bodies
from utilityagent_lab.sandbox.happening import Happening
from utilityagent_lab.sandbox.life.being import NEVER, Being
from utilityagent_lab.sandbox.life.claims import bell_for
from utilityagent_lab.sandbox.life.crops import Crops
from utilityagent_lab.sandbox.life.fighting import golem_turn, monster_turn
from utilityagent_lab.sandbox.life.land import Land
from utilityagent_lab.sandbox.life.scene import CRAMMED, Scene
from utilityagent_lab.sandbox.life.villagers import villager_turn
from utilityagent_lab.sandbox.life.walking import find_footing, stroll
from utilityagent_lab.sandbox.life.ways import NOWHERE
from utilityagent_lab.sandbox.mob import Mob
from utilityagent_lab.sandbox.world import DAY, MINUTE, STEP, World

DARK_HOURS = range(13188, 22813)

_SPAWN_EVERY = 200
_SPAWN_AREA = 129 * 129
"""One spot is tried that often for each this many columns."""
_MONSTER_CAP = 70
_NIGHT_DIMMING = 11
_WILD_KINDS = ("zombie", "skeleton", "spider", "creeper")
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
                self._settle_in(scene.admit(mob))
            elif being and being.place != mob.position:
                being.place, being.slipped_from, being.haunt = mob.position, NOWHERE, NOWHERE
                self._find_bearings(being)
                scene.wake(being)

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
        if now % _SPAWN_EVERY == 0 and world.difficulty != "peaceful":
            self._spawn_monsters()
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
        if mob.age:
            mob.age = min(0, mob.age + elapsed) if mob.baby else max(0, mob.age - elapsed)
        if _stays_put(mob):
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
            return golem_turn(scene, being, elapsed)
        return stroll(scene, being, being.haunt, _GRAZING) + being.dice.uniform(*_ANIMAL_PAUSE)

    def _survey(self) -> None:
        """The blocks have changed, so every spot has a new number."""
        scene, old = self._scene, self._scene.land
        scene.land = land = Land(self._world, self._area)
        self._crops = Crops(self._world, land)
        scene.crowd.clear()
        scene.crammed.clear()
        for being in scene.beings.values():
            haunt, slipped_from = (
                land.spot_of(old.point(it)) if it != NOWHERE else it for it in (being.haunt, being.slipped_from)
            )
            being.ways, being.haunt, being.slipped_from = scene.ways_for(being.mob), haunt, slipped_from
            being.spot = being.bedside = being.workplace = NOWHERE
            if slipped_from == NOWHERE:
                self._find_bearings(being)
            if being.mob.kind == "villager":
                being.haunt = NOWHERE if being.mob.meeting_point else being.haunt

    def _find_bearings(self, being: Being) -> None:
        self._scene.stand(being, self._scene.land.spot_of(being.mob.position))
        being.detour, being.looked_for_places = NOWHERE, NEVER
        region = being.ways.region
        if being.spot != NOWHERE and (being.haunt == NOWHERE or region[being.haunt] != region[being.spot]):
            self._settle_in(being)

    def _settle_in(self, being: Being) -> None:
        """A golem keeps near the bell, and an animal near where it finds itself. A villager looks in its own turn."""
        is_guard = being.mob.kind == "iron_golem" and being.spot != NOWHERE
        bell, by_the_bell = bell_for(self._scene, being) if is_guard else (None, NOWHERE)
        being.haunt = by_the_bell if bell else NOWHERE if being.mob.kind == "villager" else being.spot

    def _cram(self) -> None:
        scene = self._scene
        for being in [it for it in scene.beings.values() if it.spot in scene.crammed]:
            if scene.crowd[being.spot] >= CRAMMED and being.dice.random() < _CRAMMING_CHANCE:
                self._world.hurt(being.mob, _CRAMMING_DAMAGE, "cramming")
        scene.crammed = {spot for spot in scene.crammed if scene.crowd[spot] >= CRAMMED}

    def _spawn_monsters(self) -> None:
        """The places that are tried depend only on the seed and the time, so they are the same for any agent."""
        scene, land, area, dice = self._scene, self._scene.land, self._area, self._world.dice("spawning")
        columns = (area.x2 - area.x1 + 1) * (area.z2 - area.z1 + 1)
        for _ in range(int(columns / _SPAWN_AREA + dice.random())):
            x, z = dice.randint(area.x1, area.x2), dice.randint(area.z1, area.z2)
            floor, darkness, kind = dice.random(), dice.randint(0, 7), dice.choice(_WILD_KINDS)
            spots = land.spots_in_column(x, z)
            spot = spots[int(floor * len(spots))] if spots else NOWHERE
            if spot == NOWHERE or land.floor_of(spot) not in SPAWNABLE or land.block_light[spot]:
                continue
            daylight = int(land.sky_light[spot]) - (_NIGHT_DIMMING if scene.hour in DARK_HOURS else 0)
            if daylight <= darkness and len(scene.monsters) < _MONSTER_CAP and land.without_doors.is_usable[spot]:
                scene.spawn(kind, land.point(spot), "natural", dice).is_wild = True


def _stays_put(mob: Mob) -> bool:
    is_held = mob.vehicle or "leashed" in mob.marks or "NoAI" in mob.switches or "NoGravity" in mob.switches
    return bool(is_held) or mob.kind in FLIERS or mob.kind in SWIMMERS
