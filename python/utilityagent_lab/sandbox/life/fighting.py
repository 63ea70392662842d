"""Picking a foe, closing in, and striking or shooting (TargetGoal, MeleeAttackGoal, RangedCrossbowAttackGoal)."""

import math
from collections.abc import Iterable
from typing import NamedTuple

from utilityagent.minecraft.creatures import ZOMBIES
from utilityagent_lab.sandbox.events import GameEvent
from utilityagent_lab.sandbox.life import doors
from utilityagent_lab.sandbox.life.brain import NEVER, Brain
from utilityagent_lab.sandbox.life.conversion import infect
from utilityagent_lab.sandbox.life.environment import Environment, near
from utilityagent_lab.sandbox.life.walking import STRIDE, blocks_in, head_for, knock_back, pace, path_to, walk
from utilityagent_lab.sandbox.life.ways import NOWHERE

ROUND = 20
"""Ticks between blows."""


class Fighter(NamedTuple):
    """How one kind of creature fights."""

    blow: float
    speed: float
    follow_range: int
    fright: int = 0
    """How near it sets off a panic (VillagerHostilesSensor). Those with none only hit back at a golem."""


FIGHTERS = {
    **dict.fromkeys(ZOMBIES, Fighter(3, 0.23, 35, 8)),
    **dict.fromkeys(["skeleton", "stray"], Fighter(3, 0.25, 16)),
    "spider": Fighter(2, 0.3, 16),
    "pillager": Fighter(4, 0.35, 32, 15),
    "vindicator": Fighter(13, 0.35, 12, 10),
    "iron_golem": Fighter(15, 0.25, 16),
}

_BABY_ZOMBIE_SPEED = 1.5
_CLOSE = 12
"""Within this, a chase is followed round by round."""
_BAFFLED = (60, 140)
_DOOR_TICKS = 240
_CROSSBOW_RANGE = 8
_RELOADING = (45, 64)
_ARROW_SPREAD = {"easy": 0.172, "normal": 0.103, "hard": 0.034}
"""The most that an arrow strays for each block that it flies."""
_TARGET_WIDTH = 0.6
_DODGING = 0.5


def attacks(kind: str) -> bool:
    return kind in FIGHTERS


def first_seen(env: Environment, brain: Brain, others: Iterable[Brain]) -> Brain | None:
    """The nearest in sight, whether or not there is a way to it."""
    nearby = near(brain, others, FIGHTERS[brain.mob.kind].follow_range)
    nearby.sort(key=lambda other: math.dist(other.place, brain.place))
    return next((other for other in nearby if env.sees(brain, other)), None)


def kept_foe(env: Environment, brain: Brain) -> Brain | None:
    """A foe that has been seen is followed out of sight too."""
    foe = brain.foe
    if foe and env.holds(foe) and math.dist(foe.place, brain.place) <= FIGHTERS[brain.mob.kind].follow_range:
        return foe
    brain.detour = NOWHERE if foe else brain.detour
    return None


def fight(env: Environment, brain: Brain, foe: Brain) -> float:
    if brain.mob.kind == "pillager":
        return _use_crossbow(env, brain, foe)
    ticks = 0.0 if _is_beside(brain, foe) else _chase(env, brain, foe)
    if not _is_beside(brain, foe):
        return ticks
    brain.detour, mob = NOWHERE, brain.mob
    blow = FIGHTERS[mob.kind].blow + 3 * mob.level("strength") - 4 * mob.level("weakness")
    if mob.kind == "iron_golem" and blow >= 1:
        blow = blow / 2 + brain.dice.randrange(int(blow))
    _strike(env, brain, foe, blow, "mob_attack")
    return ROUND


def go_toward(env: Environment, brain: Brain, goal: int, most: int, speed: float) -> float:
    """As near as it can get, and through a door if it breaks them. Returns the ticks, or 0 if it got nowhere."""
    land = env.land
    if not brain.can_reach(goal):
        return walk(env, brain, head_for(env, brain, land.xs[goal], land.zs[goal], most), speed)
    path = path_to(env, brain, goal, most)
    if brain.ways is land.with_doors and (door := next((it for it in path if land.is_shut[it]), None)) is not None:
        approach = path[: path.index(door)]
        return walk(env, brain, approach, speed) if approach else _pound(env, brain, door)
    return walk(env, brain, path[: path.index(goal)] if goal in path else path, speed)


