"""A villager's bed, job site and bell. It keeps each only while the block is there and it can walk to it and back."""

import math

from utilityagent.util.geometry import Position, block_of
from utilityagent_lab.sandbox.life.brain import Brain
from utilityagent_lab.sandbox.life.environment import Environment
from utilityagent_lab.sandbox.life.ways import NOWHERE

RANGE = 48
_BELL_HEIGHT = 4


def review_claims(env: Environment, brain: Brain) -> None:
    mob, land = brain.mob, env.land
    brain.looked_for_places = env.now
    before = mob.bed, brain.bedside, mob.job_site, brain.workplace, mob.meeting_point, brain.haunt
    if not (mob.bed and _is_home(brain, brain.bedside)):
        mob.bed, brain.bedside = _claim(env, brain, mob.bed, land.beds)
    if not (mob.baby or mob.profession == "nitwit" or (mob.job_site and _is_home(brain, brain.workplace))):
        sites = [at for at, trade in land.job_sites.items() if mob.profession in ("none", trade)]
        mob.job_site, brain.workplace = _claim(env, brain, mob.job_site, sites)
        keeps_its_trade = "traded" in mob.marks
        mob.profession = land.job_sites[mob.job_site] if mob.job_site else mob.profession if keeps_its_trade else "none"
    if not (mob.meeting_point and _is_home(brain, brain.haunt)):
        known = mob.meeting_point and block_of(mob.meeting_point)
        bell, by_the_bell = _first_in_reach(env, brain, known, land.bells, _BELL_HEIGHT)
        mob.meeting_point = bell and (float(bell[0]), float(bell[1]), float(bell[2]))
        brain.haunt = by_the_bell if bell else brain.haunt if _is_home(brain, brain.haunt) else brain.spot
    if before != (mob.bed, brain.bedside, mob.job_site, brain.workplace, mob.meeting_point, brain.haunt):
        env.forget_places()


def nearest_bedside(env: Environment, brain: Brain) -> int:
    """Whoever's bed it is (SetClosestHomeAsWalkTarget)."""
    return _first_in_reach(env, brain, None, env.land.beds, 1)[1]


def bed_for_a_baby(env: Environment, parent: Brain) -> Position | None:
    """The path must end on the bed itself, which needs two free blocks above it."""
    free = (at for at in env.land.beds if at not in env.claims and math.dist(at, parent.place) <= RANGE)
    return next((at for at in free if _is_home(parent, env.land.spot_at(at[0], at[1] + 1, at[2]))), None)


def _claim(
    env: Environment, brain: Brain, held: Position | None, places: list[Position]
) -> tuple[Position | None, int]:
    if held and env.claims.get(held) is brain:
        del env.claims[held]
    place, spot = _first_in_reach(env, brain, held, [at for at in places if at not in env.claims], 1)
    if place:
        env.claims[place] = brain
    return place, spot


def _first_in_reach(
    env: Environment, brain: Brain, favorite: Position | None, places: list[Position], height: int
) -> tuple[Position | None, int]:
    ranked = sorted((at != favorite, math.dist(at, brain.place), at) for at in places)
    for is_new, away, at in ranked:
        if is_new and away > RANGE:
            break
        spots = [spot for spot in env.land.spots_beside(at, height) if _is_home(brain, spot)]
        if spots:
            return at, min(spots, key=lambda spot: math.dist(env.land.point(spot), (at[0] + 0.5, at[1], at[2] + 0.5)))
    return None, NOWHERE


def _is_home(brain: Brain, spot: int) -> bool:
    return spot != NOWHERE and brain.ways.region[spot] == brain.ways.region[brain.spot]
