"""What villagers do together: share food, breed, and call up an iron golem."""

from utilityagent.geometry import block_of
from utilityagent_lab.sandbox.life.being import Being
from utilityagent_lab.sandbox.life.claims import bed_for_a_baby
from utilityagent_lab.sandbox.life.scene import Scene, near
from utilityagent_lab.sandbox.life.ways import NOWHERE
from utilityagent_lab.sandbox.mob import CHILDHOOD
from utilityagent_lab.sandbox.world import DAY, MINUTE

FOOD_TO_BREED = 12

_COMPANY = 8
_COURTSHIP = (275, 324)
_REST_AFTER_BIRTH = 6000
_GOLEM_SENSE = 17
"""Each way: 16 blocks, and half of each one's width (GolemSensor)."""
_GOLEM_MEMORY = 600
_GOSSIP_RANGE = 10
_GOSSIPS, _PANICKERS = 5, 3


def activity(scene: Scene, being: Being) -> str:
    """The daily schedule. With no job site or no bell, those hours are idle."""
    hour, mob = scene.hour, being.mob
    if not 10 <= hour < 12000:
        return "rest"
    if 2000 <= hour < 9000 and being.workplace != NOWHERE and not mob.baby:
        return "work"
    return "meet" if 9000 <= hour < 11000 and mob.meeting_point else "idle"


def share_food(scene: Scene, being: Being) -> None:
    if being.mob.food >= 2 * FOOD_TO_BREED:
        hungry = [it for it in _company(scene, being) if it.mob.food < FOOD_TO_BREED]
        if hungry:
            being.mob.food /= 2
            hungry[0].mob.food += being.mob.food


def start_courting(scene: Scene, being: Being) -> float:
    """Returns how long the courtship takes, or 0 if there is none."""
    if not _is_willing(scene, being):
        return 0
    if not (mate := next((it for it in _company(scene, being) if _is_willing(scene, it)), None)):
        return 0
    ticks = being.dice.randint(*_COURTSHIP)
    being.sweetheart, mate.sweetheart = mate, being
    being.courts_until = mate.courts_until = scene.now + ticks
    return ticks


def finish_courting(scene: Scene, being: Being) -> None:
    """The food is spent even if there is no bed for a baby."""
    mate, being.sweetheart = being.sweetheart, None
    if not mate or mate.sweetheart is not being:
        return
    mate.sweetheart = None
    if mate not in _company(scene, being):
        return
    for parent in (being, mate):
        parent.mob.food -= FOOD_TO_BREED
    if bed := bed_for_a_baby(scene, being):
        being.mob.age = mate.mob.age = _REST_AFTER_BIRTH
        mate.last_turn = scene.now
        baby = scene.spawn("villager", being.place, "breeding", being.dice)
        baby.mob.age, baby.mob.bed, scene.claims[bed] = -CHILDHOOD, bed, baby


def look_for_a_golem(scene: Scene, being: Being) -> None:
    x, y, z = being.place
    for golem in scene.golems:
        a, b, c = golem.place
        if abs(a - x) <= _GOLEM_SENSE and abs(b - y) <= _GOLEM_SENSE and abs(c - z) <= _GOLEM_SENSE:
            being.saw_golem = scene.now
            return


def call_for_a_golem(scene: Scene, being: Being, in_panic: bool) -> None:
    if scene.now - being.gossiped < (100 if in_panic else MINUTE) or not wants_a_golem(scene, being):
        return
    being.gossiped = scene.now
    neighbors = near(being, scene.villagers, _GOSSIP_RANGE)
    if 1 + sum(wants_a_golem(scene, it) for it in neighbors) < (_PANICKERS if in_panic else _GOSSIPS):
        return
    land, (x, y, z) = scene.land, block_of(being.place)
    for _ in range(10):
        east, south = being.dice.randint(-8, 8), being.dice.randint(-8, 8)
        for spot in (land.spot_at(x + east, y + up, z + south) for up in range(6, -7, -1)):
            if spot != NOWHERE and land.for_the_tall.is_usable[spot]:
                scene.spawn("iron_golem", land.point(spot), "village_defense", being.dice)
                for witness in [being, *neighbors]:
                    witness.saw_golem = scene.now
                return


def wants_a_golem(scene: Scene, being: Being) -> bool:
    return scene.now - being.slept < DAY and scene.now - being.saw_golem > _GOLEM_MEMORY


def _is_willing(scene: Scene, being: Being) -> bool:
    is_free = not being.sweetheart and not being.foe and activity(scene, being) == "idle"
    return being.mob.food >= FOOD_TO_BREED and being.mob.age == 0 and is_free


def _company(scene: Scene, being: Being) -> list[Being]:
    region = being.ways.region
    nearby = near(being, scene.villagers, _COMPANY)
    return [other for other in nearby if other.spot != NOWHERE and region[other.spot] == region[being.spot]]
