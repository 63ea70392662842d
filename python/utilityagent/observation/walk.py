"""A walk through the village, from its center and from wherever its creatures stand, and what is met on it."""

from __future__ import absolute_import, division, print_function, unicode_literals

from typing import List

from utilityagent.journal.parts import Hazard
from utilityagent.minecraft.creatures import FLIERS, SWIMMERS
from utilityagent.observation.conditions import with_confinement, with_crowding
from utilityagent.observation.hazards import find_hazards
from utilityagent.observation.reach import Reach, surroundings
from utilityagent.util.geometry import Position, block_of
from utilityagent.world.grid import Grid
from utilityagent.world.host import Entity
from utilityagent.world.view import View


class Walk(object):
    """One walk, over one grid."""

    def __init__(self, view, grid, kinds):
        # type: (View, Grid, str) -> None
        self._center = view.center
        self._grid = grid
        self._present = view.counted()
        # A bat or a squid in a cave does not make the cave a part of the village.
        self._walkers = [
            it for it in self._present if it.is_friendly and not (it.kind in FLIERS or it.kind in SWIMMERS)
        ]
        self.reach = Reach(kinds, grid, surroundings(view.center) + [block_of(it.position) for it in self._walkers])

    def creatures(self):
        # type: () -> List[Entity]
        """With how crowded and how confined each is."""
        on_foot = {it.id for it in self._walkers}
        return [with_confinement(it, self.reach) if it.id in on_foot else it for it in with_crowding(self._present)]

    def hazards(self, dark):
        # type: (List[Position]) -> List[Hazard]
        hostiles = [it for it in self._present if it.hostile]
        return find_hazards(self._grid, self.reach, self._center, self._walkers, hostiles, dark)
