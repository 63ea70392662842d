"""Takes a day back, step by step from its last. Whatever someone has changed since is left alone, and counted."""

from __future__ import absolute_import, division, print_function, unicode_literals

from typing import Dict, List, Optional, Tuple

import attr

from utilityagent.effects import changes_of, packed
from utilityagent.errors import BadInput, HostFault
from utilityagent.footing import nearest_safe_spot
from utilityagent.game.blocks import UNKNOWN, block_id, is_fluid, is_hazard, matches_any
from utilityagent.geometry import Box, Position
from utilityagent.guard.creature_rules import newcomer
from utilityagent.host import Capture, Edit, Receipt, Scope
from utilityagent.journal import Record
from utilityagent.memory import block_changes
from utilityagent.undo_store import UndoStore
from utilityagent.village import Village

_TRIES = 4
_MAY_HOLD_ITEMS = "armor_stand *item_frame *chest_boat *chest_raft"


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
    return [day.number for day in reversed(village.memory.days) if day.outcome == "acted" and not day.is_undone]


def undo(village, day):
    # type: (Village, int) -> Undone
    if day not in days_to_undo(village):
        known = 1 <= day <= len(village.memory.days)
        why = "is already undone" if known and village.memory.days[day - 1].is_undone else "changed nothing"
        raise BadInput("Day %d %s." % (day, why if known else "has not happened"))
    return _Undoing(village, day).run()


class _Undoing(object):
    def __init__(self, village, day):
        # type: (Village, int) -> None
        self._village = village
        self._saved = UndoStore(village.folder, day).read()
        self._records = [record for record in village.journal.read() if record.get("day") == day]
        self._view = village.look()[0]
        self._undone = Undone(day)

    def run(self):
        # type: () -> Undone
        day = self._undone.day
        begun = {}  # type: Dict[int, bool]
        for record in self._records:
            if record["type"] in ("restoring", "postponed"):
                begun[record["step"]] = record["type"] == "restoring"
        results = [
            it for it in self._records if it["type"] == "result" and it.get("changed") and not begun.get(it["step"])
        ]
        if any(("before", result["step"]) not in self._saved for result in results):
            raise BadInput("The undo data for day %d is missing from the village's folder." % day)
        for result in reversed(results):
            self._take_back(result)
        self._village.record("undone", **attr.asdict(self._undone))
        return self._undone

    def _take_back(self, result):
        # type: (Record) -> None
        village, step = self._village, result["step"]
        changes = {position: (old, new) for position, old, new in block_changes(result)}
        holders = [_position(key) for key in result.get("contents", ())]
        box = Box.holding(list(changes) + holders) if changes or holders else None
        entities = [it["id"] for key in ("appeared", "removed", "moved") for it in result.get(key, ())]
        scope = Scope(blocks=box, contents=box, room=box, targets=entities)
        for _ in range(_TRIES):
            capture = village.host.capture(scope)
            self._view.entities = capture.entities
            blocks = [
                self._block_edit(step, at, changes.get(at), capture) for at in sorted(set(changes) | set(holders))
            ]
            edits = [edit for edit in blocks + self._entity_edits(result) if edit]
            # Written first: after a crash a step is at worst skipped, and never done twice, which could double a chest.
            village.record("restoring", day=self._undone.day, step=step)
            receipt = village.host.apply(scope, capture.fingerprint, edits)
            if receipt:
                self._count(
                    result, capture, receipt, [edit is not None for edit in blocks], sorted(set(changes) | set(holders))
                )
                return
            village.record("postponed", day=self._undone.day, step=step)
        raise HostFault("Part of the village keeps changing, so undo stopped. Run it again to carry on.")

    def _block_edit(self, step, position, change, capture):
        # type: (int, Position, Optional[Tuple[str, str]], Capture) -> Optional[Edit]
        now = capture.blocks.at(position) if capture.blocks else UNKNOWN
        old, new = change or (now, now)
        key = "%d %d %d" % position
        # A door that was opened, or wheat that has grown, is still the block that we put there.
        is_as_left = now == new or (block_id(now) == block_id(new) != block_id(old))
        contents_left = self._saved.get(("after", step), {}).get("contents", {}).get(key)
        if now == UNKNOWN or not is_as_left or not _same_contents(now, capture.contents.get(key), contents_left):
            return None
        is_occupied = any(entity.max_health and entity.cells.contains(position) for entity in capture.entities)
        if is_occupied and self._is_obstacle(old) and not self._is_obstacle(now):
            return None
        return Edit("block", old, position=position, saved=self._saved["before", step]["contents"].get(key))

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

    def _count(self, result, capture, receipt, restored, positions):
        # type: (Record, Capture, Receipt, List[bool], List[Position]) -> None
        undone, changes = self._undone, changes_of(capture, receipt)
        self._village.record("restored", day=undone.day, step=result["step"], blocks=packed(changes))
        self._view.place({position: new for position, _, new in changes})
        before, after = ({it.id: it.position for it in entities} for entities in (receipt.before, receipt.after))
        wanted = [it["id"] for key in ("appeared", "removed", "moved") for it in result.get(key, ())]
        taken_back = sum(before.get(identity) != after.get(identity) for identity in wanted)
        undone.blocks += sum(restored)
        undone.blocks_left += len(positions) - sum(restored)
        undone.creatures += taken_back
        undone.creatures_left += len(wanted) - taken_back
        undone.lasting += len(result.get("healed", ())) + len(result.get("altered", ()))


def _position(key):
    # type: (str) -> Position
    x, y, z = (int(part) for part in key.split())
    return x, y, z


def _same_contents(state, now, as_left):
    # type: (str, Optional[str], Optional[str]) -> bool
    # A bed or a bell holds nothing, though its saved form changes when it is used.
    return now == as_left or block_id(state).endswith(("_bed", "bell"))
