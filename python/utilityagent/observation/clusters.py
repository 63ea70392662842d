"""Groups positions that are neighbors, in linear time."""

from __future__ import absolute_import, division, print_function, unicode_literals

import itertools
from collections import defaultdict
from typing import Dict, List

from utilityagent.util.geometry import Box, Position, distance

_SHIFT = 2
"""Positions are sorted into cubes of four blocks, and cubes that touch are joined. So two positions at most 4 apart
are always in one cluster, and two that are 8 or more apart only by way of others."""
_SPAN = 1021
"""A cube is known by one number, which is quick on Jython. That holds for positions less than 2,000 blocks apart."""
_TOUCHING = [(x * _SPAN + y) * _SPAN + z for x, y, z in Box(-1, -1, -1, 1, 1, 1).positions() if x or y or z]
_DIAGONAL = 6
"""No two positions in a cube are farther apart."""


class Cluster(object):
    """Positions that count as one place."""

    def __init__(self, cubes):
        # type: (List[List[Position]]) -> None
        self._cubes = {(x >> _SHIFT, y >> _SHIFT, z >> _SHIFT): cells for cells in cubes for x, y, z in cells[:1]}
        self.cells = list(itertools.chain.from_iterable(cubes))
        x1, y1, z1, x2, y2, z2 = Box.holding(self._cubes)
        outer = [it for (x, y, z), it in self._cubes.items() if not (x1 < x < x2 and y1 < y < y2 and z1 < z < z2)]
        self.box = Box.holding(itertools.chain.from_iterable(outer))

    def nearest_to(self, center):
        # type: (Position) -> Position
        cubes = [(distance(cells[0], center), cells) for cells in self._cubes.values()]
        bound, (cx, cy, cz) = min(it for it, _ in cubes) + _DIAGONAL, center
        close = [cell for far, cells in cubes if far <= bound for cell in cells]
        return min([((x - cx) ** 2 + (y - cy) ** 2 + (z - cz) ** 2, (x, y, z)) for x, y, z in close])[1]

    def is_within(self, reach, position):
        # type: (int, Position) -> bool
        """Whether a cell is no farther than this along any axis."""
        around = Box.around(position, reach, reach)
        shared = around.overlap(self.box)
        cubes = Box(*[corner >> _SHIFT for corner in shared]).positions() if shared else ()
        return any(around.contains(cell) for cube in cubes for cell in self._cubes.get(cube, ()))


def clusters(positions):
    # type: (List[Position]) -> List[Cluster]
    left = _by_cube(positions)
    found = []
    for first in sorted(left):
        if first not in left:
            continue
        joined, frontier = {first: left.pop(first)}, [first]
        for here in frontier:
            for cube in [here + step for step in _TOUCHING if here + step in left]:
                joined[cube] = left.pop(cube)
                frontier.append(cube)
        found.append(Cluster([joined[cube] for cube in sorted(frontier)]))
    return found


def _by_cube(positions):
    # type: (List[Position]) -> Dict[int, List[Position]]
    if not positions:
        return {}
    (east, up, south), shift, span = [it >> _SHIFT for it in positions[0]], _SHIFT, _SPAN
    cubes = defaultdict(list)  # type: Dict[int, List[Position]]
    for position in positions:
        x, y, z = position
        cubes[(((x >> shift) - east) * span + (y >> shift) - up) * span + (z >> shift) - south].append(position)
    return dict(cubes)
