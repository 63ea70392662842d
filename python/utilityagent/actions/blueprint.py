"""Sets a drawn building on the land: finds a plot, levels it, and turns the door toward the center."""

from __future__ import absolute_import, division, print_function, unicode_literals

from typing import Iterator, Sequence, Tuple

import attr

from utilityagent.actions.definition import ActionContext, Work
from utilityagent.actions.drawing import Drawing, commands_for
from utilityagent.actions.lighting import relit
from utilityagent.actions.places import Design, settle, whereabouts
from utilityagent.minecraft.blocks import AIR, is_plant
from utilityagent.util.geometry import Box, Position, shifted, side_toward
from utilityagent.world.terrain import Terrain
from utilityagent.world.view import Build

_TURNS = ("south", "west", "north", "east")
_OUTWARD = ((0, 1), (-1, 0), (0, -1), (1, 0))
_HEADROOM = 2


@attr.s(frozen=True)
class Blueprint(object):
    """Square layers from the floor up, drawn with north at the top and the way in at the bottom."""

    kind = attr.ib()  # type: str
    legend = attr.ib()  # type: Sequence[Tuple[str, str]]
    """In the order of building. A dot is air, or on the floor, the ground as it is."""
    layers = attr.ib()  # type: str
    """Side by side, with spaces between them."""

    def cells(self):
        # type: () -> Iterator[Tuple[Position, str]]
        for z, row in enumerate(self.layers.strip().splitlines()):
            for y, layer in enumerate(row.split()):
                for x, symbol in enumerate(layer):
                    yield (x, y, z), symbol

    def drawing(self, corner, turns):
        # type: (Position, int) -> Drawing
        """With its lowest corner there, and turned clockwise that many times."""
        side = max(z for (_, _, z), _ in self.cells())
        states = {symbol: _turned(state, turns) for symbol, state in self.legend}
        drawing = {}  # type: Drawing
        for (x, y, z), symbol in self.cells():
            for _ in range(turns):
                x, z = side - z, x
            if symbol != ".":
                drawing[shifted(corner, (x, y, z))] = states[symbol]
        return drawing


def turns_to_face(east, south):
    # type: (int, int) -> int
    """So that the way in is toward something that lies this far off."""
    return _TURNS.index(side_toward(east, south))


def construct(context, blueprint, place, words):
    # type: (ActionContext, Blueprint, str, str) -> Work
    """The words have a gap for where it stands."""
    terrain, size = Terrain(context.view), Box.holding(position for position, _ in blueprint.cells())
    center, headroom = context.view.center, size.y2 + _HEADROOM

    def design(plot):
        # type: (Box) -> Design
        turns = turns_to_face(center[0] - plot.center[0], center[2] - plot.center[2])
        building, order = blueprint.drawing(plot.low, turns), [_turned(state, turns) for _, state in blueprint.legend]
        earthworks = level(context, terrain, plot.grown(1, 0), headroom)
        earthworks.update(_approach(context, terrain, plot, turns))
        earthworks = {at: state for at, state in earthworks.items() if at[1] != plot.y1 or at not in building}
        commands = commands_for(earthworks, ["air", "dirt"]) + commands_for(building, order)
        work = Work(commands, Build(blueprint.kind, plot.grown(-1, 0).moved((0, 1, 0))))
        work = attr.evolve(work, words=words % whereabouts(context.view, plot.center))
        (dx, dz), away = _OUTWARD[turns], size.x2 // 2 + 1
        blocks = dict(list(earthworks.items()) + list(building.items()))
        return Design(work, blocks, shifted(plot.center, (dx * away, 1, dz * away)))

    chosen = settle(context, terrain, place, (size.x2 + 1, headroom, size.z2 + 1), design)
    return relit(context, chosen.work, chosen.blocks)


def level(context, terrain, floor, headroom):
    # type: (ActionContext, Terrain, Box, int) -> Drawing
    """Fills hollows up to the floor, and cuts away the hill and plants above it."""
    drawing = {}  # type: Drawing
    for x, z in floor.columns():
        ground = terrain.free_ground((x, z))
        if ground is None:
            continue
        for y in range(ground + 1, floor.y1 + 1):
            drawing[x, y, z] = "grass_block" if y == floor.y1 else "dirt"
        for y in range(floor.y1 + 1, max(ground, floor.y1 + headroom) + 2):
            state = context.view.block((x, y, z))
            if state not in AIR and (y <= ground or is_plant(state) or terrain.is_own_torch((x, y, z))):
                drawing[x, y, z] = "air"
        underfoot = context.view.block((x, floor.y1, z))
        if ground > floor.y1 and context.view.ids.shape(underfoot) == "empty":  # The cut has opened a cave.
            drawing[x, floor.y1, z] = "dirt"
    return drawing


def _approach(context, terrain, plot, turns):
    # type: (ActionContext, Terrain, Box, int) -> Drawing
    """Steps from the way in, up or down to the land."""
    dx, dz = _OUTWARD[turns]
    x, y, z = plot.center
    drawing = {}  # type: Drawing
    for away in range((plot.x2 - plot.x1) // 2 + 2, plot.x2 - plot.x1 + 8):
        column = (x + dx * away, z + dz * away)
        ground = terrain.free_ground(column)
        if ground is None or abs(ground - y) <= 1:
            break
        y += 1 if ground > y else -1
        drawing.update(level(context, terrain, Box.holding([(column[0], y, column[1])]), 3))
    return drawing


def _turned(state, turns):
    # type: (str, int) -> str
    for index, facing in enumerate(_TURNS):
        if "facing=" + facing in state:
            return state.replace("facing=" + facing, "facing=" + _TURNS[(index + turns) % 4])
    return state
