"""Append-only JSON Lines files with a format version. docs/formats.md describes the records."""

from __future__ import absolute_import, division, print_function, unicode_literals

import io
import json
import os
import re
from typing import IO, Any, Callable, Dict, Iterable, Iterator, Optional, Tuple

from utilityagent.util.errors import BadInput
from utilityagent.util.files import make_folder, require_format, to_json, write_durably

FORMAT = 1
JOURNAL = "journal.jsonl"

Record = Dict[str, Any]

_BLOCK = 65536


class Journal(object):
    def __init__(self, path):
        # type: (str) -> None
        self.path = path
        self._is_ready = False

    def read(self, from_day=None, having=None):
        # type: (Optional[int], Optional[str]) -> Iterator[Record]
        """All of it, or from that day's dawn on. Given a pattern, only the lines that match it are parsed.

        A last line with no end is one that is being written, or was torn by a crash, and is left out.
        """
        if not os.path.exists(self.path):
            return
        wanted = re.compile((having or "").encode("ascii"))
        with io.open(self.path, "rb") as stream:
            self._require_format(stream)
            offset = stream.seek(0 if from_day is None else self._find_dawn(stream, from_day))
            for line in stream:
                if line.endswith(b"\n") and wanted.search(line):
                    yield self._parse(line, offset)
                offset += len(line)

    def of_day(self, day):
        # type: (int) -> Iterator[Record]
        """With those that were added on later days, such as its undo."""
        return (it for it in self.read(day, '"day": ?%d[,}]' % day) if it.get("day") == day)

    def append(self, record):
        # type: (Record) -> None
        """On the disk by the time it returns."""
        if not self._is_ready:
            self._prepare()
        self._is_ready = False  # A write that fails can leave half a line.
        write_durably(self.path, to_json(record) + "\n", "ab")
        self._is_ready = True

    def _require_format(self, stream):
        # type: (IO[bytes]) -> None
        header = stream.readline()
        if header.endswith(b"\n"):
            require_format(self._parse(header, 0), FORMAT, self.path)

    def _parse(self, line, offset):
        # type: (bytes, int) -> Record
        try:
            record = json.loads(line.decode("utf-8"))
        except ValueError:
            record = None
        if isinstance(record, dict) and "type" in record:
            return record
        with io.open(self.path, "rb") as stream:
            before = sum(stream.read(min(_BLOCK, offset - at)).count(b"\n") for at in range(0, offset, _BLOCK))
        raise BadInput("%s, line %d is damaged." % (self.path, before + 1))

    def _find_dawn(self, stream, day):
        # type: (IO[bytes], int) -> int
        """Where the first dawn of that day or a later one is, by bisection."""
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
            record = self._parse(line, offset) if b'"dawn"' in line else {}
            if record.get("type") == "dawn":
                return record["day"], offset
            offset += len(line)
        return None

    def _prepare(self):
        # type: () -> None
        make_folder(os.path.dirname(self.path))
        with io.open(self.path, "ab"), io.open(self.path, "r+b") as stream:
            self._require_format(stream)
            whole = stream.seek(_end_of_whole_lines(stream))
            torn = stream.read()
            if torn:
                write_durably(self.path + ".torn", torn.decode("utf-8", "replace") + "\n", "ab")
                stream.truncate(whole)
        if not whole:
            write_durably(self.path, to_json({"type": "header", "format": FORMAT}) + "\n", "ab")


def _end_of_whole_lines(stream):
    # type: (IO[bytes]) -> int
    end = stream.seek(0, io.SEEK_END)
    while end:
        start = stream.seek(max(0, end - _BLOCK))
        newline = stream.read(end - start).rfind(b"\n")
        if newline >= 0:
            return start + newline + 1
        end = start
    return 0


def replay(records, add):
    # type: (Iterable[Record], Callable[[Record], None]) -> None
    for number, record in enumerate(records, 1):
        try:
            add(record)
        except (ArithmeticError, LookupError, TypeError, ValueError):
            raise BadInput("Line %d of the journal is damaged: it does not fit those before it." % number)
