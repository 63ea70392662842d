"""What a day's stages record to. The agent's memory is only ever what it has recorded."""

from __future__ import absolute_import, division, print_function, unicode_literals

import copy
from typing import List

import attr

from utilityagent.journal.checkpoint import remember, save_when_due
from utilityagent.journal.days import Day
from utilityagent.journal.file import JournalFile
from utilityagent.journal.memory import Memory
from utilityagent.journal.records import Dawn, Record
from utilityagent.util.files import require_room_for_a_day


class Journal(object):
    """One that stores nothing, for a day that is only imagined. It starts from a copy of the memory."""

    def __init__(self, memory):
        # type: (Memory) -> None
        self.memory = copy.deepcopy(memory)
        self.records = []  # type: List[Record]

    @property
    def today(self):
        # type: () -> Day
        return self.memory.recent[-1]

    def record(self, record):
        # type: (Record) -> None
        self.records.append(record)
        self.memory.add(self._dated(record))

    def _dated(self, record):
        # type: (Record) -> Record
        return record if record.day else attr.evolve(record, day=self.memory.day_count)


class StoredJournal(Journal):
    """The journal in a village's folder. Opening it writes nothing, and raises `BadInput` if it is damaged."""

    def __init__(self, folder):
        # type: (str) -> None
        self.folder = folder
        self.file = JournalFile(folder)
        self.memory = remember(self.file)

    def record(self, record):
        # type: (Record) -> None
        record = self._dated(record)
        if isinstance(record, Dawn):
            require_room_for_a_day(self.folder)
        self.file.append(record)
        self.memory.add(record)
        if isinstance(record, Dawn):
            save_when_due(self.file, self.memory, record)
