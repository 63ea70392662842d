"""A villager's fright and flight (VillagerPanicTrigger, VillagerCalmDown, SetWalkTargetAwayFrom)."""

import math

from utilityagent.util.geometry import block_of
from utilityagent_lab.sandbox.life.brain import Brain
from utilityagent_lab.sandbox.life.environment import Environment, near
from utilityagent_lab.sandbox.life.fighting import FIGHTERS, ROUND
from utilityagent_lab.sandbox.life.society import call_for_a_golem
from utilityagent_lab.sandbox.life.walking import PANIC_SLIP_CHANCE, blocks_in, head_for, somewhere, walk, way_to
from utilityagent_lab.sandbox.life.ways import NOWHERE

_SPEED = 0.75 * 0.5
_TOO_CLOSE = 6
_FLIGHT = 16
_DITHERING = 2
_PAIN_TICKS = 40


def frighten(env: Environment, hunter: Brain) -> None:
    """The hunter does the looking, so that villagers in no danger cost nothing."""
    for villager in near(hunter, env.villagers, FIGHTERS[hunter.mob.kind].fright):
        foe, here = villager.foe, villager.place
        if (not foe or math.dist(hunter.place, here) < math.dist(foe.place, here)) and env.sees(hunter, villager):
            villager.foe = hunter
            if not foe:
                env.wake(villager, ROUND)


def panic(env: Environment, brain: Brain) -> float:
    """Returns the ticks until its next turn, or 0 if it is calm. A flight that has begun is run to its end."""
    foe = brain.foe = brain.foe if brain.foe and _fears(env, brain, brain.foe) else None
    if foe:
        brain.sweetheart, brain.shelter, brain.detour = None, NOWHERE, NOWHERE
        call_for_a_golem(env, brain, in_panic=True)
        brain.escape = brain.escape or _choose_a_way(env, brain, foe)
    elif not brain.escape:
        return 0
    most = blocks_in(brain, ROUND, _SPEED)
    run, rest = brain.escape[:most], brain.escape[most:]
    walk(env, brain, run, _SPEED, PANIC_SLIP_CHANCE)
    brain.escape = rest if not run or brain.spot == run[-1] else []
    return ROUND


def _fears(env: Environment, brain: Brain, foe: Brain) -> bool:
    if not env.holds(foe):
        return False
    is_near = math.dist(foe.place, brain.place) <= FIGHTERS[foe.mob.kind].fright
    return env.now - brain.stirred <= _PAIN_TICKS or (is_near and env.sees(brain, foe))


def _choose_a_way(env: Environment, brain: Brain, foe: Brain) -> list[int]:
    """It runs only from what is very near. Short of that it darts about, which is how pillagers get to shoot it."""
    (x, y, z), (from_x, _, from_z) = brain.place, foe.place
    away = 2 * x - from_x, y, 2 * z - from_z
    is_too_close = math.dist(brain.place, foe.place) < _TOO_CLOSE
    if is_too_close and (way := way_to(env, brain, somewhere(env, brain, _FLIGHT, away))):
        return way
    x, _, z = block_of(brain.place)
    east, south = (brain.dice.randint(-_DITHERING, _DITHERING) for _ in range(2))
    return head_for(env, brain, x + east, z + south, 2 * _DITHERING)
