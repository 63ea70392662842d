"""Append-only JSON Lines files with a format version, which survive a crash in the middle of a line."""

from __future__ import absolute_import, division, print_function, unicode_literals

import io
import json
import os
from typing import IO, Any, Dict, Generic, Iterator, Tuple, TypeVar

from utilityagent.util.codec import Json, Malformed, decode, fields_of, to_json
from utilityagent.util.errors import BadInput
from utilityagent.util.files import make_folder, require_format, write_durably
from utilityagent.util.text import lowered

FORMAT = 1

_Line = TypeVar("_Line")
_BLOCK = 65536


class JsonLines(Generic[_Line]):
    """A file of typed lines. Each is an object whose `type` names its class."""

    def __init__(self, path, classes):
        # type: (str, Dict[str, Any]) -> None
        self.path = path
        self._classes = classes
        self._is_ready = False

    def read(self):
        # type: () -> Iterator[_Line]
        for line, offset in self._lines():
            try:
                found = parsed(line)
                if found["type"] in self._classes:
                    yield decode(self._classes[found["type"]], found)
            except Malformed as fault:
                raise BadInput("%s, line %d is damaged: %s." % (self.path, self._number_at(offset), fault))

    def objects(self, having=""):
        # type: (str) -> Iterator[Tuple[Json, int]]
        """The sound ones after the header that have those words, as they were written, each with its offset."""
        for line, offset in self._lines():
            try:
                if offset and having.encode("ascii") in line:
                    yield parsed(line), offset
            except Malformed:
                continue

    def append(self, line):
        # type: (_Line) -> None
        """On the disk by the time it returns."""
        if not self._is_ready:
            self._prepare()
        self._is_ready = False  # A write that fails can leave half a line.
        write_durably(self.path, to_json(dict(fields_of(line), type=lowered(type(line).__name__))) + "\n", "ab")
        self._is_ready = True

    def _lines(self, start=0):
        # type: (int) -> Iterator[Tuple[bytes, int]]
        """A last line with no end is one that is being written, or was torn by a crash, and is left out."""
        if not os.path.exists(self.path):
            return
        with io.open(self.path, "rb") as stream:
            self._check_format(stream)
            offset = stream.seek(start)
            for line in stream:
                if line.endswith(b"\n"):
                    yield line, offset
                offset += len(line)

    def _check_format(self, stream):
        # type: (IO[bytes]) -> None
        """A header that is damaged is left for the reader to name, like any other line."""
        try:
            require_format(parsed(stream.readline()), FORMAT, self.path)
        except Malformed:
            pass

    def _number_at(self, offset):
        # type: (int) -> int
        with io.open(self.path, "rb") as stream:
            return 1 + sum(stream.read(min(_BLOCK, offset - at)).count(b"\n") for at in range(0, offset, _BLOCK))

    def _prepare(self):
        # type: () -> None
        make_folder(os.path.dirname(self.path))
        with io.open(self.path, "ab"), io.open(self.path, "r+b") as stream:
            self._check_format(stream)
            whole = stream.seek(_end_of_whole_lines(stream))
            torn = stream.read()
            if torn:
                write_durably(self.path + ".torn", torn.decode("utf-8", "replace") + "\n", "ab")
                stream.truncate(whole)
        if not whole:
            write_durably(self.path, to_json({"type": "header", "format": FORMAT}) + "\n", "ab")


def parsed(line):
    # type: (bytes) -> Json
    """Raises `Malformed`. An editor may have put its mark of UTF-8 before the first line."""
    try:
        found = json.loads(line.decode("utf-8").lstrip("\ufeff"))
    except (RuntimeError, ValueError):  # The first is for nesting with no end.
        raise Malformed("it is not JSON")
    if not (isinstance(found, dict) and isinstance(found.get("type"), (type(""), type(b"")))):
        raise Malformed("it lacks `type`")
    if found["type"] == "header" and not isinstance(found.get("format"), int):
        raise Malformed("it lacks `format`")
    return found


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
