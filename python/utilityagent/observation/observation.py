"""Puts the parts of an observation together."""

from __future__ import absolute_import, division, print_function, unicode_literals

from typing import Dict, List, Optional

import attr

from utilityagent.journal.parts import Hazard
from utilityagent.journal.since_dawn import SinceDawn
from utilityagent.minecraft.blocks import JOB_SITES, block_id, is_bed
from utilityagent.observation.changes import Change, find_changes
from utilityagent.observation.reach import passages
from utilityagent.observation.walk import Walk
from utilityagent.util.errors import HostFault
from utilityagent.util.geometry import Position
from utilityagent.world.grid import Grid
from utilityagent.world.host import Entity
from utilityagent.world.view import View


@attr.s(frozen=True)
class Observation(object):
    """The village at one dawn, as the planner is given it."""

    view = attr.ib(repr=False, eq=False)  # type: View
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
    player_near = attr.ib(default=True)  # type: bool
    cpu_seconds = attr.ib(default=0.0, eq=False)  # type: float

    def friends(self):
        # type: () -> List[Entity]
        return [creature for creature in self.creatures if creature.is_friendly]

    def hazard_counts(self):
        # type: () -> Dict[str, int]
        counts = {}  # type: Dict[str, int]
        for hazard in self.hazards:
            counts[hazard.name] = counts.get(hazard.name, 0) + hazard.count
        return counts


def observe(view, baseline=None, since=None, difficulty="normal"):
    # type: (View, Optional[Grid], Optional[SinceDawn], str) -> Observation
    grid, unknown = view.grid, view.grid.unknown_chunks()
    if len(unknown) == len(grid.box.chunks()):
        raise HostFault("None of the village's chunks has been generated.")
    center, walk = view.center, Walk(view, grid, passages(view.ids, grid))
    creatures, reach = walk.creatures(), walk.reach
    is_comparable = baseline is not None and baseline.box == grid.box
    return Observation(
        view,
        center,
        creatures,
        walk.hazards(reach.dark_ground() if difficulty != "peaceful" else []),
        find_changes(grid, baseline, since or SinceDawn(), center) if baseline and is_comparable else None,
        beds=len(grid.find(is_bed)),
        farmland=len(grid.find(lambda state: block_id(state) == "farmland")),
        job_sites=len(grid.find(lambda state: block_id(state) in JOB_SITES)),
        free_ground=reach.free_ground(center),
        unknown_chunks=len(unknown),
        difficulty=difficulty,
    )
