"""Puts the parts of an observation together."""

from __future__ import absolute_import, division, print_function, unicode_literals

from typing import Dict, List, Optional

import attr

from utilityagent.journal.jsonl import Record
from utilityagent.journal.since_dawn import SinceDawn, creature_record
from utilityagent.minecraft.blocks import JOB_SITES, block_id, is_bed
from utilityagent.minecraft.creatures import census
from utilityagent.observation.changes import Change, find_changes
from utilityagent.observation.hazards import Hazard
from utilityagent.observation.reach import passages
from utilityagent.observation.walk import Walk
from utilityagent.util.errors import HostFault
from utilityagent.util.geometry import Position, side_toward
from utilityagent.world.grid import Grid
from utilityagent.world.host import Entity
from utilityagent.world.view import View

_MOST_RECORDED = 50


@attr.s(frozen=True)
class Observation(object):
    center = attr.ib()  # type: Position
    creatures = attr.ib()  # type: List[Entity]
    """Every living creature in the box, hostile or not."""
    hazards = attr.ib()  # type: List[Hazard]
    changes = attr.ib()  # type: Optional[List[Change]]
    """None if there is no earlier dawn to compare with."""
    beds = attr.ib()  # type: int
    farmland = attr.ib()  # type: int
    job_sites = attr.ib()  # type: int
    free_ground = attr.ib()  # type: Dict[str, int]
    """Blocks of it that can be walked to, by the side of the village."""
    unknown_chunks = attr.ib()  # type: int
    difficulty = attr.ib()  # type: str

    def friends(self):
        # type: () -> List[Entity]
        return [creature for creature in self.creatures if creature.is_friendly]

    def hazard_counts(self):
        # type: () -> Dict[str, int]
        counts = {}  # type: Dict[str, int]
        for hazard in self.hazards:
            counts[hazard.name] = counts.get(hazard.name, 0) + hazard.count
        return counts

    def to_record(self):
        # type: () -> Record
        changes = self.changes and self.changes[:_MOST_RECORDED]
        brief = attr.evolve(self, creatures=[], hazards=self.hazards[:_MOST_RECORDED], changes=changes)
        record = attr.asdict(brief, filter=lambda field, _: field.name != "cells")
        return dict(
            record, creatures=[creature_record(it) for it in self.creatures], hazard_counts=self.hazard_counts()
        )


def observe(view, grid, baseline=None, since=None, difficulty="normal"):
    # type: (View, Grid, Optional[Grid], Optional[SinceDawn], str) -> Observation
    unknown = grid.unknown_chunks()
    if len(unknown) == len(grid.box.chunks()):
        raise HostFault("None of the village's chunks has been generated.")
    center, walk = view.center, Walk(view, grid, passages(view.ids, grid))
    creatures, reach = walk.creatures(), walk.reach
    is_comparable = baseline is not None and baseline.box == grid.box
    return Observation(
        center,
        creatures,
        walk.hazards(reach.dark_ground() if difficulty != "peaceful" else []),
        find_changes(grid, baseline, since or SinceDawn(), center) if baseline and is_comparable else None,
        beds=len(grid.find(is_bed)),
        farmland=len(grid.find(lambda state: block_id(state) == "farmland")),
        job_sites=len(grid.find(lambda state: block_id(state) in JOB_SITES)),
        free_ground=census([side_toward(x - center[0], z - center[2]) for x, _, z in reach.free_ground()]),
        unknown_chunks=len(unknown),
        difficulty=difficulty,
    )
