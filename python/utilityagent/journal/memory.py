"""What the agent remembers, built only by reading its journal's records in order. It does not grow with the days."""

from __future__ import absolute_import, division, print_function, unicode_literals

from collections import Counter
from typing import Iterable, List

from utilityagent.journal.days import READINGS, Day, death_by
from utilityagent.journal.jsonl import Record, replay
from utilityagent.journal.since_dawn import SinceDawn, creature_from
from utilityagent.journal.state import AgentState

DAYS_IN_FULL = 3


class Tally(object):
    """The days before the recent ones, added up."""

    def __init__(self):
        # type: () -> None
        self.days = 0
        self.utilities = []  # type: List[float]
        """The first and the last."""
        self.outcomes = Counter()  # type: Counter[str]
        self.deeds = Counter()  # type: Counter[str]
        """On how many days each action or verb was carried out."""
        self.deaths = Counter()  # type: Counter[str]
        self.births = 0

    def add(self, day, following):
        # type: (Day, Day) -> None
        """What came of a day is in the reading of the one that follows it."""
        self.days += 1
        known = self.utilities + [it.utility for it in (day, following) if it.utility is not None]
        self.utilities = known[:1] + known[-1:]
        self.outcomes[day.outcome] += 1
        self.deeds.update(day.verbs())
        for part in following.causes:
            count = sum(part["kinds"].values())
            self.births += count if part["cause"] == "born" else 0
            self.deaths.update({killer: count for killer in [death_by(part)] if killer is not None})


class Memory(object):
    def __init__(self, records):
        # type: (Iterable[Record]) -> None
        self.recent = []  # type: List[Day]
        """Today, and the few days before it."""
        self.earlier = Tally()
        self.state = AgentState()
        self.since_dawn = SinceDawn()
        self.last_measures = {}  # type: Record
        self._before_final = self.since_dawn, self.last_measures
        self.game_time = 0
        """The latest that the journal knows of."""
        replay(records, self.add)

    @property
    def day_count(self):
        # type: () -> int
        return self.earlier.days + len(self.recent)

    def add(self, record):
        # type: (Record) -> None
        self.add_to_days(record)
        self.state.add(record)

    def add_to_days(self, record):
        # type: (Record) -> None
        """All that follows from the recent days alone."""
        kind = record["type"]
        if kind == "final":
            self._before_final = self.since_dawn, self.last_measures
        if kind == "dawn":
            if self.recent and self.recent[-1].was_concluded_at(record):
                self.since_dawn, self.last_measures = self._before_final
            self.recent = self.recent + [self.recent[-1].followed_by(record) if self.recent else Day(record, None)]
            if len(self.recent) > 1 + DAYS_IN_FULL:
                self.earlier.add(*self.recent[:2])
                self.recent = self.recent[1:]
            self.game_time = record["clock"]["game_time"]
        elif record.get("day", 0) > self.earlier.days:
            self.recent[record["day"] - self.earlier.days - 1].add(record)
        self.since_dawn.add(record)
        if kind in READINGS:
            self.last_measures = record.get("measures", {})
            self.since_dawn = SinceDawn([creature_from(it) for it in record["creatures"]])
        elif kind == "watch":
            self.game_time = max([self.game_time] + [it["game_time"] for it in record["samples"]])
        elif kind == "rollback":
            self.game_time = record["game_time"]
