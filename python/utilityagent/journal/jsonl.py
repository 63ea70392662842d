"""Append-only JSON Lines files with a format version, which survive a crash in the middle of a line."""

from __future__ import absolute_import, division, print_function, unicode_literals

import io
import json
import os
import re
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
        return (self._typed(it, offset) for it, offset in self.objects() if it["type"] in self._classes)

    def objects(self, start=0, having=""):
        # type: (int, str) -> Iterator[Tuple[Json, int]]
        """Those after the header whose text matches the pattern, each with its offset.

        A last line with no end is one that is being written, or was torn by a crash, and is left out.
        """
        if not os.path.exists(self.path):
            return
        wanted = re.compile(having.encode("ascii"))
        with io.open(self.path, "rb") as stream:
            offset = stream.seek(max(start, self._read_header(stream)))
            for line in stream:
                if line.endswith(b"\n") and wanted.search(line):
                    yield self._parse(line, offset), offset
                offset += len(line)

    def append(self, line):
        # type: (_Line) -> None
        """On the disk by the time it returns."""
        if not self._is_ready:
            self._prepare()
        self._is_ready = False  # A write that fails can leave half a line.
        write_durably(self.path, to_json(dict(fields_of(line), type=lowered(type(line).__name__))) + "\n", "ab")
        self._is_ready = True

    def _read_header(self, stream):
        # type: (IO[bytes]) -> int
        header = stream.readline()
        if header.endswith(b"\n"):
            require_format(self._parse(header, 0), FORMAT, self.path)
        return len(header)

    def _parse(self, line, offset):
        # type: (bytes, int) -> Json
        try:
            found = json.loads(line.decode("utf-8"))
        except ValueError:
            found = None
        if isinstance(found, dict) and isinstance(found.get("type"), (type(""), type(b""))):
            return found
        raise self._damage(offset, "")

    def _typed(self, found, offset):
        # type: (Json, int) -> _Line
        try:
            line = decode(self._classes[found["type"]], found)  # type: _Line
        except Malformed as fault:
            raise self._damage(offset, ": %s" % fault)
        return line

    def _damage(self, offset, how):
        # type: (int, str) -> BadInput
        with io.open(self.path, "rb") as stream:
            before = sum(stream.read(min(_BLOCK, offset - at)).count(b"\n") for at in range(0, offset, _BLOCK))
        return BadInput("%s, line %d is damaged%s." % (self.path, before + 1, how))

    def _prepare(self):
        # type: () -> None
        make_folder(os.path.dirname(self.path))
        with io.open(self.path, "ab"), io.open(self.path, "r+b") as stream:
            self._read_header(stream)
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
