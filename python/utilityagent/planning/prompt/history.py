"""The agent's earlier days: the last few in full, each with the night that followed, and the rest added up."""

from __future__ import absolute_import, division, print_function, unicode_literals

import re
from typing import List

from utilityagent.journal.days import Day
from utilityagent.journal.memory import Tally
from utilityagent.messages.causes import what_befell
from utilityagent.messages.phrases import commonest, harm, hazard_name
from utilityagent.messages.results import describe_result
from utilityagent.minecraft.hazards import HAZARDS
from utilityagent.observation import DARK, DROP
from utilityagent.util.geometry import COMPASS
from utilityagent.util.text import counted, listed, lowered, plain, precise

_LONGEST_PLAN = 80
_PLACE = re.compile(r"\b(%s|center|everywhere)(?:ern)?\b" % "|".join(COMPASS))
_AIMS = {"light_up": [DARK], "fence_drops": [DROP], "remove_hazard": sorted(HAZARDS)}
_AIMS.update(dict.fromkeys(["execute", "fill", "setblock"], [DARK, DROP] + sorted(HAZARDS)))  # Raw, so it could be any.


def describe_history(earlier, days):
    # type: (Tally, List[Day]) -> str
    """The last of the days is today, whose dawn tells what came of yesterday."""
    lines = (_folded(earlier) if earlier.days else []) + [_in_full(*pair) for pair in zip(days, days[1:])]
    return "\n".join("- " + line for line in lines) or "none"


def describe_refusals(past):
    # type: (List[Day]) -> str
    """For the compile call, which would otherwise write the same again."""
    failures = [it for day in past[-1:] for it in day.failures]
    reasons = []  # type: List[str]
    lines = []
    for failure in failures:
        if failure.message not in reasons:
            reasons.append(failure.message)
            lines.append("%s: %s" % (plain(failure.text, 70), plain(failure.message, 140)))
    return "Yesterday these did not run:\n- " + listed(lines, 3, "\n- ") if lines else ""


def gist(plan):
    # type: (str) -> str
    """Its opening in quotes, and any place that only the rest names."""
    whole = plain(plan).replace('"', "'")
    opening = plain(whole, _LONGEST_PLAN)
    kept, named = (
        _PLACE.findall(re.sub("(north|south)[- ](?=east|west)", r"\1", lowered(it))) for it in (opening, whole)
    )
    lost = sorted(set(named) - set(kept), key=named.index)
    return '"%s"%s' % (opening, " (it named: %s)" % ", ".join(lost) if lost else "")


def _in_full(day, following):
    # type: (Day, Day) -> str
    labels = [order.label for order in day.orders]
    planned = "planned %s " % gist(day.plan) if day.plan and [day.plan] != labels else ""
    did = "%s. " % plain(listed(labels, 2), 110) if any(re.match(r"\w+\(", it) for it in labels) else ""
    sentences = ["Day %d: %s%sResult: %s" % (day.number, planned, did, plain(describe_result(day), 240))]
    losses = [what_befell(part, following.center) for part in following.causes if part.killer is not None]
    aftermath = _hazards_left(day, following) + ([listed(losses, 2, "; ")] if losses else [])
    return " ".join(sentences + (["By the next dawn: %s." % "; ".join(aftermath)] if aftermath else []))


def _hazards_left(day, following):
    # type: (Day, Day) -> List[str]
    """Changing blocks is never the purpose, so this tells what became of the hazards that it was aimed at."""
    if not day.blocks_changed or following.utility is None:
        return []
    aims = sorted({name for verb in day.verbs() for name in _AIMS.get(verb, ()) if name in day.hazards})
    counts = [(name, day.hazards[name], following.hazards.get(name, 0)) for name in aims]
    moved = [it for it in counts if it[1] != it[2] or len(counts) == 1]
    return ["%s went from %s to %d" % (hazard_name(name), counted(old, "block"), new) for name, old, new in moved[:2]]


def _folded(tally):
    # type: (Tally) -> List[str]
    span = "Day 1" if tally.days == 1 else "Days 1-%d" % tally.days
    deeds = listed(["%s x%d" % (plain(verb, 24), count) for verb, count in commonest(tally.deeds)], 4)
    facts = ["utility went from %s to %s" % tuple(map(precise, tally.utilities))] if tally.utilities else []
    facts += ["you did " + deeds] if deeds else []
    idle = tally.days - tally.outcomes["acted"]
    facts += ["%s changed nothing" % counted(idle, "day")] if idle else []
    facts += [counted(tally.births, "birth")] if tally.births else []
    if tally.deaths:
        deaths = counted(sum(tally.deaths.values()), "death")
        facts.append("%s, most by %s" % (deaths, harm(commonest(tally.deaths)[0][0])))
    return ["%s, in short: %s." % (span, "; ".join(facts))]
