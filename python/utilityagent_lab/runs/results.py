"""Finds and reads the journal in a run's folder."""

from collections.abc import Iterator
from pathlib import Path

from utilityagent.errors import BadInput
from utilityagent.history.days import Day, read_days
from utilityagent.history.journal import JOURNAL, Journal, Record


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
    return Journal(str(journals[0])).read()
