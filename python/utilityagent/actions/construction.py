"""Sets a drawn building on the land: finds a plot, levels it, and turns the door toward a path."""

from __future__ import absolute_import, division, print_function, unicode_literals

from typing import Dict, List, Optional, Tuple

from utilityagent.actions.blueprint import TURNS, Blueprint, legend_of, turned, turns_to_face
from utilityagent.actions.definition import ActionContext, Work
from utilityagent.actions.drawing import Drawing, commands_for
from utilityagent.actions.earthworks import commands_over, level
from utilityagent.actions.free_land import FreeLand
from utilityagent.actions.lanes import Lane, lane_from
from utilityagent.actions.lighting import relit
from utilityagent.actions.places import BUILDING_PLOT, Design, Standard, settle, whereabouts
from utilityagent.minecraft.blocks import FACING, has_tag, is_plant
from utilityagent.util.geometry import Box, Position, shifted
from utilityagent.world.terrain import Terrain
from utilityagent.world.view import Build, View

_LEAST_HEADROOM = 3
_A_BEND = 3
"""A lane with a bend counts as this much longer, so that a door looks at the path that it leads to."""


def construct(context, blueprint, parts, place, words, standards=BUILDING_PLOT):
    # type: (ActionContext, Blueprint, Dict[str, str], str, str, List[Standard]) -> Work
    """The words have a gap for where it stands."""
    view, terrain = context.view, Terrain(context.view)
    land, legend = FreeLand(context, terrain), legend_of(parts, context.policy.allows)
    side, height = blueprint.size[0], max(blueprint.size[1], _LEAST_HEADROOM)

    def design(plot):
        # type: (Box) -> Design
        turns, lane = _frontage(view, terrain, land, plot)
        ground = level(view, terrain, plot.grown(1, 0), height, parts["base"])
        ground.update(lane.drawing(view) if lane else _steps(view, terrain, plot, turns))
        building = _rooted(view, ground, blueprint.drawing(plot, turns, legend))
        ground = {at: state for at, state in ground.items() if at[1] != plot.y1 or at not in building}
        commands = commands_over(view, ground, [parts["base"], "dirt"]) + commands_for(
            building, [turned(it, turns) for _, it in legend]
        )
        build = Build(blueprint.kind, blueprint.room(plot, turns))
        work = Work(commands, build, words=words % whereabouts(view, plot.center))
        return Design(work, dict(list(ground.items()) + list(building.items())), _before(plot, turns, 1, 1))

    chosen = settle(context, terrain, land, place, (side, height, side), design, standards)
    return relit(context, chosen.work, chosen.blocks)


def _before(plot, turns, away, up=0):
    # type: (Box, int, int, int) -> Position
    """So many blocks out from the middle of its front."""
    (dx, _, dz), away = FACING[TURNS[turns]], (plot.x2 - plot.x1) // 2 + away
    return shifted(plot.center, (dx * away, up, dz * away))


def _frontage(view, terrain, land, plot):
    # type: (View, Terrain, FreeLand, Box) -> Tuple[int, Optional[Lane]]
    """How to turn it: toward the nearest path, or if there is none or it makes no difference, toward the center."""
    inward = turns_to_face(view.center[0] - plot.center[0], view.center[2] - plot.center[2])
    closed, found = set(plot.grown(1, 0).columns()), []
    for turns in range(4):
        lane = lane_from(view, terrain, land, _before(plot, turns, 1), FACING[TURNS[turns]][::2], closed)
        if lane:
            found.append(((len(lane.cells) + _A_BEND * lane.bends, turns != inward, turns), lane))
    if not found:
        return inward, None
    (_, _, turns), lane = min(found, key=lambda pair: pair[0])
    return turns, lane


def _steps(view, terrain, plot, turns):
    # type: (View, Terrain, Box, int) -> Drawing
    """From the way in, up or down to the land."""
    drawing, y = {}, plot.y1  # type: Tuple[Drawing, int]
    for away in range(2, (plot.x2 - plot.x1) // 2 + 8):
        x, _, z = _before(plot, turns, away)
        ground = terrain.free_ground((x, z))
        if ground is None or abs(ground - y) <= 1:
            break
        y += 1 if ground > y else -1
        drawing.update(level(view, terrain, Box.holding([(x, y, z)]), _LEAST_HEADROOM))
    return drawing


def _rooted(view, ground, building):
    # type: (View, Drawing, Drawing) -> Drawing
    """Without the flowers that would stand on sand or stone."""

    def has_soil(position):
        # type: (Position) -> bool
        below = shifted(position, (0, -1, 0))
        return has_tag(ground.get(below) or view.block(below), "dirt")

    return {at: state for at, state in building.items() if not is_plant(state) or has_soil(at)}
