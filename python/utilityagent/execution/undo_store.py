"""One file for each day, with what undo needs that is too bulky or too opaque for the journal."""

from __future__ import absolute_import, division, print_function, unicode_literals

import os
import re
import time
from typing import Dict, List, Optional, Tuple

from utilityagent.execution.effects import brief
from utilityagent.guard import Step
from utilityagent.journal.block_changes import packed
from utilityagent.journal.jsonl import Journal, Record
from utilityagent.world.host import Capture

_NAME = re.compile(r"day-([0-9]+)[.]jsonl\Z")


class UndoStore(object):
    def __init__(self, folder, day):
        # type: (str, int) -> None
        self._file = Journal(os.path.join(folder, "undo", "day-%06d.jsonl" % day))

    def save_before(self, number, step, capture, belongs_to):
        # type: (int, Step, Capture, Record) -> None
        """With enough to tell what the step did, if the server dies before its result is in the journal."""
        intent = {
            "belongs_to": belongs_to,
            "writes": packed([(position, "", state) for position, state in step.writes.items()]),
            "targets": [brief(it) for it in capture.entities if it.id in step.scope.targets],
            "present": [it.id for it in capture.entities] if step.summons else None,
        }
        blocks = capture.blocks and capture.blocks.to_runs()
        record = {"type": "before", "step": number, "text": step.command.text(), "blocks": blocks, "intent": intent}
        self._file.append(dict(record, contents=capture.contents, entities=capture.saved))

    def save_after(self, number, contents):
        # type: (int, Dict[str, str]) -> None
        if contents:
            self._file.append({"type": "after", "step": number, "contents": contents})

    def save_dropped(self, number):
        # type: (int) -> None
        self._file.append({"type": "dropped", "step": number})

    def read(self):
        # type: () -> Dict[Tuple[str, int], Record]
        """By type and step."""
        return {(record["type"], record["step"]): record for record in self._file.read() if "step" in record}

    def last_begun(self):
        # type: () -> Optional[Record]
        """The `before` of the last step, unless that is known never to have been dispatched."""
        last = None
        for record in self._file.read():
            last = {"before": record, "dropped": None}.get(record["type"], last)
        return last

    def is_older_than(self, real_days):
        # type: (float) -> bool
        return time.time() - os.path.getmtime(self._file.path) > real_days * 86400

    def delete(self):
        # type: () -> None
        for path in filter(os.path.exists, (self._file.path + ".torn", self._file.path)):
            os.remove(path)


def stored_days(folder):
    # type: (str) -> List[int]
    names = os.listdir(os.path.join(folder, "undo")) if os.path.isdir(os.path.join(folder, "undo")) else []
    return sorted(int(found.group(1)) for found in map(_NAME.match, names) if found)