def speed_of(brain: Brain) -> float:
    return FIGHTERS[brain.mob.kind].speed * (_BABY_ZOMBIE_SPEED if brain.mob.baby else 1)


def _chase(env: Environment, brain: Brain, foe: Brain) -> float:
    away, speed = math.dist(brain.place, foe.place), speed_of(brain)
    if foe.spot == NOWHERE:
        return ROUND
    most = blocks_in(brain, ROUND, speed) if away <= _CLOSE else min(STRIDE, int(away) - _CROSSBOW_RANGE)
    ticks = go_toward(env, brain, foe.spot, most, speed)
    if not ticks and not brain.can_reach(foe.spot):
        return brain.dice.uniform(*_BAFFLED)
    return ROUND if away <= _CLOSE else max(ticks, pace(brain, speed))


def _is_beside(brain: Brain, other: Brain) -> bool:
    """Only a step apart, so never through a wall or a fence."""
    spot = brain.spot
    if NOWHERE in (spot, other.spot):
        return False
    return other.spot == spot or other.spot in brain.ways.easy_steps[4 * spot : 4 * spot + 4]


def _use_crossbow(env: Environment, brain: Brain, foe: Brain) -> float:
    """It starts to load only when it is near and has a clear view, and then shoots from wherever it has one."""
    away, is_seen, dice = math.dist(brain.place, foe.place), env.sees(brain, foe), brain.dice
    if env.now < brain.loaded_at:
        return brain.loaded_at - env.now
    if is_seen and brain.loaded_at != NEVER:
        brain.loaded_at, brain.stirred = NEVER, env.now
        strays = abs(dice.triangular(-1, 1)) * _ARROW_SPREAD[env.world.difficulty] * away
        is_dodged = foe.mob.kind == "villager" and foe.foe and not foe.stays_put and dice.random() < _DODGING
        if strays <= _TARGET_WIDTH and not is_dodged:
            _strike(env, brain, foe, FIGHTERS["pillager"].blow, "arrow")
    if not is_seen:
        return _chase(env, brain, foe)
    if away > _CROSSBOW_RANGE:  # It stops as soon as it is in range, which is too far off to put a villager to flight.
        most = min(STRIDE, math.ceil(away - _CROSSBOW_RANGE))
        return go_toward(env, brain, foe.spot, most, speed_of(brain)) or dice.uniform(*_BAFFLED)
    brain.loaded_at = env.now + dice.randint(*_RELOADING)
    return brain.loaded_at - env.now


def _strike(env: Environment, brain: Brain, foe: Brain, blow: float, cause: str) -> None:
    env.world.hurt(foe.mob, blow, cause, brain.mob)
    if foe.is_alive:
        foe.stirred = env.now
        # One that is already fighting back keeps to that foe (HurtByTargetGoal).
        if foe.mob.kind == "villager" or not (foe.foe and foe.foe.foe is foe):
            foe.foe, foe.detour = brain, NOWHERE
        env.wake(foe, ROUND)
        if foe.mob.kind == "villager" and not foe.stays_put:
            knock_back(env, foe, brain.place)
    elif foe.mob.kind == "villager" and brain.mob.kind in ZOMBIES:
        infect(env, foe)


def _pound(env: Environment, brain: Brain, spot: int) -> float:
    """It has to keep at it: after a round away, it starts over."""
    if brain.pounded_at < env.now - ROUND:
        brain.pounds_until = env.now + _DOOR_TICKS
    brain.pounded_at = env.now
    if env.now >= brain.pounds_until:
        door = env.land.doors[spot]
        brain.pounded_at = NEVER
        env.world.tell(GameEvent("block", "entity", brain.mob, position=door))
        env.change_door(doors.broken(env.world, door))
    return ROUND
