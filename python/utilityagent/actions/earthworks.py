"""Makes the land ready for a build, in the land's own soil."""

from __future__ import absolute_import, division, print_function, unicode_literals

from typing import Dict, List, Optional, Sequence

from utilityagent.actions.drawing import Drawing, commands_for
from utilityagent.minecraft.blocks import AIR, block_id, is_plant
from utilityagent.util.geometry import Box
from utilityagent.world.terrain import Terrain
from utilityagent.world.view import View

_SUBSOILS = {"grass_block": "dirt", "podzol": "dirt", "sand": "sand", "red_sand": "red_sand"}  # type: Dict[str, str]
"""By what lies on top."""


def level(view, terrain, floor, headroom, footing=None):
    # type: (View, Terrain, Box, int, Optional[str]) -> Drawing
    """Fills hollows up to the floor, and cuts away the hill and plants above it. A footing replaces subsoil."""
    drawing = {}  # type: Drawing
    for x, z in floor.columns():
        ground, topsoil = terrain.free_ground((x, z)), terrain.top_id((x, z))
        if ground is None:
            continue
        topsoil = topsoil if topsoil in _SUBSOILS else "grass_block"
        for y in range(ground + 1, floor.y1 + 1):
            drawing[x, y, z] = topsoil if y == floor.y1 else footing or _SUBSOILS[topsoil]
        for y in range(floor.y1 + 1, max(ground + 2, floor.y1 + headroom) + 2):
            state = view.block((x, y, z))
            if state not in AIR and (y <= ground or _is_in_the_way(state, y - floor.y1, headroom)):
                drawing[x, y, z] = "air"
        drawing.update((at, "air") for at in terrain.own_light((x, z)) if at[1] > floor.y1)
        underfoot = view.block((x, floor.y1, z))
        if ground > floor.y1 and view.ids.shape(underfoot) == "empty":  # The cut has opened a cave.
            drawing[x, floor.y1, z] = "dirt"
        elif ground > floor.y1 and underfoot == "dirt" == _SUBSOILS[topsoil]:
            drawing[x, floor.y1, z] = topsoil
    return drawing


def _is_in_the_way(state, height, headroom):
    # type: (str, int, int) -> bool
    return is_plant(state) and (height <= headroom + 1 or "_leaves" not in state)


def commands_over(view, drawing, order=("dirt",)):
    # type: (View, Drawing, Sequence[str]) -> List[str]
    """Clearing comes first. A light goes before what it stands on, or the game would drop it as an item."""
    lights = {at: "air" for at in drawing if block_id(view.block(at)) in ("lantern", "torch")}
    rest = {at: state for at, state in drawing.items() if lights.get(at) != state}
    return commands_for(lights) + commands_for(rest, ["air"] + list(order))
