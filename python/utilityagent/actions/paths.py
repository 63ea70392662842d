"""Path-finding on blocks that are only drawn as yet. A spot is a grid's index, as in `observe/reach.py`."""

from __future__ import absolute_import, division, print_function, unicode_literals

import re
from collections import deque
from typing import Callable, Deque, Dict, Iterable, List, Optional, Set, Tuple

import attr

from utilityagent.actions.drawing import Drawing
from utilityagent.minecraft.blocks import block_id
from utilityagent.minecraft.creatures import SAFE_FALL
from utilityagent.minecraft.ids import Ids
from utilityagent.minecraft.passage import BARRIER, DOOR, FLOORS, OPEN, SMOOTH, passage
from utilityagent.observation.reach import Footwork
from utilityagent.util.geometry import Position
from utilityagent.world.grid import Grid
from utilityagent.world.view import View

_LEAVES = "l"
"""A villager is not counted on to walk on them, and a zombie is not counted on to keep off."""
_SPOT = re.compile("[%s]%s" % (re.escape(FLOORS), re.escape(OPEN * 2)))


@attr.s(frozen=True)
class Range(object):
    """Where one can get to from a spot."""

    onward = attr.ib()  # type: Set[int]
    and_back = attr.ib()  # type: Set[int]


def _kind(ids, state):
    # type: (Ids, str) -> str
    """A wooden door counts as shut, since villagers shut them."""
    name = block_id(state)
    if name.endswith("_door") and name != "iron_door":
        return DOOR
    return _LEAVES if name.endswith("_leaves") else passage(ids, state)


class Paths(Footwork):
    """Those of a villager, unless they came from `of_a_zombie`."""

    def __init__(self, ids, kinds, grid, safe_fall=SAFE_FALL):
        # type: (Ids, str, Grid, int) -> None
        Footwork.__init__(self, kinds, grid, safe_fall)
        self._ids = ids
        self._steps = {}  # type: Dict[int, List[int]]
        self._ranges = {}  # type: Dict[int, Range]

    @staticmethod
    def of(view):
        # type: (View) -> Paths
        known = {} if view.changes() else view.worked_out
        if "paths" not in known:
            grid = view.as_grid()
            known["paths"] = Paths(view.ids, grid.classified(lambda state: _kind(view.ids, state)), grid)
        paths = known["paths"]  # type: Paths
        return paths

    def after(self, drawing):
        # type: (Drawing) -> Paths
        kinds = {state: _kind(self._ids, state) for state in set(drawing.values())}
        changes = {at: kinds[state] for at, state in drawing.items()}
        paths = Paths(self._ids, self._grid.reclassified(self._kinds, changes), self._grid)
        changed = {self._grid.index(at) // self._height for at in drawing}
        near = {column + side for column in changed for side in (0, 1, -1, self._depth, -self._depth)}
        paths._steps = {spot: steps for spot, steps in self._steps.items() if spot // self._height not in near}
        return paths

    def of_a_zombie(self):
        # type: () -> Paths
        """It opens no door, and takes any fall."""
        kinds = self._kinds.replace(DOOR, BARRIER).replace(_LEAVES, SMOOTH)
        return Paths(self._ids, kinds, self._grid, self._height)

    def position(self, spot):
        # type: (int) -> Position
        return self._grid.position(spot)

    def spots(self):
        # type: () -> List[int]
        spots = (match.start() + 1 for match in _SPOT.finditer(self._kinds))
        return [spot for spot in spots if 0 < spot % self._height < self._height - 1]

    def steps(self, spot):
        # type: (int) -> List[int]
        if spot not in self._steps:
            ends = [it if self.is_spot(it) else self._step(spot, it) for it in self._beside(spot)]
            self._steps[spot] = [end for end in ends if end]
        return self._steps[spot]

    def reached(self, starts, may_enter=None):
        # type: (Iterable[int], Optional[Callable[[int], bool]]) -> Set[int]
        reached, known = set(starts), self._steps
        frontier = list(reached)
        for here in frontier:
            for there in known.get(here) or self.steps(here):
                if there not in reached and (not may_enter or may_enter(there)):
                    reached.add(there)
                    frontier.append(there)
        return reached

    def leading_to(self, goals, among):
        # type: (Iterable[int], Set[int]) -> Set[int]
        """Those spots from which a goal can be walked to. `among` is something that `reached` gave."""
        sources = {spot: [] for spot in among}  # type: Dict[int, List[int]]
        for here in among:
            for there in self._steps[here]:
                if there in among:
                    sources[there].append(here)
        leading = among.intersection(goals)
        frontier = list(leading)
        for there in frontier:
            for here in sources[there]:
                if here not in leading:
                    leading.add(here)
                    frontier.append(here)
        return leading

    def range_of(self, spot):
        # type: (int) -> Range
        if spot not in self._ranges:
            onward = self.reached([spot])
            found = Range(onward, self.leading_to([spot], onward))
            self._ranges.update(dict.fromkeys(found.and_back, found))
        return self._ranges[spot]

    def hindrances(self, starts, goals, later):
        # type: (Iterable[int], Set[int], Paths) -> List[Position]
        """The spots that later cannot be stepped to, on the way that has fewest of them."""
        queue = deque((start, ()) for start in sorted(starts))  # type: Deque[Tuple[int, Tuple[int, ...]]]
        seen = set()  # type: Set[int]
        while queue:
            here, met = queue.popleft()
            if here in goals:
                return [self.position(spot) for spot in met]
            if here not in seen:
                seen.add(here)
                for there in self.steps(here):
                    if later.is_spot(there) and there in later.steps(here):
                        queue.appendleft((there, met))
                    else:
                        queue.append((there, met + (there,)))
        return []
