"""What the agent has to show for all its days: its balance, its works, and what can still be undone."""

from __future__ import absolute_import, division, print_function, unicode_literals

from collections import Counter
from typing import Dict, List, Tuple

import attr

from utilityagent.journal.block_changes import block_changes, packed
from utilityagent.journal.days import READINGS
from utilityagent.journal.jsonl import Record
from utilityagent.minecraft.blocks import block_id
from utilityagent.util.geometry import Box, Position
from utilityagent.util.text import rounded
from utilityagent.world.view import Build, Creations, Roster


class AgentState(object):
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

    def add(self, record):
        # type: (Record) -> None
        kind = record["type"]
        self.roster = next_roster(self.roster, record)
        if kind in ("dawn", "result"):
            self.balance = rounded(self.balance + record.get("allowance", 0) - record.get("cost", 0))
        if kind in READINGS:
            # One that leaves and comes back is a stranger, which only means that it is spared sooner.
            present = {it["id"] for it in record["creatures"]}
            self._creatures = {identity: marks for identity, marks in self._creatures.items() if identity in present}
        elif kind in ("result", "restored"):
            self._note_works(record)
        elif kind == "pressing":
            self.fixtures.update(record.get("fixtures", {}))
        elif kind == "build":
            build = Build(record["kind"], Box(*record["box"]), record.get("corners", ()))
            # A wall that is mended is still one wall.
            self._builds += [] if any(it == build for _, it in self._builds) else [(record["day"], build)]
        elif kind == "expired":
            self.expired = record["through"]
            self.undoable = [day for day in self.undoable if day > self.expired]
        if kind == "undone":
            self.undoable = [day for day in self.undoable if day != record["day"]]
        if kind == "undone" or (kind == "rollback" and record["is_lost"]):
            self._builds = [(day, build) for day, build in self._builds if day != record["day"]]

    def creations(self):
        # type: () -> Creations
        return Creations(self._blocks, self._creatures, [build for _, build in self._builds])

    def _note_works(self, record):
        # type: (Record) -> None
        for position, old, new in block_changes(record):
            # A neighbor's fence that only joined up with ours is still the neighbor's.
            if block_id(old) == block_id(new):
                continue
            if record["type"] == "restored":
                self._blocks.pop(position, None)
            else:
                self._blocks[position] = block_id(new)
        if record["type"] == "result":
            self._creatures.update((entity["id"], entity["marks"]) for entity in record.get("appeared", ()))
            if record.get("changed") and self.undoable[-1:] != [record["day"]]:
                self.undoable = self.undoable + [record["day"]]

    def to_record(self):
        # type: () -> Record
        return {
            "balance": self.balance,
            "fixtures": self.fixtures,
            "undoable": self.undoable,
            "expired": self.expired,
            "blocks": packed([(position, "", name) for position, name in self._blocks.items()]),
            "creatures": self._creatures,
            "roll": [sorted(ids) for ids in attr.astuple(self.roster, recurse=False)],
            "builds": [[day, build.kind, build.box, build.corners] for day, build in self._builds],
        }

    @staticmethod
    def from_record(record):
        # type: (Record) -> AgentState
        it = AgentState()
        it.balance, it.fixtures = record["balance"], Counter(record["fixtures"])
        it.undoable, it.expired, it._creatures = record["undoable"], record["expired"], record["creatures"]
        it.roster = Roster(*map(frozenset, record["roll"]))
        it._blocks = {position: name for position, _, name in block_changes(record)}
        it._builds = [(row[0], Build(row[1], Box(*row[2]), *row[3:])) for row in record["builds"]]
        return it


def next_roster(roster, record):
    # type: (Roster, Record) -> Roster
    """A creature that is converted gets a new id, and is still the agent's if it was."""
    kind = record["type"]
    if kind in READINGS:
        villagers = frozenset(it["id"] for it in record["creatures"] if it["kind"] == "villager")
        return Roster(villagers, roster.made, roster.bitten.intersection(it["id"] for it in record["creatures"]))
    if kind == "result":
        cured = record.get("altered", ()) if "ConversionTime" in record.get("text", "") else ()
        new = {it["id"] for it in record.get("appeared", ())} | ({it["id"] for it in cured} - roster.bitten)
        return attr.evolve(roster, made=roster.made | new) if new else roster
    ends = [it for it in record["events"] if it["type"] in ("died", "converted")] if kind == "watch" else []
    if not ends:
        return roster
    made, bitten = (
        set(roster.made),
        roster.bitten.union(it["into"] for it in ends if "into" in it and it["id"] in roster.villagers - roster.made),
    )
    for _ in range(2):  # The events are in no order, and a villager can be bitten and cured between two records.
        made.update([it["into"] for it in ends if "into" in it and it["id"] in made])
    return Roster(roster.villagers, frozenset(made.difference(it["id"] for it in ends)), bitten)
