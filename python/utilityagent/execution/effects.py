"""What a step really did, from the world before and after it. The game's own "success" can be false."""

from __future__ import absolute_import, division, print_function, unicode_literals

from typing import List, Tuple, Type

import attr

from utilityagent.guard import Step
from utilityagent.guard.treatment import treated
from utilityagent.journal.block_changes import BlockChange, packed
from utilityagent.journal.parts import Subject
from utilityagent.journal.records import StepResult
from utilityagent.minecraft.blocks import block_id
from utilityagent.minecraft.creatures import instant_cure
from utilityagent.util.geometry import distance
from utilityagent.util.text import plain
from utilityagent.world.host import NOT_MODELED, Capture, Feedback, Receipt

# These leave no trace that we read, so the game's word is taken.
_UNSEEN_VERBS = ("attribute", "data", "item")
_HARMLESS_VERBS = ("particle", "playsound", "say")

# Valid commands that found nothing to do. The game reports them as errors.
_NOTHING_TO_DO = frozenset(
    ["argument.entity.notfound.entity", "argument.entity.notfound.player"]
    + [
        "commands.%s.failed" % verb
        for verb in """fill setblock clone data.merge effect.give effect.clear.everything effect.clear.specific particle
        playsound""".split()
    ]
)


def changes_of(capture, receipt):
    # type: (Capture, Receipt) -> List[BlockChange]
    return receipt.blocks.changes_since(capture.blocks) if receipt.blocks and capture.blocks else []


def result_of(kind, step, capture, receipt):
    # type: (Type[StepResult], Step, Capture, Receipt) -> StepResult
    feedback, verb, written = receipt.feedback[0], step.command.verb, step.scope.contents
    status, message = _status(feedback)
    if any(it.key == NOT_MODELED for it in feedback.messages):
        return kind(step.command.text(), "no-effect", message, changed=False)
    changes, holders = changes_of(capture, receipt), set(capture.contents) | set(receipt.contents)
    result = attr.evolve(
        _with_creatures(kind(step.command.text(), status, message), step, receipt),
        blocks=packed(changes),
        blocks_changed=sum(
            block_id(old) != block_id(new) or bool(written and written.contains(at)) for at, old, new in changes
        ),
        contents=sorted(key for key in holders if capture.contents.get(key) != receipt.contents.get(key)),
    )
    seen = result.shows_change
    if status == "error" and any("named" in it.marks for it in receipt.before if it.id in step.scope.targets):
        message = "The server reported an error."  # Its own words may quote the name, and errors go into prompts.
    if verb == "say" and feedback.parsed and not feedback.messages:
        status, message = "done", "The game gives no feedback for say."
    if status == "done" and not seen and verb in _UNSEEN_VERBS:
        result = attr.evolve(result, altered=[Subject.of(it) for it in receipt.after if it.id in step.scope.targets])
        seen = True
    elif status == "done" and not seen and verb not in _HARMLESS_VERBS:
        status, message = "no-effect", message + " (but nothing changed)"
    friends = [it for it in receipt.before if seen and it.id in step.scope.targets and it.is_friendly]
    harmed = [it.id for it in friends if treated(it, step.command).health < it.health]
    helped = [it.id for it in friends if treated(it, step.command).health > it.health]
    return attr.evolve(result, status=status, message=message, changed=seen, harmed=harmed, helped=helped)


def _status(feedback):
    # type: (Feedback) -> Tuple[str, str]
    message = plain(" ".join(it.text for it in feedback.messages), 300)
    failures = [it for it in feedback.messages if it.failed]
    if not feedback.parsed or any(it.key not in _NOTHING_TO_DO for it in failures):
        return "error", message or "The server did not understand the command."
    if failures or not feedback.messages:
        return "no-effect", message or "The server said nothing."
    return "done", message


def _with_creatures(result, step, receipt):
    # type: (StepResult, Step, Receipt) -> StepResult
    before, after = ({entity.id: entity for entity in entities} for entities in (receipt.before, receipt.after))
    moved, healed, altered = [], [], []  # type: Tuple[List[Subject], List[Subject], List[Subject]]
    for old in (it for it in receipt.before if after.get(it.id, it) != it):
        if distance(old.position, after[old.id].position) > 0:
            moved.append(Subject.of(old))
        elif step.command.get("effect") != instant_cure(old.kind):
            altered.append(Subject.of(after[old.id]))
        elif old.is_hurt and step.command.get("amplifier", 0) % 32 < 29:  # It lands in the next tick.
            healed.append(Subject.of(old))
    appeared = [Subject.of(it) for it in receipt.after if it.id not in before]
    removed = [Subject.of(it) for it in receipt.before if it.id not in after]
    return attr.evolve(result, appeared=appeared, removed=removed, moved=moved, healed=healed, altered=altered)
