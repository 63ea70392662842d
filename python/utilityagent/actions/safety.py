"""Actions against hazards, monsters and drops."""

from __future__ import absolute_import, division, print_function, unicode_literals

from typing import List, Set

from utilityagent.actions.access import Access, permitted
from utilityagent.actions.definition import CARETAKING, ONLY_BLOCKS, ActionContext, Choice, Work, action, tagged
from utilityagent.actions.drawing import Drawing, commands_for
from utilityagent.actions.styles import style_of
from utilityagent.actions.targets import each_kind, in_words, touchable
from utilityagent.minecraft.blocks import block_id, is_hazard, is_natural
from utilityagent.minecraft.creatures import census
from utilityagent.minecraft.hazards import HAZARDS
from utilityagent.observation import DROP
from utilityagent.observation.reach import passages
from utilityagent.observation.walk import Walk
from utilityagent.util.errors import Refusal
from utilityagent.util.geometry import Position, distance, shifted
from utilityagent.util.text import counted, some, spaced
from utilityagent.world.handiwork import is_made
from utilityagent.world.host import Entity
from utilityagent.world.view import View

_MOST_BLOCKS = 4000
_MOST_FENCES = 400

HAZARD = Choice("hazard", lambda context: sorted(set(HAZARDS) & set(context.observation.hazard_counts())))


def cells_of(context, name):
    # type: (ActionContext, str) -> List[Position]
    return [cell for hazard in context.observation.hazards if hazard.name == name for cell in hazard.cells]


@tagged(CARETAKING, ONLY_BLOCKS)
@action("remove, cover or put out a hazard", [HAZARD])
def remove_hazard(context, hazard):
    # type: (ActionContext, str) -> Work
    view = context.view
    found = [at for at in cells_of(context, hazard) if block_id(view.block(at)) == hazard and is_hazard(view.block(at))]
    if not found:
        raise Refusal("There is no %s left." % hazard)
    nearest = sorted(found, key=lambda position: (distance(position, view.center), position))[:_MOST_BLOCKS]
    drawing = dict.fromkeys(nearest, HAZARDS[hazard].replacement)
    allowed = permitted(context, drawing)
    left, is_theirs = len(found) - len(allowed), all(is_made(view, at) for at in drawing if at not in allowed)
    why = "that people seem to have put there (guard.spare-builds)" if is_theirs else "that the guard spares"
    why = why if len(found) == len(nearest) else "for another day"
    shortfall = "It leaves %s of %s %s." % (counted(left, "block"), spaced(hazard), why) if left else ""
    if not allowed and is_theirs:
        raise Refusal(shortfall)
    what, cover = "%s of %s" % (some(len(allowed), "block"), spaced(hazard)), HAZARDS[hazard].replacement
    deed = "Clear away " + what if cover == "air" else "Replace %s with %s" % (what, cover)
    return Work(commands_for(drawing), shortfall=shortfall, words=deed + ", so that nobody is hurt by it")


def _monsters(context):
    # type: (ActionContext) -> List[Entity]
    """A zombie villager can be cured, and nothing shows for certain whether it was somebody's villager."""
    return [it for it in touchable(context) if it.hostile and it.kind != "zombie_villager"]


@tagged(CARETAKING)
@action("kill the hostile mobs, such as zombies", applies=lambda context: bool(_monsters(context)))
def remove_hostiles(context):
    # type: (ActionContext) -> Work
    selectors = each_kind(context, _monsters(context))
    if not selectors:
        raise Refusal("There is no hostile mob left that may be removed.")
    words = "Kill %s, before they hurt anyone" % in_words(_monsters(context))
    return Work(["kill " + selector for selector in selectors], words=words)


@tagged(CARETAKING, ONLY_BLOCKS)
@action(
    "fence off cliffs, pits and other drops",
    applies=lambda context: any(it.name == DROP for it in context.observation.hazards),
)
def fence_drops(context):
    # type: (ActionContext) -> Work
    view, access = context.view, Access(context.view, with_animals=True)
    brink = set(cells_of(context, DROP))
    wanted = [at for at in sorted(brink | _corners(brink)) if _takes_a_fence(view, at)]
    nearest = sorted(wanted, key=lambda edge: distance(edge, view.center))[:_MOST_FENCES]
    allowed = permitted(context, dict.fromkeys(nearest, style_of(view).fence))
    fences = _leaving_ways_open(access, allowed)
    left = _edges_left(view, fences)
    reasons = census(
        "where a fence would shut someone in"
        if at in allowed
        else "for another day"
        if at in wanted and at not in nearest
        else "where no fence can stand now"
        for at in left
    )
    counts = ["%s %s" % (counted(count, "edge"), why) for why, count in sorted(reasons.items())]
    shortfall = "It leaves %s." % ", and ".join(counts) if counts else ""
    if not fences:
        raise Refusal(("There is no drop left to fence. " + shortfall).strip())
    words = "Put %s along cliffs and pits, so that nobody falls" % some(len(fences), spaced(style_of(view).fence))
    return Work(commands_for(fences), shortfall=shortfall, words=words)


def _corners(brink):
    # type: (Set[Position]) -> Set[Position]
    """Fences join only side to side, so two that meet at a corner need a third."""
    return {
        shifted(edge, by)
        for edge in brink
        for dx, dz in ((1, 1), (1, -1))
        if shifted(edge, (dx, 0, dz)) in brink
        for by in ((dx, 0, 0), (0, 0, dz))
    }


def _takes_a_fence(view, position):
    # type: (View, Position) -> bool
    return (
        is_natural(view.block(position))
        and not view.is_solid(position)
        and view.is_solid(shifted(position, (0, -1, 0)))
    )


def _leaving_ways_open(access, fences):
    # type: (Access, Drawing) -> Drawing
    """Without the fewest that bar someone's way, as along a ledge."""
    while True:
        after = access.paths.after(fences)
        losses = access.losses(after)
        if not losses:
            return fences
        barring = {at[::2] for at in access.paths.hindrances(losses[0].starts, losses[0].goals, after)}
        fewer = {at: state for at, state in fences.items() if at[::2] not in barring}
        if len(fewer) == len(fences):
            raise Refusal(losses[0].sentence)
        fences = fewer


def _edges_left(view, fences):
    # type: (View, Drawing) -> List[Position]
    """Those that tomorrow's observation would find."""
    fenced = view.copy()
    fenced.place(fences)
    grid = fenced.as_grid()
    return Walk(fenced, grid, passages(view.ids, grid)).reach.drop_edges()


ACTIONS = [remove_hazard, remove_hostiles, fence_drops]
