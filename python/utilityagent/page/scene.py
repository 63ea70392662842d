"""What the map shows above the land. A mark is its symbol, its x and z, and what is said of it."""

from __future__ import absolute_import, division, print_function, unicode_literals

import re
from typing import Any, Dict, List, Sequence

from utilityagent.journal import records
from utilityagent.journal.parts import Hazard, Order
from utilityagent.messages.phrases import harm, hazard_name, name_of
from utilityagent.observation import DARK
from utilityagent.page.land import material
from utilityagent.util.codec import Json
from utilityagent.util.geometry import Box
from utilityagent.util.text import counted, number
from utilityagent.world.host import Entity

Mark = List[Any]

_MOST_CREATURES = 500
_SYMBOLS = {"villager": "villager", "iron_golem": "golem"}
_AT = r"(-?[0-9.]+) (-?[0-9.]+) (-?[0-9.]+)"
_PLACING = re.compile(r"(?:^| run )(?:fill %s|setblock) %s ([a-z_]+)" % (_AT, _AT))
_ARRIVING = re.compile(r"(?:^| run )(?:summon ([a-z_]+)|(?:tp|teleport) \S+) %s" % _AT)


def at_dawn(reading):
    # type: (records.Reading) -> Json
    creatures = sorted(reading.creatures, key=lambda it: (it.hostile, it.kind == "villager"))[-_MOST_CREATURES:]
    # Darkness covers whole fields, and a monster has a mark of its own.
    hazards = [it for it in reading.hazards if it.name != DARK and not it.is_mob]
    return {
        "marks": [_hazard(it) for it in hazards] + [mark for it in creatures for mark in _creature(it)],
        "dark": [{"box": it.box, "footprint": it.footprint} for it in reading.hazards if it.name == DARK],
    }


def comings_and_goings(lines):
    # type: (List[records.Record]) -> List[Mark]
    """Of one day. An early journal does not say where a creature died, so it is put where it was last seen."""
    marks, deaths = [], {}  # type: List[Mark], Dict[str, Mark]
    seen = {}  # type: Dict[str, Sequence[float]]
    for line in lines:
        if isinstance(line, records.Observation):
            seen.update((it.id, it.position) for it in line.creatures)
        elif isinstance(line, records.Result):
            seen.update((it.id, it.position) for it in line.appeared + line.moved)
            marks += [_mark("summoned", it.position, "%s, summoned" % name_of(it.kind)) for it in line.appeared]
            for it in line.removed:
                deaths[it.id] = _mark("death", it.position, "%s, removed by the agent" % name_of(it.kind))
        elif isinstance(line, records.Watch):
            for event in line.events:
                is_bitten = (event.type, event.cause) == ("converted", "zombie_villager")
                where = _middle(event.position) if event.position else seen.get(event.id)
                if where and (is_bitten or (event.type == "died" and event.id not in deaths)):
                    fate = "turned into a zombie" if is_bitten else "killed by " + harm(event.cause)
                    doubt = "" if event.position else " (last seen here)"
                    deaths[event.id] = _mark("death", where, "%s, %s%s" % (name_of(event.kind), fate, doubt))
    return marks + sorted(deaths.values())


def planned(orders):
    # type: (List[Order]) -> Json
    """What a waiting day would do. An order whose commands name no blocks is drawn as the box around its changes."""
    edits, marks, extents = [], [], []
    for order in orders:
        placings = [it.groups() for it in map(_PLACING.search, order.commands) if it]
        for placing in placings:
            corners = [int(float(it)) for it in placing[:6] if it]
            edits.append(list(Box.holding([corners[:3], corners[-3:]])) + [0, material(placing[6]), 1])
        for kind, x, y, z in [it.groups() for it in map(_ARRIVING.search, order.commands) if it]:
            what = "%s, to be summoned" % name_of(kind) if kind else "a creature is to be moved here"
            marks.append(_mark("summoned", (float(x), float(y), float(z)), what))
        extents += [order.extent] if order.extent and not placings else []
    return {"edits": edits, "marks": marks, "extents": extents}


def _hazard(hazard):
    # type: (Hazard) -> Mark
    return _mark(
        "hazard", _middle(hazard.nearest), "%s, %s" % (hazard_name(hazard.name), counted(hazard.count, "block"))
    )


def _creature(creature):
    # type: (Entity) -> List[Mark]
    text = "%s, %d%% health" % (name_of(creature.kind), 100 * creature.health // creature.max_health)
    symbols = ["monster"] if creature.hostile else ["hurt"] * creature.is_hurt + [_SYMBOLS.get(creature.kind, "animal")]
    return [_mark(symbol, creature.position, text) for symbol in symbols]


def _middle(block):
    # type: (Sequence[int]) -> Sequence[float]
    return block[0] + 0.5, block[1], block[2] + 0.5


def _mark(symbol, point, text):
    # type: (str, Sequence[float], str) -> Mark
    return [symbol, float(number(point[0], 1)), float(number(point[2], 1)), text]
