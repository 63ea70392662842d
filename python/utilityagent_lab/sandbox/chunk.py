"""A column of the world, 16 blocks square."""

from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any

import numpy as np
from numpy.typing import NDArray

from utilityagent.util.geometry import Position
from utilityagent_lab.sandbox.mob import Mob

MIN_Y, MAX_Y = -64, 319
HEIGHT = MAX_Y - MIN_Y + 1


@dataclass
class Chunk:
    """Its blocks, their contents, and the mobs that it starts with."""

    palette: list[str] = field(default_factory=lambda: ["air"])
    cells: NDArray[np.uint16] = field(default_factory=lambda: np.zeros((16, 16, HEIGHT), np.uint16))
    """Places in the palette, by x, z and y - MIN_Y."""
    contents: dict[Position, dict[str, str]] = field(default_factory=dict)
    """For each block that holds data, its NBT keys as text."""
    first_mobs: list[Mob] = field(default_factory=list)
    """Who is here when the chunk is first loaded."""
    revision: int = 0
    scheduled: list[Position] = field(default_factory=list)
    """The blocks that are to react, in the next tick, to a change beside them."""

    def __deepcopy__(self, memo: dict[int, Any]) -> "Chunk":
        """The two share their cells until one of them is written to."""
        self.cells.flags.writeable = False
        contents = {at: dict(held) for at, held in self.contents.items()}
        return Chunk(list(self.palette), self.cells, contents, revision=self.revision, scheduled=list(self.scheduled))

    def code(self, state: str) -> int:
        if state not in self.palette:
            self.palette.append(state)
        return self.palette.index(state)

    def get(self, position: Position) -> str:
        x, y, z = position
        return self.palette[self.cells.item(x & 15, z & 15, y - MIN_Y)]

    def set(self, position: Position, state: str) -> None:
        x, y, z = position
        if not self.cells.flags.writeable:
            self.cells = self.cells.copy()
        self.cells[x & 15, z & 15, y - MIN_Y] = self.code(state)
        self.revision += 1


Source = Callable[[int, int], Chunk | None]
"""Gives a chunk by its coordinates, or None if it is missing or unfinished."""
