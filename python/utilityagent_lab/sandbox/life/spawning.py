"""Monsters that come by themselves (NaturalSpawner, VillageSiege).

The places that are tried depend only on the seed and the time, so they are the same for any agent.
"""

import math
import random

from utilityagent.minecraft.creatures import ZOMBIES
from utilityagent.minecraft.passage import SPAWNABLE
from utilityagent.util.geometry import Box
from utilityagent_lab.sandbox.events import GameEvent
from utilityagent_lab.sandbox.life.environment import Environment
from utilityagent_lab.sandbox.life.monsters import LIFETIME
from utilityagent_lab.sandbox.life.ways import NOWHERE
from utilityagent_lab.sandbox.light import BRIGHTEST
from utilityagent_lab.sandbox.mob import YOUNG_FOR_EVER

SPAWN_EVERY = 200
MIDNIGHT = 18_000

_DARK_HOURS = range(13188, 22813)
_NIGHT_DIMMING = 11
_DARK_ENOUGH = 7
_CAP = 70
_NEAREST, _FARTHEST = 24, 128
_RATE = _CAP / (math.pi * (_FARTHEST**2 - _NEAREST**2)) / LIFETIME
"""For each column and tick. The game keeps its cap full all around a player, so one comes for each that despawns."""
_KINDS = ["zombie"] * 19 + ["zombie_villager"] + ["skeleton", "spider", "creeper"] * 20
_BABIES = 0.05

_SIEGE_CHANCE = 0.1
_SIEGE_ZOMBIES = 20
_SIEGE_DISTANCE = 32
_SIEGE_SPREAD = 8
_TRIES = 10
_PASSES_FOR_DARK = 17 / 32 * 4 / 8
"""Under the night sky, the chance of passing both throws of Monster.isDarkEnoughToSpawn."""


def spawn_in_the_dark(env: Environment, area: Box) -> None:
    land, dice = env.land, env.world.dice("spawning")
    columns = (area.x2 - area.x1 + 1) * (area.z2 - area.z1 + 1)
    dimming = _NIGHT_DIMMING if env.hour in _DARK_HOURS else 0
    for _ in range(int(columns * _RATE * SPAWN_EVERY + dice.random())):
        spots = land.spots_in_column(dice.randint(area.x1, area.x2), dice.randint(area.z1, area.z2))
        floor, kind, luck = dice.random(), dice.choice(_KINDS), dice.getrandbits(64)
        spot = spots[int(floor * len(spots))] if spots else NOWHERE
        if spot == NOWHERE or int(land.sky_light[spot]) - dimming > _DARK_ENOUGH or not _is_unlit_ground(env, spot):
            continue
        if _NEAREST < math.dist(land.point(spot), env.player) <= _FARTHEST and len(env.monsters) < _CAP:
            _spawn(env, kind, spot, "natural", luck)


def lay_siege(env: Environment) -> None:
    """On one midnight in ten. They appear inside the village, so light stops them and a wall around it does not."""
    dice, (x, _, z) = env.world.dice("siege"), env.player
    if dice.random() >= _SIEGE_CHANCE or not env.is_village(env.player):
        return
    for _ in range(_TRIES):
        angle = dice.uniform(0, math.tau)
        muster = math.floor(x + _SIEGE_DISTANCE * math.cos(angle)), math.floor(z + _SIEGE_DISTANCE * math.sin(angle))
        if _siege_spot(env, muster, dice) != NOWHERE:
            for _ in range(_SIEGE_ZOMBIES):
                if (spot := _siege_spot(env, muster, dice)) != NOWHERE:
                    _spawn(env, "zombie", spot, "village_invasion", dice.getrandbits(64))
            return


def _siege_spot(env: Environment, muster: tuple[int, int], dice: random.Random) -> int:
    land = env.land
    for _ in range(_TRIES):
        x, z = (middle + dice.randrange(-_SIEGE_SPREAD, _SIEGE_SPREAD) for middle in muster)
        for spot in land.spots_in_column(x, z)[-1:] if dice.random() < _PASSES_FOR_DARK else ():
            if land.sky_light[spot] == BRIGHTEST and _is_unlit_ground(env, spot) and env.is_village(land.point(spot)):
                return spot
    return NOWHERE


def _is_unlit_ground(env: Environment, spot: int) -> bool:
    land = env.land
    return land.floor_of(spot) in SPAWNABLE and not land.block_light[spot] and not land.is_shut[spot]


def _spawn(env: Environment, kind: str, spot: int, reason: str, luck: int) -> None:
    dice = random.Random(luck)
    mob = env.world.spawn(kind, env.land.point(spot), dice)
    mob.age = YOUNG_FOR_EVER if kind in ZOMBIES and dice.random() < _BABIES else 0
    env.world.tell(GameEvent("spawned", reason, mob))
    env.admit(mob)
