"""At dawn each village is looked over, and then they have their days, the neediest first.

One works at a time, so that the budget goes in that order, and so that fifty take no more of the machine than one.
"""

from __future__ import absolute_import, division, print_function, unicode_literals

import functools
from typing import Any, Callable, Dict, Iterable, List, Optional

import attr

from utilityagent.agent.need import need_of
from utilityagent.agent.village import Village
from utilityagent.journal.days import Day
from utilityagent.llm.spending import caps_in
from utilityagent.planning.planners.built_in import idle
from utilityagent.server import jobs
from utilityagent.server.adopted import AdoptedVillage
from utilityagent.server.adoption.digest import Digest
from utilityagent.server.bridge import CONTROL, PaperVillageHost
from utilityagent.server.schedule import OUTRANKED, QUIET
from utilityagent.server.workers import Workers
from utilityagent.util.errors import Problem, Stopped


@attr.s(eq=False)
class _Turn(object):
    """It lapses if the village is closed, which also drops any job that its worker has not begun."""

    adopted = attr.ib()  # type: AdoptedVillage
    host = attr.ib()  # type: PaperVillageHost
    need = attr.ib(default=None)  # type: Optional[float]

    @property
    def has_lapsed(self):
        # type: () -> bool
        return self.host.is_stopped()


class Turns(object):
    """Control lane only, but for `greet_dawn`."""

    def __init__(self, workers, digest):
        # type: (Workers, Digest) -> None
        self._workers, self._digest = workers, digest
        self._waiting = {}  # type: Dict[str, _Turn]
        self._current = None  # type: Optional[_Turn]
        self._is_gathering = False

    @property
    def is_busy(self):
        # type: () -> bool
        return bool(self._current or self._waiting)

    def greet_dawn(self, adopted):
        # type: (AdoptedVillage) -> List[str]
        """On the village's worker."""
        if adopted.schedule.skips(adopted.village.settings, False, adopted.host.clock()):
            adopted.save()
        else:
            self._workers.send_to(CONTROL, lambda: self.add(adopted))
        return []

    def add(self, adopted):
        # type: (AdoptedVillage) -> List[str]
        """One that is still waiting from yesterday is looked over again."""
        if adopted.is_watched:
            self._waiting[adopted.name], self._is_gathering = _Turn(adopted, adopted.host), True
            self._go_on()
        return []

    def look(self):
        # type: () -> None
        """A dawn does not reach all in the same instant, so no day begins until a whole look has brought nobody new."""
        if not self._is_gathering:
            self._go_on(may_begin_days=True)
        self._is_gathering = False

    def _go_on(self, may_begin_days=False):
        # type: (bool) -> None
        if self._current and not self._current.has_lapsed:
            return
        self._current, self._waiting = None, {name: it for name, it in self._waiting.items() if not it.has_lapsed}
        turns = [it for _, it in sorted(self._waiting.items())]
        unseen = [it for it in turns if it.need is None]
        if unseen:
            self._begin(unseen[0], _look_over, self._rank)
        elif turns and may_begin_days:
            self._begin(max(turns, key=lambda it: it.need or 0), _have_a_day, self._note_day)

    def _begin(self, turn, work, then):
        # type: (_Turn, Callable[[AdoptedVillage], Any], Callable[[_Turn, Any], None]) -> None
        """The work is done on the village's worker, and whatever comes of it, the next turn follows."""
        adopted, workers = turn.adopted, self._workers

        def job():
            # type: () -> Iterable[str]
            sequel = None  # type: Optional[Callable[[], None]]
            try:
                sequel = functools.partial(then, turn, work(adopted))
            except Stopped:
                raise
            except Problem as problem:
                sequel = functools.partial(self._digest.note_trouble, adopted.name, "%s" % problem)
            finally:
                workers.send_to(CONTROL, lambda: self._end(turn, sequel))
            return []

        self._current = self._waiting.pop(adopted.name, turn)
        turn.host.submit(workers.job(adopted, job))

    def _end(self, turn, sequel):
        # type: (_Turn, Optional[Callable[[], None]]) -> Iterable[str]
        was_a_day = turn.need is not None
        if sequel:
            sequel()
        if self._current is turn:
            self._current = None
            self._go_on(may_begin_days=was_a_day and not self._is_gathering)
        return []

    def _rank(self, turn, need):
        # type: (_Turn, float) -> None
        if need:
            turn.need = need
            self._waiting.setdefault(turn.adopted.name, turn)

    def _note_day(self, turn, day):
        # type: (_Turn, Day) -> None
        cap = _cap_met(turn.adopted, day)
        self._digest.note_day(turn.adopted.name, day, cap)
        if not cap:
            return
        for other in [it for it in self._waiting.values() if it.need and it.adopted.setup.needs_model]:
            del self._waiting[other.adopted.name]
            self._digest.note_trouble(other.adopted.name, day.error or "", cap)
            other.host.submit(self._workers.job(other.adopted, functools.partial(_sit_out, other.adopted, OUTRANKED)))


def _look_over(adopted):
    # type: (AdoptedVillage) -> float
    need = float("inf") if adopted.wish else need_of(adopted.village)
    if not need:
        _pass_quietly(adopted)
    return need


def _pass_quietly(adopted):
    # type: (AdoptedVillage) -> None
    """The first quiet dawn is recorded, since it shows what came of the day before. The rest would say the same.

    A petition ages only on recorded days, so while one is open they are all recorded.
    """
    village, recent = adopted.village, adopted.village.memory.recent
    if not recent or recent[-1].planner != idle.name or adopted.petitions.open:
        adopted.village = Village(
            village.host, attr.evolve(village.setup, planner=idle), village.journal, village.model
        )
        try:
            jobs.live_a_day(adopted, "dawn")
        finally:
            adopted.village = village
    _sit_out(adopted, QUIET)


def _sit_out(adopted, excuse):
    # type: (AdoptedVillage, str) -> List[str]
    adopted.schedule.sit_out(excuse, adopted.host.clock())
    adopted.save()
    return []


def _have_a_day(adopted):
    # type: (AdoptedVillage) -> Day
    jobs.live_a_day(adopted, "dawn")
    if _cap_met(adopted, adopted.village.today):  # If it backed off, those in less need would be served before it.
        adopted.schedule.forgive()
        adopted.save()
    return adopted.village.today


def _cap_met(adopted, day):
    # type: (AdoptedVillage, Day) -> Optional[str]
    """The shared cap, if any, that left no room for one of its calls."""
    return next((cap.setting for cap in caps_in(adopted.setup.settings) if cap.setting in (day.error or "")), None)
