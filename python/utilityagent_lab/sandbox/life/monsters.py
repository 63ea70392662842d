"""A monster's turn."""

import math

from utilityagent.minecraft.creatures import ZOMBIES
from utilityagent.minecraft.passage import WATER
from utilityagent.util.geometry import block_of
from utilityagent_lab.sandbox.life.brain import Brain
from utilityagent_lab.sandbox.life.environment import Environment
from utilityagent_lab.sandbox.life.fighting import FIGHTERS, ROUND, fight, first_seen, go_toward, kept_foe, speed_of
from utilityagent_lab.sandbox.life.panic import frighten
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


def monster_turn(env: Environment, brain: Brain, elapsed: int) -> float:
    if math.dist(brain.place, env.player) < _NEAR_THE_PLAYER:
        brain.stirred = env.now
    elif _despawns(env, brain, elapsed):
        env.despawn(brain)
        return 0
    if env.hour not in NIGHT:
        _feel_the_sun(env, brain, elapsed)
    elif NIGHT.stop - env.hour < _DULL:
        env.wake(brain, NIGHT.stop - env.hour)
    fighter = FIGHTERS.get(brain.mob.kind)
    if fighter and fighter.fright:
        ticks = _hunt(env, brain)
        frighten(env, brain)
        return ticks
    brain.foe = fighter and kept_foe(env, brain)
    return fight(env, brain, brain.foe) if brain.foe else _wander(env, brain) or _DULL


def _hunt(env: Environment, brain: Brain) -> float:
    is_zombie, foe = brain.mob.kind in ZOMBIES, kept_foe(env, brain)
    if foe and brain.mob.kind == "vindicator":
        brain.saw_foe = env.now if env.sees(brain, foe) else brain.saw_foe
        foe = foe if env.now - brain.saw_foe <= _VINDICATOR_MEMORY else None
    if not foe:
        # Illagers spare children (AbstractIllager).
        prey = env.villagers if is_zombie else [it for it in env.villagers if not it.mob.baby]
        foe, brain.saw_foe = first_seen(env, brain, prey) or first_seen(env, brain, env.golems), env.now
        brain.detour = NOWHERE if foe else brain.detour
    brain.foe = foe
    if foe:
        return fight(env, brain, foe)
    ticks = _prowl(env, brain) if is_zombie and env.hour in NIGHT else 0
    return ticks or _wander(env, brain) or _WATCHFUL


def _prowl(env: Environment, brain: Brain) -> float:
    """From one of the villagers' beds, job sites and bells to the next (MoveThroughVillageGoal)."""
    places = env.village_places()
    away, place = min(((math.dist(at, brain.place), at) for at in places if at not in brain.visited), default=(0, None))
    if not place or away > _PROWLING_RANGE:
        return 0
    is_there = away <= _CLOSE_ENOUGH or places[place] == NOWHERE
    ticks = 0 if is_there else go_toward(env, brain, places[place], STRIDE, speed_of(brain))
    if not ticks:
        brain.visited, brain.detour = [*brain.visited[-_PLACES_REMEMBERED:], place], NOWHERE
    return ticks or 3 * ROUND


def _wander(env: Environment, brain: Brain) -> float:
    """Far from the player it stands still (RandomStrollGoal)."""
    if brain.stirred != env.now:
        return 0
    (x, _, z), dice = block_of(brain.place), brain.dice
    path = head_for(env, brain, x + dice.randint(-10, 10), z + dice.randint(-10, 10), STRIDE)
    return walk(env, brain, path) + dice.uniform(20, 220)


def _despawns(env: Environment, brain: Brain, elapsed: int) -> bool:
    mob, at_risk = brain.mob, min(elapsed, env.now - brain.stirred - _GRACE)
    if at_risk <= 0 or "PersistenceRequired" in mob.switches or "curing" in mob.marks or "traded" in mob.data:
        return False
    return brain.dice.random() > (1 - 1 / _MEAN_STAY) ** at_risk


def _feel_the_sun(env: Environment, brain: Brain, elapsed: int) -> None:
    mob, land = brain.mob, env.land
    if mob.kind not in _BURNS_BY_DAY or "armor.head" in mob.data or land.floor_of(brain.spot) == WATER:
        return
    if land.sky_light[brain.spot] == BRIGHTEST:
        if brain.dice.random() > (1 - _IGNITION) ** elapsed:
            mob.burning = max(mob.burning, 160)
            env.bodies.attend(mob)
        env.wake(brain, 100)
