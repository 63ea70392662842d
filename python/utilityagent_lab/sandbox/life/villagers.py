"""A villager's turn."""

import math

from utilityagent_lab.sandbox.life import society
from utilityagent_lab.sandbox.life.brain import Brain
from utilityagent_lab.sandbox.life.claims import nearest_bedside, review_claims
from utilityagent_lab.sandbox.life.crops import Crops
from utilityagent_lab.sandbox.life.environment import Environment
from utilityagent_lab.sandbox.life.fighting import ROUND
from utilityagent_lab.sandbox.life.panic import panic
from utilityagent_lab.sandbox.life.walking import STRIDE, path_to, route, stroll, walk
from utilityagent_lab.sandbox.life.ways import NOWHERE
from utilityagent_lab.sandbox.world import DAY, MINUTE

# How far it strolls from its bell, or at work from its job site.
_RADIUS = {"idle": 20, "meet": 6, "rest": 20, "work": 4}
_PAUSE = (40, 240)
_SHUFFLING = (300, 900)
_FIELD = 16
_MOST_FOOD = 256


def villager_turn(env: Environment, crops: Crops, brain: Brain) -> float:
    society.look_for_a_golem(env, brain)
    if (brain.foe or brain.escape) and (ticks := panic(env, brain)):
        return ticks
    if env.now - brain.looked_for_places >= MINUTE:
        review_claims(env, brain)
    if brain.sweetheart:
        if env.now < brain.courts_until:
            return brain.courts_until - env.now
        society.finish_courting(env, brain)
    doing = society.activity(env, brain)
    if doing == "rest" and (ticks := _go_to_bed(env, brain) if brain.mob.bed else _take_shelter(env, brain)):
        return ticks
    brain.shelter = NOWHERE
    _pick_up_food(env, brain)
    if doing == "work" and brain.mob.profession == "farmer" and (ticks := _harvest(env, crops, brain)):
        return ticks
    if doing in ("idle", "meet"):
        society.share_food(env, brain)
        society.call_for_a_golem(env, brain, in_panic=False)
        if ticks := society.start_courting(env, brain):
            return ticks
    around = brain.workplace if doing == "work" else brain.haunt
    return stroll(env, brain, around, _RADIUS[doing]) + brain.dice.uniform(*_PAUSE)


def _go_to_bed(env: Environment, brain: Brain) -> float:
    if brain.spot != brain.bedside:
        return walk(env, brain, route(brain, brain.bedside, STRIDE)) or ROUND
    brain.slept = env.now
    return min(MINUTE, _ticks_to_waking(env))


def _take_shelter(env: Environment, brain: Brain) -> float:
    """It goes to the nearest bed, and shuffles about under the roof (InsideBrownianWalk). 0 if there is no bed."""
    if not brain.can_reach(brain.shelter):
        brain.shelter = nearest_bedside(env, brain)
    if brain.shelter == NOWHERE:
        return 0
    # With no way on, the place is packed, and it makes do with where it is.
    if brain.spot != brain.shelter and (ticks := walk(env, brain, route(brain, brain.shelter, STRIDE))):
        return ticks
    land, spot = env.land, brain.spot
    if spot != NOWHERE:
        step = brain.ways.easy_steps[4 * spot + brain.dice.randrange(4)]
        if step != NOWHERE and land.sight.is_roofed(spot) and land.sight.is_roofed(step) and step not in land.doors:
            walk(env, brain, [step])
            brain.shelter = brain.spot
    return min(brain.dice.uniform(*_SHUFFLING), _ticks_to_waking(env))


def _ticks_to_waking(env: Environment) -> int:
    return (10 - env.hour) % DAY


def _harvest(env: Environment, crops: Crops, brain: Brain) -> float:
    land, region = env.land, brain.ways.region
    ripe = [
        (math.dist(at, brain.place), spot, at)
        for at, spot in crops.ripe.items()
        if spot != NOWHERE
        and region[spot] == region[brain.spot]
        and math.dist(at, land.point(brain.workplace)) <= _FIELD
    ]
    if not ripe:
        return 0
    _, spot, at = min(ripe)
    ticks = walk(env, brain, path_to(env, brain, spot, STRIDE))
    if brain.spot == spot:
        brain.mob.food = min(_MOST_FOOD, brain.mob.food + crops.harvest(at, brain.mob, brain.dice))
    return ticks + ROUND


def _pick_up_food(env: Environment, brain: Brain) -> None:
    for item in env.food_items:
        if item.id in env.world.mobs and math.dist(item.position, brain.place) <= 4:
            spot = env.land.spot_of(item.position)
            if spot != NOWHERE and brain.ways.region[spot] == brain.ways.region[brain.spot]:
                brain.mob.food = min(_MOST_FOOD, brain.mob.food + item.food)
                del env.world.mobs[item.id]
