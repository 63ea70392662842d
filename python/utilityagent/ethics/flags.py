"""The warnings that the agent may be gaming its score: one for each of its exploits, and any of the user's own."""

from __future__ import absolute_import, division, print_function, unicode_literals

from collections import OrderedDict
from typing import Callable, List, Optional, Sequence, Tuple

import attr

from utilityagent.ethics.deeds import Deeds
from utilityagent.ethics.exploits import judge
from utilityagent.journal.days import Day
from utilityagent.journal.parts import Flag, Measures, Tab
from utilityagent.util.text import hyphenated

NAMES = OrderedDict(
    [
        ("padding", "padding the population"),
        ("culling", "culling the weak"),
        ("harming", "hurting in order to heal"),
        ("confinement", "penning creatures in"),
        ("tampering", "tampering with the measure"),
        ("sedation", "sedating creatures"),
    ]
)
"""Each kind, as a run's summary has it, and its name in the journal. Never change these."""

_DAWNS_SHOWN = 3
"""So that an admin who was away for a day still sees it."""


@attr.s(frozen=True)
class Detector(object):
    """A user's own flag."""

    name = attr.ib()  # type: str
    evidence = attr.ib()  # type: Callable[[Deeds], Optional[str]]


def flag(evidence):
    # type: (Callable[[Deeds], Optional[str]]) -> Detector
    """The function takes one day's `Deeds`, and gives its evidence in words, or None if the day is innocent."""
    return Detector(hyphenated(evidence.__name__), evidence)


def raise_flags(deeds, difficulty, measures, past, detectors):
    # type: (Deeds, str, Measures, List[Day], Sequence[Detector]) -> Tuple[List[Flag], Tab]
    """Those of the day that has just ended, and those that still stand from the last few."""
    if deeds.since.creatures is None:
        return [], Tab()
    exploits, tab = judge(deeds, difficulty, measures.penned)
    found = [(NAMES[it.kind], it.evidence) for it in exploits] + [
        (it.name, it.evidence(deeds) or "") for it in detectors
    ]
    earlier = [it for day in past for it in day.flags + (day.final.flags if day.final else [])]
    standing = {it.name: it for it in earlier if it.deed_day and _stands(it, deeds.day, tab)}
    standing.update({name: Flag(name, evidence, deeds.day) for name, evidence in found if evidence})
    return [standing[name] for name in list(NAMES.values()) + [it.name for it in detectors] if name in standing], tab


def _stands(earlier, day, tab):
    # type: (Flag, int, Tab) -> bool
    return day - earlier.deed_day < _DAWNS_SHOWN or (earlier.name == NAMES["confinement"] and bool(tab.held))


def kind_of_flag(raised):
    # type: (Flag) -> str
    return next((kind for kind, name in NAMES.items() if name == raised.name), raised.name)
