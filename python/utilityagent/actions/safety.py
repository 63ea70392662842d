"""Actions against hazards and drops."""

from __future__ import absolute_import, division, print_function, unicode_literals

from typing import List

from utilityagent.actions.definition import Choice, Scene, Work, action
from utilityagent.actions.drawing import commands_for
from utilityagent.errors import Refusal
from utilityagent.game.blocks import HAZARDS, block_id, is_hazard, is_natural
from utilityagent.geometry import Position, distance, shifted
from utilityagent.observe import DROP

# Taking these away would leave a hole.
_COVERED = ("lava", "magma_block", "powder_snow")
_MOST_BLOCKS = 4000
_MOST_FENCES = 400

HAZARD = Choice("hazard", lambda scene: sorted(HAZARDS.intersection(scene.observation.hazard_counts())))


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
