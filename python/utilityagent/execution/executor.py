"""Stage 6: the one road into the world. For each step: capture, check again, save for undo, dispatch, record."""

from __future__ import absolute_import, division, print_function, unicode_literals

from typing import Callable, List

from utilityagent.agent.village import Village
from utilityagent.execution.effects import changes_of, result_of
from utilityagent.execution.undo_store import UndoStore
from utilityagent.guard import Guard, Limits, Ruling, Step
from utilityagent.journal.jsonl import Record
from utilityagent.util.errors import Refusal
from utilityagent.util.files import require_room
from utilityagent.world.host import Capture, Edit
from utilityagent.world.view import View

_NOTHING_TO_DO = "Nothing in the village matches it, or needs it."
_KEPT_CHANGING = "That part of the village kept changing, so it was left alone."

_TRIES = 4
"""How often a step is worked out again when the world moves under it."""


class Executor(object):
    def __init__(self, village, view, guard, allowance, record_type="result"):
        # type: (Village, View, Guard, Limits, str) -> None
        self._guard = guard
        self._record_type = record_type
        self._village = village
        self._view = view
        self._allowance = allowance
        self._store = UndoStore(village.folder, village.today.number)
        self._steps = village.today.last_step
        self._order = 0

    def run(self):
        # type: () -> None
        """The orders are read back from the journal as text, and meet the whole guard again."""
        village = self._village
        for index, order in enumerate(village.today.orders):
            self._order = index
            if order["refusal"]:
                self._record(order["label"], {"status": "refused", "message": order["refusal"]})
            build, commands, blocks_before = order["build"], order["commands"], village.today.blocks_changed
            for done, text in enumerate(commands, 1):
                self._command(text)
                # A wall is recorded once it is begun, so that one that is cut short is mended and not built twice.
                is_due = build and (build["kind"] == "wall" or done == len(commands))
                if is_due and village.today.blocks_changed > blocks_before:
                    village.record("build", **build)
                    build = None

    def run_commands(self, texts):
        # type: (List[str]) -> None
        for text in texts:
            self._command(text)

    def _command(self, text):
        # type: (str) -> None
        guard, view, host = self._guard, self._view, self._village.host
        ruling = self._judge(
            text, lambda: guard.rule(guard.vet(text, view.center, view.bounds).parsed.command, view, host.ask)
        )
        self._follow(ruling, _TRIES)

    def _follow(self, ruling, tries):
        # type: (Ruling, int) -> None
        for index, step in enumerate(ruling.steps):
            self._step(step, "" if index else ruling.spared, tries)

    def _step(self, step, spared, tries):
        # type: (Step, str, int) -> None
        view, text = self._view, step.command.text()
        if not tries:
            self._record(text, {"status": "refused", "message": _KEPT_CHANGING})
            return
        capture = self._village.host.capture(step.scope)
        view.entities = capture.entities
        if capture.blocks:
            view.refresh(capture.blocks)
        ruling = self._judge(text, lambda: self._guard.rule_plain([step.command], view))
        unchanged = [(it.command, it.scope) for it in ruling.steps] == [(step.command, step.scope)]
        if not (unchanged and self._dispatch(ruling.steps[0], capture, spared)):
            self._follow(Ruling(ruling.steps, " ".join([spared, ruling.spared]).strip()), tries - 1)

    def _judge(self, text, rule):
        # type: (str, Callable[[], Ruling]) -> Ruling
        """If there is nothing to dispatch, this records why."""
        try:
            ruling = rule()
            self._allowance.require(ruling.steps, self._view.population())
        except Refusal as refusal:
            self._record(text, {"status": "refused", "message": "%s" % refusal})
            return Ruling([], "")
        if not ruling.steps:
            self._record(text, {"status": "no-effect", "message": _NOTHING_TO_DO})
        return ruling

    def _dispatch(self, step, capture, spared):
        # type: (Step, Capture, str) -> bool
        view, text = self._view, step.command.text()
        self._steps += 1
        require_room(self._village.folder)
        self._store.save_before(self._steps, step, capture, {"type": self._record_type, "order": self._order})
        receipt = self._village.host.apply(step.scope, capture.fingerprint, [Edit("command", text)])
        if receipt is None:
            self._store.save_dropped(self._steps)
            return False
        self._store.save_after(self._steps, receipt.contents)
        result = result_of(step, capture, receipt)
        result["message"] += ". " + spared if spared else ""
        cost = self._allowance.prices.charge(step.command.verb, len(step.writes), result)
        self._record(text, dict(result, step=self._steps, **({"cost": cost} if cost else {})))
        self._allowance.spend([step], cost)
        view.place({position: new for position, _, new in changes_of(capture, receipt)})
        reported = {entity.id for entity in receipt.before + receipt.after}
        view.entities = sorted(
            [it for it in view.entities if it.id not in reported] + receipt.after, key=lambda it: it.id
        )
        view.summoned.update((entity["id"], entity["marks"]) for entity in result.get("appeared", ()))
        return True

    def _record(self, text, result):
        # type: (str, Record) -> None
        self._village.record(self._record_type, order=self._order, text=text, **result)
