"""The one road into the world. For each step: capture, check again, save for undo, dispatch, record."""

from __future__ import absolute_import, division, print_function, unicode_literals

from typing import Callable, List, Type

import attr

from utilityagent.execution.effects import changes_of, result_of
from utilityagent.execution.undo_store import Before, Dropped, Owner, UndoStore
from utilityagent.guard import Guard, Limits, Ruling, Step
from utilityagent.guard.claims import claims_in_force
from utilityagent.journal import records
from utilityagent.journal.journal import StoredJournal
from utilityagent.journal.parts import Order
from utilityagent.journal.state import note_own_marks
from utilityagent.util.errors import Refusal
from utilityagent.util.files import require_room
from utilityagent.util.text import lowered
from utilityagent.world.host import Capture, Edit, VillageHost
from utilityagent.world.view import View

_NOTHING_TO_DO = "Nothing in the village matches it, or needs it."
_KEPT_CHANGING = "That part of the village kept changing, so it was left alone."
_NEVER_SAVED = "The game never saves that entity, so undo could not bring it back. It was left alone."

_TRIES = 4
"""How often a step is worked out again when the world moves under it."""


class Executor(object):
    """It records each step before it takes the next, so that a crash loses nothing."""

    def __init__(self, host, view, guard, limits, journal, kind=records.Result):
        # type: (VillageHost, View, Guard, Limits, StoredJournal, Type[records.StepResult]) -> None
        self._host = host
        self._view = view
        self._guard = guard
        self._limits = limits
        self._journal = journal
        self._kind = kind
        self._store = UndoStore(journal.folder, journal.today.number)
        self._steps = journal.today.last_step
        self._order = 0

    def run(self, orders):
        # type: (List[Order]) -> None
        """Their commands are only text, and meet the whole guard again."""
        today = self._journal.today
        self._ask_for_claims()
        for index, order in enumerate(orders):
            self._order = index
            if order.refusal:
                self._record(order.label, "refused", order.refusal)
            build, blocks_before = order.build, today.blocks_changed
            for done, text in enumerate(order.commands, 1):
                self._command(text)
                # A wall is recorded once it is begun, so that one that is cut short is mended and not built twice.
                is_due = build and (build.kind == "wall" or done == len(order.commands))
                if build and is_due and today.blocks_changed > blocks_before:
                    self._journal.record(records.Build(build.kind, build.box, build.corners))
                    build = None

    def _command(self, text):
        # type: (str) -> None
        guard, view, ask = self._guard, self._view, self._host.ask
        ruling = self._judge(
            text, lambda: guard.rule(guard.vet(text, view.center, view.bounds).parsed.command, view, ask)
        )
        self._follow(ruling, _TRIES)

    def _follow(self, ruling, tries):
        # type: (Ruling, int) -> None
        for index, step in enumerate(ruling.steps):
            self._step(step, Ruling([step]) if index else ruling, tries)

    def _step(self, step, earlier, tries):
        # type: (Step, Ruling, int) -> None
        view, text = self._view, step.command.text()
        if not tries:
            self._record(text, "refused", _KEPT_CHANGING)
            return
        capture = self._host.capture(step.scope)
        self._ask_for_claims()
        view.entities = capture.entities
        if capture.blocks:
            view.refresh(capture.blocks)
        unsaved = [it for it in step.scope.targets if view.entity(it) and it not in capture.saved]
        if unsaved and step.command.verb in ("damage", "data", "kill"):
            self._record(text, "refused", _NEVER_SAVED)
            return
        ruling = self._judge(text, lambda: self._guard.rule_plain([step.command], view))
        unchanged = [(it.command, it.scope) for it in ruling.steps] == [(step.command, step.scope)]
        if not (unchanged and self._dispatch(ruling.steps[0], capture, earlier)):
            remarks = " ".join([earlier.remarks, ruling.remarks]).strip()
            self._follow(Ruling(ruling.steps, remarks, earlier.has_spared or ruling.has_spared), tries - 1)

    def _ask_for_claims(self):
        # type: () -> None
        self._view.claims = claims_in_force(self._host, self._guard.policy.allowed_claims)

    def _judge(self, text, rule):
        # type: (str, Callable[[], Ruling]) -> Ruling
        """If there is nothing to dispatch, this records why."""
        try:
            ruling = rule()
            self._limits.require(ruling.steps, self._view.population())
        except Refusal as refusal:
            self._record(text, "refused", "%s" % refusal)
            return Ruling([])
        if not ruling.steps:
            self._record(text, "no-effect", _NOTHING_TO_DO)
        return ruling

    def _dispatch(self, step, capture, ruling):
        # type: (Step, Capture, Ruling) -> bool
        self._steps += 1
        require_room(self._journal.folder)
        self._store.append(Before.of(self._steps, step, capture, Owner(lowered(self._kind.__name__), self._order)))
        receipt = self._host.apply(step.scope, capture.fingerprint, [Edit("command", step.command.text())])
        if receipt is None:
            self._store.append(Dropped(self._steps))
            return False
        self._store.save_after(self._steps, receipt.contents)
        result = result_of(self._kind, step, capture, receipt)
        message = result.message + (ruling.remarks and ". " + ruling.remarks)
        cost = self._limits.prices.charge(step.command.verb, len(step.writes), result)
        result = attr.evolve(result, message=message, spared=ruling.has_spared, cost=cost)
        self._journal.record(attr.evolve(result, order=self._order, step=self._steps))
        self._limits.spend([step], cost)
        view, reported = self._view, {entity.id for entity in receipt.before + receipt.after}
        view.place({position: new for position, _, new in changes_of(capture, receipt)})
        others = [it for it in view.entities if it.id not in reported]
        view.entities = sorted(others + receipt.after, key=lambda it: it.id)
        note_own_marks(view.summoned, result)
        return True

    def _record(self, text, status, message):
        # type: (str, str, str) -> None
        self._journal.record(self._kind(text, status, message, self._order))
