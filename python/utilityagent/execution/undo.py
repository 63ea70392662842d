"""Takes a day back, step by step from its last. Whatever someone has changed since is left alone, and counted."""

from __future__ import absolute_import, division, print_function, unicode_literals

from collections import Counter
from typing import Dict, List, Optional, Tuple, Type

import attr

from utilityagent.execution.effects import changes_of
from utilityagent.execution.undo_store import After, Before, UndoStore
from utilityagent.guard.creature_rules import newcomer
from utilityagent.journal import records
from utilityagent.journal.block_changes import packed, unpacked
from utilityagent.journal.journal import StoredJournal
from utilityagent.journal.parts import Subject
from utilityagent.journal.records import StepResult
from utilityagent.minecraft.blocks import UNKNOWN, block_id, is_fluid, is_hazard, matches_any
from utilityagent.util.errors import BadInput, HostFault
from utilityagent.util.files import require_room
from utilityagent.util.geometry import Box, Position
from utilityagent.world.host import Capture, Edit, Receipt, Scope, VillageHost
from utilityagent.world.safe_spots import nearest_safe_spot
from utilityagent.world.view import View

_TRIES = 4
_MAY_HOLD_ITEMS = "armor_stand *item_frame *chest_boat *chest_raft"
_EARTH = ("dirt", "farmland", "grass_block")

_Change = Optional[Tuple[str, str]]
"""A block's old state and its new one. None if only its contents changed."""


class Undoing(object):
    """One undo of one day: of the agent's own steps, or of those that laid pressure."""

    def __init__(self, host, view, journal, day, kind):
        # type: (VillageHost, View, StoredJournal, int, Type[StepResult]) -> None
        self._host, self._view, self._journal, self._day = host, view, journal, day
        saved, lines = list(UndoStore(journal.folder, day).read()), journal.file.of_day(day)
        self._before = {it.step: it for it in saved if isinstance(it, Before)}
        self._contents_after = {it.step: it.contents for it in saved if isinstance(it, After)}
        self._progress = {it.step: it for it in lines if isinstance(it, records.UndoStep)}
        self._results = [it for it in lines if isinstance(it, kind) and it.changed]
        self._counts = Counter()  # type: Counter[str]

    def run(self):
        # type: () -> records.Undone
        results = [it for it in self._results if self._is_still_to_do(it)]
        if any(result.step not in self._before for result in results):
            raise BadInput("The undo data for day %d is missing from the village's folder." % self._day)
        for result in reversed(results):
            self._take_back(result)
        return records.Undone(day=self._day, **dict(self._counts))  # Jython would look for `day` in a Counter.

    def _is_still_to_do(self, result):
        # type: (StepResult) -> bool
        """One that a crash came in the middle of is tried again, unless that could double a chest's items."""
        latest, before = self._progress.get(result.step), self._before.get(result.step)
        could_double = before and set(before.contents) & set(result.contents)
        return not (isinstance(latest, records.Restored) or (isinstance(latest, records.Restoring) and could_double))

    def _take_back(self, result):
        # type: (StepResult) -> None
        host, journal, day, step = self._host, self._journal, self._day, result.step
        changes = {at: (old, new) for at, old, new in unpacked(result.blocks)}  # type: Dict[Position, _Change]
        holders = [_position(key) for key in result.contents]
        changes.update((position, None) for position in holders if position not in changes)
        box = Box.holding(changes) if changes else None
        targets = [it.id for it in result.appeared + result.removed + result.moved]
        scope = Scope(box, Box.holding(holders) if holders else None, box, targets)
        for _ in range(_TRIES):
            capture = host.capture(scope)
            self._view.entities = capture.entities
            blocks = [self._block_edit(result, position, changes[position], capture) for position in sorted(changes)]
            if result.text.endswith(" move") and None in blocks:  # What was moved and then mined must not come back.
                blocks = [None] * len(blocks)
            require_room(journal.folder)
            journal.record(records.Restoring(step, day=day))
            receipt = host.apply(scope, capture.fingerprint, [it for it in blocks + self._entity_edits(result) if it])
            if receipt:
                restored = changes_of(capture, receipt)
                journal.record(records.Restored(step, packed(restored), day=day))
                self._view.place({position: new for position, _, new in restored})
                self._count(result, blocks, targets, receipt)
                return
            journal.record(records.Postponed(step, day=day))
        raise HostFault("Part of the village keeps changing, so undo stopped. Run it again to carry on.")

    def _block_edit(self, result, position, change, capture):
        # type: (StepResult, Position, _Change, Capture) -> Optional[Edit]
        now = capture.blocks.at(position) if capture.blocks else UNKNOWN
        old, new = change or (now, now)
        is_occupied = any(entity.max_health and entity.cells.contains(position) for entity in capture.entities)
        would_bury = is_occupied and self._is_obstacle(old) and not self._is_obstacle(now)
        if now == UNKNOWN or would_bury or not _is_as_left(old, new, now):
            return None
        key = "%d %d %d" % position
        if key not in result.contents:
            return Edit("block", old, position=position)
        before, after = self._before[result.step].contents, self._contents_after.get(result.step, {})
        # A bed or a bell holds nothing, though its saved form may change when it is used.
        if capture.contents.get(key) == after.get(key) or block_id(now).endswith(("_bed", "bell")):
            return Edit("block", old, position=position, saved=before.get(key))
        return None

    def _is_obstacle(self, state):
        # type: (str) -> bool
        return self._view.ids.shape(state) != "empty" or is_hazard(state) or is_fluid(state)

    def _entity_edits(self, result):
        # type: (StepResult) -> List[Optional[Edit]]
        edits = []  # type: List[Optional[Edit]]
        for subject in result.appeared:
            if self._untouched(subject) and not matches_any(subject.kind, _MAY_HOLD_ITEMS):
                edits.append(Edit("remove", entity=subject.id))
        for subject in result.moved:
            if self._untouched(subject):
                edits.append(self._put_back("move", subject, None))
        for subject in result.removed:
            saved = self._before[result.step].entities.get(subject.id)
            edits.append(self._put_back("revive", subject, saved) if saved else None)
        return edits

    def _untouched(self, subject):
        # type: (Subject) -> bool
        """Still here, and nobody has named it, tamed it or traded with it since."""
        entity = self._view.entity(subject.id)
        return entity is not None and set(entity.marks) <= set(subject.marks)

    def _put_back(self, kind, subject, saved):
        # type: (str, Subject, Optional[str]) -> Optional[Edit]
        view, (x, y, z) = self._view, subject.position
        body = view.entity(subject.id) or newcomer(
            view, subject.kind if subject.kind in view.ids.entities else "villager", (x, y, z)
        )
        body = attr.evolve(body, position=(x, y, z))
        # Where it stood is good enough, unless something has been built there since.
        buried = any(it != UNKNOWN and view.ids.shape(it) == "cube" for it in map(view.block, body.cells.positions()))
        spot = nearest_safe_spot(view, body, view.bounds.contains) if buried else body.position
        return Edit(kind, entity=subject.id, position=spot, saved=saved) if spot else None

    def _count(self, result, blocks, targets, receipt):
        # type: (StepResult, List[Optional[Edit]], List[str], Receipt) -> None
        before, after = ({it.id: it.position for it in entities} for entities in (receipt.before, receipt.after))
        unmoved = sum(before.get(identity) == after.get(identity) for identity in targets)
        self._counts.update(blocks=len(blocks) - blocks.count(None), blocks_left=blocks.count(None))
        self._counts.update(creatures=len(targets) - unmoved, creatures_left=unmoved)
        self._counts.update(lasting=len(result.healed + result.altered))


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
