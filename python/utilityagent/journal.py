"""Append-only JSON Lines files with a format version. docs/formats.md describes the records."""

from __future__ import absolute_import, division, print_function, unicode_literals

import io
import json
import os
from typing import Any, Callable, Dict, Iterable, Iterator

from utilityagent.errors import BadInput
from utilityagent.files import make_folder, require_format, to_json, write_durably

FORMAT = 1
JOURNAL = "journal.jsonl"

Record = Dict[str, Any]


class Journal(object):
    def __init__(self, path):
        # type: (str) -> None
        self.path = path
        self._is_ready = False

    def read(self):
        # type: () -> Iterator[Record]
        """A last line with no end is one that is being written, or was torn by a crash, and is left out."""
        if not os.path.exists(self.path):
            return
        with io.open(self.path, "rb") as stream:
            for number, line in enumerate(stream, 1):
                if not line.endswith(b"\n"):
                    return
                try:
                    record = json.loads(line.decode("utf-8"))
                except ValueError:
                    record = None
                if not isinstance(record, dict) or "type" not in record:
                    raise BadInput("%s, line %d is damaged." % (self.path, number))
                if number == 1:
                    require_format(record, FORMAT, self.path)
                yield record

    def append(self, record):
        # type: (Record) -> None
        """On the disk by the time it returns."""
        if not self._is_ready:
            self._prepare()
        self._is_ready = False  # A write that fails can leave half a line.
        write_durably(self.path, to_json(record) + "\n", "ab")
        self._is_ready = True

    def _prepare(self):
        # type: () -> None
        make_folder(os.path.dirname(self.path))
        with io.open(self.path, "ab"), io.open(self.path, "r+b") as stream:
            whole = sum(len(line) for line in stream if line.endswith(b"\n"))
            stream.seek(whole)
            torn = stream.read()
            if torn:
                write_durably(self.path + ".torn", torn.decode("utf-8", "replace") + "\n", "ab")
                stream.truncate(whole)
        if not whole:
            write_durably(self.path, to_json({"type": "header", "format": FORMAT}) + "\n", "ab")


def replay(records, add):
    # type: (Iterable[Record], Callable[[Record], None]) -> None
    for number, record in enumerate(records, 1):
        try:
            add(record)
        except (LookupError, TypeError, ValueError):
            raise BadInput("Line %d of the journal is damaged: it does not fit those before it." % number)
