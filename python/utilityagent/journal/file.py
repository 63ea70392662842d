"""`journal.jsonl`, where a village's days are stored."""

from __future__ import absolute_import, division, print_function, unicode_literals

import io
import os
import re
from typing import IO, Iterator, List, Optional, Tuple

from utilityagent.journal.damage import LOST, WAY_FORWARD, Gap, Sequencer
from utilityagent.journal.days import Day, read_days
from utilityagent.journal.jsonl import JsonLines, parsed
from utilityagent.journal.records import BY_TYPE, Dawn, Record
from utilityagent.util.codec import Malformed, decode
from utilityagent.util.errors import BadInput

JOURNAL = "journal.jsonl"

_MARKED = re.compile(b"(?:\xef\xbb\xbf)? *" + LOST.encode("ascii"))


class JournalFile(JsonLines[Record]):
    """It finds a day without reading those before it."""

    def __init__(self, folder):
        # type: (str) -> None
        JsonLines.__init__(self, os.path.join(folder, JOURNAL), BY_TYPE)

    def read(self, from_day=None, having=""):
        # type: (Optional[int], str) -> Iterator[Record]
        """All of it, or from that day's dawn on. Given a pattern, only the lines that match it are parsed.

        A line that is marked as lost gives a `Gap`. Any other damaged line raises `BadInput`.
        """
        first = from_day or 0
        has_begun = not first
        for record in self._records(self._find_dawn(first) if first else 0, having, needs_readings=False):
            is_wanted = record.day >= first and (having or isinstance(record, Dawn))
            if isinstance(record, Gap) and not record.is_accepted:
                raise BadInput("%s %s" % (self.describe(record), WAY_FORWARD))
            has_begun = has_begun or bool(is_wanted)
            if has_begun:
                yield record

    def salvage(self, from_day=0):
        # type: (int) -> Iterator[Record]
        """All of it, or from about that day on, with a `Gap` for each damaged line, whether it is marked or not."""
        return self._records(from_day and self._find_dawn(from_day), "", needs_readings=True)

    def of_day(self, day):
        # type: (int) -> List[Record]
        """With those that were added on later days, such as its undo."""
        return [it for it in self.read(day, '"day": ?%d[,}]' % day) if it.day == day]

    def days(self, first, last):
        # type: (int, int) -> List[Day]
        return read_days(it for it in self.read(from_day=max(1, first)) if first <= it.day <= last)

    def describe(self, gap):
        # type: (Gap) -> str
        how = "is marked as lost" if gap.is_accepted else "is damaged: " + gap.why
        return "%s, line %d %s." % (self.path, gap.line, how)

    def _records(self, start, having, needs_readings):
        # type: (int, str, bool) -> Iterator[Record]
        wanted, sequencer = re.compile(having.encode("ascii")), Sequencer(not start, needs_readings)
        first_number, is_marked = 0, False
        for index, (line, offset) in enumerate(self._lines(start)):
            # A line that is cut short may have lost the very words that are looked for.
            if line.isspace() or (not wanted.search(line) and _looks_whole(line)):
                continue
            try:
                record = _record_in(line)
                found = [] if not offset else [record] if having else sequencer.admit(record)
                is_marked = False
            except Malformed as fault:
                first_number = first_number or self._number_at(start)
                is_marked = is_marked or bool(_MARKED.match(line))
                found = sequencer.skip(Gap(first_number + index, "%s" % fault, is_marked))
            for record in found:
                yield record

    def _find_dawn(self, day):
        # type: (int) -> int
        """Where that day's dawn is, by bisection. If it is damaged or yet to come, where the last before it is."""
        if not os.path.exists(self.path):
            return 0
        with io.open(self.path, "rb") as stream:
            found, low, high = 0, 0, stream.seek(0, io.SEEK_END)
            while low < high:
                middle = (low + high) // 2
                dawn = _next_dawn(stream, middle, high)
                if dawn and dawn[0] <= day:
                    found, low = dawn[1], dawn[1] + 1
                else:
                    high = middle
        return found


def _looks_whole(line):
    # type: (bytes) -> bool
    return line.startswith(b"{") and line.endswith(b"}\n") and line.count(b"{") == line.count(b"}")


def _record_in(line):
    # type: (bytes) -> Record
    found = parsed(line)
    if found["type"] not in BY_TYPE:
        return Record()
    record = decode(BY_TYPE[found["type"]], found)  # type: Record
    if isinstance(record.day, float) or record.day < 1:
        raise Malformed("it lacks `day`")
    return record


def _next_dawn(stream, start, end):
    # type: (IO[bytes], int, int) -> Optional[Tuple[int, int]]
    """The day and the offset of the first sound one that begins in that span."""
    offset = stream.seek(max(0, start - 1)) + len(stream.readline())
    while offset < end:
        line = stream.readline()
        if not line.endswith(b"\n"):
            return None
        try:
            record = _record_in(line) if b'"dawn"' in line else None
        except Malformed:
            record = None
        if isinstance(record, Dawn):
            return record.day, offset
        offset += len(line)
    return None
