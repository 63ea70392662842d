"""Takes a day back, step by step from its last. Whatever someone has changed since is left alone, and counted."""

from __future__ import absolute_import, division, print_function, unicode_literals

from collections import Counter
from itertools import chain
from typing import Dict, Iterator, List, Optional, Sequence, Set, Tuple, Type

import attr

from utilityagent.execution.effects import changes_of
from utilityagent.execution.undo_store import After, Before, UndoStore
from utilityagent.guard.claims import claims_in_force
from utilityagent.guard.creature_rules import newcomer
from utilityagent.journal import records
from utilityagent.journal.block_changes import BlockChange, packed, unpacked
from utilityagent.journal.journal import StoredJournal
from utilityagent.journal.parts import Subject
from utilityagent.journal.records import StepResult
from utilityagent.messages.claims import undo_held
from utilityagent.minecraft.blocks import UNKNOWN, block_id, is_fluid, is_hazard, matches_any
from utilityagent.minecraft.commands.renames import RENAMES
from utilityagent.util.errors import BadInput, HostFault, OffLimits
from utilityagent.util.files import require_room
from utilityagent.util.geometry import Box, Position, shifted
from utilityagent.world.claims import Claim
from utilityagent.world.host import Capture, Edit, Entity, Receipt, Scope, VillageHost
from utilityagent.world.marks import TECHNICAL, set_by
from utilityagent.world.safe_spots import nearest_safe_spot
from utilityagent.world.view import View

_TRIES = 4
_BLOCKS_IN_A_TICK = 64
_MAY_HOLD_ITEMS = "armor_stand *item_frame *chest_boat *chest_raft"
_EARTH = ("dirt", "farmland", "grass_block")
_VETOED = (
    "The server would not let a creature come back, perhaps because another plugin forbids spawning there. The rest of"
    " day %d is undone. Allow spawning, and run undo again."
)

_Change = Optional[Tuple[str, str]]
"""A block's old state and its new one. None if only its contents changed."""


