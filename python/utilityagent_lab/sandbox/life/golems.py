"""An iron golem's turn (IronGolem, GolemRandomStrollInVillageGoal, MoveBackToVillageGoal)."""

import math

from utilityagent.util.geometry import Point
from utilityagent_lab.sandbox.life.brain import Brain
from utilityagent_lab.sandbox.life.environment import Environment, near
from utilityagent_lab.sandbox.life.fighting import fight, first_seen, kept_foe
from utilityagent_lab.sandbox.life.society import wants_a_golem
from utilityagent_lab.sandbox.life.walking import somewhere, walk, way_to

_STROLL = 10
_STROLL_SPEED = 0.6 * 0.25
_MEAN_PAUSE = 240
_AIMLESS = 0.3
_TO_A_VILLAGER = 0.7
_RANGE = 32
_GLANCE = 60


def golem_turn(env: Environment, brain: Brain) -> float:
    brain.foe = kept_foe(env, brain) or first_seen(env, brain, _enemies(env))
    if brain.foe:
        return fight(env, brain, brain.foe)
    if env.now >= brain.rests_until:
        is_home = env.is_village(brain.place)
        goal = somewhere(env, brain, _STROLL, _interest(env, brain) if is_home else _way_home(env, brain))
        ticks = walk(env, brain, way_to(env, brain, goal), _STROLL_SPEED)
        brain.rests_until = env.now + ticks + brain.dice.expovariate(1 / _MEAN_PAUSE)
    return _GLANCE if env.monsters else 2 * _GLANCE


def _enemies(env: Environment) -> list[Brain]:
    return [it for it in env.monsters if it.mob.kind != "creeper"]


def _interest(env: Environment, brain: Brain) -> Point | None:
    dice = brain.dice
    if dice.random() < _AIMLESS:
        return None
    villagers = [it.place for it in near(brain, env.villagers, _RANGE) if wants_a_golem(env, it)]
    places: list[Point] = [at for at in env.village_places() if math.dist(at, brain.place) <= _RANGE]
    choices = (villagers or places) if dice.random() < _TO_A_VILLAGER else (places or villagers)
    return dice.choice(choices) if choices else None


def _way_home(env: Environment, brain: Brain) -> Point | None:
    """It has no sense of a village that is more than two sections off."""
    place = min(env.village_places(), key=lambda at: math.dist(at, brain.place), default=None)
    return place if place and math.dist(place, brain.place) <= 2 * _RANGE else None
