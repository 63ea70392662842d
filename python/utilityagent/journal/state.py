"""What the agent has to show for all its days: its balance, its works, and what can still be undone."""

from __future__ import absolute_import, division, print_function, unicode_literals

from collections import Counter
from typing import Dict, List, Set, Tuple

import attr

from utilityagent.journal import records
from utilityagent.journal.block_changes import BlockRun, packed, unpacked
from utilityagent.minecraft.blocks import block_id
from utilityagent.util.codec import Json
from utilityagent.util.geometry import Box, Position, cuboids
from utilityagent.util.text import rounded
from utilityagent.world.marks import own_marks, set_by
from utilityagent.world.view import Build, Creations, Roster

_DESTROYERS = ("explosion", "fire")


class AgentState(object):
    """The sums that a checkpoint saves."""

    def __init__(self):
        # type: () -> None
        self.balance = 0.0
        self.fixtures = Counter()  # type: Counter[str]
        """How much of each pressure setting has been laid."""
        self.undoable = []  # type: List[int]
        """The days that changed something, and have been neither undone nor kept past their time."""
        self.expired = 0
        """The last day whose undo data has been deleted."""
        self.roster = Roster()
        self._blocks = {}  # type: Dict[Position, str]
        self._creatures = {}  # type: Dict[str, List[str]]
        self._builds = []  # type: List[Tuple[int, Build]]
        self._intended = []  # type: List[Build]
        self._by_players = set()  # type: Set[Position]

    def add(self, record):
        # type: (records.Record) -> None
        self.roster = next_roster(self.roster, record)
        self._follow_players(record)
        if isinstance(record, records.Dawn):
            self.balance = rounded(self.balance + record.allowance)
        elif isinstance(record, records.Reading):
            # One that leaves and comes back is a stranger, which only means that it is spared sooner.
            present = {it.id for it in record.creatures}
            self._creatures = {identity: marks for identity, marks in self._creatures.items() if identity in present}
        elif isinstance(record, records.Result):
            self.balance = rounded(self.balance - record.cost)
            self._blocks.update(_replaced(record.blocks))
            note_own_marks(self._creatures, record)
            if record.changed and self.undoable[-1:] != [record.day]:
                self.undoable = self.undoable + [record.day]
        elif isinstance(record, (records.Intent, records.End)):
            orders = record.orders if isinstance(record, records.Intent) else []
            self._intended = [order.build for order in orders if order.build]
        elif isinstance(record, records.Restored):
            for position in _replaced(record.blocks):
                self._blocks.pop(position, None)
        elif isinstance(record, records.Pressing):
            self.fixtures.update(record.fixtures)
        elif isinstance(record, records.Build):
            build = Build(record.kind, record.box, record.corners)
            # A wall that is mended is still one wall.
            self._builds += [] if any(it == build for _, it in self._builds) else [(record.day, build)]
        elif isinstance(record, records.Expired):
            self.expired = record.through
            self.undoable = [day for day in self.undoable if day > self.expired]
        elif isinstance(record, records.Undone):
            self.undoable = [day for day in self.undoable if day != record.day]
        if isinstance(record, records.Undone) or (isinstance(record, records.Rollback) and record.is_lost):
            self._builds = [(day, build) for day, build in self._builds if day != record.day]

    def _follow_players(self, record):
        # type: (records.Record) -> None
        """Placing and breaking are reported alike. Either way, what is there afterward is not the agent's."""
        if isinstance(record, records.Watch):
            self._by_players.difference_update(at for cause in _DESTROYERS for at in record.touched.get(cause, ()))
            for position in record.touched.get("player", ()):
                self._by_players.add(position)
                self._blocks.pop(position, None)
        elif isinstance(record, records.StepResult):
            self._by_players.difference_update(_replaced(record.blocks))

    def creations(self):
        # type: () -> Creations
        return Creations(
            self._blocks, self._creatures, [build for _, build in self._builds], self._intended, self._by_players
        )

    def to_json(self):
        # type: () -> Json
        return {
            "balance": self.balance,
            "fixtures": self.fixtures,
            "undoable": self.undoable,
            "expired": self.expired,
            "blocks": packed([(position, "", name) for position, name in self._blocks.items()]),
            "by_players": cuboids(self._by_players),
            "creatures": self._creatures,
            "roll": [sorted(ids) for ids in attr.astuple(self.roster, recurse=False)],
            "builds": [[day, build.kind, build.box, build.corners] for day, build in self._builds],
        }

    @staticmethod
    def from_json(record):
        # type: (Json) -> AgentState
        it = AgentState()
        it.balance, it.fixtures = record["balance"], Counter(record["fixtures"])
        it.undoable, it.expired, it._creatures = record["undoable"], record["expired"], record["creatures"]
        villagers, made, bitten, founders, born = map(frozenset, record["roll"])  # Too short in an earlier release's.
        it.roster = Roster(villagers, made, bitten, founders, born)
        it._blocks = {at: name for corners, _, name in record["blocks"] for at in Box(*corners).positions()}
        it._builds = [(row[0], Build(row[1], Box(*row[2]), *row[3:])) for row in record["builds"]]
        # A checkpoint of an earlier release lacks this, so the journal is read in its place.
        it._by_players = {at for corners in record["by_players"] for at in Box(*corners).positions()}
        return it


def note_own_marks(by_id, result):
    # type: (Dict[str, List[str]], records.StepResult) -> None
    """A mark that the agent gave is no sign that anybody else cares."""
    by_id.update((it.id, it.marks) for it in result.appeared)
    for it in result.altered if set_by(result.text) else ():
        marks = own_marks(by_id.get(it.id, ()), result.text, it.marks)
        if marks or it.id in by_id:
            by_id[it.id] = marks


def _replaced(runs):
    # type: (List[BlockRun]) -> Dict[Position, str]
    """A neighbor's fence that only joined up with ours is still the neighbor's."""
    return {at: block_id(new) for at, old, new in unpacked(runs) if block_id(old) != block_id(new)}


def next_roster(roster, record):
    # type: (Roster, records.Record) -> Roster
    """A creature that is converted gets a new id, and keeps its origin."""
    if isinstance(record, records.Reading):
        villagers = frozenset(it.id for it in record.creatures if it.kind == "villager")
        present = frozenset(it.id for it in record.creatures)
        return Roster(villagers, roster.made, roster.bitten & present, roster.founders or present, roster.born)
    if isinstance(record, records.Result):
        cured = record.altered if "ConversionTime" in record.text else []
        new = {it.id for it in record.appeared} | {it.id for it in cured if roster.is_stranger(it.id, it.marks)}
        return attr.evolve(roster, made=roster.made | new) if new else roster
    events = record.events if isinstance(record, records.Watch) else []
    ends, births = [it for it in events if it.is_ending], [it.id for it in events if it.cause == "breeding"]
    if not (ends or births):
        return roster
    made, founders, born = set(roster.made), set(roster.founders), set(roster.born).union(births)
    bitten = roster.bitten.union(it.into for it in ends if it.into and it.id in roster.villagers - roster.made)
    for _ in range(2):  # The events are in no order, and a villager can be bitten and cured between two records.
        for ids in (made, founders, born):
            ids.update([it.into for it in ends if it.into and it.id in ids])
    gone = {it.id for it in ends}
    return Roster(roster.villagers, frozenset(made - gone), bitten, frozenset(founders), frozenset(born - gone))
