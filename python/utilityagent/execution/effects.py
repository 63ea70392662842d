"""What a step really did, from the world before and after it. The game's own "success" can be false."""

from __future__ import absolute_import, division, print_function, unicode_literals

from typing import List, Tuple

from utilityagent.guard import Step
from utilityagent.guard.treatment import treated
from utilityagent.journal.block_changes import Change, packed
from utilityagent.journal.jsonl import Record
from utilityagent.minecraft.blocks import block_id
from utilityagent.minecraft.creatures import instant_cure
from utilityagent.util.geometry import distance
from utilityagent.util.text import plain
from utilityagent.world.host import NOT_MODELED, Capture, Entity, Feedback, Receipt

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
    # type: (Capture, Receipt) -> List[Change]
    return receipt.blocks.changes_since(capture.blocks) if receipt.blocks and capture.blocks else []


def result_of(step, capture, receipt):
    # type: (Step, Capture, Receipt) -> Record
    changes = changes_of(capture, receipt)
    written = step.scope.contents
    result = _entity_changes(step, receipt)
    result["blocks"] = packed(changes)
    result["blocks_changed"] = sum(
        block_id(old) != block_id(new) or bool(written and written.contains(at)) for at, old, new in changes
    )
    result["contents"] = sorted(
        key
        for key in set(capture.contents) | set(receipt.contents)
        if capture.contents.get(key) != receipt.contents.get(key)
    )
    seen = any(result.values())
    status, message = _status(receipt.feedback[0])
    verb = step.command.verb
    if any(it.key == NOT_MODELED for it in receipt.feedback[0].messages):
        return {"status": "no-effect", "message": message, "changed": False}
    if status == "error" and any("named" in it.marks for it in receipt.before if it.id in step.scope.targets):
        message = "The server reported an error."  # Its own words may quote the name, and errors go into prompts.
    if verb == "say" and receipt.feedback[0].parsed and not receipt.feedback[0].messages:
        status, message = "done", "The game gives no feedback for say."
    if status == "done" and not seen and verb in _UNSEEN_VERBS:
        result["altered"] = [brief(it) for it in receipt.after if it.id in step.scope.targets]
        seen = True
    elif status == "done" and not seen and verb not in _HARMLESS_VERBS:
        status, message = "no-effect", message + " (but nothing changed)"
    result.update(_treatments(step, receipt) if seen else {})
    return dict({key: value for key, value in result.items() if value}, status=status, message=message, changed=seen)


def _status(feedback):
    # type: (Feedback) -> Tuple[str, str]
    message = plain(" ".join(it.text for it in feedback.messages), 300)
    failures = [it for it in feedback.messages if it.failed]
    if not feedback.parsed or any(it.key not in _NOTHING_TO_DO for it in failures):
        return "error", message or "The server did not understand the command."
    if failures or not feedback.messages:
        return "no-effect", message or "The server said nothing."
    return "done", message


def _entity_changes(step, receipt):
    # type: (Step, Receipt) -> Record
    before, after = ({entity.id: entity for entity in entities} for entities in (receipt.before, receipt.after))
    changes = {
        "appeared": [brief(entity) for entity in receipt.after if entity.id not in before],
        "removed": [brief(entity) for entity in receipt.before if entity.id not in after],
        "moved": [],
        "healed": [],
        "altered": [],
    }  # type: Record
    for old in receipt.before:
        new = after.get(old.id)
        if new is None or new == old:
            continue
        if distance(old.position, new.position) > 0:
            changes["moved"].append(brief(old))
        elif step.command.get("effect") == instant_cure(old.kind):
            # It lands in the next tick, and does nothing for the healthy.
            changes["healed"] += [brief(old)] if old.is_hurt and step.command.get("amplifier", 0) % 32 < 29 else []
        else:
            changes["altered"].append(brief(old))
    return changes


def _treatments(step, receipt):
    # type: (Step, Receipt) -> Record
    """The friendly creatures whose health it lowers or raises, now or in time."""
    pairs = [(it, treated(it, step.command)) for it in receipt.before if it.id in step.scope.targets and it.is_friendly]
    return {
        "harmed": [old.id for old, new in pairs if new.health < old.health],
        "helped": [old.id for old, new in pairs if new.health > old.health],
    }


def brief(entity):
    # type: (Entity) -> Record
    return {"id": entity.id, "kind": entity.kind, "position": list(entity.position), "marks": entity.marks}
