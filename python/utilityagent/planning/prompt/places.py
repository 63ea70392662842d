"""What is where: hazards, changed blocks, and what the village has."""

from __future__ import absolute_import, division, print_function, unicode_literals

from typing import Dict, List, Tuple

import attr

from utilityagent.journal.since_dawn import AGENT, UNDO
from utilityagent.messages.phrases import commonest, fitted, hazard_name, headcount, name_of, names, where
from utilityagent.minecraft.creatures import census
from utilityagent.minecraft.hazards import HAZARDS
from utilityagent.observation import DARK, Hazard, Observation
from utilityagent.observation.changes import ROUTINE, UNKNOWN_CAUSE, Change
from utilityagent.util.geometry import MAIN_DIRECTIONS, Position, distance, side_toward
from utilityagent.util.text import counted, listed
from utilityagent.world.handiwork import is_made
from utilityagent.world.view import Build

_HAZARDS_BUDGET = 480
_CHANGES_BUDGET = 380
_WIDE = 30
_SIZABLE = 0.125
"""The share of a hazard that must lie to one side for it to be named: half of what an even ring has there."""
_CHANGERS = {AGENT: "you", UNDO: "an admin's undo", UNKNOWN_CAUSE: "an unknown cause", "player": "a player"}


def describe_hazards(observation):
    # type: (Observation) -> str
    """The worst of each kind comes before the second of any, so that thirty cacti cannot hide one cliff."""
    hazards, worst = _with_one_darkness(observation), {}  # type: Tuple[List[Hazard], Dict[str, Hazard]]
    for hazard in hazards:
        worst.setdefault(hazard.name, hazard)
    ranked = sorted(hazards, key=lambda it: (not it.in_reach, worst[it.name] is not it))

    def left_out(shown):
        # type: (int) -> str
        return "%d more, of %s" % (len(ranked) - shown, names(census(it.name for it in ranked[shown:]), 5))

    def line(hazard):
        # type: (Hazard) -> str
        is_theirs = hazard.name in HAZARDS and all(is_made(observation.view, at) for at in hazard.cells)
        return hazard_line(hazard, observation.center) + ", put there by people" * is_theirs

    return fitted([line(it) for it in ranked], _HAZARDS_BUDGET, left_out)


def _with_one_darkness(observation):
    # type: (Observation) -> List[Hazard]
    """Paths and lamps cut the dark into pieces, but it is one trouble with one cure."""
    dark = [it for it in observation.hazards if it.name == DARK]
    if not dark:
        return observation.hazards
    cells = [cell for piece in dark for cell in piece.cells]
    nearest = min((it.nearest for it in dark), key=lambda it: distance(it, observation.center))
    whole = attr.evolve(dark[0], count=len(cells), cells=cells, nearest=nearest, near={})
    return [whole if it is dark[0] else it for it in observation.hazards if it.name != DARK or it is dark[0]]


def hazard_line(hazard, center):
    # type: (Hazard, Position) -> str
    parts = [counted(hazard.count, "hostile mob" if hazard.is_mob else "block"), _spread(hazard, center)]
    if not hazard.in_reach:
        parts.append("with no path to it from where the creatures are")
    elif hazard.near:
        parts.append("near " + headcount(hazard.near, 1))
    return "%s%s: %s" % (
        hazard_name(hazard.name),
        " where monsters can spawn" * (hazard.name == DARK),
        ", ".join(parts),
    )


def _spread(hazard, center):
    # type: (Hazard, Position) -> str
    """One that reaches around the village has no one direction."""
    shares = census(side_toward(x - center[0], z - center[2]) for x, _, z in hazard.cells)
    sides = [side for side in MAIN_DIRECTIONS if shares.get(side, 0) >= _SIZABLE * hazard.count]
    if len(sides) < 2 or hazard.count < _WIDE:
        return where(hazard.nearest, center)
    is_all_around = len(sides) == len(MAIN_DIRECTIONS)
    spread = "on every side" if is_all_around else "to the %s and %s" % (", ".join(sides[:-1]), sides[-1])
    return "%s, the nearest %s" % (spread, where(hazard.nearest, center))


def describe_changes(observation):
    # type: (Observation) -> str
    changes = observation.changes
    if changes is None:
        return "none seen yet"

    def left_out(shown):
        # type: (int) -> str
        rest = (changes or [])[shown:]
        return "%s in %s" % (counted(sum(it.count for it in rest), "block"), counted(len(rest), "lesser change"))

    return fitted([_change_line(change, observation.center) for change in changes], _CHANGES_BUDGET, left_out)


def _change_line(change, center):
    # type: (Change, Position) -> str
    if change.cause == ROUTINE:
        return "%s of crops, grass, snow or water" % counted(change.count, "block")
    who = _CHANGERS.get(change.cause) or name_of(change.cause)
    if change.cause in (AGENT, UNDO):
        return "%s changed %s" % (who, counted(change.count, "block"))
    deeds = [
        "%s %s (%s)" % (verb, counted(sum(blocks.values()), "block"), names(blocks, 2))
        for verb, blocks in (("removed", change.removed), ("placed", change.placed))
        if blocks
    ]
    return "%s %s, %s" % (who, " and ".join(deeds), where(change.nearest, center))


def describe_village(observation, builds):
    # type: (Observation, List[Build]) -> str
    villagers = sum(creature.kind == "villager" for creature in observation.creatures)
    free = commonest(observation.free_ground)
    has = [
        "%s for %s" % (counted(observation.beds, "bed"), counted(villagers, "villager")),
        "%d farmland" % observation.farmland,
        counted(observation.job_sites, "job site"),
        "and %s of free ground" % counted(sum(count for _, count in free), "block"),
    ]
    built = [
        "a wall" if build.kind == "wall" else "a %s %s" % (build.kind, where(build.box.center, observation.center))
        for build in reversed(builds)
    ]
    roomiest = ", most to the %s" % free[0][0] if free else ""
    return "%s%s. You have built: %s." % (", ".join(has), roomiest, listed(built, 3) or "nothing")
