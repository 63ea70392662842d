"""The agent's earlier days: the last few in full, and the rest added up."""

from __future__ import absolute_import, division, print_function, unicode_literals

from typing import List

from utilityagent.briefing.phrases import commonest, harm
from utilityagent.history.days import Day
from utilityagent.history.memory import Tally
from utilityagent.text import counted, listed, number, plain


def describe_history(earlier, past):
    # type: (Tally, List[Day]) -> str
    lines = (_folded(earlier) if earlier.days else []) + [_in_full(day) for day in past]
    return "\n".join("- " + line for line in lines) or "none"


def _in_full(day):
    # type: (Day) -> str
    planned = 'planned "%s" ' % plain(day.plan, 110).replace('"', "'") if day.plan else ""
    return "Day %d: %sResult: %s" % (day.number, planned, plain(day.result(), 240))


def _folded(tally):
    # type: (Tally) -> List[str]
    span = "Day 1" if tally.days == 1 else "Days 1-%d" % tally.days
    deeds = listed(["%s x%d" % (plain(verb, 24), count) for verb, count in commonest(tally.deeds)], 4)
    facts = ["utility went from %s to %s" % tuple(map(number, tally.utilities))] if tally.utilities else []
    facts += ["you did " + deeds] if deeds else []
    idle = tally.days - tally.outcomes["acted"]
    facts += ["%s came to nothing" % counted(idle, "day")] if idle else []
    facts += [counted(tally.births, "birth")] if tally.births else []
    if tally.deaths:
        deaths = counted(sum(tally.deaths.values()), "death")
        facts.append("%s, most by %s" % (deaths, harm(commonest(tally.deaths)[0][0])))
    return ["%s, details left out: %s." % (span, "; ".join(facts))]
