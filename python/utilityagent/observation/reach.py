"""Where the village's creatures can walk, and what they could meet on the way.

It works on a grid's indexes and on one string of `passage` characters, which is what keeps it quick on Jython.
"""

from __future__ import absolute_import, division, print_function, unicode_literals

from typing import Dict, Iterable, List, Optional, Set

from utilityagent.minecraft.creatures import SAFE_FALL
from utilityagent.minecraft.ids import Ids
from utilityagent.minecraft.passage import DANGER, EARTH, FLOORS, OPEN, ROOM, SPAWNABLE, WATER, passage
from utilityagent.util.geometry import MAIN_DIRECTIONS, Box, Position, side_toward
from utilityagent.world.grid import Grid

_STANDING = frozenset(floor + feet + head for floor in FLOORS for feet in ROOM for head in ROOM)
_SPAWNABLE = frozenset(SPAWNABLE)
_SETTLING = (0, 1, -1, -2, -3)
"""A creature on a path or in a bed is inside that block, and one that is jumping is above its ground."""


def passages(ids, grid):
    # type: (Ids, Grid) -> str
    return grid.classified(lambda state: passage(ids, state))


class Footwork(object):
    """The rules of one step."""

    def __init__(self, kinds, grid, safe_fall=SAFE_FALL):
        # type: (str, Grid, int) -> None
        """`kinds` is what `passages` gives for the grid."""
        self._grid = grid
        self._kinds = kinds
        self._safe_fall = safe_fall
        self._height = grid.box.y2 - grid.box.y1 + 1
        self._depth = grid.box.z2 - grid.box.z1 + 1
        self._edges = set()  # type: Set[int]
        self._dangers = set()  # type: Set[int]

    def footing(self, position):
        # type: (Position) -> List[int]
        x, y, z = position
        inside = self._grid.box.grown(0, -1)
        indexes = [self._grid.index((x, y + dy, z)) for dy in _SETTLING if inside.contains((x, y + dy, z))]
        return [index for index in indexes if self.is_spot(index)][:1]

    def spots_in(self, box):
        # type: (Box) -> List[int]
        inside = box.overlap(self._grid.box.grown(0, -1))
        if not inside:
            return []
        starts = [self._grid.index((x, inside.y1, z)) for x, z in inside.columns()]
        return [it for start in starts for it in range(start, start + inside.y2 - inside.y1 + 1) if self.is_spot(it)]

    def is_spot(self, index):
        # type: (int) -> bool
        return self._kinds[index - 1 : index + 2] in _STANDING

    def _beside(self, here):
        # type: (int) -> List[int]
        height, depth = self._height, self._depth
        row, z = depth * height, here // height % depth
        sides = (here - row, here + row, here - height if z else -1, here + height if z < depth - 1 else -1)
        return [side for side in sides if 0 <= side < len(self._kinds)]

    def _step(self, here, beside):
        # type: (int, int) -> Optional[int]
        """Where a step that is not on the level ends, if it can be taken safely."""
        kinds, y = self._kinds, here % self._height
        if DANGER in kinds[beside : beside + 2]:
            self._dangers.update((beside, beside + 1))
        if kinds[beside : beside + 2].strip(ROOM):
            can_climb = y < self._height - 2 and kinds[beside : beside + 3] in _STANDING and kinds[here + 2] in ROOM
            return beside + 1 if can_climb else None
        below = kinds[beside - y : beside].rstrip(ROOM)
        fall, landing = y - len(below), below[-1:]
        if landing == DANGER:
            self._dangers.add(beside - fall - 1)
        if fall > self._safe_fall and landing != WATER:
            self._edges.add(here)
            return None
        return beside - fall if landing and landing in FLOORS else None


