"""The short path from a new building's door to the nearest of the village's own."""

from __future__ import absolute_import, division, print_function, unicode_literals

from typing import List, Optional, Set

import attr

from utilityagent.actions.drawing import Drawing
from utilityagent.actions.free_land import FreeLand
from utilityagent.minecraft.blocks import AIR, PAVING, is_plant
from utilityagent.util.geometry import Position, shifted
from utilityagent.world.terrain import Column, Terrain
from utilityagent.world.view import View

_LONGEST = 28


@attr.s(frozen=True)
class Lane(object):
    """The blocks of ground that it takes the place of, from the doorstep on."""

    cells = attr.ib()  # type: List[Position]
    paving = attr.ib()  # type: str
    """That of the path that it joins."""
    bends = attr.ib()  # type: int

    def drawing(self, view):
        # type: (View) -> Drawing
        above = [(x, y + up, z) for x, y, z in self.cells[1:] for up in (1, 2)]
        drawing = {at: "air" for at in above if is_plant(view.block(at))}
        drawing.update(dict.fromkeys(self.cells, self.paving))
        return drawing


def lane_from(view, terrain, land, doorstep, outward, closed):
    # type: (View, Terrain, FreeLand, Position, Column, Set[Column]) -> Optional[Lane]
    """The shortest that climbs one block at a time and enters no closed column. It goes straight out first."""
    dx, dz = outward
    ways, seen = [[doorstep]], set(closed)
    for way in ways:
        x, y, z = way[-1]
        for column in ((x + dx, z + dz), (x + dz, z + dx), (x - dz, z - dx), (x - dx, z - dz)):
            top = None if column in seen else terrain.top(column)
            if top is None or abs(top - y) > 1:
                continue
            seen.add(column)
            there = (column[0], top, column[1])
            if terrain.top_id(column) in PAVING:
                return Lane(way, terrain.top_id(column), _bends(way + [there]))
            if len(way) < _LONGEST and land.level(column) is not None and _is_clear_above(view, there):
                ways.append(way + [there])
    return None


def _is_clear_above(view, ground):
    # type: (View, Position) -> bool
    """Grass makes way for it. A tree or a light does not."""
    states = (view.block(shifted(ground, (0, up, 0))) for up in (1, 2))
    return all(it in AIR or (is_plant(it) and "_leaves" not in it) for it in states)


def _bends(way):
    # type: (List[Position]) -> int
    return sum(before[0] != after[0] and before[2] != after[2] for before, after in zip(way, way[2:]))
