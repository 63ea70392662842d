"""A copy of the blocks in a box, held as one string so that searching and comparing it is quick on Jython."""

from __future__ import absolute_import, division, print_function, unicode_literals

import base64
import re
import sys
import zlib
from typing import Any, Callable, Dict, Iterable, List, Sequence, Tuple

from utilityagent.minecraft.blocks import UNKNOWN
from utilityagent.util.geometry import Box, Position

if sys.version_info[0] > 2:
    _character = chr
else:
    _character = unichr  # noqa: F821

_FIRST = 0x100
_RUN = re.compile("(.)\\1{0,999}", re.DOTALL)


class Grid(object):
    """Each cell is the character 0x100 plus its place in the palette. Y varies fastest, then z, then x."""

    def __init__(self, box, palette, cells, light=""):
        # type: (Box, Sequence[str], str, str) -> None
        self.box = box
        self.light = light
        """For each cell, 1 if block light reaches it and 0 if not. Empty if it was not read."""
        self._palette = [state.replace("minecraft:", "", 1) for state in palette]
        self._states = {_character(_FIRST + index): state for index, state in enumerate(self._palette)}
        self._cells = cells
        self._height = box.y2 - box.y1 + 1
        self._depth = box.z2 - box.z1 + 1
        self._air = "".join(cell for cell, state in self._states.items() if state == "air")

    @staticmethod
    def from_json(document):
        # type: (Dict[str, Any]) -> Grid
        return Grid(Box(*document["box"]), document["palette"], document["cells"])

    @staticmethod
    def from_runs(document):
        # type: (Dict[str, Any]) -> Grid
        runs = document["runs"]
        cells = "".join(_character(_FIRST + index) * length for index, length in zip(runs[::2], runs[1::2]))
        return Grid(Box(*document["box"]), document["palette"], cells)

    def to_runs(self):
        # type: () -> Dict[str, Any]
        """A compact form for files: pairs of a place in the palette and a length."""
        runs = []  # type: List[int]
        for run in _RUN.finditer(self._cells):
            runs += [ord(run.group(1)) - _FIRST, run.end() - run.start()]
        return {"box": list(self.box), "palette": self._palette, "runs": runs}

    @staticmethod
    def from_zipped(document):
        # type: (Dict[str, Any]) -> Grid
        box, cells = Box(*document["box"]), zlib.decompress(base64.b64decode(document["cells"])).decode("utf-8")
        if len(cells) != box.volume:
            raise ValueError("the cells do not fill the box")
        return Grid(box, document["palette"], cells)

    def to_zipped(self):
        # type: () -> Dict[str, Any]
        """For a whole village, where finding the runs would be slow."""
        cells = base64.b64encode(zlib.compress(self._cells.encode("utf-8"), 1)).decode("ascii")
        return {"box": list(self.box), "palette": self._palette, "cells": cells}

    @property
    def states(self):
        # type: () -> List[str]
        """Every state that it holds, and perhaps some that it does not."""
        return self._palette

    def patched(self, states):
        # type: (Dict[Position, str]) -> Grid
        """A copy with these blocks."""
        palette = self._palette + sorted(set(states.values()) - set(self._palette))
        codes = {state: _character(_FIRST + index) for index, state in enumerate(palette)}
        blocks = [(self.index(at), codes[state]) for at, state in states.items() if self.box.contains(at)]
        return Grid(self.box, palette, _overwritten(self._cells, blocks), self.light)

    def classified(self, classify):
        # type: (Callable[[str], str]) -> str
        """The cells, each as the one character that its state is given."""
        return self._cells.translate({ord(cell): ord(classify(state)) for cell, state in self._states.items()})

    def reclassified(self, classes, changes):
        # type: (str, Dict[Position, str]) -> str
        """What `classified` gave, with other characters at these positions."""
        return _overwritten(classes, [(self.index(at), it) for at, it in changes.items() if self.box.contains(at)])

    def at(self, position):
        # type: (Position) -> str
        if not self.box.contains(position):
            return UNKNOWN
        return self._states[self._cells[self.index(position)]]

    def column(self, x, z):
        # type: (int, int) -> List[str]
        """The states from the bottom of the box to its top."""
        start = self._start(x, z)
        return [self._states[cell] for cell in self._cells[start : start + self._height]]

    def column_under_air(self, x, z):
        # type: (int, int) -> List[str]
        """The same, without the air at its top."""
        start = self._start(x, z)
        return [self._states[cell] for cell in self._cells[start : start + self._height].rstrip(self._air)]

    def find(self, matches):
        # type: (Callable[[str], bool]) -> List[Position]
        """Every position whose state matches, in order."""
        return self.positions(self.indexes(matches))

    def indexes(self, matches):
        # type: (Callable[[str], bool]) -> List[int]
        indexes = []
        for cell, state in self._states.items():
            index = self._cells.find(cell) if matches(state) else -1
            while index >= 0:
                indexes.append(index)
                index = self._cells.find(cell, index + 1)
        return sorted(indexes)

    def unknown_chunks(self):
        # type: () -> List[Tuple[int, int]]
        box = self.box
        return [
            (x, z) for x, z in box.chunks() if self.at((max(x << 4, box.x1), box.y1, max(z << 4, box.z1))) == UNKNOWN
        ]

    def changes_since(self, earlier):
        # type: (Grid) -> List[Tuple[Position, str, str]]
        """Each position with its old state and its new one. The grids must have the same box."""
        codes = {state: ord(cell) for cell, state in self._states.items()}
        foreign = _FIRST + len(self._palette)
        old = earlier._cells
        if earlier._palette != self._palette:
            old = old.translate({ord(cell): codes.get(it, foreign) for cell, it in earlier._states.items()})
        new, starts, length = self._cells, [0], len(old)
        for part in (self._depth * self._height, self._height):  # Rows, then columns.
            within = [it for start in starts for it in range(start, start + length, part or 1)]
            starts, length = [it for it in within if old[it : it + part] != new[it : it + part]], part
        starts = [it for start in starts for it in range(start, start + length) if old[it] != new[it]]
        states = [(earlier._states[earlier._cells[it]], self._states[new[it]]) for it in starts]
        return [
            (position, before, after)
            for position, (before, after) in zip(self.positions(starts), states)
            if before != after and UNKNOWN not in (before, after)
        ]

    def _start(self, x, z):
        # type: (int, int) -> int
        return ((x - self.box.x1) * self._depth + z - self.box.z1) * self._height

    def index(self, position):
        # type: (Position) -> int
        return self._start(position[0], position[2]) + position[1] - self.box.y1

    def position(self, index):
        # type: (int) -> Position
        column, y = divmod(index, self._height)
        x, z = divmod(column, self._depth)
        return self.box.x1 + x, self.box.y1 + y, self.box.z1 + z

    def positions(self, indexes):
        # type: (Iterable[int]) -> List[Position]
        """On Jython, a call for each would take longer than the arithmetic."""
        (x, y, z), height, depth, row = self.box.low, self._height, self._depth, self._depth * self._height
        return [(x + it // row, y + it % height, z + it // height % depth) for it in indexes]


def _overwritten(text, patches):
    # type: (str, List[Tuple[int, str]]) -> str
    pieces, done = [], 0
    for index, character in sorted(patches):
        pieces += [text[done:index], character]
        done = index + 1
    return "".join(pieces) + text[done:]
