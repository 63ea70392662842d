"""A building as it is drawn, and the blocks that its symbols stand for."""

from __future__ import absolute_import, division, print_function, unicode_literals

from typing import Callable, Dict, Iterator, List, Sequence, Tuple

import attr

from utilityagent.actions.drawing import Drawing
from utilityagent.minecraft.blocks import block_id
from utilityagent.util.geometry import Box, Position, shifted, side_toward

TURNS = ("south", "west", "north", "east")
"""Where the way in faces, after so many turns."""

# In the order of building: supports before what they hold, and soil before water. The game itself joins fences and
# panes and turns stairs into corners, as it places them, so those parts of their states are left to it.
_LEGEND = [
    ("#", "%(base)s"),
    ("f", "%(wood)s_planks"),
    ("L", "%(frame)s"),
    ("-", "%(beam_x)s"),
    ("|", "%(beam_z)s"),
    ("P", "%(infill)s"),
    ("T", "orange_terracotta"),
    ("H", "hay_block"),
    ("G", "glass"),
    ("g", "glass_pane"),
    ("^", "%(wood)s_stairs[facing=north]"),
    ("v", "%(wood)s_stairs[facing=south]"),
    ("<", "%(wood)s_stairs[facing=west]"),
    (">", "%(wood)s_stairs[facing=east]"),
    ("n", "smooth_sandstone_stairs[facing=north]"),
    ("u", "smooth_sandstone_stairs[facing=south]"),
    ("{", "smooth_sandstone_stairs[facing=west]"),
    ("}", "smooth_sandstone_stairs[facing=east]"),
    ("~", "farmland[moisture=7]"),
    ("w", "water"),
    ("s", "%(wood)s_slab"),
    ("_", "smooth_sandstone_slab"),
    ("F", "%(wood)s_fence"),
    ("I", "%(bollard)s"),
    ("=", "%(wood)s_fence_gate[facing=south]"),
    ("(", "%(wood)s_trapdoor[facing=west,open=true]"),
    (")", "%(wood)s_trapdoor[facing=east,open=true]"),
    ("K", "crafting_table"),
    ("C", "composter"),
    ("J", "jack_o_lantern[facing=south]"),
    ("r", "%(bed)s_carpet"),
    ("*", "%(flower)s"),
    ("t", "wall_torch[facing=south]"),
    ("i", "torch"),
    ("l", "lantern"),
    ("h", "lantern[hanging=true]"),
    ("c", "%(crop)s"),
    ("b", "%(bed)s_bed[facing=north,part=foot]"),
    ("B", "%(bed)s_bed[facing=north,part=head]"),
    ("d", "%(wood)s_door[facing=north,half=lower]"),
    ("D", "%(wood)s_door[facing=north,half=upper]"),
]
_ORNAMENTS = "()KJr*h"
"""Nothing rests on these, so one that the guard refuses is left out."""


@attr.s(frozen=True)
class Blueprint(object):
    """Square layers from the floor up, drawn with north at the top and the way in at the bottom.

    The outermost ring is the yard, which only eaves and ornaments reach into. No whole block is left open to the sky
    and out of the building's own light, since a monster could spawn on it.
    """

    kind = attr.ib()  # type: str
    layers = attr.ib()  # type: str
    """Side by side, with spaces between them. A dot is air, or on the floor, the ground as it is."""
    porch = attr.ib(default=0)  # type: int
    """How many rows of the plot lie before the door."""

    def cells(self):
        # type: () -> Iterator[Tuple[Position, str]]
        for z, row in enumerate(self.layers.strip().splitlines()):
            for y, layer in enumerate(row.split()):
                for x, symbol in enumerate(layer):
                    yield (x, y, z), symbol

    @property
    def size(self):
        # type: () -> Position
        """Of the plot, without the yard, and from the floor to the top."""
        rows = self.layers.strip().splitlines()
        return len(rows) - 2, len(rows[0].split()) - 1, len(rows) - 2

    def drawing(self, plot, turns, legend):
        # type: (Box, int, Sequence[Tuple[str, str]]) -> Drawing
        """Turned clockwise that many times."""
        states = {symbol: turned(state, turns) for symbol, state in legend}
        return {self._placed(plot, turns, at): states[symbol] for at, symbol in self.cells() if symbol in states}

    def room(self, plot, turns):
        # type: (Box, int) -> Box
        """Where a creature can stand inside."""
        last = self.size[0] - 1
        return Box.holding(self._placed(plot, turns, at) for at in ((2, 1, 2), (last, 1, last - self.porch)))

    def _placed(self, plot, turns, cell):
        # type: (Box, int, Position) -> Position
        x, y, z = cell
        for _ in range(turns):
            x, z = plot.x2 - plot.x1 + 2 - z, x
        return shifted(plot.low, (x - 1, y, z - 1))


def legend_of(parts, allows=lambda name: True):
    # type: (Dict[str, str], Callable[[str], bool]) -> List[Tuple[str, str]]
    legend = [(symbol, state % parts) for symbol, state in _LEGEND]
    legend = [(symbol, "torch" if state == "lantern" and not allows(state) else state) for symbol, state in legend]
    return [(symbol, state) for symbol, state in legend if symbol not in _ORNAMENTS or allows(block_id(state))]


def turns_to_face(east, south):
    # type: (int, int) -> int
    """So that the way in is toward something that lies this far off."""
    return TURNS.index(side_toward(east, south))


def turned(state, turns):
    # type: (str, int) -> str
    for index, facing in enumerate(TURNS):
        if "facing=" + facing in state:
            return state.replace("facing=" + facing, "facing=" + TURNS[(index + turns) % 4])
    for axis, other in ("xz", "zx"):
        if turns % 2 and "axis=" + axis in state:
            return state.replace("axis=" + axis, "axis=" + other)
    return state
