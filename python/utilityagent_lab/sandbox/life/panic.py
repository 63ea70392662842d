"""A villager's fright and flight (VillagerPanicTrigger, VillagerCalmDown, SetWalkTargetAwayFrom)."""

import math

from utilityagent.geometry import block_of
from utilityagent_lab.sandbox.life.being import Being
from utilityagent_lab.sandbox.life.fighting import FIGHTERS, ROUND
from utilityagent_lab.sandbox.life.scene import Scene, near
from utilityagent_lab.sandbox.life.society import call_for_a_golem
from utilityagent_lab.sandbox.life.walking import PANIC_SLIP_CHANCE, blocks_in, head_for, somewhere, walk, way_to
from utilityagent_lab.sandbox.life.ways import NOWHERE

_SPEED = 0.75 * 0.5
_TOO_CLOSE = 6
_FLIGHT = 16
_DITHERING = 2
_PAIN_TICKS = 40


def frighten(scene: Scene, hunter: Being) -> None:
    """The hunter does the looking, so that villagers in no danger cost nothing."""
    for villager in near(hunter, scene.villagers, FIGHTERS[hunter.mob.kind].fright):
        foe, here = villager.foe, villager.place
        if (not foe or math.dist(hunter.place, here) < math.dist(foe.place, here)) and scene.sees(hunter, villager):
            villager.foe = hunter
            if not foe:
                scene.wake(villager, ROUND)


def panic(scene: Scene, being: Being) -> float:
    """Returns the ticks until its next turn, or 0 if it is calm. A flight that has begun is run to its end."""
    foe = being.foe = being.foe if being.foe and _fears(scene, being, being.foe) else None
    if foe:
        being.sweetheart, being.shelter, being.detour = None, NOWHERE, NOWHERE
        call_for_a_golem(scene, being, in_panic=True)
        being.escape = being.escape or _choose_a_way(scene, being, foe)
    elif not being.escape:
        return 0
    most = blocks_in(being, ROUND, _SPEED)
    run, rest = being.escape[:most], being.escape[most:]
    walk(scene, being, run, _SPEED, PANIC_SLIP_CHANCE)
    being.escape = rest if not run or being.spot == run[-1] else []
    return ROUND


def _fears(scene: Scene, being: Being, foe: Being) -> bool:
    if not scene.holds(foe):
        return False
    is_near = math.dist(foe.place, being.place) <= FIGHTERS[foe.mob.kind].fright
    return scene.now - being.stirred <= _PAIN_TICKS or (is_near and scene.sees(being, foe))


def _choose_a_way(scene: Scene, being: Being, foe: Being) -> list[int]:
    """It runs only from what is very near. Short of that it darts about, which is how pillagers get to shoot it."""
    (x, y, z), (from_x, _, from_z) = being.place, foe.place
    away = 2 * x - from_x, y, 2 * z - from_z
    is_too_close = math.dist(being.place, foe.place) < _TOO_CLOSE
    if is_too_close and (way := way_to(scene, being, somewhere(scene, being, _FLIGHT, away))):
        return way
    x, _, z = block_of(being.place)
    east, south = (being.dice.randint(-_DITHERING, _DITHERING) for _ in range(2))
    return head_for(scene, being, x + east, z + south, 2 * _DITHERING)
