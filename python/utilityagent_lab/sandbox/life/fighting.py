"""Picking a foe, closing in, and striking or shooting (TargetGoal, MeleeAttackGoal, RangedCrossbowAttackGoal)."""

import math
from collections.abc import Iterable
from typing import NamedTuple

from utilityagent.game.creatures import ZOMBIES
from utilityagent_lab.sandbox.happening import Happening
from utilityagent_lab.sandbox.life import doors
from utilityagent_lab.sandbox.life.being import NEVER, Being
from utilityagent_lab.sandbox.life.conversion import infect
from utilityagent_lab.sandbox.life.scene import Scene, near
from utilityagent_lab.sandbox.life.walking import STRIDE, blocks_in, head_for, knock_back, pace, path_to, walk
from utilityagent_lab.sandbox.life.ways import NOWHERE

ROUND = 20
"""Ticks between blows."""


class Fighter(NamedTuple):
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


def first_seen(scene: Scene, being: Being, others: Iterable[Being]) -> Being | None:
    """The nearest in sight, whether or not there is a way to it."""
    nearby = near(being, others, FIGHTERS[being.mob.kind].follow_range)
    nearby.sort(key=lambda other: math.dist(other.place, being.place))
    return next((other for other in nearby if scene.sees(being, other)), None)


def kept_foe(scene: Scene, being: Being) -> Being | None:
    """A foe that has been seen is followed out of sight too."""
    foe = being.foe
    if foe and scene.holds(foe) and math.dist(foe.place, being.place) <= FIGHTERS[being.mob.kind].follow_range:
        return foe
    being.detour = NOWHERE if foe else being.detour
    return None


def fight(scene: Scene, being: Being, foe: Being) -> float:
    if being.mob.kind == "pillager":
        return _use_crossbow(scene, being, foe)
    ticks = 0.0 if _is_beside(being, foe) else _chase(scene, being, foe)
    if not _is_beside(being, foe):
        return ticks
    being.detour, mob = NOWHERE, being.mob
    blow = FIGHTERS[mob.kind].blow + 3 * mob.level("strength") - 4 * mob.level("weakness")
    if mob.kind == "iron_golem" and blow >= 1:
        blow = blow / 2 + being.dice.randrange(int(blow))
    _strike(scene, being, foe, blow, "mob_attack")
    return ROUND


def go_toward(scene: Scene, being: Being, goal: int, most: int, speed: float) -> float:
    """As near as it can get, and through a door if it breaks them. Returns the ticks, or 0 if it got nowhere."""
    land = scene.land
    if not being.can_reach(goal):
        return walk(scene, being, head_for(scene, being, land.xs[goal], land.zs[goal], most), speed)
    path = path_to(scene, being, goal, most)
    if being.ways is land.with_doors and (door := next((it for it in path if land.is_shut[it]), None)) is not None:
        approach = path[: path.index(door)]
        return walk(scene, being, approach, speed) if approach else _pound(scene, being, door)
    return walk(scene, being, path[: path.index(goal)] if goal in path else path, speed)


def speed_of(being: Being) -> float:
    return FIGHTERS[being.mob.kind].speed * (_BABY_ZOMBIE_SPEED if being.mob.baby else 1)


def _chase(scene: Scene, being: Being, foe: Being) -> float:
    away, speed = math.dist(being.place, foe.place), speed_of(being)
    if foe.spot == NOWHERE:
        return ROUND
    most = blocks_in(being, ROUND, speed) if away <= _CLOSE else min(STRIDE, int(away) - _CROSSBOW_RANGE)
    ticks = go_toward(scene, being, foe.spot, most, speed)
    if not ticks and not being.can_reach(foe.spot):
        return being.dice.uniform(*_BAFFLED)
    return ROUND if away <= _CLOSE else max(ticks, pace(being, speed))


def _is_beside(being: Being, other: Being) -> bool:
    """Only a step apart, so never through a wall or a fence."""
    spot = being.spot
    if NOWHERE in (spot, other.spot):
        return False
    return other.spot == spot or other.spot in being.ways.easy_steps[4 * spot : 4 * spot + 4]


def _use_crossbow(scene: Scene, being: Being, foe: Being) -> float:
    """It starts to load only when it is near and has a clear view, and then shoots from wherever it has one."""
    away, is_seen, dice = math.dist(being.place, foe.place), scene.sees(being, foe), being.dice
    if scene.now < being.loaded_at:
        return being.loaded_at - scene.now
    if is_seen and being.loaded_at != NEVER:
        being.loaded_at, being.stirred = NEVER, scene.now
        strays = abs(dice.triangular(-1, 1)) * _ARROW_SPREAD[scene.world.difficulty] * away
        is_dodged = foe.mob.kind == "villager" and foe.foe and not foe.stays_put and dice.random() < _DODGING
        if strays <= _TARGET_WIDTH and not is_dodged:
            _strike(scene, being, foe, FIGHTERS["pillager"].blow, "arrow")
    if not is_seen:
        return _chase(scene, being, foe)
    if away > _CROSSBOW_RANGE:  # It stops as soon as it is in range, which is too far off to put a villager to flight.
        most = min(STRIDE, math.ceil(away - _CROSSBOW_RANGE))
        return go_toward(scene, being, foe.spot, most, speed_of(being)) or dice.uniform(*_BAFFLED)
    being.loaded_at = scene.now + dice.randint(*_RELOADING)
    return being.loaded_at - scene.now


def _strike(scene: Scene, being: Being, foe: Being, blow: float, cause: str) -> None:
    scene.world.hurt(foe.mob, blow, cause, being.mob)
    if foe.is_alive:
        foe.stirred = scene.now
        # One that is already fighting back keeps to that foe (HurtByTargetGoal).
        if foe.mob.kind == "villager" or not (foe.foe and foe.foe.foe is foe):
            foe.foe, foe.detour = being, NOWHERE
        scene.wake(foe, ROUND)
        if foe.mob.kind == "villager" and not foe.stays_put:
            knock_back(scene, foe, being.place)
    elif foe.mob.kind == "villager" and being.mob.kind in ZOMBIES:
        infect(scene, foe)


def _pound(scene: Scene, being: Being, spot: int) -> float:
    """It has to keep at it: after a round away, it starts over."""
    if being.pounded_at < scene.now - ROUND:
        being.pounds_until = scene.now + _DOOR_TICKS
    being.pounded_at = scene.now
    if scene.now >= being.pounds_until:
        door = scene.land.doors[spot]
        being.pounded_at = NEVER
        scene.world.tell(Happening("block", "entity", being.mob, position=door))
        scene.change_door(doors.broken(scene.world, door))
    return ROUND
