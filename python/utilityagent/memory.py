"""What the agent remembers, built only by reading its journal's records in order. It does not grow with the days."""

from __future__ import absolute_import, division, print_function, unicode_literals

from collections import Counter
from typing import Iterable, List, Set, Tuple

from utilityagent.days import READINGS, Day
from utilityagent.game.blocks import block_id
from utilityagent.geometry import Box
from utilityagent.journal import Record, replay
from utilityagent.packing import block_changes
from utilityagent.since_dawn import SinceDawn, creature_from
from utilityagent.text import rounded
from utilityagent.view import Build, Works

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

    def add(self, day):
        # type: (Day) -> None
        self.days += 1
        self.utilities = (
            self.utilities if day.utility is None else (self.utilities or [day.utility])[:1] + [day.utility]
        )
        self.outcomes[day.outcome] += 1
        self.deeds.update(day.verbs())
        for part in day.causes:
            count = sum(part["kinds"].values())
            self.births += count if part["cause"] == "born" else 0
            if part["cause"] == "died" or part["how"] == "to zombie_villager":
                self.deaths[part["how"] if part["cause"] == "died" else "zombie"] += count


class Memory(object):
    def __init__(self, records):
        # type: (Iterable[Record]) -> None
        self.recent = []  # type: List[Day]
        """Today, and the few days before it."""
        self.earlier = Tally()
        self.since_dawn = SinceDawn()
        self.last_measures = {}  # type: Record
        self.balance = 0.0
        self.fixtures = Counter()  # type: Counter[str]
        """How much of each pressure setting has been laid."""
        self._works = Works()
        self._built = []  # type: List[Tuple[int, Build]]
        replay(records, self.add)

    @property
    def day_count(self):
        # type: () -> int
        return self.earlier.days + len(self.recent)

    def add(self, record):
        # type: (Record) -> None
        kind = record["type"]
        if kind == "dawn":
            self.recent = self.recent + [self.recent[-1].followed_by(record) if self.recent else Day(record, None)]
            if len(self.recent) > 1 + DAYS_IN_FULL:
                self.earlier.add(self.recent[0])
                self.recent = self.recent[1:]
        elif record.get("day", 0) > self.earlier.days:
            self.recent[record["day"] - self.earlier.days - 1].add(record)
        self.since_dawn.add(record)
        if kind in ("dawn", "result"):
            self.balance = rounded(self.balance + record.get("allowance", 0) - record.get("cost", 0))
        if kind in READINGS:
            self.last_measures = record.get("measures", {})
            self.since_dawn = SinceDawn([creature_from(it) for it in record["creatures"]])
            self._forget_the_absent({it["id"] for it in record["creatures"]})
        elif kind in ("result", "restored"):
            self._note_works(record)
        elif kind == "pressing":
            self.fixtures.update(record.get("fixtures", {}))
        elif kind == "build":
            self._built.append((record["day"], Build(record["kind"], Box(*record["box"]))))
        elif kind == "undone":
            self._built = [(day, build) for day, build in self._built if day != record["day"]]

    def works(self):
        # type: () -> Works
        return Works(self._works.blocks, self._works.creatures, [build for _, build in self._built])

    def _forget_the_absent(self, present):
        # type: (Set[str]) -> None
        """One that comes back is a stranger, which only means that it is spared sooner."""
        own = self._works.creatures
        self._works.creatures = {identity: marks for identity, marks in own.items() if identity in present}

    def _note_works(self, record):
        # type: (Record) -> None
        own = self._works.blocks
        for position, old, new in block_changes(record):
            # A neighbor's fence that only joined up with ours is still the neighbor's.
            if block_id(old) == block_id(new):
                continue
            if record["type"] == "restored":
                own.pop(position, None)
            else:
                own[position] = block_id(new)
        if record["type"] == "result":
            self._works.creatures.update((entity["id"], entity["marks"]) for entity in record.get("appeared", ()))
