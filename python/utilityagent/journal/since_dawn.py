"""What is known to have happened since the last observation, from the agent's own record and the host's events."""

from __future__ import absolute_import, division, print_function, unicode_literals

from typing import Dict, List, Optional, Set, Tuple

import attr

from utilityagent.journal.block_changes import block_changes
from utilityagent.journal.jsonl import Record
from utilityagent.minecraft.blocks import block_id
from utilityagent.util.geometry import Box, Position, block_of
from utilityagent.util.text import rounded
from utilityagent.world.host import Entity, Event

AGENT = "agent"
UNDO = "undo"

_DETAILS = ("id", "kind", "hostile", "baby", "marks", "effects", "profession", "burning", "freezing", "mindless")
_WORKED_OUT = ("crowding", "confinement", "made")
_ENDINGS = ("died", "converted")
# The types of damage that the agent's commands do, unless they name another.
_BY_COMMAND = ("generic", "magic", "wither")


def creature_record(creature):
    # type: (Entity) -> Record
    numbers = {"health": rounded(creature.health), "max_health": rounded(creature.max_health)}
    record = {key: getattr(creature, key) for key in _DETAILS + _WORKED_OUT}
    return dict(record, position=[rounded(part) for part in creature.position], **numbers)


def creature_from(record):
    # type: (Record) -> Entity
    """Its size is not recorded."""
    fields = {key: value for key, value in record.items() if key in attr.fields_dict(Entity)}
    return Entity(width=0.0, height=0.0, **fields)


def events_record(events):
    # type: (List[Event]) -> Record
    """Compact, for the journal: a creature's wounds from one cause are added up, and a block has its last cause."""
    causes = {block_of(event.position): event.cause for event in events if event.type == "block"}
    blocks = {}  # type: Dict[str, List[Position]]
    for position, cause in sorted(causes.items()):
        blocks.setdefault(cause, []).append(position)
    merged = {}  # type: Dict[Tuple[str, str, str], Record]
    for event in events:
        if event.type != "block":
            placed = event if event.type in _ENDINGS else attr.evolve(event, position=())
            fields = attr.asdict(placed, filter=lambda field, value: bool(value) and field.name != "amount")
            record = merged.setdefault((event.id, event.type, event.cause), fields)
            if event.amount:
                record["amount"] = rounded(record.get("amount", 0) + event.amount)
    return {"touched": blocks, "events": [record for _, record in sorted(merged.items())]}


class SinceDawn(object):
    def __init__(self, creatures=None):
        # type: (Optional[List[Entity]]) -> None
        self.creatures = creatures
        """As they were at that dawn. None before the first."""
        self.events = []  # type: List[Event]
        self.summoned = {}  # type: Dict[str, str]
        """The kind of each that the agent summoned."""
        self.removed = set()  # type: Set[str]
        self.moved = set()  # type: Set[str]
        self._harmed = set()  # type: Set[str]
        self._written = {}  # type: Dict[Position, Tuple[str, str]]
        self._touched = {}  # type: Dict[Position, str]

    def add(self, record):
        # type: (Record) -> None
        if record["type"] == "watch":
            self.events += [Event(**fields) for fields in record["events"]]
            self._touched.update((block_of(at), cause) for cause, cells in record["touched"].items() for at in cells)
        elif record["type"] in ("result", "restored"):
            writer = AGENT if record["type"] == "result" else UNDO
            self._written.update((at, (writer, block_id(new))) for at, _, new in block_changes(record))
            self.summoned.update((it["id"], it["kind"]) for it in record.get("appeared", ()))
            self.removed.update(it["id"] for it in record.get("removed", ()))

            self.moved.update(it["id"] for it in record.get("moved", ()))
            self._harmed.update(record.get("harmed", ()))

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
