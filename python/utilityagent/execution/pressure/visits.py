"""Zombies at nightfall, raiders at noon, and small injuries through the day."""

from __future__ import absolute_import, division, print_function, unicode_literals

from typing import Callable, List

from utilityagent.config.settings import PressureSettings
from utilityagent.execution.pressure.raiders import raiders
from utilityagent.minecraft.commands import Selector
from utilityagent.util.dice import Dice
from utilityagent.world.terrain import Terrain
from utilityagent.world.view import View

# Minutes of the day, of which there are 20.
_NOON, _NIGHTFALL = 5, 11
_ACCIDENTS = (2, 4, 6, 8)
_WORST_INJURY = 3
_TRIES = 10
_SIEGE_LINE = 24


def visits_due(pressure, minute, look, dice):
    # type: (PressureSettings, int, Callable[[], View], Dice) -> List[str]
    """The commands for this minute of the day."""
    zombies, injuries = pressure.zombies_per_night, pressure.injuries_per_day
    if minute == _NIGHTFALL and zombies:
        return _zombies(look(), zombies, dice)
    if minute == _NOON and pressure.raiders_per_day:
        return raiders(look(), pressure.raiders_per_day, dice)
    if minute in _ACCIDENTS and injuries:
        return _injuries(look(), len(range(_ACCIDENTS.index(minute), injuries, len(_ACCIDENTS))), dice)
    return []


def _zombies(view, count, dice):
    # type: (View, int, Dice) -> List[str]
    """They need dark ground, as in the game's own sieges, so light keeps them away."""
    terrain, (x, _, z) = Terrain(view), view.center
    farthest = min(view.bounds.x2 - x - 1, 2 * _SIEGE_LINE - 4)
    commands = []
    for _ in range(count):
        # Every throw is made, so that one zombie's luck does not shift the next one's.
        sides = [
            (dice.below(4), dice.between(min(_SIEGE_LINE, farthest), farthest), dice.below(100)) for _ in range(_TRIES)
        ]
        for side, away, share in sides:
            along = 2 * away * share // 100 - away
            east, south = ((away, along), (-away, along), (along, away), (along, -away))[side]
            ground = terrain.free_ground((x + east, z + south))
            at = (x + east, (ground or 0) + 1, z + south)
            if ground is not None and view.bounds.contains(at) and view.grid.light[view.grid.index(at)] == "0":
                commands.append("summon zombie %d %d %d" % at)
                break
    return commands


def _injuries(view, count, dice):
    # type: (View, int, Dice) -> List[str]
    """Nobody is hurt twice at once, which the game would not count."""
    villagers = [entity for entity in view.inhabitants() if entity.kind == "villager"]
    villagers = [entity for entity in villagers if not view.claims.at(entity.position)]
    commands = []
    for _ in range(min(count, len(villagers))):
        victim = villagers.pop(dice.below(len(villagers)))
        selector = Selector("@e", ("villager",), victim.position, farthest=16, limit=1, sort="nearest")
        commands.append("damage %s %d" % (selector.text(), dice.between(1, _WORST_INJURY)))
    return commands
