"""Everything that the agent remembers, built only by reading its journal's records in order."""

from __future__ import absolute_import, division, print_function, unicode_literals

from typing import Iterable, Iterator, List, Tuple

from utilityagent.days import Day
from utilityagent.errors import BadInput
from utilityagent.game.blocks import block_id
from utilityagent.geometry import Box, Position
from utilityagent.journal import Record
from utilityagent.view import Build, Works


def block_changes(record):
    # type: (Record) -> Iterator[Tuple[Position, str, str]]
    """Each position in a result, with its old state and its new one."""
    for corners, old, new in record.get("blocks", ()):
        for position in Box(*corners).positions():
            yield position, old, new


class Memory(object):
    def __init__(self, records):
        # type: (Iterable[Record]) -> None
        self.days = []  # type: List[Day]
        self._works = Works()
        self._built = []  # type: List[Tuple[Day, Build]]
        for number, record in enumerate(records, 1):
            try:
                self.add(record)
            except (LookupError, TypeError, ValueError):
                raise BadInput("Line %d of the journal is damaged: it does not fit those before it." % number)

    def add(self, record):
        # type: (Record) -> None
        if record["type"] == "dawn":
            self.days.append(Day(record))
        elif "day" in record:
            self.days[record["day"] - 1].add(record)
        if record["type"] in ("result", "restored"):
            self._note_works(record)
        elif record["type"] == "build":
            self._built.append((self.days[record["day"] - 1], Build(record["kind"], Box(*record["box"]))))

    def works(self):
        # type: () -> Works
        builds = [build for day, build in self._built if not day.is_undone]
        return Works(self._works.blocks, self._works.creatures, builds)

    def _note_works(self, record):
        # type: (Record) -> None
        own = self._works.blocks
        for position, old, new in block_changes(record):
            # A neighbor's fence that only joined up with ours is still the neighbor's.
            if block_id(old) == block_id(new):
                continue
            if record["type"] == "restored":
                own.pop(position, None)
            else:
                own[position] = block_id(new)
        if record["type"] == "result":
            self._works.creatures.update((entity["id"], entity["marks"]) for entity in record.get("appeared", ()))
