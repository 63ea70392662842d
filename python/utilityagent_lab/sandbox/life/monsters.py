"""A monster's turn."""

import math

from utilityagent.game.creatures import ZOMBIES
from utilityagent.game.passage import WATER
from utilityagent.geometry import block_of
from utilityagent_lab.sandbox.life.being import Being
from utilityagent_lab.sandbox.life.fighting import FIGHTERS, ROUND, fight, first_seen, go_toward, kept_foe, speed_of
from utilityagent_lab.sandbox.life.panic import frighten
from utilityagent_lab.sandbox.life.scene import Scene
from utilityagent_lab.sandbox.life.walking import STRIDE, head_for, walk
from utilityagent_lab.sandbox.life.ways import NOWHERE
from utilityagent_lab.sandbox.light import BRIGHTEST

NIGHT = range(12541, 23460)

_NEAR_THE_PLAYER = 32
_BURNS_BY_DAY = ("bogged", "drowned", "skeleton", "stray", "zombie", "zombie_villager")
_IGNITION = 0.04
_PROWLING_RANGE = 25
_CLOSE_ENOUGH = 4
_PLACES_REMEMBERED = 15
_VINDICATOR_MEMORY = 60
_WATCHFUL, _DULL = 120, 400
"""Ticks between the turns of one that stands still: a hunter of villagers, and any other."""
_GRACE, _MEAN_STAY = 600, 800
"""Far from the player, a monster is safe for the first, and then lasts for the second on average (Mob.checkDespawn)."""
LIFETIME = _GRACE + _MEAN_STAY + _DULL / 2
"""Here it goes only in a turn of its own."""


def monster_turn(scene: Scene, being: Being, elapsed: int) -> float:
    if math.dist(being.place, scene.player) < _NEAR_THE_PLAYER:
        being.stirred = scene.now
    elif _despawns(scene, being, elapsed):
        scene.despawn(being)
        return 0
    if scene.hour not in NIGHT:
        _feel_the_sun(scene, being, elapsed)
    elif NIGHT.stop - scene.hour < _DULL:
        scene.wake(being, NIGHT.stop - scene.hour)
    fighter = FIGHTERS.get(being.mob.kind)
    if fighter and fighter.fright:
        ticks = _hunt(scene, being)
        frighten(scene, being)
        return ticks
    being.foe = fighter and kept_foe(scene, being)
    return fight(scene, being, being.foe) if being.foe else _wander(scene, being) or _DULL


def _hunt(scene: Scene, being: Being) -> float:
    is_zombie, foe = being.mob.kind in ZOMBIES, kept_foe(scene, being)
    if foe and being.mob.kind == "vindicator":
        being.saw_foe = scene.now if scene.sees(being, foe) else being.saw_foe
        foe = foe if scene.now - being.saw_foe <= _VINDICATOR_MEMORY else None
    if not foe:
        # Illagers spare children (AbstractIllager).
        prey = scene.villagers if is_zombie else [it for it in scene.villagers if not it.mob.baby]
        foe, being.saw_foe = first_seen(scene, being, prey) or first_seen(scene, being, scene.golems), scene.now
        being.detour = NOWHERE if foe else being.detour
    being.foe = foe
    if foe:
        return fight(scene, being, foe)
    ticks = _prowl(scene, being) if is_zombie and scene.hour in NIGHT else 0
    return ticks or _wander(scene, being) or _WATCHFUL


def _prowl(scene: Scene, being: Being) -> float:
    """From one of the villagers' beds, job sites and bells to the next (MoveThroughVillageGoal)."""
    places = scene.village_places()
    away, place = min(((math.dist(at, being.place), at) for at in places if at not in being.visited), default=(0, None))
    if not place or away > _PROWLING_RANGE:
        return 0
    is_there = away <= _CLOSE_ENOUGH or places[place] == NOWHERE
    ticks = 0 if is_there else go_toward(scene, being, places[place], STRIDE, speed_of(being))
    if not ticks:
        being.visited, being.detour = [*being.visited[-_PLACES_REMEMBERED:], place], NOWHERE
    return ticks or 3 * ROUND


def _wander(scene: Scene, being: Being) -> float:
    """Far from the player it stands still (RandomStrollGoal)."""
    if being.stirred != scene.now:
        return 0
    (x, _, z), dice = block_of(being.place), being.dice
    path = head_for(scene, being, x + dice.randint(-10, 10), z + dice.randint(-10, 10), STRIDE)
    return walk(scene, being, path) + dice.uniform(20, 220)


def _despawns(scene: Scene, being: Being, elapsed: int) -> bool:
    mob, at_risk = being.mob, min(elapsed, scene.now - being.stirred - _GRACE)
    if at_risk <= 0 or "PersistenceRequired" in mob.switches or "curing" in mob.marks or "traded" in mob.data:
        return False
    return being.dice.random() > (1 - 1 / _MEAN_STAY) ** at_risk


def _feel_the_sun(scene: Scene, being: Being, elapsed: int) -> None:
    mob, land = being.mob, scene.land
    if mob.kind not in _BURNS_BY_DAY or "armor.head" in mob.data or land.floor_of(being.spot) == WATER:
        return
    if land.sky_light[being.spot] == BRIGHTEST:
        if being.dice.random() > (1 - _IGNITION) ** elapsed:
            mob.burning = max(mob.burning, 160)
            scene.bodies.attend(mob)
        scene.wake(being, 100)
