"""An iron golem's turn (IronGolem, GolemRandomStrollInVillageGoal, MoveBackToVillageGoal)."""

import math

from utilityagent.geometry import Point
from utilityagent_lab.sandbox.life.being import Being
from utilityagent_lab.sandbox.life.fighting import fight, first_seen, kept_foe
from utilityagent_lab.sandbox.life.scene import Scene, near
from utilityagent_lab.sandbox.life.society import wants_a_golem
from utilityagent_lab.sandbox.life.walking import somewhere, walk, way_to

_STROLL = 10
_STROLL_SPEED = 0.6 * 0.25
_MEAN_PAUSE = 240
_AIMLESS = 0.3
_TO_A_VILLAGER = 0.7
_RANGE = 32
_GLANCE = 60


def golem_turn(scene: Scene, being: Being) -> float:
    being.foe = kept_foe(scene, being) or first_seen(scene, being, _enemies(scene))
    if being.foe:
        return fight(scene, being, being.foe)
    if scene.now >= being.rests_until:
        is_home = scene.is_village(being.place)
        goal = somewhere(scene, being, _STROLL, _interest(scene, being) if is_home else _way_home(scene, being))
        ticks = walk(scene, being, way_to(scene, being, goal), _STROLL_SPEED)
        being.rests_until = scene.now + ticks + being.dice.expovariate(1 / _MEAN_PAUSE)
    return _GLANCE if scene.monsters else 2 * _GLANCE


def _enemies(scene: Scene) -> list[Being]:
    return [it for it in scene.monsters if it.mob.kind != "creeper"]


def _interest(scene: Scene, being: Being) -> Point | None:
    dice = being.dice
    if dice.random() < _AIMLESS:
        return None
    villagers = [it.place for it in near(being, scene.villagers, _RANGE) if wants_a_golem(scene, it)]
    places: list[Point] = [at for at in scene.village_places() if math.dist(at, being.place) <= _RANGE]
    choices = (villagers or places) if dice.random() < _TO_A_VILLAGER else (places or villagers)
    return dice.choice(choices) if choices else None


def _way_home(scene: Scene, being: Being) -> Point | None:
    """It has no sense of a village that is more than two sections off."""
    place = min(scene.village_places(), key=lambda at: math.dist(at, being.place), default=None)
    return place if place and math.dist(place, being.place) <= 2 * _RANGE else None
