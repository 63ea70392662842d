"""Where a torch's light gets to. It loses one level with each step, and goes around what it cannot pass."""

from __future__ import absolute_import, division, print_function, unicode_literals

from typing import Iterable, List, Set

from utilityagent.minecraft.blocks import TILLED, UNKNOWN, block_id
from utilityagent.minecraft.ids import Ids
from utilityagent.util.geometry import Position
from utilityagent.world.grid import Grid

RANGE = 13
"""A torch gives light 14, and a monster needs 0."""

_CLEAR, _OPAQUE = ".", "#"
_SEE_THROUGH = ("_stained_glass", "_leaves")
_SHADING = ("_slab", "_stairs")
"""The game lets light through these from some sides. To count on that could leave a spot dark."""


def _clarity(ids, state):
    # type: (Ids, str) -> str
    name = block_id(state)
    if name == "glass" or name.endswith(_SEE_THROUGH):
        return _CLEAR
    is_opaque = ids.shape(state) == "cube" or name.endswith(_SHADING) or name in TILLED or name == UNKNOWN
    return _OPAQUE if is_opaque else _CLEAR


class Torchlight(object):
    """A cell is an index into the grid with an opaque skin around it, so that no step needs a check of the bounds."""

    def __init__(self, ids, grid):
        # type: (Ids, Grid) -> None
        box, cells = grid.box, grid.classified(lambda state: _clarity(ids, state))
        height, depth = box.y2 - box.y1 + 1, box.z2 - box.z1 + 1
        columns = [cells[start : start + height] + _OPAQUE for start in range(0, len(cells), height)]
        rows = ["".join(columns[at : at + depth]) + _OPAQUE * (height + 1) for at in range(0, len(columns), depth)]
        self._box, self._grid = box, grid
        self._column, self._row = height + 1, len(rows[0])
        # A negative index counts from the end, so one layer there serves both sides.
        self._cells = "".join(rows) + _OPAQUE * self._row

    def cell(self, position):
        # type: (Position) -> int
        box = self._box
        return (position[0] - box.x1) * self._row + (position[2] - box.z1) * self._column + position[1] - box.y1

    def lit_by(self, lights):
        # type: (List[Position]) -> Set[int]
        """Any light but a torch gives 15, and so goes one step farther."""
        bright = [self.cell(at) for at in lights if not block_id(self._grid.at(at)).endswith("torch")]
        return self.spread(self.spread(bright, 1).union(map(self.cell, lights)))

    def spread(self, sources, steps=RANGE):
        # type: (Iterable[int], int) -> Set[int]
        """The cells that torches at these would light. They are also those from which a torch would light one."""
        cells, sides = self._cells, (1, -1, self._column, -self._column, self._row, -self._row)
        frontier = list(sources)
        lit = set(frontier)
        for _ in range(steps):
            beside = {cell + side for side in sides for cell in frontier} - lit
            frontier = [cell for cell in beside if cells[cell] == _CLEAR]
            lit.update(frontier)
        return lit
