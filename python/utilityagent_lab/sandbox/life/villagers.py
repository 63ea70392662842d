"""A villager's turn."""

import math

from utilityagent_lab.sandbox.life import society
from utilityagent_lab.sandbox.life.being import Being
from utilityagent_lab.sandbox.life.claims import nearest_bedside, review_claims
from utilityagent_lab.sandbox.life.crops import Crops
from utilityagent_lab.sandbox.life.fighting import ROUND
from utilityagent_lab.sandbox.life.panic import panic
from utilityagent_lab.sandbox.life.scene import Scene
from utilityagent_lab.sandbox.life.walking import STRIDE, path_to, route, stroll, walk
from utilityagent_lab.sandbox.life.ways import NOWHERE
from utilityagent_lab.sandbox.world import DAY, MINUTE

# How far it strolls from its bell, or at work from its job site.
_RADIUS = {"idle": 20, "meet": 6, "rest": 20, "work": 4}
_PAUSE = (40, 240)
_SHUFFLING = (300, 900)
_FIELD = 16
_MOST_FOOD = 256


def villager_turn(scene: Scene, crops: Crops, being: Being) -> float:
    society.look_for_a_golem(scene, being)
    if (being.foe or being.escape) and (ticks := panic(scene, being)):
        return ticks
    if scene.now - being.looked_for_places >= MINUTE:
        review_claims(scene, being)
    if being.sweetheart:
        if scene.now < being.courts_until:
            return being.courts_until - scene.now
        society.finish_courting(scene, being)
    doing = society.activity(scene, being)
    if doing == "rest" and (ticks := _go_to_bed(scene, being) if being.mob.bed else _take_shelter(scene, being)):
        return ticks
    being.shelter = NOWHERE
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


def _go_to_bed(scene: Scene, being: Being) -> float:
    if being.spot != being.bedside:
        return walk(scene, being, route(being, being.bedside, STRIDE)) or ROUND
    being.slept = scene.now
    return min(MINUTE, _ticks_to_waking(scene))


def _take_shelter(scene: Scene, being: Being) -> float:
    """It goes to the nearest bed, and shuffles about under the roof (InsideBrownianWalk). 0 if there is no bed."""
    if not being.can_reach(being.shelter):
        being.shelter = nearest_bedside(scene, being)
    if being.shelter == NOWHERE:
        return 0
    # With no way on, the place is packed, and it makes do with where it is.
    if being.spot != being.shelter and (ticks := walk(scene, being, route(being, being.shelter, STRIDE))):
        return ticks
    land, spot = scene.land, being.spot
    if spot != NOWHERE:
        step = being.ways.easy_steps[4 * spot + being.dice.randrange(4)]
        if step != NOWHERE and land.sight.is_roofed(spot) and land.sight.is_roofed(step) and step not in land.doors:
            walk(scene, being, [step])
            being.shelter = being.spot
    return min(being.dice.uniform(*_SHUFFLING), _ticks_to_waking(scene))


def _ticks_to_waking(scene: Scene) -> int:
    return (10 - scene.hour) % DAY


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
