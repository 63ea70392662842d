"""One plain command that may be dispatched, with what it depends on and what it should do."""

from __future__ import absolute_import, division, print_function, unicode_literals

from typing import Dict, List, Tuple

import attr

from utilityagent.minecraft.commands import Command
from utilityagent.util.geometry import Position
from utilityagent.world.host import Scope


@attr.s(frozen=True)
class Step(object):
    """The unit of execution and of undo."""

    command = attr.ib()  # type: Command
    scope = attr.ib()  # type: Scope
    writes = attr.ib(factory=dict)  # type: Dict[Position, str]
    summons = attr.ib(default=0)  # type: int


Judgment = Tuple[List[Step], Dict[str, int]]
"""The steps, and how many things were spared for each reason."""
