"""Positions and boxes. North is -z and east is +x."""

from __future__ import absolute_import, division, print_function, unicode_literals

import math
from typing import FrozenSet, Iterable, Iterator, List, NamedTuple, Optional, Sequence, Set, Tuple, Union

Position = Tuple[int, int, int]
Point = Tuple[float, float, float]

SIDES = ((1, 0, 0), (-1, 0, 0), (0, 0, 1), (0, 0, -1), (0, 1, 0), (0, -1, 0))
COMPASS = ("east", "southeast", "south", "southwest", "west", "northwest", "north", "northeast")
MAIN_DIRECTIONS = ("north", "east", "south", "west")
"""What `side_toward` can give."""


def block_of(point):
    # type: (Sequence[float]) -> Position
    # On Python 2, floor gives a float.
    return int(point[0] // 1), int(point[1] // 1), int(point[2] // 1)


def shifted(position, by):
    # type: (Sequence[int], Sequence[int]) -> Position
    return position[0] + by[0], position[1] + by[1], position[2] + by[2]


def distance(one, other):
    # type: (Sequence[float], Sequence[float]) -> float
    return math.sqrt((one[0] - other[0]) ** 2 + (one[1] - other[1]) ** 2 + (one[2] - other[2]) ** 2)


def direction(origin, target):
    # type: (Sequence[float], Sequence[float]) -> str
    angle = math.atan2(target[2] - origin[2], target[0] - origin[0])
    return COMPASS[int((angle / (math.pi / 4) + 0.5) // 1) % 8]


def side_toward(east, south):
    # type: (int, int) -> str
    """Of the four main directions, the one in which something this far off lies."""
    return ("east" if east > 0 else "west") if abs(east) > abs(south) else ("south" if south > 0 else "north")


_Corners = NamedTuple("_Corners", [("x1", int), ("y1", int), ("z1", int), ("x2", int), ("y2", int), ("z2", int)])


class Box(_Corners):
    """A box of blocks from its lowest corner to its highest, both included."""

    __slots__ = ()

    @staticmethod
    def from_json(corners):
        # type: (List[int]) -> Box
        return Box(*map(int, corners))

    @staticmethod
    def holding(positions):
        # type: (Iterable[Sequence[int]]) -> Box
        xs, ys, zs = zip(*positions)
        return Box(min(xs), min(ys), min(zs), max(xs), max(ys), max(zs))

    @staticmethod
    def around(center, radius, height):
        # type: (Sequence[int], int, int) -> Box
        x, y, z = center
        return Box(x - radius, y - height, z - radius, x + radius, y + height, z + radius)

    @property
    def low(self):
        # type: () -> Position
        return self.x1, self.y1, self.z1

    @property
    def high(self):
        # type: () -> Position
        return self.x2, self.y2, self.z2

    @property
    def center(self):
        # type: () -> Position
        return (self.x1 + self.x2) // 2, (self.y1 + self.y2) // 2, (self.z1 + self.z2) // 2

    @property
    def volume(self):
        # type: () -> int
        return (self.x2 - self.x1 + 1) * (self.y2 - self.y1 + 1) * (self.z2 - self.z1 + 1)

    def grown(self, across, up):
        # type: (int, int) -> Box
        return Box(self.x1 - across, self.y1 - up, self.z1 - across, self.x2 + across, self.y2 + up, self.z2 + across)

    def moved(self, by):
        # type: (Sequence[int]) -> Box
        return Box(*(shifted(self.low, by) + shifted(self.high, by)))

    def contains(self, point):
        # type: (Sequence[float]) -> bool
        (x, y, z), (x1, y1, z1, x2, y2, z2) = point, self
        return x1 <= x < x2 + 1 and y1 <= y < y2 + 1 and z1 <= z < z2 + 1

    def encloses(self, other):
        # type: (Box) -> bool
        return self.contains(other.low) and self.contains(other.high)

    def overlap(self, other):
        # type: (Box) -> Optional[Box]
        x1, y1, z1, x2, y2, z2 = self
        a1, b1, c1, a2, b2, c2 = other
        if x1 > a2 or a1 > x2 or z1 > c2 or c1 > z2 or y1 > b2 or b1 > y2:
            return None
        return Box(max(x1, a1), max(y1, b1), max(z1, c1), min(x2, a2), min(y2, b2), min(z2, c2))

    def is_surface(self, position):
        # type: (Position) -> bool
        x, y, z = position
        return x in (self.x1, self.x2) or y in (self.y1, self.y2) or z in (self.z1, self.z2)

    def positions(self):
        # type: () -> Iterator[Position]
        """Y varies fastest, then z, as in a `Grid`."""
        for x, z in self.columns():
            for y in range(self.y1, self.y2 + 1):
                yield x, y, z

    def columns(self):
        # type: () -> List[Tuple[int, int]]
        return [(x, z) for x in range(self.x1, self.x2 + 1) for z in range(self.z1, self.z2 + 1)]

    def chunks(self):
        # type: () -> List[Tuple[int, int]]
        return Box(self.x1 >> 4, 0, self.z1 >> 4, self.x2 >> 4, 0, self.z2 >> 4).columns()

    def describe(self):
        # type: () -> str
        return "x %d..%d, y %d..%d, z %d..%d" % (self.x1, self.x2, self.y1, self.y2, self.z1, self.z2)


def cuboids(wanted, allowed=frozenset(), largest=4096):
    # type: (Iterable[Position], Union[Set[Position], FrozenSet[Position]], int) -> List[Box]
    """Cover the wanted cells with few boxes, lowest first. A box may also take in cells that are merely allowed."""
    left = set(wanted)
    usable = left | allowed
    boxes = []
    for start in sorted(left, key=lambda cell: (cell[1], cell[0], cell[2])):
        if start not in left:
            continue
        box = Box.holding([start])
        for axis in (0, 2, 1):
            while True:
                corners = list(box)
                corners[axis] = corners[axis + 3] = box[axis + 3] + 1
                layer = Box(*corners)
                if box.volume + layer.volume > largest or not usable.issuperset(layer.positions()):
                    break
                box = Box(*(box.low + layer.high))
        covered = left.intersection(box.positions())
        left -= covered
        usable -= covered
        boxes.append(Box.holding(covered))
    return boxes


def footprint(box, cells):
    # type: (Box, Iterable[Position]) -> str
    """The box's columns from above, z varying fastest, as the lengths of runs: without a cell, with one, and so on."""
    x1, z1, depth = box.x1, box.z1, box.z2 - box.z1 + 1
    runs, end = [], -1  # type: List[int], int
    for column in sorted({(x - x1) * depth + z - z1 for x, _, z in cells}):
        if column == end:
            runs[-1] += 1
        else:
            runs += [column - max(0, end), 1]
        end = column + 1
    return " ".join("%d" % it for it in runs)
