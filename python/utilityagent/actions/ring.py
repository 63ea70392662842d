"""The line that a wall follows, and what lies inside it."""

from __future__ import absolute_import, division, print_function, unicode_literals

from typing import Dict, List, Optional, Sequence, Set

from utilityagent.util.geometry import Box
from utilityagent.world.terrain import BESIDE, Column, Terrain
from utilityagent.world.view import Build, View


class Ring(object):
    """A closed line of columns, from its corners."""

    def __init__(self, corners):
        # type: (Sequence[Column]) -> None
        """Each corner is straight along x or z from the one before it."""
        columns = []  # type: List[Column]
        for (x, z), (next_x, next_z) in zip(corners, list(corners[1:]) + [corners[0]]):
            dx, dz = (next_x > x) - (next_x < x), (next_z > z) - (next_z < z)
            columns += [(x + dx * step, z + dz * step) for step in range(abs(next_x - x) + abs(next_z - z))]
        first = columns.index(min(columns))
        self.columns = columns[first:] + columns[:first]
        """In order around it, and from the same start however its corners were listed."""
        self.line = set(columns)
        self.inside = self._enclosed() - self.line

    def is_outside(self, column):
        # type: (Column) -> bool
        return column not in self.inside and column not in self.line

    def skirt(self):
        # type: () -> List[Column]
        """The columns that touch it from outside."""
        return sorted(filter(self.is_outside, {(x + dx, z + dz) for x, z in self.columns for dx, dz in BESIDE}))

    def across(self, index):
        # type: (int) -> List[Column]
        """The column inside and the column outside, where it runs straight between the two. Otherwise nothing."""
        x, z = self.columns[index]
        for dx, dz in BESIDE:
            if (x + dx, z + dz) in self.inside and self.is_outside((x - dx, z - dz)):
                return [(x + dx, z + dz), (x - dx, z - dz)]
        return []

    def apart(self, one, other):
        # type: (int, int) -> int
        """How far it is along the wall between two of its columns."""
        return min(abs(one - other), len(self.columns) - abs(one - other))

    def as_build(self, y):
        # type: (int) -> Build
        columns = self.columns
        triples = zip(columns[-1:] + columns, columns, columns[1:] + columns[:1])
        corners = tuple(it for before, it, after in triples if before[0] != after[0] and before[1] != after[1])
        return Build("wall", Box.holding((x, y, z) for x, z in corners), corners)

    def _enclosed(self):
        # type: () -> Set[Column]
        crossings = {}  # type: Dict[int, List[int]]
        for (x, z), (_, next_z) in zip(self.columns, self.columns[1:] + self.columns[:1]):
            if z != next_z:
                crossings.setdefault(min(z, next_z), []).append(x)
        spans = [(z, span) for z, xs in crossings.items() for span in zip(sorted(xs)[::2], sorted(xs)[1::2])]
        return {(x, z) for z, (west, east) in spans for x in range(west, east)}


def standing_wall(view):
    # type: (View) -> Optional[Ring]
    return next((Ring(build.turns()) for build in view.builds if build.kind == "wall"), None)


def is_walled(view):
    # type: (View) -> bool
    """At a glance: there is a wall, with no opening at its foot but its doors."""
    wall, terrain = standing_wall(view), Terrain(view)
    grounds = [(x, terrain.ground((x, z)), z) for x, z in wall.columns] if wall else []
    return bool(wall) and all(view.is_solid((x, y + up, z)) for x, y, z in grounds if y is not None for up in (1, 2))
