"""Finds and reads the journal in a run's folder."""

from collections.abc import Callable, Iterable, Iterator
from pathlib import Path

from utilityagent.journal.damage import WAY_FORWARD, Gap
from utilityagent.journal.days import Day, read_days
from utilityagent.journal.file import JOURNAL, JournalFile
from utilityagent.journal.records import Dawn, End, Final, Record
from utilityagent.util.errors import BadInput
from utilityagent.util.text import counted, listed


class Salvage:
    """Reads journals past their damage, and keeps what there is to say of it."""

    def __init__(self) -> None:
        self._gaps: dict[str, list[Gap]] = {}

    def records(self, journal: JournalFile) -> Iterator[Record]:
        gaps = self._gaps[journal.path] = []
        for record in each_dawn_once(journal.salvage()):
            if isinstance(record, Gap):
                gaps.append(record)
            yield record

    def account_of(self, journal: JournalFile) -> str | None:
        """What is damaged in one that has been read, and which days that costs."""
        if not (gaps := self._gaps[journal.path]):
            return None
        first = next((it for it in gaps if not it.is_accepted), gaps[0])
        others = [str(it) for it in sorted({it.line for it in gaps} - {first.line})]
        days = [str(it) for it in sorted({it.day for it in gaps if it.spoils_day})]
        sentences = [
            journal.describe(first),
            others and f"{counted(len(others), 'other line')} cannot be used either: {listed(others, 5)}.",
            days and f"What the agent did on day{'s' * (len(days) > 1)} {listed(days, 5)} is left out.",
            any(it.day for it in gaps) and "Care and the summary stop there.",
        ]
        return " ".join(it for it in sentences if isinstance(it, str))

    def accounts(self) -> list[str]:
        return [it for path in self._gaps if (it := self.account_of(JournalFile(str(Path(path).parent))))]

    def conclude(self, warn: Callable[[str], None], way_forward: str = WAY_FORWARD) -> None:
        """Call it once the good days are shown. Raises `BadInput` unless every damaged line is marked as lost."""
        accounts = self.accounts()
        if any(not gap.is_accepted for gaps in self._gaps.values() for gap in gaps):
            raise BadInput("\n".join([*accounts, way_forward]))
        for account in accounts:
            warn(account)


def before_the_damage(journal: JournalFile) -> tuple[list[Record], Gap | None]:
    """The records of the days that are whole and come before any gap, and the first gap."""
    lines: list[Record] = []
    for record in each_dawn_once(journal.salvage()):
        if isinstance(record, Gap) and record.day:
            last_end = max((index for index, it in enumerate(lines) if isinstance(it, End)), default=-1)
            return lines[: last_end + 1], record
        lines.append(record)
    return lines, None


def journals_in(folder: Path) -> list[Path]:
    """The folder may be a village's, a plugin's or a server's."""
    patterns = (JOURNAL, f"villages/*/{JOURNAL}", f"plugins/UtilityAgent/villages/*/{JOURNAL}")
    return sorted(path for pattern in patterns for path in folder.glob(pattern))


def days_in(folder: Path) -> list[Day]:
    return read_days(records_in(folder))


def records_in(folder: Path) -> Iterator[Record]:
    return each_dawn_once(journal_in(folder).read())


def journal_in(folder: Path) -> JournalFile:
    journals = journals_in(folder)
    if not journals:
        raise BadInput(f"There is no {JOURNAL} in {folder}. Give a run's --out, or a village's folder from a server.")
    if len(journals) > 1:
        raise BadInput(f"{folder} has several villages. Choose one: {', '.join(str(it.parent) for it in journals)}")
    return JournalFile(str(journals[0].parent))


def each_dawn_once(records: Iterable[Record]) -> Iterator[Record]:
    """A run that is carried on reads its final dawn again, as a day's. That final reading is then of no account."""
    held: list[Record] = []
    for record in records:
        if held and isinstance(record, Dawn | Final):
            if isinstance(record, Dawn) and isinstance(held[0], Final) and held[0].clock == record.clock:
                held[0] = Record()  # It keeps its place, so that a damaged line is named rightly.
            yield from held
            held = []
        if held or isinstance(record, Final):
            held.append(record)
        else:
            yield record
    yield from held
