"""Lights every spot where a monster could spawn, with few lights."""

from __future__ import absolute_import, division, print_function, unicode_literals

import re
from typing import Dict, List, Tuple

import attr

from utilityagent.actions.definition import CARETAKING, ONLY_BLOCKS, ActionContext, Choice, Work, action, tagged
from utilityagent.actions.drawing import Drawing
from utilityagent.actions.lamps import TORCH, Fitter
from utilityagent.actions.light_plan import LightPlan
from utilityagent.actions.places import DIRECTIONS, area_of
from utilityagent.actions.torchlight import Torchlight
from utilityagent.guard.protection import why_off_limits
from utilityagent.messages.phrases import headcount
from utilityagent.minecraft.blocks import LIGHTS, block_id
from utilityagent.minecraft.creatures import census
from utilityagent.minecraft.passage import EARTH, ROOM, SPAWNABLE
from utilityagent.observation.reach import passages
from utilityagent.observation.walk import Walk
from utilityagent.util.errors import Refusal
from utilityagent.util.geometry import Position, shifted
from utilityagent.util.text import counted
from utilityagent.world.grid import Grid
from utilityagent.world.terrain import Terrain
from utilityagent.world.view import View

_SPAWN_SPOT = re.compile("[%s][%s]{2}" % (re.escape(SPAWNABLE), re.escape(ROOM)))

AREA = Choice("area", lambda context: ("everywhere",) + DIRECTIONS, "everywhere", is_detail=True)


@tagged(CARETAKING, ONLY_BLOCKS)
@action(
    "light up an area, so that monsters cannot spawn",
    [AREA],
    applies=lambda context: context.policy.allows("torch"),
)
def light_up(context, area):
    # type: (ActionContext, str) -> Work
    view = context.view
    grid = view.as_grid()
    kinds, light = passages(view.ids, grid), Torchlight(view.ids, grid)
    ground, caves = _spawn_spots(view, grid, kinds)
    box = view.bounds if area == "everywhere" else area_of(view, area)
    dark, dark_caves = _dark(view, grid, light, [[at for at in spots if box.contains(at)] for spots in (ground, caves)])
    if not dark:
        raise Refusal("That area is already lit.")
    fitter = Fitter(context, grid)
    ours, theirs = _by_right(context, dark)
    plan = LightPlan(fitter, light, view.bounds, ground, ours)
    lit = {cell for spot in plan.spots for cell in plan.reach_of(spot)} if dark_caves or theirs else set()
    plan.left.update(why for at, why in theirs.items() if light.cell(at) not in lit)
    plan.left["in caves with no way to the village"] = len(set(map(light.cell, dark_caves)) - lit)
    reasons = ["%s %s" % (counted(count, "dark spot"), why) for why, count in sorted(plan.left.items()) if count]
    left = "It leaves %s." % ", and ".join(reasons) if reasons else ""
    if not plan.spots:
        raise Refusal("No torch can be placed. " + left)
    lights = census("torch" if fitter.fitting(it) is TORCH else "lamp" for it in plan.spots)
    where = "the village" if area == "everywhere" else "the %s of the village" % area
    words = "Light %s with %s, so that monsters cannot spawn" % (where, headcount(lights, 2))
    return Work(fitter.commands(plan.spots), shortfall=left, words=words)


def relit(context, work, blocks):
    # type: (ActionContext, Work, Drawing) -> Work
    """With lights for these blocks' shadows and roofs, if the agent has been lighting the village."""
    view, terrain, lights = context.view, Terrain(context.view), _lights(context.view)
    if not (context.policy.allows("torch") and any(terrain.own_light(at[::2]) for at in lights)):
        return work
    built = view.copy()
    built.place(blocks)
    grid = built.as_grid()
    before, after = Torchlight(view.ids, view.as_grid()), Torchlight(view.ids, grid)
    wanted = before.lit_by(lights).union(after.cell(shifted(at, (0, 1, 0))) for at in blocks)
    shade = wanted - after.lit_by(_lights(built))
    ground = _spawn_spots(built, grid, passages(view.ids, grid))[0]
    dark = _by_right(context, [at for at in ground if after.cell(at) in shade])[0]
    if not dark:
        return work
    fitter = Fitter(attr.evolve(context, view=built), grid)
    plan = LightPlan(fitter, after, view.bounds, ground, dark)
    return attr.evolve(work, commands=work.commands + fitter.commands(plan.spots))


def _by_right(context, spots):
    # type: (ActionContext, List[Position]) -> Tuple[List[Position], Dict[Position, str]]
    """Those to light, and why not the others. To reach into a claim would take a row of lights along its border."""
    policy, view = context.policy, context.view
    reasons = ((at, why_off_limits(policy, view, at)) for at in (spots if policy.keep_out or view.claims.all else ()))
    theirs = {at: why for at, why in reasons if why}
    return [at for at in spots if at not in theirs], theirs


def _lights(view):
    # type: (View) -> List[Position]
    return view.find(lambda state: block_id(state) in LIGHTS)


def _spawn_spots(view, grid, kinds):
    # type: (View, Grid, str) -> Tuple[List[Position], List[Position]]
    """The village's ground, with its floors, roofs and open caves; and the caves that cannot be walked into."""
    height, reach = grid.box.y2 - grid.box.y1 + 1, Walk(view, grid, kinds).reach
    ground, caves = [], []  # type: Tuple[List[Position], List[Position]]
    for match in _SPAWN_SPOT.finditer(kinds):
        index = match.start() + 1
        if 0 < index % height < height - 1:
            is_buried = EARTH in kinds[index : index - index % height + height]
            (caves if is_buried and index not in reach.spots else ground).append(grid.position(index))
    return ground, caves


def _dark(view, grid, light, groups):
    # type: (View, Grid, Torchlight, List[List[Position]]) -> List[List[Position]]
    """The host's reading of the light is good until one of today's actions changes a block."""
    if grid.light and not view.changes():
        return [[at for at in spots if grid.light[grid.index(at)] == "0"] for spots in groups]
    lit = light.lit_by(_lights(view))
    return [[at for at in spots if light.cell(at) not in lit] for spots in groups]


ACTIONS = [light_up]
