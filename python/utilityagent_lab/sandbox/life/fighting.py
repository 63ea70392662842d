"""Monsters and iron golems."""

import math

from utilityagent.game.blocks import block_id, other_half
from utilityagent.game.creatures import ZOMBIES
from utilityagent.game.passage import DOOR, WATER, passage
from utilityagent.geometry import Position, block_of
from utilityagent_lab.sandbox.happening import Happening
from utilityagent_lab.sandbox.life.being import NEVER, Being
from utilityagent_lab.sandbox.life.scene import Scene, near, nearest_in_reach
from utilityagent_lab.sandbox.life.walking import STRIDE, head_for, pace, path_to, stroll, walk
from utilityagent_lab.sandbox.life.ways import NOWHERE
from utilityagent_lab.sandbox.light import BRIGHTEST

ROUND = 20
"""Ticks between blows."""
FRIGHT = 8
NIGHT = range(12541, 23460)

_BLOWS = dict.fromkeys(ZOMBIES, 3.0) | {"skeleton": 3.0, "stray": 3.0, "spider": 2.0}
"""Zombies hunt. The others only hit back at a golem."""
_GOLEM_BLOWS = (7.5, 21.5)
_SCENT = 35
_GOLEM_RANGE = 16
_GOLEM_ROUNDS = 8
_CONVERSION = {"normal": 0.5, "hard": 1.0}
_BURNS_BY_DAY = ("bogged", "drowned", "skeleton", "stray", "zombie", "zombie_villager")
_IGNITION = 0.04
_DESPAWN = 1 / 800
_DOOR_TICKS = 240


def attacks(kind: str) -> bool:
    return kind in _BLOWS


def monster_turn(scene: Scene, being: Being, elapsed: int) -> float:
    mob, dice = being.mob, being.dice
    if "curing" in mob.marks:
        mob.curing -= elapsed
        if mob.curing <= 0:
            scene.convert(being, "villager", "cured")
            return 0
    if scene.hour not in NIGHT:
        _feel_the_sun(scene, being, elapsed)
        if being.is_wild and not being.foe and dice.random() > (1 - _DESPAWN) ** elapsed:
            scene.despawn(being)
            return 0
    attacker = being.foe if being.foe and being.foe.is_alive and being.foe.mob.kind == "iron_golem" else None
    being.foe = (
        attacker if attacker and attacks(mob.kind) and nearest_in_reach(being, [attacker], _GOLEM_RANGE) else None
    )
    if mob.kind in ZOMBIES and not being.foe:
        prey = near(being, scene.villagers, _SCENT)
        being.foe = nearest_in_reach(being, prey, _SCENT) or nearest_in_reach(being, scene.golems, _GOLEM_RANGE)
        if prey and not being.foe:  # It can tell where they are through walls, and waits as close as it can get.
            x, _, z = block_of(dice.choice(prey).place)
            return walk(scene, being, head_for(scene, being, x, z, STRIDE)) + dice.uniform(40, 120)
    if being.foe:
        return _fight(scene, being, being.foe, _BLOWS[mob.kind])
    x, _, z = block_of(being.place)
    path = head_for(scene, being, x + dice.randint(-7, 7), z + dice.randint(-7, 7), STRIDE)
    return walk(scene, being, path) + dice.uniform(100, 300)


def golem_turn(scene: Scene, being: Being, elapsed: int) -> float:
    being.foe = nearest_in_reach(being, (it for it in scene.monsters if it.mob.kind != "creeper"), _GOLEM_RANGE)
    if being.foe:
        return _fight(scene, being, being.foe, being.dice.uniform(*_GOLEM_BLOWS))
    if being.dice.random() < elapsed / 300:
        return max(ROUND, stroll(scene, being, being.haunt, _GOLEM_ROUNDS))
    return 100


def _feel_the_sun(scene: Scene, being: Being, elapsed: int) -> None:
    mob, land = being.mob, scene.land
    if mob.kind not in _BURNS_BY_DAY or "armor.head" in mob.data or land.floor_of(being.spot) == WATER:
        return
    if land.sky_light[being.spot] == BRIGHTEST and being.dice.random() > (1 - _IGNITION) ** elapsed:
        mob.burning = max(mob.burning, 160)
        scene.bodies.attend(mob)
    scene.wake(being, 100)


def _fight(scene: Scene, being: Being, foe: Being, blow: float) -> float:
    away = math.dist(being.place, foe.place)
    if foe.mob.kind == "villager" and away <= FRIGHT:
        foe.foe = being
        scene.wake(foe, ROUND)
    if not _is_beside(being, foe):
        ticks = ROUND if away <= 1.5 * FRIGHT else 3 * ROUND
        path = path_to(scene, being, foe.spot, int(ticks / pace(being) + being.dice.random()))
        if door := _first_door(scene, being, path):
            return _pound(scene, being, path[: door[0]], door[1])
        walk(scene, being, path[: path.index(foe.spot)] if foe.spot in path else path)
        if not _is_beside(being, foe):
            return ticks
    being.detour = NOWHERE
    _strike(scene, being, foe, blow + 3 * being.mob.level("strength") - 4 * being.mob.level("weakness"))
    return ROUND


def _is_beside(being: Being, other: Being) -> bool:
    """Only a step apart, so never through a wall or a fence."""
    spot = being.spot
    return spot != NOWHERE and (other.spot == spot or other.spot in being.ways.easy_steps[4 * spot : 4 * spot + 4])


def _strike(scene: Scene, being: Being, foe: Being, blow: float) -> None:
    scene.world.hurt(foe.mob, blow, "mob_attack", being.mob)
    if foe.is_alive:
        foe.foe = being
        scene.wake(foe, ROUND)
    elif foe.mob.kind == "villager" and foe.dice.random() < _CONVERSION.get(scene.world.difficulty, 0):
        scene.convert(foe, "zombie_villager", "infection").is_wild = True


def _first_door(scene: Scene, being: Being, path: list[int]) -> tuple[int, Position] | None:
    """Only a zombie on Hard has paths that lead through doors."""
    for index, spot in enumerate(path if being.ways is scene.land.with_doors else ()):
        at = block_of(scene.land.point(spot))
        if passage(scene.world.ids, scene.world.block(at)) == DOOR:
            return index, at
    return None


def _pound(scene: Scene, being: Being, approach: list[int], door: Position) -> float:
    world = scene.world
    walk(scene, being, approach)
    if approach or not scene.now - _DOOR_TICKS < being.pounds_until:
        being.pounds_until = scene.now + _DOOR_TICKS
    if scene.now >= being.pounds_until:
        being.pounds_until = NEVER
        state = world.block(door)
        world.tell(Happening("block", "entity", being.mob, position=door))
        for half in (door, other_half(door, state)):
            if half and block_id(world.block(half)) == block_id(state):
                world.set_block(half, "air")
    return ROUND
