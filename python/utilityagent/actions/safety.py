"""Actions against hazards, drops and the dark."""

from __future__ import absolute_import, division, print_function, unicode_literals

from typing import List

from utilityagent.actions.definition import Choice, Scene, Work, action
from utilityagent.actions.drawing import Drawing, commands_for
from utilityagent.actions.places import DIRECTIONS, anchor
from utilityagent.errors import Refusal
from utilityagent.game.blocks import HAZARDS, LIGHTS, block_id, is_hazard, is_natural
from utilityagent.geometry import Box, Position, distance, shifted
from utilityagent.observe import DROP
from utilityagent.world.terrain import Column, Terrain

# Taking these away would leave a hole.
_COVERED = ("lava", "magma_block", "powder_snow")
_MOST_BLOCKS = 4000
_MOST_FENCES = 400

# A torch lights 13 blocks each way. The rest is a margin for walls and slopes.
_LIGHT_REACH = 9
_DIAMOND = [it for it in Box.around((0, 0, 0), _LIGHT_REACH, 0).columns() if abs(it[0]) + abs(it[1]) <= _LIGHT_REACH]
_AREA_RADIUS = 16

HAZARD = Choice("hazard", lambda scene: sorted(HAZARDS.intersection(scene.observation.hazard_counts())))
AREA = Choice("area", lambda scene: ("everywhere",) + DIRECTIONS, "everywhere", is_detail=True)


def _cells_of(scene, name):
    # type: (Scene, str) -> List[Position]
    return [cell for hazard in scene.observation.hazards if hazard.name == name for cell in hazard.cells]


@action("remove or cover a hazard", [HAZARD])
def remove_hazard(scene, hazard):
    # type: (Scene, str) -> Work
    view = scene.view
    found = [at for at in _cells_of(scene, hazard) if block_id(view.block(at)) == hazard and is_hazard(view.block(at))]
    if not found:
        raise Refusal("There is no %s left." % hazard)
    nearest = sorted(found, key=lambda position: distance(position, view.center))[:_MOST_BLOCKS]
    return Work(commands_for(dict.fromkeys(nearest, "stone" if hazard in _COVERED else "air")))


@action(
    "fence off cliffs, pits and other drops",
    applies=lambda scene: any(it.name == DROP for it in scene.observation.hazards),
)
def fence_drops(scene):
    # type: (Scene) -> Work
    view = scene.view
    brink = set(_cells_of(scene, DROP))
    # Fences join only side to side, so two that meet at a corner need a third.
    corners = {
        shifted(edge, by)
        for edge in brink
        for dx, dz in ((1, 1), (1, -1))
        if shifted(edge, (dx, 0, dz)) in brink
        for by in ((dx, 0, 0), (0, 0, dz))
    }
    edges = [
        at
        for at in sorted(brink | corners)
        if is_natural(view.block(at)) and not view.is_solid(at) and view.is_solid(shifted(at, (0, -1, 0)))
    ]
    if not edges:
        raise Refusal("There is no drop left to fence.")
    nearest = sorted(edges, key=lambda edge: distance(edge, view.center))[:_MOST_FENCES]
    return Work(commands_for(dict.fromkeys(nearest, "oak_fence")))


@action("light up an area with torches, so that monsters cannot spawn", [AREA])
def light_up(scene, area):
    # type: (Scene, str) -> Work
    view, terrain = scene.view, Terrain(scene.view)
    columns = view.bounds.columns()
    if area != "everywhere":
        ax, az = anchor(scene, area)
        columns = [(x, z) for x, z in columns if max(abs(x - ax), abs(z - az)) <= _AREA_RADIUS]
    heights = {column: terrain.free_ground(column) for column in columns}
    dark = {column: height + 1 for column, height in heights.items() if height is not None and height < view.bounds.y2}
    spots = dict(dark)

    def shine(x, y, z):
        # type: (int, int, int) -> None
        for column in _diamond(x, z):
            if column in dark and abs(column[0] - x) + abs(dark[column] - y) + abs(column[1] - z) <= _LIGHT_REACH:
                del dark[column]

    for x, y, z in view.find(lambda state: block_id(state) in LIGHTS):
        if (terrain.top((x, z)) or 0) <= y:  # Light from under a roof does not count.
            shine(x, y, z)
    torches = {}  # type: Drawing
    for x, z in sorted(dark):
        if (x, z) in dark:
            # A torch a little way ahead lights this spot and more of those still to come.
            ahead = (x + _LIGHT_REACH // 2, z + _LIGHT_REACH // 2 - 1)
            tx, tz = ahead if abs(spots.get(ahead, -9999) - dark[x, z]) <= 2 else (x, z)
            torches[tx, spots[tx, tz], tz] = "torch"
            shine(tx, spots[tx, tz], tz)
    if not torches:
        raise Refusal("That area is already lit.")
    return Work(commands_for(torches))


def _diamond(x, z):
    # type: (int, int) -> List[Column]
    return [(x + dx, z + dz) for dx, dz in _DIAMOND]
