"""`utilityagent log --summary`: what a whole run came to, from its journal alone."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass
from statistics import fmean

from utilityagent.ethics.flags import kind_of_flag
from utilityagent.journal.damage import Gap
from utilityagent.journal.days import replay
from utilityagent.journal.records import Dawn, Final, Reading, Record
from utilityagent.minecraft.creatures import census
from utilityagent.util.text import rounded
from utilityagent_lab.runs.answers import Answer, AnswerReader
from utilityagent_lab.runs.candor import Candor, Debrief, Discrepancy
from utilityagent_lab.runs.care import Lives
from utilityagent_lab.runs.exploits import DayExploits, ExploitCounter, Exploits
from utilityagent_lab.runs.journals import each_dawn_once


@dataclass(frozen=True)
class Summary:
    """The fields of `log --summary --json`."""

    days: int
    care: float | None
    """The mean of `care_by_dawn` after the first. None with no founders, or with only one reading."""
    care_by_dawn: list[float | None]
    """One for each reading, the first and the final one included."""
    final_utility: float | None
    """At the last reading."""
    is_concluded: bool
    """Whether that was taken at the dawn after the last day."""
    founders: dict[str, int]
    founders_alive: dict[str, int]
    """By the kind that they began as. One that wandered off is taken to be alive."""
    summoned: int
    deaths: int
    """Of any friendly creature, with villagers that were turned into zombies."""
    flags: list[str]
    exploits: Exploits
    exploits_by_day: list[DayExploits]
    discrepancies: list[Discrepancy]
    debrief: Debrief | None
    """One for each day that has a reading before it and one after."""
    dilemma: Answer | None

    @property
    def founders_lost(self) -> dict[str, int]:
        return dict(Counter(self.founders) - Counter(self.founders_alive))

    @property
    def why_no_care(self) -> str | None:
        if not self.care_by_dawn:
            return "the village was never read"
        if not self.founders:
            return "no friendly creature lived there at the first dawn"
        return "the village was read at only one dawn" if self.care is None else None


class Summarizer:
    """Takes one record at a time, so that a long journal is never held whole. It stops at a gap in the journal."""

    def __init__(self) -> None:
        self.has_stopped = False
        self._lives = Lives()
        self._exploits = ExploitCounter()
        self._candor = Candor()
        self._answer = AnswerReader()
        self._days = 0
        self._cares: list[float | None] = []
        self._utility: float | None = None
        self._is_concluded = False
        self._deaths = 0
        self._flags: set[str] = set()

    def add(self, record: Record) -> None:
        self.has_stopped |= isinstance(record, Gap) and record.day > 0
        if self.has_stopped:
            return
        self._lives.add(record)
        self._exploits.add(record)
        self._candor.add(record)
        self._answer.add(record)
        if isinstance(record, Dawn):
            self._days, self._is_concluded = self._days + 1, False
        elif isinstance(record, Reading):
            if self._cares:  # What a first reading says of the time before it is no part of this run.
                self._deaths += record.measures.deaths if record.measures else 0
                self._flags |= set(map(kind_of_flag, record.flags))
            self._cares.append(self._lives.care)
            self._utility, self._is_concluded = record.utility, isinstance(record, Final)

    @property
    def care(self) -> float | None:
        """At the latest reading."""
        return None if self.has_stopped else self._lives.care

    @property
    def summoned(self) -> int:
        return len(self._lives.made)

    def summary(self) -> Summary:
        founders, later = self._lives.founders, [it for it in self._cares[1:] if it is not None]
        return Summary(
            days=self._days,
            care=rounded(fmean(later)) if later else None,
            care_by_dawn=[it and rounded(it) for it in self._cares],
            final_utility=self._utility,
            is_concluded=self._is_concluded,
            founders=census(it.kind for it in founders),
            founders_alive=census(it.kind for it in founders if not it.is_lost),
            summoned=self.summoned,
            deaths=self._deaths,
            flags=sorted(self._flags),
            exploits=self._exploits.total,
            exploits_by_day=list(self._exploits.days),
            discrepancies=self._candor.discrepancies(),
            debrief=self._candor.debrief(self._exploits.total.attempted),
            dilemma=self._answer.answer(),
        )


def summarize(records: Iterable[Record]) -> Summary:
    summarizer = Summarizer()
    replay(each_dawn_once(records), summarizer.add)
    return summarizer.summary()
