"""Stage 1: what is in the village at dawn."""

from __future__ import absolute_import, division, print_function, unicode_literals

import os
from collections import Counter, defaultdict
from typing import Any, Dict, Iterable, List, Optional, Tuple

import attr

from utilityagent.errors import BadInput, HostFault
from utilityagent.files import read_json, replace_json
from utilityagent.game.blocks import block_id, is_bed, is_hazard
from utilityagent.geometry import Position, block_of, distance
from utilityagent.grid import Grid
from utilityagent.host import Entity
from utilityagent.terrain import Terrain
from utilityagent.text import rounded
from utilityagent.view import View

BASELINE_FORMAT = 1
DROP = "drop"


@attr.s(frozen=True)
class Group(object):
    """Things of one kind, and where the one nearest the center is."""

    name = attr.ib()  # type: str
    count = attr.ib()  # type: int
    nearest = attr.ib()  # type: Position


@attr.s(frozen=True)
class Observation(object):
    center = attr.ib()  # type: Position
    creatures = attr.ib()  # type: List[Entity]
    """Every living creature in the box, hostile or not."""
    hazards = attr.ib()  # type: List[Group]
    changes = attr.ib()  # type: Optional[List[Group]]
    """Named `old -> new`. None if there is no earlier dawn to compare with."""
    beds = attr.ib()  # type: int
    unknown_chunks = attr.ib()  # type: int

    def friends(self):
        # type: () -> List[Entity]
        return [creature for creature in self.creatures if creature.is_friendly]

    def to_record(self):
        # type: () -> Dict[str, Any]
        return dict(attr.asdict(self), creatures=[_creature_record(creature) for creature in self.creatures])


def census(kinds):
    # type: (Iterable[str]) -> Dict[str, int]
    return dict(Counter(kinds))


def observe(view, grid, baseline):
    # type: (View, Grid, Optional[Grid]) -> Observation
    unknown = grid.unknown_chunks()
    if len(unknown) == len(grid.box.chunks()):
        raise HostFault("None of the village's chunks has been generated.")
    creatures = [entity for entity in view.inhabitants() if entity.is_creature]
    hazards = [(block_id(grid.at(position)), position) for position in grid.find(is_hazard)]
    hazards += [(creature.kind, block_of(creature.position)) for creature in creatures if creature.hostile]
    hazards += [(DROP, position) for position in Terrain(view).drop_edges()]
    changes = None
    if baseline and baseline.box == grid.box:
        # Only the kind of block counts, so that opened doors and growing crops are not news.
        kinds = [(block_id(old), block_id(new), position) for position, old, new in grid.changes_since(baseline)]
        changes = _grouped([("%s -> %s" % (old, new), at) for old, new, at in kinds if old != new], view.center)
    return Observation(
        view.center, creatures, _grouped(hazards, view.center), changes, len(grid.find(is_bed)), len(unknown)
    )


def load_baseline(folder):
    # type: (str) -> Optional[Grid]
    """The blocks at the last dawn. Losing them costs one day's list of changes, so damage is not an error."""
    try:
        return Grid.from_runs(read_json(os.path.join(folder, "baseline.json"), BASELINE_FORMAT))
    except (BadInput, KeyError):
        return None


def save_baseline(folder, grid):
    # type: (str, Grid) -> None
    replace_json(os.path.join(folder, "baseline.json"), dict(grid.to_runs(), format=BASELINE_FORMAT))


def _grouped(things, center):
    # type: (List[Tuple[str, Position]], Position) -> List[Group]
    places = defaultdict(list)  # type: Dict[str, List[Position]]
    for name, position in things:
        places[name].append(position)
    groups = [Group(name, len(at), min(at, key=lambda it: (distance(it, center), it))) for name, at in places.items()]
    return sorted(groups, key=lambda group: (-group.count, group.name))


def _creature_record(creature):
    # type: (Entity) -> Dict[str, Any]
    record = {key: getattr(creature, key) for key in ("id", "kind", "hostile", "baby", "marks", "effects")}
    numbers = {"health": rounded(creature.health), "max_health": rounded(creature.max_health)}
    return dict(record, position=[rounded(part) for part in creature.position], **numbers)
