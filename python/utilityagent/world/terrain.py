"""The lie of the land: where the ground is, and where it is free to build on."""

from __future__ import absolute_import, division, print_function, unicode_literals

from typing import Dict, List, NamedTuple, Optional, Tuple

from utilityagent.minecraft.blocks import AIR, GROUND, TILLED, UNKNOWN, block_id, is_plant
from utilityagent.util.geometry import Box, Position
from utilityagent.world.handiwork import is_made
from utilityagent.world.view import View

Column = Tuple[int, int]
BESIDE = [(1, 0), (-1, 0), (0, 1), (0, -1)]
AROUND = [(dx, dz) for dx in (-1, 0, 1) for dz in (-1, 0, 1) if dx or dz]

_Surface = NamedTuple("_Surface", [("top", int), ("top_id", str), ("ground", Optional[int]), ("leaves", Optional[int])])
_FOOTING = GROUND | TILLED | {"water", "lava", "sandstone", "red_sandstone", "ice", "packed_ice", "snow_block"}
_DEEPEST_WORK, _HIGHEST_WORK = 7, 16


class Terrain(object):
    """Remembers what it reads, so make a new one after the view changes."""

    def __init__(self, view):
        # type: (View) -> None
        self._view = view
        self._surfaces = {}  # type: Dict[Column, Optional[_Surface]]
        self._open = {}  # type: Dict[str, bool]

    def top(self, column):
        # type: (Column) -> Optional[int]
        """The highest block that is not air, a plant or a light of ours."""
        surface = self._surface(column)
        return surface and surface.top

    def top_id(self, column):
        # type: (Column) -> str
        surface = self._surface(column)
        return surface.top_id if surface else UNKNOWN

    def ground(self, column):
        # type: (Column) -> Optional[int]
        """The highest earth, path or water, whatever stands on it."""
        surface = self._surface(column)
        return surface and surface.ground

    def free_ground(self, column):
        # type: (Column) -> Optional[int]
        """The ground's height, if it is natural and has nothing on it but plants, and nobody has claimed it."""
        surface = self._surface(column)
        if surface and surface.top_id in GROUND and surface.top == surface.ground and not self.is_claimed(column):
            return surface.top
        return None

    def is_claimed(self, column):
        # type: (Column) -> bool
        """Anywhere that work on its surface could reach. A claim on a deep mine leaves the land above it free."""
        claims, (x, z) = self._view.claims, column
        top = self.top(column) if claims.all else None
        return top is not None and bool(claims.touching(Box(x, top - _DEEPEST_WORK, z, x, top + _HIGHEST_WORK, z)))

    def is_someones(self, column):
        # type: (Column) -> bool
        """Whether people made its top, as with a roof of earth, or planted something on it."""
        top, (x, z) = self.top(column), column
        return top is not None and any(is_made(self._view, (x, y, z)) for y in (top, top + 1))

    def lowest_leaves(self, column):
        # type: (Column) -> Optional[int]
        """Where a tree's crown begins, if one hangs over the column."""
        surface = self._surface(column)
        return surface and surface.leaves

    def own_light(self, column):
        # type: (Column) -> List[Position]
        """The blocks of a torch or a lamp post of ours that stands on its top.

        These make way for a build. Otherwise a village that was lit up would have no free ground left.
        """
        top, (x, z) = self.top(column), column
        return [] if top is None else max((self._light_from((x, top + up, z)) for up in (1, 2, 3)), key=len)

    def _light_from(self, flame):
        # type: (Position) -> List[Position]
        """From there down. A lamp's post stands on natural ground, which tells it from a part of a building."""
        view, (x, y, z) = self._view, flame
        name, cells = block_id(view.block(flame)), [flame]
        if name not in ("torch", "lantern") or not view.is_own(flame):
            return []
        while name == "lantern" and block_id(view.block((x, y - len(cells), z))).endswith(("_fence", "_wall")):
            cells.append((x, y - len(cells), z))
        is_lamp = len(cells) > 1 and block_id(view.block((x, y - len(cells), z))) in GROUND
        return cells if name == "torch" or (is_lamp and all(map(view.is_own, cells))) else []

    def _surface(self, column):
        # type: (Column) -> Optional[_Surface]
        known = self._view.surfaces if self._view.is_as_read(column) else self._surfaces
        if column not in known:
            known[column] = self._read(*column)
        return known[column]

    def _read(self, x, z):
        # type: (int, int) -> Optional[_Surface]
        bounds = self._view.bounds
        states = self._view.column_under_air(x, z) if bounds.contains((x, bounds.y1, z)) else [UNKNOWN]
        if states[:1] == [UNKNOWN]:
            return None
        top = len(states) - 1
        while top >= 0:
            is_open = states[top] == "air" or self._is_open(states[top])
            light = self._light_from((x, bounds.y1 + top, z)) if states[top].startswith(("torch", "lantern")) else []
            if not (is_open or light):
                break
            top -= len(light) or 1
        if top < 0:  # A pit that is deeper than the box.
            return _Surface(bounds.y1 - 1, "air", None, None)
        ground = next((bounds.y1 + y for y in range(top, -1, -1) if _is_ground(states, y)), None)
        leaves = next((bounds.y1 + y for y in range(top + 1, len(states)) if "_leaves" in states[y]), None)
        return _Surface(bounds.y1 + top, block_id(states[top]), ground, leaves)

    def _is_open(self, state):
        # type: (str) -> bool
        if state not in self._open:
            self._open[state] = state in AIR or is_plant(state)
        return self._open[state]


def _is_ground(states, y):
    # type: (List[str], int) -> bool
    """The game sometimes lays a village's path over the crown of a tree. A desert's path is one layer on the sand."""
    if states[y] == "smooth_sandstone":
        return y > 0 and states[y - 1] in ("sand", "sandstone")
    return block_id(states[y]) in _FOOTING and not (y and block_id(states[y - 1]).endswith(("_leaves", "_log")))
