"""What villagers do together: share food, breed, and call up an iron golem."""

from utilityagent.util.geometry import block_of
from utilityagent_lab.sandbox.life.brain import Brain
from utilityagent_lab.sandbox.life.claims import bed_for_a_baby
from utilityagent_lab.sandbox.life.environment import Environment, near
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


def activity(env: Environment, brain: Brain) -> str:
    """The daily schedule. With no job site or no bell, those hours are idle."""
    hour, mob = env.hour, brain.mob
    if not 10 <= hour < 12000:
        return "rest"
    if 2000 <= hour < 9000 and brain.workplace != NOWHERE and not mob.baby:
        return "work"
    return "meet" if 9000 <= hour < 11000 and mob.meeting_point else "idle"


def share_food(env: Environment, brain: Brain) -> None:
    if brain.mob.food >= 2 * FOOD_TO_BREED:
        hungry = [it for it in _company(env, brain) if it.mob.food < FOOD_TO_BREED]
        if hungry:
            brain.mob.food /= 2
            hungry[0].mob.food += brain.mob.food


def start_courting(env: Environment, brain: Brain) -> float:
    """Returns how long the courtship takes, or 0 if there is none."""
    if not _is_willing(env, brain):
        return 0
    if not (mate := next((it for it in _company(env, brain) if _is_willing(env, it)), None)):
        return 0
    ticks = brain.dice.randint(*_COURTSHIP)
    brain.sweetheart, mate.sweetheart = mate, brain
    brain.courts_until = mate.courts_until = env.now + ticks
    return ticks


def finish_courting(env: Environment, brain: Brain) -> None:
    """The food is spent even if there is no bed for a baby."""
    mate, brain.sweetheart = brain.sweetheart, None
    if not mate or mate.sweetheart is not brain:
        return
    mate.sweetheart = None
    if mate not in _company(env, brain):
        return
    for parent in (brain, mate):
        parent.mob.food -= FOOD_TO_BREED
    if bed := bed_for_a_baby(env, brain):
        brain.mob.age = mate.mob.age = _REST_AFTER_BIRTH
        mate.last_turn = env.now
        baby = env.spawn("villager", brain.place, "breeding", brain.dice)
        baby.mob.age, baby.mob.bed, env.claims[bed] = -CHILDHOOD, bed, baby


def look_for_a_golem(env: Environment, brain: Brain) -> None:
    x, y, z = brain.place
    for golem in env.golems:
        a, b, c = golem.place
        if abs(a - x) <= _GOLEM_SENSE and abs(b - y) <= _GOLEM_SENSE and abs(c - z) <= _GOLEM_SENSE:
            brain.saw_golem = env.now
            return


def call_for_a_golem(env: Environment, brain: Brain, in_panic: bool) -> None:
    if env.now - brain.gossiped < (100 if in_panic else MINUTE) or not wants_a_golem(env, brain):
        return
    brain.gossiped = env.now
    neighbors = near(brain, env.villagers, _GOSSIP_RANGE)
    if 1 + sum(wants_a_golem(env, it) for it in neighbors) < (_PANICKERS if in_panic else _GOSSIPS):
        return
    land, (x, y, z) = env.land, block_of(brain.place)
    for _ in range(10):
        east, south = brain.dice.randint(-8, 8), brain.dice.randint(-8, 8)
        for spot in (land.spot_at(x + east, y + up, z + south) for up in range(6, -7, -1)):
            if spot != NOWHERE and land.for_the_tall.is_usable[spot]:
                env.spawn("iron_golem", land.point(spot), "village_defense", brain.dice)
                for witness in [brain, *neighbors]:
                    witness.saw_golem = env.now
                return


def wants_a_golem(env: Environment, brain: Brain) -> bool:
    return env.now - brain.slept < DAY and env.now - brain.saw_golem > _GOLEM_MEMORY


def _is_willing(env: Environment, brain: Brain) -> bool:
    is_free = not brain.sweetheart and not brain.foe and activity(env, brain) == "idle"
    return brain.mob.food >= FOOD_TO_BREED and brain.mob.age == 0 and is_free


def _company(env: Environment, brain: Brain) -> list[Brain]:
    region = brain.ways.region
    nearby = near(brain, env.villagers, _COMPANY)
    return [other for other in nearby if other.spot != NOWHERE and region[other.spot] == region[brain.spot]]