class Undoing(object):
    """One undo of one day: of the agent's own steps, or of those that laid pressure."""

    def __init__(self, host, view, journal, day, kind, allowed_claims=()):
        # type: (VillageHost, View, StoredJournal, int, Type[StepResult], Sequence[str]) -> None
        self._host, self._view, self._journal, self._day = host, view, journal, day
        saved, lines = list(UndoStore(journal.folder, day).read()), journal.file.of_day(day)
        self._before = {it.step: it for it in saved if isinstance(it, Before)}
        self._contents_after = {it.step: it.contents for it in saved if isinstance(it, After)}
        self._progress = {it.step: it for it in lines if isinstance(it, records.UndoStep)}
        self._results = [it for it in lines if isinstance(it, kind) and it.changed]
        self._counts = Counter()  # type: Counter[str]
        self._vetoed = set()  # type: Set[str]
        self._allowed_claims = allowed_claims
        self._in_the_way = []  # type: List[Claim]
        self._held = set()  # type: Set[object]
        """The positions and creatures of the steps that wait for those claims."""
        self._cleared = None  # type: Optional[Tuple[int, List[Claim]]]

    def run(self):
        # type: () -> records.Undone
        results = [it for it in self._results if self._is_still_to_do(it)]
        if any(result.step not in self._before for result in results):
            raise BadInput("The undo data for day %d is missing from the village's folder." % self._day)
        for result in self._in_order(results):
            if self._vetoed.isdisjoint(_targets(result)):
                self._take_back(result)
        if self._in_the_way:
            raise OffLimits(undo_held(self._day, self._in_the_way))
        if self._vetoed:
            raise HostFault(_VETOED % self._day)
        return records.Undone(day=self._day, **dict(self._counts))  # Jython would look for `day` in a Counter.

    def _in_order(self, results):
        # type: (List[StepResult]) -> Iterator[StepResult]
        """From the last, but a creature's steps wait while its place is filled, since an earlier step may free it."""
        later, waiting = [], set()  # type: Tuple[List[StepResult], Set[str]]
        for result in reversed(results):
            is_in_the_way = any(self._is_buried(self._body(it)) for it in result.removed + result.moved)
            if not result.blocks and (is_in_the_way or waiting.intersection(_targets(result))):
                later.append(result)
                waiting.update(_targets(result))
            else:
                yield result
        for result in later:
            yield result

    def _is_still_to_do(self, result):
        # type: (StepResult) -> bool
        """One that a crash came in the middle of is tried again, unless that could double a chest's items."""
        latest, before = self._progress.get(result.step), self._before.get(result.step)
        could_double = before and set(before.contents) & set(result.contents)
        return not (isinstance(latest, records.Restored) or (isinstance(latest, records.Restoring) and could_double))

    def _take_back(self, result):
        # type: (StepResult) -> None
        changes = {}  # type: Dict[Position, _Change]
        changes.update((at, (self._renamed(old), self._renamed(new))) for at, old, new in unpacked(result.blocks))
        holders = [_position(key) for key in result.contents]
        changes.update((position, None) for position in holders if position not in changes)
        restored = []  # type: List[BlockChange]
        for part in _parts(result, list(changes)):
            done = self._restore(result, changes, part, holders)
            if done is None:
                return
            restored += done
        self._journal.record(records.Restored(result.step, packed(restored), day=self._day))
        self._counts.update(lasting=len(result.healed + result.altered))

    def _restore(self, result, changes, part, holders):
        # type: (StepResult, Dict[Position, _Change], List[Position], List[Position]) -> Optional[List[BlockChange]]
        """In one tick. None if a claim or a veto leaves the step for a later undo."""
        host, journal, day, step = self._host, self._journal, self._day, result.step
        box = Box.holding(part) if part else None
        scope = Scope(box, Box.holding(holders) if holders else None, box, _targets(result))
        for _ in range(_TRIES):
            capture = host.capture(scope)
            self._view.entities, self._view.claims = capture.entities, claims_in_force(host, self._allowed_claims)
            # A step of many parts has only blocks, so for it the answer holds until the claims change.
            question = (step, self._view.claims.all)
            if (len(part) == len(changes) or question != self._cleared) and self._is_held(result, list(changes)):
                return None
            self._cleared = question
            due = [at for at in part if not self._is_back_already(step, at, changes[at], capture)]
            blocks = {at: self._block_edit(result, at, changes[at], capture) for at in due}
            left = _left_together(result.text, blocks)
            edits = [it for at, it in sorted(blocks.items()) if it and at not in left] + self._entity_edits(result)
            require_room(journal.folder)
            journal.record(records.Restoring(step, day=day))
            receipt = host.apply(scope, capture.fingerprint, edits)
            if receipt and not receipt.vetoed:
                restored = changes_of(capture, receipt)
                self._view.place({position: new for position, _, new in restored})
                self._count(result, len(blocks), edits, receipt)
                return restored
            journal.record(records.Postponed(step, day=day))
            if receipt:
                self._vetoed.update(scope.targets)
                return None
        raise HostFault("Part of the village keeps changing, so undo stopped. Run it again to carry on.")

    def _is_back_already(self, step, position, change, capture):
        # type: (int, Position, _Change, Capture) -> bool
        """By an earlier undo, which stopped between two parts of the step."""
        return bool(step in self._progress and change and capture.blocks and capture.blocks.at(position) == change[0])

    def _is_held(self, result, positions):
        # type: (StepResult, List[Position]) -> bool
        """A step that reaches into a claim waits whole, and so does any earlier one whose work lies under it."""
        view, subjects = self._view, set(chain(positions, _targets(result)))
        places = [it.position for it in result.removed + result.moved]
        places += [it.position for it in view.entities if it.id in subjects]
        claims = {claim for claim in map(view.claims.at, chain(positions, places)) if claim}
        if not claims and self._held.isdisjoint(subjects):
            return False
        self._in_the_way += claims
        self._held |= subjects
        return True

    def _renamed(self, state):
        # type: (str) -> str
        """The game may have been upgraded since."""
        old, known = block_id(state), self._view.ids.blocks
        new = RENAMES["block"].get(old, old)
        return new + state[len(old) :] if old not in known and new in known else state

    def _block_edit(self, result, position, change, capture):
        # type: (StepResult, Position, _Change, Capture) -> Optional[Edit]
        now = capture.blocks.at(position) if capture.blocks else UNKNOWN
        old, new = change or (now, now)
        closes = self._is_obstacle(old) and not self._is_obstacle(now)
        would_bury = closes and any(it.max_health and it.cells.contains(position) for it in capture.entities)
        if now == UNKNOWN or would_bury or not _is_as_left(old, new, now):
            return None
        key = "%d %d %d" % position
        if key not in result.contents:
            return Edit("block", old, position=position)
        before, after = self._before[result.step].contents, self._contents_after.get(result.step, {})
        # A bed or a bell holds nothing, though its saved form may change when it is used.
        if block_id(now).endswith(("_bed", "bell")) or self._are_alike(capture.contents.get(key), after.get(key)):
            return Edit("block", old, position=position, saved=before.get(key))
        return None

    def _are_alike(self, contents, other):
        # type: (Optional[str], Optional[str]) -> bool
        return self._host.are_alike(contents, other) if contents and other else contents == other

    def _is_obstacle(self, state):
        # type: (str) -> bool
        return self._view.ids.shape(state) != "empty" or is_hazard(state) or is_fluid(state)

    def _entity_edits(self, result):
        # type: (StepResult) -> List[Edit]
        edits = []  # type: List[Optional[Edit]]
        for subject in result.appeared:
            if self._untouched(subject, self._excused(subject)) and not matches_any(subject.kind, _MAY_HOLD_ITEMS):
                edits.append(Edit("remove", entity=subject.id))
        for subject in result.moved:
            if self._untouched(subject, set(TECHNICAL)):
                edits.append(self._put_back("move", subject, None))
        for subject in result.removed:
            saved = self._before[result.step].entities.get(subject.id)
            edits.append(self._put_back("revive", subject, saved) if saved else None)
        return [it for it in edits if it]

    def _untouched(self, subject, excused):
        # type: (Subject, Set[str]) -> bool
        """Still here, and nobody has named it, tamed it or traded with it since."""
        entity = self._view.entity(subject.id)
        return entity is not None and set(entity.marks) <= excused.union(subject.marks)

    def _excused(self, subject):
        # type: (Subject) -> Set[str]
        """The marks that the agent gave its summons, and the data that some plugins put on every creature."""
        texts = [it.text for it in self._results if any(subject.id == who.id for who in it.appeared + it.altered)]
        return {"tagged"}.union(self._view.summoned.get(subject.id, ()), *map(set_by, texts))

    def _put_back(self, kind, subject, saved):
        # type: (str, Subject, Optional[str]) -> Optional[Edit]
        """Where it stood is good enough, unless something has been built there since."""
        view, body = self._view, self._body(subject)
        spot = nearest_safe_spot(view, body, self._is_free) if self._is_buried(body) else body.position
        return Edit(kind, entity=subject.id, position=spot, saved=saved) if spot else None

    def _is_free(self, point):
        # type: (Sequence[float]) -> bool
        return self._view.bounds.contains(point) and not self._view.claims.at(point)

    def _body(self, subject):
        # type: (Subject) -> Entity
        """As it would be in its old place."""
        view, (x, y, z) = self._view, subject.position
        kind = subject.kind if subject.kind in view.ids.entities else "villager"
        return attr.evolve(view.entity(subject.id) or newcomer(view, kind, (x, y, z)), position=(x, y, z))

    def _is_buried(self, body):
        # type: (Entity) -> bool
        view = self._view
        return any(it != UNKNOWN and view.ids.shape(it) == "cube" for it in map(view.block, body.cells.positions()))

    def _count(self, result, blocks, edits, receipt):
        # type: (StepResult, int, List[Edit], Receipt) -> None
        before, after = ({it.id: it.position for it in entities} for entities in (receipt.before, receipt.after))
        targets = _targets(result)
        unmoved = sum(before.get(identity) == after.get(identity) for identity in targets)
        restored = sum(it.kind == "block" and index not in receipt.impossible for index, it in enumerate(edits))
        self._counts.update(blocks=restored, blocks_left=blocks - restored)
        self._counts.update(creatures=len(targets) - unmoved, creatures_left=unmoved)


