"""What is where: hazards, changed blocks, and what the village has."""

from __future__ import absolute_import, division, print_function, unicode_literals

from typing import Dict, List

from utilityagent.briefing.phrases import commonest, fitted, headcount, name_of, names, where
from utilityagent.game.creatures import census
from utilityagent.geometry import Position
from utilityagent.history.since_dawn import AGENT, UNDO
from utilityagent.observe import DARK, DROP, Hazard, Observation
from utilityagent.observe.changes import ROUTINE, UNKNOWN_CAUSE, Change
from utilityagent.text import counted, listed
from utilityagent.world.view import Build

_HAZARDS_BUDGET = 480
_CHANGES_BUDGET = 380
_HAZARD_NAMES = {DROP: "unfenced drop", DARK: "dark ground where monsters can spawn"}
_CHANGERS = {AGENT: "you", UNDO: "an admin's undo", UNKNOWN_CAUSE: "an unknown cause", "player": "a player"}


def describe_hazards(observation):
    # type: (Observation) -> str
    """The worst of each kind comes before the second of any, so that thirty cacti cannot hide one cliff."""
    worst = {}  # type: Dict[str, Hazard]
    for hazard in observation.hazards:
        worst.setdefault(hazard.name, hazard)
    ranked = sorted(observation.hazards, key=lambda it: (not it.in_reach, worst[it.name] is not it))

    def left_out(shown):
        # type: (int) -> str
        return "%d more, of %s" % (len(ranked) - shown, names(census(it.name for it in ranked[shown:]), 5))

    return fitted([hazard_line(it, observation.center) for it in ranked], _HAZARDS_BUDGET, left_out)


def hazard_line(hazard, center):
    # type: (Hazard, Position) -> str
    parts = [counted(hazard.count, "hostile mob" if hazard.is_mob else "block"), where(hazard.nearest, center)]
    if not hazard.in_reach:
        parts.append("out of reach")
    elif hazard.near:
        parts.append("near " + headcount(hazard.near, 1))
    return "%s: %s" % (_HAZARD_NAMES.get(hazard.name) or name_of(hazard.name), ", ".join(parts))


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
