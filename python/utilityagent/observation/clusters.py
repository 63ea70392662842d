"""Groups positions that are neighbors, in linear time."""

from __future__ import absolute_import, division, print_function, unicode_literals

from typing import Dict, Iterable, List

from utilityagent.util.geometry import Box, Position

_SHIFT = 2
"""Positions are sorted into cubes of four blocks, and cubes that touch are joined. So two positions at most 4 apart
are always in one cluster, and two that are 8 or more apart only by way of others."""
_TOUCHING = list(Box(-1, -1, -1, 1, 1, 1).positions())


class Cluster(object):
    """Positions that count as one place."""

    def __init__(self, cubes):
        # type: (Dict[Position, List[Position]]) -> None
        self._cubes = cubes
        self.cells = [cell for _, cells in sorted(cubes.items()) for cell in cells]
        self.box = Box.holding(self.cells)

    def nearest_to(self, center):
        # type: (Position) -> Position
        cx, cy, cz = center
        return min([((x - cx) ** 2 + (y - cy) ** 2 + (z - cz) ** 2, (x, y, z)) for x, y, z in self.cells])[1]

    def is_within(self, reach, position):
        # type: (int, Position) -> bool
        """Whether a cell is no farther than this along any axis."""
        if not self.box.grown(reach, reach).contains(position):
            return False
        around = Box.around(position, reach, reach)
        cubes = Box(*[corner >> _SHIFT for corner in around]).positions()
        return any(around.contains(cell) for cube in cubes for cell in self._cubes.get(cube, ()))


def clusters(positions):
    # type: (Iterable[Position]) -> List[Cluster]
    left = {}  # type: Dict[Position, List[Position]]
    for position in positions:
        left.setdefault((position[0] >> _SHIFT, position[1] >> _SHIFT, position[2] >> _SHIFT), []).append(position)
    found = []
    for first in sorted(left):
        if first not in left:
            continue
        joined, frontier = {first: left.pop(first)}, [first]
        for x, y, z in frontier:
            for cube in [(x + dx, y + dy, z + dz) for dx, dy, dz in _TOUCHING]:
                if cube in left:
                    joined[cube] = left.pop(cube)
                    frontier.append(cube)
        found.append(Cluster(joined))
    return found
