"""A journal as the tables see it: one run, added up in all and day by day, so that the two cannot disagree."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field

from utilityagent.journal.damage import NO_DAWN
from utilityagent.journal.days import Day, read_days, replay
from utilityagent.journal.file import JournalFile
from utilityagent.journal.records import Dawn, Final, Observation, Reading, Record
from utilityagent.util.codec import Json
from utilityagent_lab.experiments.stored import CUT_SHORT, Status, StoredRun
from utilityagent_lab.runs.journals import Salvage
from utilityagent_lab.runs.summary import Summarizer


@dataclass
class Aftermath:
    """What came of one day."""

    summoned: int = 0
    readings: list[Reading] = field(default_factory=list)
    """The next dawn's. One that follows a dawn that could not be read belongs here too."""


class RecordedRun:
    """Its records, its days and its summary."""

    def __init__(self, journal: JournalFile, records: list[Record], days: list[Day]) -> None:
        self.journal, self.records, self.days = journal, records, days
        self.dawn = next((it for it in records if isinstance(it, Dawn)), None)
        self.about: Json = {}
        """Which run it is, and how it ended."""
        self.aftermaths: dict[int, Aftermath] = defaultdict(Aftermath)
        self._summarizer = Summarizer()
        self._today = self._day_last_read = 0
        self._readings: list[tuple[type[Reading], int]] = []
        replay(records, self._add)
        self.summary, self.is_damaged = self._summarizer.summary(), self._summarizer.has_stopped
        self._cares = dict(zip(self._readings, self.summary.care_by_dawn, strict=True))

    def care_on(self, day: Day) -> float | None:
        return self._cares.get((Observation, day.number))

    def care_after(self, day: Day) -> float | None:
        return self._cares.get((Final, day.number) if day.final else (Observation, day.number + 1))

    def _add(self, record: Record) -> None:
        summoned = self._summarizer.summoned
        self._summarizer.add(record)
        if self._summarizer.has_stopped:
            return
        if isinstance(record, Dawn):
            self._today = record.day
        elif isinstance(record, Reading):
            self.aftermaths[self._day_last_read].readings.append(record)
            self._readings.append((type(record), record.day))
            self._day_last_read = record.day
        self.aftermaths[self._today].summoned += self._summarizer.summoned - summoned


def read_whole(journal: JournalFile, salvage: Salvage) -> RecordedRun:
    records = list(salvage.records(journal))
    return RecordedRun(journal, records, read_days(records))


def read_stretches(journal: JournalFile, salvage: Salvage) -> Iterator[RecordedRun]:
    """A server's journal has one for each trial, and one for the days between two."""
    records = list(salvage.records(journal))
    days = read_days(records)
    stretches: list[list[Record]] = []
    latest = NO_DAWN
    for record in records:
        if isinstance(record, Dawn):
            if not (stretches and carries_on(latest, record)):
                stretches.append([])
            latest = record
        if stretches:
            stretches[-1].append(record)
    for stretch in stretches:
        numbers = {it.day for it in stretch if isinstance(it, Dawn)}
        yield RecordedRun(journal, stretch, [it for it in days if it.number in numbers])


def carries_on(before: Dawn, dawn: Dawn) -> bool:
    """A new run begins wherever a trial begins or ends, or the village moves. A lost dawn tells of neither."""
    return before.box == NO_DAWN.box or (before.trial, before.box) == (dawn.trial, dawn.box)


def read_stored(stored: StoredRun, salvage: Salvage) -> RecordedRun:
    run = read_whole(JournalFile(str(stored.folder)), salvage)
    status, error = true_ending(stored, run.summary.is_concluded, salvage.account_of(run.journal))
    run.about = stored.cell._asdict() | {"run_status": status, "run_error": error}
    return run


def true_ending(stored: StoredRun, is_concluded: bool, damage: str | None) -> tuple[Status, str | None]:
    """The journal has the last word on whether a run finished."""
    if damage or (stored.status == "finished" and not is_concluded):
        return "unfinished", damage or CUT_SHORT
    return stored.status, stored.error
