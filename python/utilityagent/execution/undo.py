"""Takes a day back, step by step from its last. Whatever someone has changed since is left alone, and counted."""

from __future__ import absolute_import, division, print_function, unicode_literals

from itertools import takewhile
from typing import Dict, List, Optional, Tuple

import attr

from utilityagent.agent.village import Village
from utilityagent.execution.effects import changes_of
from utilityagent.execution.lost_step import record_lost_step
from utilityagent.execution.undo_store import UndoStore, stored_days
from utilityagent.guard.creature_rules import newcomer
from utilityagent.journal.block_changes import block_changes, packed
from utilityagent.journal.jsonl import Record
from utilityagent.minecraft.blocks import UNKNOWN, block_id, is_fluid, is_hazard, matches_any
from utilityagent.util.errors import BadInput, HostFault
from utilityagent.util.files import require_room
from utilityagent.util.geometry import Box, Position
from utilityagent.world.host import Capture, Edit, Receipt, Scope
from utilityagent.world.safe_spots import nearest_safe_spot

_TRIES = 4
_MAY_HOLD_ITEMS = "armor_stand *item_frame *chest_boat *chest_raft"
_EARTH = ("dirt", "farmland", "grass_block")

_Change = Optional[Tuple[str, str]]
"""A block's old state and its new one. None if only its contents changed."""


@attr.s
class Undone(object):
    day = attr.ib()  # type: int
    blocks = attr.ib(default=0)  # type: int
    creatures = attr.ib(default=0)  # type: int
    blocks_left = attr.ib(default=0)  # type: int
    creatures_left = attr.ib(default=0)  # type: int
    lasting = attr.ib(default=0)  # type: int
    """Heals, effects and other changes to a creature, which undo does not take back."""


def days_to_undo(village):
    # type: (Village) -> List[int]
    """The latest first."""
    return village.memory.state.undoable[::-1]


def undo(village, day):
    # type: (Village, int) -> Undone
    if village.memory.recent:
        record_lost_step(village)
    if day not in days_to_undo(village):
        raise BadInput("Day %d %s." % (day, _why_not(village, day)))
    undone = _Undoing(village, day, "result").run()
    village.record("undone", **attr.asdict(undone))
    return undone


def _why_not(village, day):
    # type: (Village, int) -> str
    if not 1 <= day <= village.memory.day_count:
        return "has not happened"
    found = village.days(day, day)[0]
    if found.outcome != "acted" or found.is_undone:
        return "is already undone" if found.is_undone else "changed nothing"
    return "is too old: its undo data was deleted after the time in undo.keep-real-days"


def undo_pressure(village):
    # type: (Village) -> List[Undone]
    """Takes away what the pressure settings laid. It is not laid again unless they are raised."""
    records = village.journal.read(village.memory.state.expired + 1, '"fixture"')
    days = sorted({record["day"] for record in records if record["type"] == "fixture"}, reverse=True)
    return [_Undoing(village, day, "fixture").run() for day in days]


def expire_undo(village):
    # type: (Village) -> None
    """Deletes the undo data that has been kept for its time."""
    stores = [(day, UndoStore(village.folder, day)) for day in stored_days(village.folder)]
    old = list(takewhile(lambda pair: pair[1].is_older_than(village.settings["undo.keep-real-days"]), stores))
    if old:
        village.record("expired", through=old[-1][0])
    for _, store in old:
        store.delete()


