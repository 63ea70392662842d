"""The one step that a crash or a full disk can come in the middle of: dispatched, perhaps, but not in the journal.

Its undo data was saved first. What it did is read from the world, and only what it set out to do is put down to it.
"""

from __future__ import absolute_import, division, print_function, unicode_literals

from typing import Dict, List

import attr

from utilityagent.execution.undo_store import Aim, Dropped, UndoStore
from utilityagent.guard.costs import Prices
from utilityagent.journal.block_changes import BlockChange, packed, unpacked
from utilityagent.journal.journal import StoredJournal
from utilityagent.journal.parts import Subject
from utilityagent.journal.records import BY_TYPE, StepResult
from utilityagent.minecraft.blocks import UNKNOWN, block_id
from utilityagent.minecraft.ids import Ids
from utilityagent.observation.looking import look
from utilityagent.util.geometry import Box, distance
from utilityagent.world.grid import Grid
from utilityagent.world.host import Entity, Scope, VillageHost
from utilityagent.world.view import View

_MESSAGE = "The server's answer was lost. This is what the world showed afterward."
_STRAYING = 8


def record_lost_step(host, ids, prices, journal):
    # type: (VillageHost, Ids, Prices, StoredJournal) -> None
    store = UndoStore(journal.folder, journal.today.number)
    before = store.last_begun()
    if not (before and before.intent and before.step > journal.today.last_step):
        return
    view, owner = look(host, ids, journal.memory.state), before.intent.belongs_to
    writes = {at: state for at, _, state in unpacked(before.intent.writes)}
    changes = _changes_since(Grid.from_runs(before.blocks), view) if before.blocks and writes else []
    # A plant or the other half of a door goes with its neighbor.
    made = [it for it in changes if block_id(writes.get(it[0], "")) == block_id(it[2])]
    made += [it for it in changes if made and it[0] not in writes and block_id(it[2]) in ("air", block_id(it[1]))]
    contents = host.capture(Scope(contents=Box.holding(writes))).contents if made else {}  # type: Dict[str, str]
    holders = set(before.contents) | set(contents)
    result = BY_TYPE[owner.type](before.text, "done", _MESSAGE, owner.order, before.step, changed=True)
    result = attr.evolve(
        _with_creatures(result, before.intent, view.inhabitants()),
        blocks=packed(made),
        blocks_changed=sum(at in writes for at, _, _ in made),
        contents=sorted(holders.intersection("%d %d %d" % at for at, _, _ in made)),
    )
    if result.shows_change:
        store.save_after(before.step, contents)
        journal.record(attr.evolve(result, cost=prices.charge(before.text.split()[0], len(writes), result)))
    else:
        store.append(Dropped(before.step))


def _changes_since(earlier, view):
    # type: (Grid, View) -> List[BlockChange]
    cells = ((at, earlier.at(at), view.block(at)) for at in earlier.box.positions())
    return [(at, old, new) for at, old, new in cells if old != new and UNKNOWN not in (old, new)]


def _with_creatures(result, aim, present):
    # type: (StepResult, Aim, List[Entity]) -> StepResult
    words, now = result.text.split(), {it.id: it.position for it in present}
    if words[0] not in ("summon", "tp"):
        return attr.evolve(
            result, removed=[it for it in aim.targets if it.id not in now and words[0] in ("kill", "damage")]
        )
    spot = [float(word) for word in words[2:5]]
    if words[0] == "tp":
        closer = [
            it for it in aim.targets if distance(now.get(it.id, it.position), spot) < distance(it.position, spot) / 2
        ]
        return attr.evolve(result, moved=closer)
    new = [it for it in present if it.id not in (aim.present or ()) and it.kind == words[1]]
    near = sorted((distance(it.position, spot), it.id, it) for it in new)[:1]
    return attr.evolve(result, appeared=[Subject.of(it) for apart, _, it in near if apart <= _STRAYING])
