"""A villager's turn."""

import math

from utilityagent.geometry import block_of
from utilityagent_lab.sandbox.life import society
from utilityagent_lab.sandbox.life.being import Being
from utilityagent_lab.sandbox.life.claims import review_claims
from utilityagent_lab.sandbox.life.crops import Crops
from utilityagent_lab.sandbox.life.fighting import FRIGHT, ROUND
from utilityagent_lab.sandbox.life.scene import Scene, near
from utilityagent_lab.sandbox.life.walking import (
    PANIC_SLIP_CHANCE,
    STRIDE,
    head_for,
    pace,
    path_to,
    route,
    stroll,
    walk,
)
from utilityagent_lab.sandbox.life.ways import NOWHERE
from utilityagent_lab.sandbox.world import DAY, MINUTE

# How far it strolls from its bell, or at work from its job site.
_RADIUS = {"idle": 20, "meet": 6, "rest": 20, "work": 4}
_PAUSE = (40, 240)
_FLIGHT = 1.4
"""It runs this much faster than it walks, but only in this share of rounds:"""
_RUNNING = 0.6
_FIELD = 16
_MOST_FOOD = 256


def villager_turn(scene: Scene, crops: Crops, being: Being) -> float:
    if near(being, scene.golems, society.GOLEM_SENSE):
        being.saw_golem = scene.now
    if being.foe and being.foe.is_alive and math.dist(being.foe.place, being.place) <= FRIGHT:
        return _flee(scene, being, being.foe)
    being.foe = None
    if scene.now - being.looked_for_places >= MINUTE:
        review_claims(scene, being)
    if being.sweetheart:
        if scene.now < being.courts_until:
            return being.courts_until - scene.now
        society.finish_courting(scene, being)
    doing = society.activity(scene, being)
    if doing == "rest" and being.mob.bed:
        return _go_to_bed(scene, being)
    _pick_up_food(scene, being)
    if doing == "work" and being.mob.profession == "farmer" and (ticks := _harvest(scene, crops, being)):
        return ticks
    if doing in ("idle", "meet"):
        society.share_food(scene, being)
        society.call_for_a_golem(scene, being, in_panic=False)
        if ticks := society.start_courting(scene, being):
            return ticks
    around = being.workplace if doing == "work" else being.haunt
    return stroll(scene, being, around, _RADIUS[doing]) + being.dice.uniform(*_PAUSE)


def _flee(scene: Scene, being: Being, foe: Being) -> float:
    being.sweetheart = None
    society.call_for_a_golem(scene, being, in_panic=True)
    if being.dice.random() < _RUNNING:
        (x, _, z), (from_x, _, from_z), veer = block_of(being.place), block_of(foe.place), being.dice.randint
        goal = x + 4 * (x - from_x) + veer(-3, 3), z + 4 * (z - from_z) + veer(-3, 3)
        walk(scene, being, head_for(scene, being, *goal, round(_FLIGHT * ROUND / pace(being))), PANIC_SLIP_CHANCE)
    return ROUND


def _go_to_bed(scene: Scene, being: Being) -> float:
    if being.spot != being.bedside:
        return walk(scene, being, route(being, being.bedside, STRIDE)) or ROUND
    being.slept = scene.now
    return min(MINUTE, (10 - scene.hour) % DAY)


def _harvest(scene: Scene, crops: Crops, being: Being) -> float:
    land, region = scene.land, being.ways.region
    ripe = [
        (math.dist(at, being.place), spot, at)
        for at, spot in crops.ripe.items()
        if spot != NOWHERE
        and region[spot] == region[being.spot]
        and math.dist(at, land.point(being.workplace)) <= _FIELD
    ]
    if not ripe:
        return 0
    _, spot, at = min(ripe)
    ticks = walk(scene, being, path_to(scene, being, spot, STRIDE))
    if being.spot == spot:
        being.mob.food = min(_MOST_FOOD, being.mob.food + crops.harvest(at, being.mob, being.dice))
    return ticks + ROUND


def _pick_up_food(scene: Scene, being: Being) -> None:
    for item in scene.food_items:
        if item.id in scene.world.mobs and math.dist(item.position, being.place) <= 4:
            spot = scene.land.spot_of(item.position)
            if spot != NOWHERE and being.ways.region[spot] == being.ways.region[being.spot]:
                being.mob.food = min(_MOST_FOOD, being.mob.food + item.food)
                del scene.world.mobs[item.id]
