"""Which days can be taken back, and for how long. `execution/undo.py` does the work."""

from __future__ import absolute_import, division, print_function, unicode_literals

from itertools import takewhile
from typing import List, Type

from utilityagent.agent.recovery import catch_up_journal
from utilityagent.agent.village import Village
from utilityagent.execution.undo import Undoing
from utilityagent.execution.undo_store import UndoStore, stored_days
from utilityagent.journal import records
from utilityagent.util.errors import BadInput


def days_to_undo(village):
    # type: (Village) -> List[int]
    """The latest first."""
    if village.memory.recent:
        catch_up_journal(village)
    return village.memory.state.undoable[::-1]


def undo(village, day):
    # type: (Village, int) -> records.Undone
    if day not in days_to_undo(village):
        raise BadInput("Day %d %s." % (day, _why_not(village, day)))
    undone = _take_back(village, day, records.Result)
    village.journal.record(undone)
    return undone


def _why_not(village, day):
    # type: (Village, int) -> str
    if not 1 <= day <= village.memory.day_count:
        return "has not happened"
    found = village.journal.file.days(day, day)[0]
    if found.outcome != "acted" or found.is_undone:
        return "is already undone" if found.is_undone else "changed nothing"
    return "is too old: its undo data was deleted after the time in undo.keep-real-days"


def days_with_pressure(village):
    # type: (Village) -> List[int]
    """Those on which hazards or newcomers were laid, the latest first."""
    lines = village.journal.file.read(village.memory.state.expired + 1, '"fixture"')
    return sorted({it.day for it in lines if isinstance(it, records.Fixture)}, reverse=True)


def undo_pressure(village, day):
    # type: (Village, int) -> records.Undone
    """It is not laid again unless the settings are raised."""
    return _take_back(village, day, records.Fixture)


def _take_back(village, day, kind):
    # type: (Village, int, Type[records.StepResult]) -> records.Undone
    allowed = village.settings.guard.allow_claims
    return Undoing(village.host, village.look(), village.journal, day, kind, allowed).run()


def expire_undo(village):
    # type: (Village) -> None
    """Deletes the undo data that has been kept for its time."""
    stores = [(day, UndoStore(village.journal.folder, day)) for day in stored_days(village.journal.folder)]
    old = list(takewhile(lambda pair: pair[1].is_older_than(village.settings.undo.keep_real_days), stores))
    if old:
        village.journal.record(records.Expired(through=old[-1][0]))
    for _, store in old:
        store.delete()