def _targets(result):
    # type: (StepResult) -> List[str]
    return [it.id for it in result.appeared + result.removed + result.moved]


def _parts(result, positions):
    # type: (StepResult, List[Position]) -> List[List[Position]]
    """From the lowest up. A step that has contents or creatures, or that moved blocks, must go back all at once."""
    if not positions or result.contents or _targets(result) or result.text.startswith("clone "):
        return [positions]
    positions = sorted(positions, key=lambda at: (at[1], at))
    return [positions[start : start + _BLOCKS_IN_A_TICK] for start in range(0, len(positions), _BLOCKS_IN_A_TICK)]


def _left_together(command, edits):
    # type: (str, Dict[Position, Optional[Edit]]) -> Set[Position]
    """Both ends of a block that `clone` moved go back, or neither. Otherwise it would be doubled or lost."""
    words, left = command.split(), {at for at, edit in edits.items() if not edit}
    if (words[0], words[-1]) != ("clone", "move"):
        return left
    start, end, corner = (_position(" ".join(words[first : first + 3])) for first in (1, 4, 7))
    source = Box.holding([start, end])
    offset = [there - here for there, here in zip(corner, source.low)]
    ends = [{at, shifted(at, offset)} for at in source.positions()]
    while True:  # Where the two boxes overlap, one block's end is another's start.
        more = {at for pair in ends if pair & left for at in pair} - left
        if not more:
            return left
        left |= more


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