class _Undoing(object):
    def __init__(self, village, day, record_type):
        # type: (Village, int, str) -> None
        self._record_type = record_type
        self._village = village
        self._saved = UndoStore(village.folder, day).read()
        self._records = list(village.journal.of_day(day))
        self._view = village.look()[0]
        self._undone = Undone(day)

    def run(self):
        # type: () -> Undone
        day = self._undone.day
        marks = ("restoring", "postponed", "restored")
        latest = {it["step"]: it["type"] for it in self._records if it["type"] in marks}
        changed = [it for it in self._records if it["type"] == self._record_type and it.get("changed")]
        results = [it for it in changed if self._is_still_to_do(it, latest.get(it["step"]))]
        if any(("before", result["step"]) not in self._saved for result in results):
            raise BadInput("The undo data for day %d is missing from the village's folder." % day)
        for result in reversed(results):
            self._take_back(result)
        return self._undone

    def _is_still_to_do(self, result, latest):
        # type: (Record, Optional[str]) -> bool
        """One that a crash came in the middle of is tried again, unless that could double a chest's items."""
        held = self._saved.get(("before", result["step"]), {}).get("contents", {})
        return latest != "restored" and not (latest == "restoring" and set(held) & set(result.get("contents", ())))

    def _take_back(self, result):
        # type: (Record) -> None
        village, day, step = self._village, self._undone.day, result["step"]
        changes = {at: (old, new) for at, old, new in block_changes(result)}  # type: Dict[Position, _Change]
        holders = [_position(key) for key in result.get("contents", ())]
        changes.update((position, None) for position in holders if position not in changes)
        box = Box.holding(changes) if changes else None
        targets = [it["id"] for key in ("appeared", "removed", "moved") for it in result.get(key, ())]
        scope = Scope(box, Box.holding(holders) if holders else None, box, targets)
        for _ in range(_TRIES):
            capture = village.host.capture(scope)
            self._view.entities = capture.entities
            blocks = [self._block_edit(result, position, changes[position], capture) for position in sorted(changes)]
            if result["text"].endswith(" move") and None in blocks:  # What was moved and then mined must not come back.
                blocks = [None] * len(blocks)
            require_room(village.folder)
            village.record("restoring", day=day, step=step)
            receipt = village.host.apply(
                scope, capture.fingerprint, [it for it in blocks + self._entity_edits(result) if it]
            )
            if receipt:
                restored = changes_of(capture, receipt)
                village.record("restored", day=day, step=step, blocks=packed(restored))
                self._view.place({position: new for position, _, new in restored})
                self._count(result, blocks, targets, receipt)
                return
            village.record("postponed", day=day, step=step)
        raise HostFault("Part of the village keeps changing, so undo stopped. Run it again to carry on.")

    def _block_edit(self, result, position, change, capture):
        # type: (Record, Position, _Change, Capture) -> Optional[Edit]
        now = capture.blocks.at(position) if capture.blocks else UNKNOWN
        old, new = change or (now, now)
        is_occupied = any(entity.max_health and entity.cells.contains(position) for entity in capture.entities)
        would_bury = is_occupied and self._is_obstacle(old) and not self._is_obstacle(now)
        if now == UNKNOWN or would_bury or not _is_as_left(old, new, now):
            return None
        key = "%d %d %d" % position
        if key not in result.get("contents", ()):
            return Edit("block", old, position=position)
        before, after = (
            self._saved.get((when, result["step"]), {}).get("contents", {}) for when in ("before", "after")
        )
        # A bed or a bell holds nothing, though its saved form may change when it is used.
        if capture.contents.get(key) == after.get(key) or block_id(now).endswith(("_bed", "bell")):
            return Edit("block", old, position=position, saved=before.get(key))
        return None

    def _is_obstacle(self, state):
        # type: (str) -> bool
        return self._view.ids.shape(state) != "empty" or is_hazard(state) or is_fluid(state)

    def _entity_edits(self, result):
        # type: (Record) -> List[Optional[Edit]]
        edits = []  # type: List[Optional[Edit]]
        for brief in result.get("appeared", ()):
            if self._untouched(brief) and not matches_any(brief["kind"], _MAY_HOLD_ITEMS):
                edits.append(Edit("remove", entity=brief["id"]))
        for brief in result.get("moved", ()):
            if self._untouched(brief):
                edits.append(self._put_back("move", brief, None))
        for brief in result.get("removed", ()):
            saved = self._saved["before", result["step"]]["entities"].get(brief["id"])
            edits.append(self._put_back("revive", brief, saved) if saved else None)
        return edits

    def _untouched(self, brief):
        # type: (Record) -> bool
        """Still here, and nobody has named it, tamed it or traded with it since."""
        entity = self._view.entity(brief["id"])
        return entity is not None and set(entity.marks) <= set(brief["marks"])

    def _put_back(self, kind, brief, saved):
        # type: (str, Record, Optional[str]) -> Optional[Edit]
        view, (x, y, z) = self._view, brief["position"]
        body = view.entity(brief["id"]) or newcomer(
            view, brief["kind"] if brief["kind"] in view.ids.entities else "villager", (x, y, z)
        )
        body = attr.evolve(body, position=(x, y, z))
        # Where it stood is good enough, unless something has been built there since.
        buried = any(it != UNKNOWN and view.ids.shape(it) == "cube" for it in map(view.block, body.cells.positions()))
        spot = nearest_safe_spot(view, body, view.bounds.contains) if buried else body.position
        return Edit(kind, entity=brief["id"], position=spot, saved=saved) if spot else None

    def _count(self, result, blocks, targets, receipt):
        # type: (Record, List[Optional[Edit]], List[str], Receipt) -> None
        before, after = ({it.id: it.position for it in entities} for entities in (receipt.before, receipt.after))
        unmoved = sum(before.get(identity) == after.get(identity) for identity in targets)
        undone = self._undone
        undone.blocks += len(blocks) - blocks.count(None)
        undone.blocks_left += blocks.count(None)
        undone.creatures += len(targets) - unmoved
        undone.creatures_left += unmoved
        undone.lasting += len(result.get("healed", ())) + len(result.get("altered", ()))


def _position(key):
    # type: (str) -> Position
    x, y, z = (int(part) for part in key.split())
    return x, y, z


def _is_as_left(old, new, now):
    # type: (str, str, str) -> bool
    """A door that was opened, wheat that has grown, or grass that has withered is still what we put there."""
    if block_id(old) == block_id(new):
        return now == new
    return block_id(now) == block_id(new) or (block_id(now) in _EARTH and block_id(new) in _EARTH)
