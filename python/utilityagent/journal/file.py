"""`journal.jsonl`, where a village's days are stored."""

from __future__ import absolute_import, division, print_function, unicode_literals

import io
import os
from typing import IO, Iterator, List, Optional, Tuple

from utilityagent.journal.days import Day, read_days
from utilityagent.journal.jsonl import JsonLines
from utilityagent.journal.records import BY_TYPE, Record

JOURNAL = "journal.jsonl"


class JournalFile(JsonLines[Record]):
    """It finds a day without reading those before it."""

    def __init__(self, folder):
        # type: (str) -> None
        JsonLines.__init__(self, os.path.join(folder, JOURNAL), BY_TYPE)

    def read(self, from_day=None, having=""):
        # type: (Optional[int], str) -> Iterator[Record]
        """All of it, or from that day's dawn on. Given a pattern, only the lines that match it are parsed."""
        for found, offset in self.objects(self._find_dawn(from_day) if from_day else 0, having):
            if found["type"] in BY_TYPE and not found.get("day"):
                raise self._damage(offset, ": it lacks `day`")
            yield self._typed(found, offset) if found["type"] in BY_TYPE else Record()

    def of_day(self, day):
        # type: (int) -> List[Record]
        """With those that were added on later days, such as its undo."""
        return [it for it in self.read(day, '"day": ?%d[,}]' % day) if it.day == day]

    def days(self, first, last):
        # type: (int, int) -> List[Day]
        return read_days(it for it in self.read(from_day=max(1, first)) if first <= it.day <= last)

    def _find_dawn(self, day):
        # type: (int) -> int
        """Where the first dawn of that day or a later one is, by bisection."""
        if not os.path.exists(self.path):
            return 0
        with io.open(self.path, "rb") as stream:
            self._read_header(stream)
            low, high = 0, stream.seek(0, io.SEEK_END)
            found = high
            while low < high:
                middle = (low + high) // 2
                dawn = self._next_dawn(stream, middle, high)
                if dawn and dawn[0] < day:
                    low = dawn[1] + 1
                else:
                    high, found = middle, dawn[1] if dawn else found
        return found

    def _next_dawn(self, stream, start, end):
        # type: (IO[bytes], int, int) -> Optional[Tuple[int, int]]
        """The day and the offset of the first one that begins in that span."""
        offset = stream.seek(max(0, start - 1)) + len(stream.readline())
        while offset < end:
            line = stream.readline()
            if not line.endswith(b"\n"):
                return None
            found = self._parse(line, offset) if b'"dawn"' in line else {}
            if found.get("type") == "dawn":
                return self._typed(found, offset).day, offset
            offset += len(line)
        return None
