"""One file for each day, with what undo needs that is too bulky or too opaque for the journal."""

from __future__ import absolute_import, division, print_function, unicode_literals

import os
from typing import Dict, Tuple

from utilityagent.host import Capture, Receipt
from utilityagent.journal import Journal, Record


class UndoStore(object):
    def __init__(self, folder, day):
        # type: (str, int) -> None
        self._file = Journal(os.path.join(folder, "undo", "day-%06d.jsonl" % day))

    def save_before(self, step, text, capture):
        # type: (int, str, Capture) -> None
        """The blocks are kept so that, if the server dies in this very step, what it overwrote is still on record."""
        blocks = capture.blocks and capture.blocks.to_runs()
        record = {"type": "before", "step": step, "text": text, "blocks": blocks}
        self._file.append(dict(record, contents=capture.contents, entities=capture.saved))

    def save_after(self, step, receipt):
        # type: (int, Receipt) -> None
        if receipt.contents:
            self._file.append({"type": "after", "step": step, "contents": receipt.contents})

    def read(self):
        # type: () -> Dict[Tuple[str, int], Record]
        """By type and step."""
        return {(record["type"], record["step"]): record for record in self._file.read() if "step" in record}
