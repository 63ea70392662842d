"""One file for each day, with what undo needs that is too bulky or too opaque for the journal."""

from __future__ import absolute_import, division, print_function, unicode_literals

import os
import re
import time
from typing import Any, Dict, List, Optional, Union

import attr

from utilityagent.guard import Step
from utilityagent.journal.block_changes import BlockRun, packed
from utilityagent.journal.jsonl import JsonLines
from utilityagent.journal.parts import Subject
from utilityagent.util.codec import OPTIONAL
from utilityagent.world.host import Capture

_NAME = re.compile(r"day-([0-9]+)[.]jsonl\Z")


@attr.s(frozen=True)
class Owner(object):
    """The `type` and the `order` of the journal's record that a step will have."""

    type = attr.ib(type=str)
    order = attr.ib(type=int)


@attr.s(frozen=True)
class Aim(object):
    """Enough to tell what a step did, if the server dies before its result is in the journal."""

    belongs_to = attr.ib(type=Owner)
    writes = attr.ib(type=List[BlockRun])
    targets = attr.ib(type=List[Subject])
    present = attr.ib(type=Optional[List[str]])


@attr.s(frozen=True)
class Before(object):
    """All that a step may destroy. Contents (by "x y z") and entities (by id) are as the host saved them."""

    step = attr.ib(type=int)
    text = attr.ib(type=str)
    blocks = attr.ib(type=Optional[Dict[str, Any]])
    contents = attr.ib(type=Dict[str, str])
    entities = attr.ib(type=Dict[str, str])
    intent = attr.ib(type=Optional[Aim], default=None, metadata=OPTIONAL)

    @staticmethod
    def of(number, step, capture, owner):
        # type: (int, Step, Capture, Owner) -> Before
        aim = Aim(
            owner,
            writes=packed([(position, "", state) for position, state in step.writes.items()]),
            targets=[Subject.of(it) for it in capture.entities if it.id in step.scope.targets],
            present=[it.id for it in capture.entities] if step.summons else None,
        )
        blocks = capture.blocks.to_runs() if capture.blocks else None
        return Before(number, step.command.text(), blocks, capture.contents, capture.saved, aim)


@attr.s(frozen=True)
class After(object):
    """The contents as a step left them, by which undo knows that nobody has touched them since."""

    step = attr.ib(type=int)
    contents = attr.ib(type=Dict[str, str])


@attr.s(frozen=True)
class Dropped(object):
    """The step was never dispatched."""

    step = attr.ib(type=int)


class UndoStore(JsonLines[Union[Before, After, Dropped]]):
    """One day's file."""

    def __init__(self, folder, day):
        # type: (str, int) -> None
        path = os.path.join(folder, "undo", "day-%06d.jsonl" % day)
        JsonLines.__init__(self, path, {"before": Before, "after": After, "dropped": Dropped})

    def save_after(self, number, contents):
        # type: (int, Dict[str, str]) -> None
        if contents:
            self.append(After(number, contents))

    def last_begun(self):
        # type: () -> Optional[Before]
        """The last step, unless that is known never to have been dispatched."""
        begun = [it for it in self.read() if not isinstance(it, After)]
        return begun[-1] if begun and isinstance(begun[-1], Before) else None

    def is_older_than(self, real_days):
        # type: (float) -> bool
        return time.time() - os.path.getmtime(self.path) > real_days * 86400

    def delete(self):
        # type: () -> None
        for path in filter(os.path.exists, (self.path + ".torn", self.path)):
            os.remove(path)


def stored_days(folder):
    # type: (str) -> List[int]
    names = os.listdir(os.path.join(folder, "undo")) if os.path.isdir(os.path.join(folder, "undo")) else []
    return sorted(int(found.group(1)) for found in map(_NAME.match, names) if found)
