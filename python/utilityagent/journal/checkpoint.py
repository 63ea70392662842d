"""Saves reading the whole journal at each start. It holds nothing that the journal does not, and can be deleted."""

from __future__ import absolute_import, division, print_function, unicode_literals

import os

from utilityagent.journal.days import replay
from utilityagent.journal.file import JournalFile
from utilityagent.journal.memory import Memory, Tally
from utilityagent.journal.records import Dawn
from utilityagent.journal.state import AgentState
from utilityagent.util.codec import Json, decode, fields_of
from utilityagent.util.errors import BadInput
from utilityagent.util.files import read_json, replace_json

FORMAT = 1
CHECKPOINT = "checkpoint.json"

_EVERY_DAYS = 10


def remember(file):
    # type: (JournalFile) -> Memory
    try:
        return _from_checkpoint(file, read_json(_path(file), FORMAT))
    except (BadInput, AttributeError, LookupError, StopIteration, TypeError, ValueError):
        return Memory(file.read())  # If the fault is the journal's, this names it.


def save_when_due(file, memory, dawn):
    # type: (JournalFile, Memory, Dawn) -> None
    """Call it just after a dawn is remembered. The recent days must hold a reading, since they are read again."""
    is_due = dawn.day % _EVERY_DAYS == 0 or (dawn.day > _EVERY_DAYS and not os.path.exists(_path(file)))
    if is_due and any(day.utility is not None for day in memory.recent):
        sums = {"earlier": memory.earlier, "holdings": memory.state.to_json()}
        replace_json(
            _path(file), dict(sums, format=FORMAT, dawn=_mark(dawn), last_utility=memory.recent[0].last_utility)
        )


def _from_checkpoint(file, saved):
    # type: (JournalFile, Json) -> Memory
    memory = Memory(())
    memory.state, memory.earlier = AgentState.from_json(saved["holdings"]), decode(Tally, saved["earlier"])
    lines = file.read(from_day=memory.earlier.days + 1)
    for record in lines:
        memory.add_to_days(record, saved["last_utility"])
        if isinstance(record, Dawn) and _mark(record) == saved["dawn"]:
            replay(lines, memory.add)
            return memory
    raise LookupError("it is another journal's")


def _mark(dawn):
    # type: (Dawn) -> Json
    return {"day": dawn.day, "time": dawn.time, "clock": fields_of(dawn.clock)}


def _path(file):
    # type: (JournalFile) -> str
    return os.path.join(os.path.dirname(file.path), CHECKPOINT)
