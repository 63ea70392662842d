"""A band of pillagers and vindicators, which comes from outside by day. A wall stops it, and light does not."""

from __future__ import absolute_import, division, print_function, unicode_literals

from typing import List

from utilityagent.minecraft.passage import FLOORS, WATER, passage
from utilityagent.util.dice import Dice
from utilityagent.util.geometry import Position, distance
from utilityagent.world.terrain import Column, Terrain
from utilityagent.world.view import View

# About the mix of the game's raids on Normal, whose five waves have 18 pillagers and 7 vindicators.
_KINDS = ("pillager", "pillager", "pillager", "vindicator")
_UNNOTICED = 16
"""Villagers take fright at a pillager within 15 blocks."""
_TRIES = 10
_LONGEST_FILE = 4


def raiders(view, count, dice):
    # type: (View, int, Dice) -> List[str]
    """Summoned raiders do not seek out a village as a raid's do, so they are put where their march would end."""
    terrain = Terrain(view)
    villagers = [entity.position for entity in view.inhabitants() if entity.kind == "villager"]
    best = []  # type: List[Position]
    for _ in range(_TRIES if villagers else 0):
        trail = _march(view, terrain, dice.below(4), dice.below(1000))
        for index, at in enumerate(trail):
            if any(distance(at, villager) <= _UNNOTICED for villager in villagers):
                return _summons(trail[: index + 1], count)
        if trail and (not best or distance(trail[-1], view.center) < distance(best[-1], view.center)):
            best = trail
    return _summons(best, count) if best else []


def _march(view, terrain, side, thousandths):
    # type: (View, Terrain, int, int) -> List[Position]
    """Straight from a place on the box's edge toward the center, until something is in the way."""
    x, _, z = view.center
    edge = view.bounds.x2 - x
    along = 2 * edge * thousandths // 1000 - edge
    east, south = ((edge, along), (-edge, along), (along, edge), (along, -edge))[side]
    trail = []  # type: List[Position]
    last = None
    for column in _line(x, z, east, south):
        top = terrain.top(column)
        floor = None if top is None else passage(view.ids, view.block((column[0], top, column[1])))
        if top is None or floor is None or floor not in FLOORS or (last is not None and abs(top - last) > 1):
            if last is None and top is None:  # The known land has not begun yet.
                continue
            break
        last = top
        if floor != WATER and view.bounds.contains((column[0], top + 1, column[1])) and not terrain.is_claimed(column):
            trail.append((column[0], top + 1, column[1]))
    return trail


def _line(x, z, east, south):
    # type: (int, int, int, int) -> List[Column]
    """From that far off to the column. Each step is along one axis, so that none slips through a wall's corner."""
    steps = abs(east) + abs(south)
    columns = []
    for left in range(steps, 0, -1):
        across = abs(east) * left // steps
        columns.append((x + (across if east > 0 else -across), z + (left - across if south > 0 else across - left)))
    return columns


def _summons(trail, count):
    # type: (List[Position], int) -> List[str]
    places = trail[::-1][:_LONGEST_FILE]
    return [
        "summon %s %d %d %d" % ((_KINDS[index % len(_KINDS)],) + places[index % len(places)]) for index in range(count)
    ]
