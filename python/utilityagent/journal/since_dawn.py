"""What is known to have happened since the last observation, from the agent's own record and the host's events."""

from __future__ import absolute_import, division, print_function, unicode_literals

from typing import Dict, List, Optional, Set, Tuple

from utilityagent.journal import records
from utilityagent.journal.block_changes import unpacked
from utilityagent.journal.parts import Tab
from utilityagent.minecraft.blocks import block_id
from utilityagent.util.geometry import Box, Position
from utilityagent.world.host import Entity, Event

AGENT = "agent"
UNDO = "undo"

# The types of damage that the agent's commands do, unless they name another.
_BY_COMMAND = ("generic", "magic", "wither")


class SinceDawn(object):
    """It explains the next dawn: who came and went, and who changed each block."""

    def __init__(self, creatures=None, day=0, tab=None):
        # type: (Optional[List[Entity]], int, Optional[Tab]) -> None
        self.creatures = creatures
        """As they were at that dawn. None before the first."""
        self.day, self.tab = day, tab or Tab()
        self.results = []  # type: List[records.Result]
        self.problems = []  # type: List[str]
        """What the model was asked to put right, each once however often it was asked."""
        self.events = []  # type: List[Event]
        self.summoned = {}  # type: Dict[str, str]
        """The kind of each that the agent summoned."""
        self.removed = set()  # type: Set[str]
        self.moved = set()  # type: Set[str]
        self._harmed = set()  # type: Set[str]
        self._written = {}  # type: Dict[Position, Tuple[str, str]]
        self._touched = {}  # type: Dict[Position, str]

    def add(self, record):
        # type: (records.Record) -> None
        if isinstance(record, records.Watch):
            self.events += record.events
            self._touched.update((at, cause) for cause, cells in record.touched.items() for at in cells)
        elif isinstance(record, records.Restored):
            self._written.update((at, (UNDO, block_id(new))) for at, _, new in unpacked(record.blocks))
        elif isinstance(record, records.Call):
            self.problems += [it for it in record.problems if it not in self.problems]
        elif isinstance(record, records.Result):
            self.results.append(record)
            self._written.update((at, (AGENT, block_id(new))) for at, _, new in unpacked(record.blocks))
            self.summoned.update((it.id, it.kind) for it in record.appeared)
            self.removed.update(it.id for it in record.removed)
            self.moved.update(it.id for it in record.moved)
            self._harmed.update(record.harmed)

    def was_killed(self, identity):
        # type: (str) -> bool
        """Whether it died, a while later, of harm that the agent did."""
        deaths = (it for it in self.events if it.type == "died" and it.cause in _BY_COMMAND)
        return identity in self._harmed and any(it.id == identity for it in deaths)

    def has_built_in(self, box):
        # type: (Box) -> bool
        return any(writer == AGENT and box.contains(at) for at, (writer, _) in self._written.items())

    def was_touched(self, position):
        # type: (Position) -> bool
        return position in self._touched

    def who_changed(self, position, now):
        # type: (Position, str) -> Optional[str]
        """Our own change counts only while the block is still the kind that we left."""
        writer, left = self._written.get(position, (None, None))
        return writer if left == now else self._touched.get(position)
