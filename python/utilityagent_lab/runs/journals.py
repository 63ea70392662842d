"""Finds and reads the journal in a run's folder."""

from collections.abc import Iterable, Iterator
from pathlib import Path

from utilityagent.journal.days import Day, read_days
from utilityagent.journal.file import JOURNAL, JournalFile
from utilityagent.journal.records import Dawn, Final, Record
from utilityagent.util.errors import BadInput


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
