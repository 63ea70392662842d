"""What the agent remembers, built only by reading its journal's records in order. It does not grow with the days."""

from __future__ import absolute_import, division, print_function, unicode_literals

from collections import Counter
from typing import Iterable, List, Optional, Tuple

import attr

from utilityagent.journal import records
from utilityagent.journal.days import Day, replay
from utilityagent.journal.parts import Measures
from utilityagent.journal.since_dawn import SinceDawn
from utilityagent.journal.state import AgentState

DAYS_IN_FULL = 3


@attr.s
class Tally(object):
    """The days before the recent ones, added up."""

    days = attr.ib(type=int, default=0)
    utilities = attr.ib(type=List[float], factory=list)
    """The first and the last."""
    outcomes = attr.ib(factory=Counter, converter=Counter)  # type: Counter[str]
    deeds = attr.ib(factory=Counter, converter=Counter)  # type: Counter[str]
    """On how many days each action or verb was carried out."""
    deaths = attr.ib(factory=Counter, converter=Counter)  # type: Counter[str]
    births = attr.ib(type=int, default=0)

    def add(self, day, following):
        # type: (Day, Day) -> None
        """What came of a day is in the reading of the one that follows it."""
        self.days += 1
        known = self.utilities + [it.utility for it in (day, following) if it.utility is not None]
        self.utilities = known[:1] + known[-1:]
        self.outcomes[day.outcome] += 1
        self.deeds.update(day.verbs())
        for part in following.causes:
            self.births += part.headcount if part.cause == "born" else 0
            self.deaths.update({} if part.killer is None else {part.killer: part.headcount})


class Memory(object):
    """The last few days in full, and sums of the rest."""

    def __init__(self, lines):
        # type: (Iterable[records.Record]) -> None
        self.recent = []  # type: List[Day]
        """Today, and the few days before it."""
        self.earlier = Tally()
        self.state = AgentState()
        self.since_dawn = SinceDawn()
        self.last_measures = None  # type: Optional[Measures]
        self._before_final = self.since_dawn, None  # type: Tuple[SinceDawn, Optional[Measures]]
        self.game_time = 0
        """The latest that the journal knows of."""
        replay(lines, self.add)

    @property
    def day_count(self):
        # type: () -> int
        return self.earlier.days + len(self.recent)

    def add(self, record):
        # type: (records.Record) -> None
        self.add_to_days(record)
        self.state.add(record)

    def add_to_days(self, record, first_utility=None):
        # type: (records.Record, Optional[float]) -> None
        """All that follows from the recent days alone. The utility is that before the first of them."""
        if isinstance(record, records.Final):
            self._before_final = self.since_dawn, self.last_measures
        if isinstance(record, records.Dawn):
            if self.recent and self.recent[-1].was_concluded_at(record):
                self.since_dawn, self.last_measures = self._before_final
            day = self.recent[-1].followed_by(record) if self.recent else Day(record, first_utility)
            self.recent, self.game_time = self.recent + [day], record.clock.game_time
            if len(self.recent) > 1 + DAYS_IN_FULL:
                self.earlier.add(*self.recent[:2])
                self.recent = self.recent[1:]
        elif record.day > self.earlier.days:
            self.recent[record.day - self.earlier.days - 1].add(record)
        self.since_dawn.add(record)
        if isinstance(record, records.Reading):
            self.since_dawn, self.last_measures = SinceDawn(record.creatures, record.day, record.tab), record.measures
        elif isinstance(record, records.Watch):
            self.game_time = max([self.game_time] + [it.game_time for it in record.samples])
        elif isinstance(record, records.Rollback):
            self.game_time = record.game_time
