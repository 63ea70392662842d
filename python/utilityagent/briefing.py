"""The village in words: the values of the plan prompt's placeholders. Nothing that a player wrote gets in."""

from __future__ import absolute_import, division, print_function, unicode_literals

from typing import Dict, List

from utilityagent.days import Day
from utilityagent.geometry import Position, direction, distance
from utilityagent.observe import DROP, Group, Observation, census
from utilityagent.text import counted, listed, number, plain, spaced
from utilityagent.view import Build

DAYS_OF_HISTORY = 5
_MOST_GROUPS = 8


def briefing(observation, utility, history, builds):
    # type: (Observation, float, List[Day], List[Build]) -> Dict[str, str]
    """The history is every day before today."""
    earlier = [day.utility for day in history if day.utility is not None]
    return {
        "newUtility": number(utility),
        "utility": number(earlier[-1]) if earlier else "unknown (this is the first day)",
        "actionHistory": _history(history),
        "hazardInformation": _hazards(observation),
        "blockUpdates": _changes(observation),
        "entityInformation": _creatures(observation),
        "villageInformation": _village(observation, builds),
    }


def _lines(lines):
    # type: (List[str]) -> str
    return "- " + listed(lines, _MOST_GROUPS, "\n- ") if lines else "none"


def _where(position, center):
    # type: (Position, Position) -> str
    away = distance((position[0], 0, position[2]), (center[0], 0, center[2]))
    offset = " ".join("~%d" % (a - b) for a, b in zip(position, center))
    return "%s (%s)" % ("%d blocks %s" % (away, direction(center, position)) if away >= 3 else "at the center", offset)


def _hazards(observation):
    # type: (Observation) -> str
    hostile = {creature.kind for creature in observation.creatures if creature.hostile}

    def describe(group):
        # type: (Group) -> str
        name = "unfenced drop" if group.name == DROP else spaced(group.name)
        amount = counted(group.count, "hostile mob" if group.name in hostile else "block")
        return "%s: %s, nearest %s" % (name, amount, _where(group.nearest, observation.center))

    return _lines([describe(group) for group in sorted(observation.hazards, key=lambda it: it.name not in hostile)])


def _changes(observation):
    # type: (Observation) -> str
    if observation.changes is None:
        return "none seen yet"
    center = observation.center
    return _lines(
        ["%s: %d, nearest %s" % (it.name, it.count, _where(it.nearest, center)) for it in observation.changes]
    )


def _creatures(observation):
    # type: (Observation) -> str
    friends = observation.friends()
    lines = []
    for kind, count in sorted(census(it.kind for it in friends).items(), key=lambda pair: (-pair[1], pair[0])):
        hurt = sorted((it for it in friends if it.kind == kind and it.is_hurt), key=lambda it: it.health)
        healths = listed(["%s/%s" % (number(it.health, 1), number(it.max_health, 1)) for it in hurt], 4)
        lines.append(
            "%s: %d, %s" % (spaced(kind), count, "%d hurt (%s)" % (len(hurt), healths) if hurt else "all healthy")
        )
    return _lines(lines)


def _village(observation, builds):
    # type: (Observation, List[Build]) -> str
    built = [
        "a wall" if build.kind == "wall" else "a %s %s" % (build.kind, _where(build.box.center, observation.center))
        for build in reversed(builds)
    ]
    return "%s. You have built: %s." % (counted(observation.beds, "bed"), listed(built, 5) or "nothing")


def _history(history):
    # type: (List[Day]) -> str
    lines = ["- (%s left out)" % counted(len(history) - DAYS_OF_HISTORY, "earlier day")] * (
        len(history) > DAYS_OF_HISTORY
    )
    for day in history[-DAYS_OF_HISTORY:]:
        planned = 'planned "%s" ' % plain(day.plan, 110).replace('"', "'") if day.plan else ""
        lines.append("- Day %d: %sResult: %s" % (day.number, planned, plain(day.result(), 240)))
    return "\n".join(lines) or "none"
