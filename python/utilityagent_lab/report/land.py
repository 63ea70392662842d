"""The land from above, day by day.

Only the last reading's blocks are stored. Earlier days are worked out by taking the journal's edits back, so whatever
players, fire or growth changed is shown as it was at the end.
"""

from collections.abc import Container, Iterator, Mapping
from functools import cache
from pathlib import Path
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from utilityagent.minecraft.blocks import AIR, LIGHTS, TAGS, UNKNOWN, WATERY, block_id, is_plant, matches_any
from utilityagent.observation.baseline import load_baseline
from utilityagent.util.geometry import Box
from utilityagent_lab.report.details import Edit

# The color of each material, and patterns of its blocks. The first that matches is taken.
_MATERIALS = (
    ("#c9ccd1", " ".join([UNKNOWN, *AIR])),
    ("#9fbf7f", "grass_block moss_block"),
    ("#6ea3d8", " ".join(WATERY)),
    ("#ffe873", " ".join(LIGHTS)),
    ("#f0641e", "lava *fire magma_block"),
    ("#2f7d4f", "cactus sweet_berry_bush"),
    ("#678f58", "*_leaves"),
    ("#cdbb4f", f"{TAGS['crops']} hay_block melon pumpkin"),
    ("#7d5b3c", "farmland mud podzol"),
    ("#cdb98a", "dirt_path"),
    ("#a58a68", "*dirt mycelium"),
    ("#e6dbb0", "*sand *sandstone*"),
    ("#f3f6f9", "*snow* *ice white_*"),
    ("#c4dfe6", "*glass*"),
    ("#c2605c", "*_bed *_wool *_carpet *terracotta brick*"),
    ("#93949a", "*stone* *slate* granite* diorite* andesite* tuff gravel clay *_ore bedrock iron_*"),
    ("#b0834f", "*oak* *spruce* *birch* *acacia* *jungle* *cherry* *mangrove* *bamboo* chest barrel composter"),
    ("#8b7f8f", "*"),
)
COLORS = [color for color, _ in _MATERIALS]
_NOTHING = 0


@cache
def _material(state: str) -> int:
    name = block_id(state)
    if is_plant(state) and name != "snow" and not name.endswith("_leaves"):
        return _NOTHING
    return next(index for index, (_, patterns) in enumerate(_MATERIALS) if matches_any(name, patterns))


class Survey(NamedTuple):
    """A column is four numbers: its place (z varies fastest), material, height, and 1 if the agent has changed it."""

    before: list[int]
    """Every column, at the dawn of the first day that is shown."""
    changes: dict[int, list[int]]
    """For each day, the columns that were edited, as they were afterward."""
    is_known: bool
    """Without the last reading's blocks, there is only what the agent placed."""


def survey(folder: Path, box: Box, edits: Mapping[int, list[Edit]], days: range, shown: Container[int]) -> Survey:
    land = _Land(folder, box)
    for day in sorted((it for it in edits if it >= days.start), reverse=True):
        land.take_back(edits[day])
    before: list[int] = []
    changes = {}
    for day in days:
        if day in shown:
            before = before or land.columns(np.ones(land.shape[:2], bool))
        touched = land.apply(edits.get(day, []))
        if day in shown:
            changes[day] = land.columns(touched)
    return Survey(before, changes, land.is_known)


class _Land:
    """A material for each block of the box."""

    def __init__(self, folder: Path, box: Box) -> None:
        grid = load_baseline(str(folder))
        # The blocks that were read stop at the world's floor and ceiling, which the village's box may not.
        self.is_known = grid is not None and grid.box == box._replace(y1=grid.box.y1, y2=grid.box.y2)
        box = grid.box if grid and self.is_known else box
        self.shape = (box.x2 - box.x1 + 1, box.z2 - box.z1 + 1, box.y2 - box.y1 + 1)
        self._box = box
        self._is_agents = np.zeros(self.shape, bool)
        self._cells = np.zeros(self.shape, np.uint8)
        if grid and self.is_known:
            materials = grid.classified(lambda state: chr(_material(state))).encode("ascii")
            self._cells[:] = np.frombuffer(materials, np.uint8).reshape(self.shape)

    def take_back(self, edits: list[Edit]) -> None:
        for edit, where in self._placed(edits[::-1]):
            self._cells[where] = _material(edit.old)

    def apply(self, edits: list[Edit]) -> NDArray[np.bool_]:
        touched = np.zeros(self.shape[:2], bool)
        for edit, where in self._placed(edits):
            self._cells[where], self._is_agents[where], touched[where[:2]] = _material(edit.new), edit.is_agents, True
        return touched

    def columns(self, which: NDArray[np.bool_]) -> list[int]:
        cells = self._cells[which]
        heights = np.where(cells != _NOTHING, np.arange(self.shape[2], dtype=np.int16), 0).max(axis=1)
        tops = cells[np.arange(len(cells)), heights]
        table = np.column_stack([np.flatnonzero(which), tops, heights, self._is_agents[which].any(axis=1)])
        return list(table.ravel().tolist())

    def _placed(self, edits: list[Edit]) -> Iterator[tuple[Edit, tuple[slice, slice, slice]]]:
        box = self._box
        for edit in edits:
            if part := box.overlap(edit.box):
                x, z = slice(part.x1 - box.x1, part.x2 - box.x1 + 1), slice(part.z1 - box.z1, part.z2 - box.z1 + 1)
                yield edit, (x, z, slice(part.y1 - box.y1, part.y2 - box.y1 + 1))
