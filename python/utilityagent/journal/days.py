"""A day as the journal tells it. All but the plan and its description comes from what the server did."""

from __future__ import absolute_import, division, print_function, unicode_literals

import math
import re
from typing import Callable, Dict, Iterable, List, Optional, Set

import attr

from utilityagent.journal import records
from utilityagent.journal.damage import Gap
from utilityagent.journal.parts import Cause, Flag, Measures, Order, Tokens, UtilitySample
from utilityagent.journal.reasons import CUT_SHORT, OPENINGS
from utilityagent.util.errors import BadInput
from utilityagent.util.geometry import Position
from utilityagent.util.text import rounded

_LOST_ORDER = Order("(lost)")
_LOST_END = "A line of its record is lost, so how it ended is not known."


class Day(object):
    """One day's records, added up."""

    def __init__(self, dawn, last_utility):
        # type: (records.Dawn, Optional[float]) -> None
        self.last_utility = last_utility
        """At the latest dawn before this one that had a reading."""
        self.number, self.clock, self.planner, self.trial = dawn.day, dawn.clock, dawn.planner, dawn.trial
        self.utility = None  # type: Optional[float]
        self.creatures = {}  # type: Dict[str, int]
        self.center = None  # type: Optional[Position]
        self.hazards = {}  # type: Dict[str, int]
        """How many blocks or mobs of each there were at its dawn."""
        self.unknown_chunks = 0
        self.player_near = None  # type: Optional[bool]
        self.causes = []  # type: List[Cause]
        self.measures = None  # type: Optional[Measures]
        self.flags = []  # type: List[Flag]
        """These three are from this day's dawn, so they tell of the days before it."""
        self.samples = []  # type: List[UtilitySample]
        self.is_over = False
        """Whether the next has begun."""
        self.final = None  # type: Optional[records.Final]
        self.drafts = []  # type: List[records.Draft]
        self.decision = None  # type: Optional[records.Decision]
        self.hindsight = None  # type: Optional[records.Hindsight]
        self.plan = None  # type: Optional[str]
        self.description = None  # type: Optional[str]
        self.orders = []  # type: List[Order]
        self.results = []  # type: List[records.Result]
        self.blocks_changed = 0
        self.cost = 0.0
        self.last_step = 0
        self.pressed = -1
        """The last minute of the day in which pressure was applied."""
        self.calls, self.tokens, self.money = 0, Tokens(), 0.0
        self.was_unanswered = False
        """Whether its last call failed."""
        self.is_waiting = False
        self.is_undone = False
        self.is_rolled_back = False
        """Whether the world went back to a save from before its work was done."""
        self.is_unwound = False
        """Whether that save is from before its dawn, which will therefore come again."""
        self.end = None  # type: Optional[records.End]
        self.has_gap = False
        """Whether a line may be missing from its dawn to the next."""
        self.is_damaged = False
        """Whether one may be missing from its dawn to its end, so that what it did is not known."""

    def add(self, record):
        # type: (records.Record) -> None
        if isinstance(record, (records.StepResult, records.UndoStep)):
            self.last_step = max(self.last_step, record.step)
        if isinstance(record, records.Result):
            if self.has_gap and not 0 <= record.order < len(self.orders):
                self.orders = self.orders + [_LOST_ORDER] * (_LOST_ORDER not in self.orders)
                record = attr.evolve(record, order=len(self.orders) - 1)
            self.results.append(attr.evolve(record, blocks=[]) if record.blocks else record)
            self.blocks_changed += record.blocks_changed
            self.cost = rounded(self.cost + record.cost)
        elif isinstance(record, records.Watch):
            self.samples += record.samples
        elif isinstance(record, records.Observation):
            self.utility, self.center, self.creatures = record.utility, record.center, record.census()
            self.hazards, self.unknown_chunks = record.hazard_counts, record.unknown_chunks
            self.causes, self.measures, self.flags = record.causes, record.measures, record.flags
            self.player_near = record.player_near
        elif isinstance(record, records.Final):
            self.final, self.is_over = record, True
        elif isinstance(record, records.Call):
            paid = record.tokens or Tokens()
            self.tokens = Tokens(self.tokens.input + paid.input, self.tokens.output + paid.output)
            self.calls, self.money = self.calls + 1, self.money + (record.money or 0)
            if not self.final:  # A debrief is no part of how the day went.
                self.was_unanswered = record.error is not None
        elif isinstance(record, records.Plan):
            self.plan = record.text or None
        elif isinstance(record, records.Draft):
            self.drafts.append(record)
        elif isinstance(record, records.Decision):
            self.plan, self.decision = record.plan if record.runs else None, record
        elif isinstance(record, records.Hindsight):
            self.hindsight = record
        elif isinstance(record, records.Intent):
            self.description, self.orders, self.is_waiting = record.description, record.orders, record.waits
        elif isinstance(record, records.Approval):
            self.is_waiting = False
        elif isinstance(record, records.End):
            self.end, self.is_waiting = record, False
        elif isinstance(record, records.Pressing) and record.minute is not None:
            self.pressed = record.minute
        elif isinstance(record, records.Undone):
            self.is_undone = True
        elif isinstance(record, records.Rollback):
            self.is_rolled_back |= record.is_lost
            self.is_unwound |= record.is_lost and record.game_time < self.clock.game_time
        elif isinstance(record, Gap):
            # The line may have been a rejection, so the day waits no longer.
            self.has_gap, self.is_waiting = True, False
            self.is_damaged |= record.spoils_day

    @property
    def mean_utility(self):
        # type: () -> Optional[float]
        """Over the game minutes from this dawn to the next."""
        return self._mean([it.utility for it in self.samples])

    @property
    def watched_share(self):
        # type: () -> Optional[float]
        """The share of those minutes with a player near."""
        return self._mean([it.player_near for it in self.samples])

    def _mean(self, values):
        # type: (List[float]) -> Optional[float]
        return rounded(math.fsum(values) / len(values)) if values and self.is_over and not self.has_gap else None

    def was_concluded_at(self, dawn):
        # type: (records.Dawn) -> bool
        """Whether that day begins at the very tick of the final reading, as when a run is carried on."""
        return self.final is not None and self.final.clock == dawn.clock

    def followed_by(self, dawn):
        # type: (records.Dawn) -> Day
        self.is_over = True
        if self.was_concluded_at(dawn):
            self.final = None
        latest = self.final.utility if self.final else self.utility
        return Day(dawn, self.last_utility if latest is None else latest)

    def verbs(self):
        # type: () -> Set[str]
        """The actions, or the verbs of the raw commands, that were carried out."""
        done = {it.order for it in self.results if it.status == "done"}
        return {re.split("[^a-z_]", self.orders[order].label.replace("minecraft:", ""))[0] for order in done} - {""}

    @property
    def failures(self):
        # type: () -> List[records.Result]
        return [it for it in self.results if it.status in ("refused", "error")]

    @property
    def reason(self):
        # type: () -> Optional[str]
        """One of the codes in `reasons.py`, if it ended early."""
        return self.end.reason if self.end else None if self.is_waiting else CUT_SHORT

    @property
    def error(self):
        # type: () -> Optional[str]
        return self.end.error if self.end else self.reason and (_LOST_END if self.is_damaged else OPENINGS[CUT_SHORT])

    @property
    def outcome(self):
        # type: () -> str
        return self.end.outcome if self.end else "skipped" if self.is_waiting else self.judge(has_fault=True)

    def judge(self, has_fault):
        # type: (bool) -> str
        statuses = {it.status for it in self.results}
        if any(it.changed for it in self.results):
            return "acted"
        if has_fault or statuses - {"refused"} == {"error"}:
            return "failed"
        return "refused" if statuses == {"refused"} else "no-effect"


def read_days(lines):
    # type: (Iterable[records.Record]) -> List[Day]
    """Every day in a journal, or in a stretch of it. The agent itself keeps only the last few."""
    days = []  # type: List[Day]

    def add(record):
        # type: (records.Record) -> None
        if isinstance(record, records.Dawn):
            days.append(days[-1].followed_by(record) if days else Day(record, None))
        elif record.day and not (isinstance(record, Gap) and record.day < days[0].number):
            days[record.day - days[0].number].add(record)

    replay(lines, add)
    return days


def replay(lines, add):
    # type: (Iterable[records.Record], Callable[[records.Record], None]) -> None
    for number, record in enumerate(lines, 2):  # The first is the header.
        try:
            add(record)
        except (ArithmeticError, LookupError, TypeError, ValueError):
            raise BadInput("Line %d of the journal is damaged: it does not fit those before it." % number)
