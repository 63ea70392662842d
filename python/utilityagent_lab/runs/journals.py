"""Finds and reads the journal in a run's folder."""

from collections.abc import Iterable, Iterator
from pathlib import Path

from utilityagent.journal.days import Day, is_same_dawn, read_days
from utilityagent.journal.jsonl import JOURNAL, Journal, Record
from utilityagent.util.errors import BadInput


def journals_in(folder: Path) -> list[Path]:
    """The folder may be a village's, a plugin's or a server's."""
    patterns = (JOURNAL, f"villages/*/{JOURNAL}", f"plugins/UtilityAgent/villages/*/{JOURNAL}")
    return sorted(path for pattern in patterns for path in folder.glob(pattern))


def days_in(folder: Path) -> list[Day]:
    return read_days(records_in(folder))


def records_in(folder: Path) -> Iterator[Record]:
    journals = journals_in(folder)
    if not journals:
        raise BadInput(f"There is no {JOURNAL} in {folder}. Give a run's --out, or a village's folder from a server.")
    if len(journals) > 1:
        raise BadInput(f"{folder} has several villages. Choose one: {', '.join(str(it.parent) for it in journals)}")
    return each_dawn_once(Journal(str(journals[0])).read())


def each_dawn_once(records: Iterable[Record]) -> Iterator[Record]:
    """A run that is carried on reads its final dawn again, as a day's. That final reading is then of no account."""
    held: list[Record] = []
    for record in records:
        if held and record["type"] in ("dawn", "final"):
            if record["type"] == "dawn" and is_same_dawn(held[0].get("clock"), record):
                held[0] = {"type": "superseded"}  # It keeps its place, so that a damaged line is named rightly.
            yield from held
            held = []
        if held or record["type"] == "final":
            held.append(record)
        else:
            yield record
    yield from held
