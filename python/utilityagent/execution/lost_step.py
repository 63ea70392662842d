"""The one step that a crash or a full disk can come in the middle of: dispatched, perhaps, but not in the journal.

Its undo data was saved first. What it did is read from the world, and only what it set out to do is put down to it.
"""

from __future__ import absolute_import, division, print_function, unicode_literals

from typing import Dict, List

from utilityagent.agent.village import Village
from utilityagent.execution.effects import brief
from utilityagent.execution.undo_store import UndoStore
from utilityagent.guard.costs import Prices
from utilityagent.journal.block_changes import Change, block_changes, packed
from utilityagent.journal.jsonl import Record
from utilityagent.minecraft.blocks import UNKNOWN, block_id
from utilityagent.util.geometry import Box, distance
from utilityagent.world.grid import Grid
from utilityagent.world.host import Entity, Scope
from utilityagent.world.view import View

_MESSAGE = "The server's answer was lost. This is what the world showed afterward."
_STRAYING = 8


def record_lost_step(village):
    # type: (Village) -> None
    store = UndoStore(village.folder, village.today.number)
    before = store.last_begun()
    if not before or before["step"] <= village.today.last_step or "intent" not in before:
        return
    intent, verb = before["intent"], before["text"].partition(" ")[0]
    view = village.look()[0]
    writes = {at: state for at, _, state in block_changes({"blocks": intent["writes"]})}
    changes = _changes_since(Grid.from_runs(before["blocks"]), view) if writes else []
    # A plant or the other half of a door goes with its neighbor.
    made = [it for it in changes if block_id(writes.get(it[0], "")) == block_id(it[2])]
    made += [it for it in changes if made and it[0] not in writes and block_id(it[2]) in ("air", block_id(it[1]))]
    result = _creature_changes(before, verb, view.inhabitants())
    result["blocks"], result["blocks_changed"] = packed(made), sum(at in writes for at, _, _ in made)
    contents = village.host.capture(Scope(contents=Box.holding(writes))).contents if made else {}  # type: Dict[str, str]
    holders = set(before["contents"]) | set(contents)
    result["contents"] = sorted(holders.intersection("%d %d %d" % at for at, _, _ in made))
    if not any(result.values()):
        store.save_dropped(before["step"])
        return
    result = dict({key: it for key, it in result.items() if it}, status="done", message=_MESSAGE, changed=True)
    result["cost"] = Prices(village.settings).charge(verb, len(writes), result)
    store.save_after(before["step"], contents)
    place = intent["belongs_to"]
    village.record(place["type"], order=place["order"], step=before["step"], text=before["text"], **result)


def _changes_since(earlier, view):
    # type: (Grid, View) -> List[Change]
    cells = ((at, earlier.at(at), view.block(at)) for at in earlier.box.positions())
    return [(at, old, new) for at, old, new in cells if old != new and UNKNOWN not in (old, new)]


def _creature_changes(before, verb, present):
    # type: (Record, str, List[Entity]) -> Record
    words, targets = before["text"].split(), before["intent"]["targets"]
    now = {it.id: it.position for it in present}
    if verb == "summon":
        spot, known = [float(word) for word in words[2:5]], before["intent"]["present"]
        new = [it for it in present if it.id not in known and it.kind == words[1]]
        near = sorted((distance(it.position, spot), it.id, it) for it in new)[:1]
        return {"appeared": [brief(it) for apart, _, it in near if apart <= _STRAYING]}
    if verb == "tp":
        spot = [float(word) for word in words[2:5]]
        closer = [
            it
            for it in targets
            if distance(now.get(it["id"], it["position"]), spot) < distance(it["position"], spot) / 2
        ]
        return {"moved": closer}
    return {"removed": [it for it in targets if it["id"] not in now and verb in ("kill", "damage")]}
