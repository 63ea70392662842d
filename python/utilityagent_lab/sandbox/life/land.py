"""The blocks as a creature meets them: a graph of the spots where it can stand, their light, and places of use."""

import copy
from collections.abc import Callable
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from utilityagent.minecraft import passage as kinds
from utilityagent.minecraft.blocks import JOB_SITES, block_id, is_bed
from utilityagent.minecraft.creatures import SAFE_FALL
from utilityagent.util.geometry import Box, Point, Position, block_of
from utilityagent_lab.sandbox.life.sight import Sight
from utilityagent_lab.sandbox.life.ways import NOWHERE, Ways
from utilityagent_lab.sandbox.light import block_light, sky_light
from utilityagent_lab.sandbox.shared import Unchanging
from utilityagent_lab.sandbox.world import World, within_world

SIDES = ((1, 0), (-1, 0), (0, 1), (0, -1))
"""East, west, south and north, which is the order of a spot's steps."""

_SETTLING = (0, 1, -1)
_HEADROOM = 4
_SEE_THROUGH = kinds.OPEN + kinds.WATER + kinds.DANGER


class Land(Unchanging):
    """A spot is a number, and is good only for this layout of the blocks."""

    def __init__(self, world: World, area: Box) -> None:
        self.layout = world.layout
        self._ids = world.ids
        self._box = within_world(area.grown(1, 1))
        self._palette, cells = world.cells(self._box)
        passages = [kinds.passage(world.ids, state) for state in self._palette]
        low, high = _layers_of_note(cells, self._palette, passages)
        self._box = self._box._replace(y1=self._box.y1 + low, y2=self._box.y1 + high)
        self._cells = np.ascontiguousarray(cells[:, :, low : high + 1])
        self._kinds = np.array(list(map(ord, passages)), np.uint8).take(self._cells)
        # A fence all around, so that no step leaves the arrays.
        self._kinds[[0, -1]] = self._kinds[:, [0, -1]] = self._kinds[:, :, -1] = ord(kinds.BARRIER)
        self._room = _any_of(self._kinds, kinds.ROOM).ravel()
        is_spot = _any_of(self._kinds, kinds.FLOORS).ravel()[:-2] & self._room[1:-1] & self._room[2:]
        self._indexes = np.flatnonzero(is_spot) + 1
        self._spots = np.full(self._kinds.size, NOWHERE, np.int32)
        self._spots[self._indexes] = np.arange(len(self._indexes))
        x, z, y = np.unravel_index(self._indexes, self._kinds.shape)
        self.xs: list[int] = (x + self._box.x1).tolist()
        self.ys: list[int] = (y + self._box.y1).tolist()
        self.zs: list[int] = (z + self._box.z1).tolist()
        self._beside: dict[tuple[Position, int], list[int]] = {}
        self.risks: dict[int, list[int]] = {}
        """For each spot beside a hazard or a drop, the sides that it is on."""
        self._steps = np.stack([self._steps_to(side) for side in range(len(SIDES))], axis=1)
        self._level = np.abs(y[self._steps] - y[:, None]) <= 1

        doors = self.find(lambda state: block_id(state).endswith("_door") and block_id(state) != "iron_door")
        self.doors = {it: (x, y, z) for x, y, z in doors for up in (0, -1) if (it := self.spot_at(x, y + up, z)) >= 0}
        """Those that a villager can work, by the spot in the doorway."""
        self.open_doors = {spot for spot in self.doors if not self.is_shut[spot]}
        self.beds = self.find(is_bed)
        self.bells = self.find(lambda state: block_id(state) == "bell")
        self.job_sites = {
            at: JOB_SITES[block_id(world.block(at))] for at in self.find(lambda it: block_id(it) in JOB_SITES)
        }

    def with_door(self, halves: dict[Position, str]) -> "Land":
        """After one is shut or broken. The spots keep their numbers, so this is far quicker than a new survey."""
        land, box = copy.copy(self), self._box
        for name in ("is_shut", "without_doors", "for_the_tall", "sight"):
            vars(land).pop(name, None)
        land._kinds = self._kinds.copy()
        for (x, y, z), state in halves.items():
            land._kinds[x - box.x1, z - box.z1, y - box.y1] = ord(kinds.passage(self._ids, state))
        land.open_doors = {spot for spot in self.open_doors if self.doors[spot] not in halves}
        return land

    @cached_property
    def with_doors(self) -> Ways:
        return Ways(self._steps, self._level, np.ones(len(self._indexes), bool))

    @cached_property
    def without_doors(self) -> Ways:
        return Ways(self._steps, self._level, ~self.is_shut)

    @cached_property
    def for_the_tall(self) -> Ways:
        is_dry = self._kinds.ravel()[self._indexes - 1] != ord(kinds.WATER)
        return Ways(self._steps, self._level, ~self.is_shut & self._room[self._indexes + 2] & is_dry)

    @cached_property
    def block_light(self) -> NDArray[np.uint8]:
        """At each spot."""
        return block_light(self._ids, self._palette, self._cells).ravel()[self._indexes]

    @cached_property
    def sky_light(self) -> NDArray[np.uint8]:
        return sky_light(self._ids, self._palette, self._cells).ravel()[self._indexes]

    @cached_property
    def is_shut(self) -> NDArray[np.bool_]:
        """Whether a closed door stands on each spot."""
        is_door: NDArray[np.bool_] = self._kinds.ravel() == ord(kinds.DOOR)
        return is_door[self._indexes] | is_door[self._indexes + 1]

    @cached_property
    def sight(self) -> Sight:
        return Sight(~_any_of(self._kinds, _SEE_THROUGH), self._indexes + 1)

    def find(self, matches: Callable[[str], bool]) -> list[Position]:
        codes = [code for code, state in enumerate(self._palette) if matches(state)]
        if not codes:
            return []
        found = np.flatnonzero(np.isin(self._cells, codes, kind="sort"))
        box, (xs, zs, ys) = self._box, (axis.tolist() for axis in np.unravel_index(found, self._cells.shape))
        return [(box.x1 + x, box.y1 + y, box.z1 + z) for x, y, z in zip(xs, ys, zs, strict=True)]

    def floor_of(self, spot: int) -> str:
        return chr(self._kinds.item(self._indexes.item(spot) - 1))

    def spot_at(self, x: int, y: int, z: int) -> int:
        (x1, y1, z1, x2, y2, z2), (_, depth, height) = self._box, self._kinds.shape
        if not (x1 <= x <= x2 and y1 <= y <= y2 and z1 <= z <= z2):
            return NOWHERE
        return int(self._spots.item(((x - x1) * depth + z - z1) * height + y - y1))

    def spot_of(self, position: Point) -> int:
        """One who stands on a path or lies in a bed is inside that block."""
        x, y, z = block_of(position)
        return next((spot for up in _SETTLING if (spot := self.spot_at(x, y + up, z)) != NOWHERE), NOWHERE)

    def spots_in_column(self, x: int, z: int) -> list[int]:
        """From the bottom up."""
        if not self._box.contains((x, self._box.y1, z)):
            return []
        column = self._spots.reshape(self._kinds.shape)[x - self._box.x1, z - self._box.z1]
        return [spot for spot in column.tolist() if spot != NOWHERE]

    def spots_beside(self, position: Position, below: int = 1) -> list[int]:
        """From which the block can be used."""
        if (position, below) not in self._beside:
            around = Box.around(position, 1, 1)._replace(y1=position[1] - below)
            self._beside[position, below] = [it for at in around.positions() if (it := self.spot_at(*at)) != NOWHERE]
        return self._beside[position, below]

    def point(self, spot: int) -> Point:
        return self.xs[spot] + 0.5, float(self.ys[spot]), self.zs[spot] + 0.5

    def _steps_to(self, side: int) -> NDArray[np.int32]:
        """Where a step to this side leads from each spot: level, one up, or at most three down."""
        (east, south), (_, depth, height) = SIDES[side], self._kinds.shape
        here, room, flat = self._indexes, self._room, self._kinds.ravel()
        beside = here + (east * depth + south) * height
        is_open = room[beside] & room[beside + 1]
        landing = beside.copy()
        falling = np.flatnonzero(is_open & room[beside - 1])
        while len(falling):
            landing[falling] -= 1
            falling = falling[room[landing[falling] - 1]]
        hurts = (beside - landing > SAFE_FALL) & (flat[landing - 1] != ord(kinds.WATER))
        is_danger = [flat[at] == ord(kinds.DANGER) for at in (beside, beside + 1, landing - 1)]
        for spot in np.flatnonzero(is_danger[0] | is_danger[1] | (is_open & (is_danger[2] | hurts))).tolist():
            self.risks.setdefault(spot, []).append(side)
        up = np.where(room[here + 2], self._spots[beside + 1], NOWHERE)
        return np.where(is_open, np.where(hurts, NOWHERE, self._spots[landing]), up).astype(np.int32)


def _layers_of_note(cells: NDArray[np.uint16], palette: list[str], passages: list[str]) -> tuple[int, int]:
    """The lowest and the highest. The sheer rock below and the empty sky above would be most of the work."""
    layers = cells.reshape(-1, cells.shape[2])
    # Unknown blocks have the code 0, which wraps around, so they count for neither the least nor the most.
    least, most = ((layers - np.uint16(1)).min(axis=0) + np.uint16(1)).tolist(), layers.max(axis=0).tolist()
    heights = range(len(most))
    low = next((y for y in heights if least[y] != most[y] or passages[most[y]] not in kinds.SPAWNABLE), 0)
    high = next((y for y in reversed(heights) if least[y] != most[y] or palette[most[y]] != "air"), low)
    return max(0, low - 1), min(max(high, low) + _HEADROOM, heights[-1])


def _any_of(cells: NDArray[np.uint8], characters: str) -> NDArray[np.bool_]:
    found: NDArray[np.bool_] = np.logical_or.reduce([cells == ord(character) for character in characters])
    return found
