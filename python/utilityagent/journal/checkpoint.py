"""Saves reading the whole journal at each start. It holds nothing that the journal does not, and can be deleted."""

from __future__ import absolute_import, division, print_function, unicode_literals

import os
from collections import Counter

from utilityagent.journal.days import Day
from utilityagent.journal.jsonl import Journal, Record, replay
from utilityagent.journal.memory import Memory
from utilityagent.journal.state import AgentState
from utilityagent.util.errors import BadInput
from utilityagent.util.files import read_json, replace_json

FORMAT = 1
CHECKPOINT = "checkpoint.json"

_EVERY_DAYS = 10


def remember(journal):
    # type: (Journal) -> Memory
    try:
        return _from_checkpoint(journal, read_json(_path(journal), FORMAT))
    except (BadInput, AttributeError, LookupError, StopIteration, TypeError, ValueError):
        return Memory(journal.read())  # If the fault is the journal's, this names it.


def save_when_due(journal, memory, dawn):
    # type: (Journal, Memory, Record) -> None
    """Call it just after a dawn is remembered. The recent days must hold a reading, since they are read again."""
    is_due = dawn["day"] % _EVERY_DAYS == 0 or (dawn["day"] > _EVERY_DAYS and not os.path.exists(_path(journal)))
    if is_due and any(day.utility is not None for day in memory.recent):
        sums = {"earlier": vars(memory.earlier), "holdings": memory.state.to_record()}
        last_utility = memory.recent[0].last_utility
        replace_json(_path(journal), dict(sums, format=FORMAT, dawn=_mark(dawn), last_utility=last_utility))


def _from_checkpoint(journal, saved):
    # type: (Journal, Record) -> Memory
    memory = Memory(())
    memory.state = AgentState.from_record(saved["holdings"])
    for name in vars(memory.earlier):
        value = saved["earlier"][name]
        setattr(memory.earlier, name, Counter(value) if isinstance(value, dict) else value)
    records = journal.read(from_day=memory.earlier.days + 1)
    memory.recent = [Day(next(records), saved["last_utility"])]
    for record in records:
        memory.add_to_days(record)
        if record["type"] == "dawn" and _mark(record) == saved["dawn"]:
            replay(records, memory.add)
            return memory
    raise LookupError("it is another journal's")


def _mark(dawn):
    # type: (Record) -> Record
    return {key: dawn[key] for key in ("day", "time", "clock")}


def _path(journal):
    # type: (Journal) -> str
    return os.path.join(os.path.dirname(journal.path), CHECKPOINT)