class Reach(Footwork):
    """Everywhere that can be walked to from some starts."""

    def __init__(self, kinds, grid, starts):
        # type: (str, Grid, Iterable[Position]) -> None
        Footwork.__init__(self, kinds, grid)
        self._rooms = {}  # type: Dict[int, int]
        self.spots = self._walk({index for start in starts for index in self.footing(start)}, grid.box.volume)
        """The grid's index of each place that can be walked to."""

    def room_at(self, position, enough):
        # type: (Position, int) -> int
        """The blocks that can be walked to from one of the starts, up to enough. 0 if it is not standing."""
        for start in self.footing(position):
            if start not in self._rooms:
                self._rooms[start] = min(enough, len(self._walk({start}, enough)))
            return self._rooms[start]
        return 0

    def walk_from(self, spot, enough):
        # type: (int, int) -> Set[int]
        """The spots that can be walked to, the nearest first, until there are enough."""
        return self._walk({spot}, enough)

    def drop_edges(self):
        # type: () -> List[Position]
        """Where one step would be a fall that hurts."""
        return self._grid.positions(sorted(self._edges))

    def dark_ground(self):
        # type: () -> List[Position]
        """Where a monster could spawn."""
        kinds, light, spawnable = self._kinds, self._grid.light, _SPAWNABLE
        dark = [index for index in self.spots if light[index] == "0" and kinds[index - 1] in spawnable]
        return self._grid.positions(sorted(dark))

    def free_ground(self, center):
        # type: (Position) -> Dict[str, int]
        """How much is natural and under the open sky, on each side of the center."""
        height, is_there, sides = self._height, self._kinds.startswith, _sides(self._grid.box, center)
        columns = [EARTH + OPEN * (height - y) for y in range(height)]
        free = "".join([sides[it // height] for it in self.spots if is_there(columns[it % height], it - 1)])
        return {side: free.count(side[0]) for side in MAIN_DIRECTIONS if side[0] in free}

    def touchable(self, hazards):
        # type: (List[int]) -> List[int]
        """Those of these blocks that a step could lead into."""
        return list(self._dangers.intersection(hazards))

    def could_meet(self, creature):
        # type: (Position) -> bool
        return not self.spots.isdisjoint(self.footing(creature))

    def in_the_open(self, indexes):
        # type: (Iterable[int]) -> List[int]
        """Those with nothing between them and the top of the grid."""
        height, is_there = self._height, self._kinds.startswith
        skies = [OPEN * (height - 1 - y) for y in range(height)]
        return [it for it in indexes if is_there(skies[it % height], it + 1)]

    def _walk(self, reached, enough):
        # type: (Set[int], int) -> Set[int]
        kinds, height, box = self._kinds, self._height, self._grid.box
        depth = box.z2 - box.z1 + 1
        row, end = depth * height, len(kinds)
        frontier, standing, is_bounded = list(reached), _STANDING, enough < end
        for here in frontier:
            if is_bounded and len(frontier) >= enough:
                break
            z = here // height % depth
            for beside in (here - row, here + row, here - height if z else -1, here + height if z < depth - 1 else -1):
                if beside in reached or not 0 <= beside < end:
                    continue
                # On a slope, most steps lead to a place that has been reached, and can meet no danger on the way.
                if beside + 1 in reached or (beside - 1 in reached and kinds[beside + 1] != DANGER):
                    continue
                there = beside if kinds[beside - 1 : beside + 2] in standing else self._step(here, beside)
                if there and there not in reached:
                    reached.add(there)
                    frontier.append(there)
        return reached


def _sides(box, center):
    # type: (Box, Position) -> str
    """The initial of what `side_toward` gives for each column, in a grid's order. A row has at most three runs."""
    rows, first, depth = [], box.z1 - center[2], box.z2 - box.z1 + 1
    for east in range(box.x1 - center[0], box.x2 - center[0] + 1):
        northern = min(depth, max(0, 1 - abs(east) - first))
        southern = min(depth, max(0, first + depth - max(1, abs(east))))
        rows.append("n" * northern + side_toward(east, 0)[0] * (depth - northern - southern) + "s" * southern)
    return "".join(rows)


def surroundings(center):
    # type: (Position) -> List[Position]
    """Places to start walking from, even if nobody is there. The center itself is usually a bell."""
    return list(Box.around(center, 2, 0).positions())
