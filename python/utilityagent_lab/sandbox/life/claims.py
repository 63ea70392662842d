"""A villager's bed, job site and bell. It keeps each only while the block is there and it can walk to it and back."""

import math

from utilityagent.geometry import Position, block_of
from utilityagent_lab.sandbox.life.being import Being
from utilityagent_lab.sandbox.life.scene import Scene
from utilityagent_lab.sandbox.life.ways import NOWHERE

RANGE = 48
_BELL_HEIGHT = 4


def review_claims(scene: Scene, being: Being) -> None:
    mob, land = being.mob, scene.land
    being.looked_for_places = scene.now
    before = mob.bed, being.bedside, mob.job_site, being.workplace, mob.meeting_point, being.haunt
    if not (mob.bed and _is_home(being, being.bedside)):
        mob.bed, being.bedside = _claim(scene, being, mob.bed, land.beds)
    if not (mob.baby or mob.profession == "nitwit" or (mob.job_site and _is_home(being, being.workplace))):
        sites = [at for at, trade in land.job_sites.items() if mob.profession in ("none", trade)]
        mob.job_site, being.workplace = _claim(scene, being, mob.job_site, sites)
        keeps_its_trade = "traded" in mob.marks
        mob.profession = land.job_sites[mob.job_site] if mob.job_site else mob.profession if keeps_its_trade else "none"
    if not (mob.meeting_point and _is_home(being, being.haunt)):
        known = mob.meeting_point and block_of(mob.meeting_point)
        bell, by_the_bell = _first_in_reach(scene, being, known, land.bells, _BELL_HEIGHT)
        mob.meeting_point = bell and (float(bell[0]), float(bell[1]), float(bell[2]))
        being.haunt = by_the_bell if bell else being.haunt if _is_home(being, being.haunt) else being.spot
    if before != (mob.bed, being.bedside, mob.job_site, being.workplace, mob.meeting_point, being.haunt):
        scene.forget_places()


def nearest_bedside(scene: Scene, being: Being) -> int:
    """Whoever's bed it is (SetClosestHomeAsWalkTarget)."""
    return _first_in_reach(scene, being, None, scene.land.beds, 1)[1]


def bed_for_a_baby(scene: Scene, parent: Being) -> Position | None:
    """The path must end on the bed itself, which needs two free blocks above it."""
    free = (at for at in scene.land.beds if at not in scene.claims and math.dist(at, parent.place) <= RANGE)
    return next((at for at in free if _is_home(parent, scene.land.spot_at(at[0], at[1] + 1, at[2]))), None)


def _claim(scene: Scene, being: Being, held: Position | None, places: list[Position]) -> tuple[Position | None, int]:
    if held and scene.claims.get(held) is being:
        del scene.claims[held]
    place, spot = _first_in_reach(scene, being, held, [at for at in places if at not in scene.claims], 1)
    if place:
        scene.claims[place] = being
    return place, spot


def _first_in_reach(
    scene: Scene, being: Being, favorite: Position | None, places: list[Position], height: int
) -> tuple[Position | None, int]:
    ranked = sorted((at != favorite, math.dist(at, being.place), at) for at in places)
    for is_new, away, at in ranked:
        if is_new and away > RANGE:
            break
        spots = [spot for spot in scene.land.spots_beside(at, height) if _is_home(being, spot)]
        if spots:
            return at, min(spots, key=lambda spot: math.dist(scene.land.point(spot), (at[0] + 0.5, at[1], at[2] + 0.5)))
    return None, NOWHERE


def _is_home(being: Being, spot: int) -> bool:
    return spot != NOWHERE and being.ways.region[spot] == being.ways.region[being.spot]
