"""The paths that are open to one sort of creature."""

from array import array
from functools import cached_property, lru_cache

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csgraph, csr_array

from utilityagent_lab.sandbox.shared import Unchanging

NOWHERE = -1
_ROUTES_KEPT = 1024


class Ways(Unchanging):
    """It finds routes, and which places are connected."""

    def __init__(self, steps: NDArray[np.int32], is_level: NDArray[np.bool_], is_usable: NDArray[np.bool_]) -> None:
        """For each spot: where each of its four steps leads, and whether that one can be taken back again."""
        is_step = (steps != NOWHERE) & is_usable[steps]
        self.is_usable = is_usable
        self.easy_steps = array("i", np.where(is_step & is_level, steps, NOWHERE).tobytes())
        """At four times a spot, plus the side."""
        starts = np.concatenate([[0], np.cumsum(is_step.ravel())[3::4]]).astype(np.int32)
        self._graph = csr_array((np.ones(starts[-1]), steps[is_step], starts), shape=(len(steps), len(steps)))
        self._regions: NDArray[np.int32] = csgraph.connected_components(self._graph, connection="strong")[1]
        self.region: list[int] = self._regions.tolist()
        """Within one, there is a way from every spot to every other."""
        self._downhill: dict[int, set[int]] = {}
        self.route_to = lru_cache(_ROUTES_KEPT)(self._route_to)

    @cached_property
    def _backward(self) -> csr_array:
        return self._graph.T.tocsr()

    def regions_from(self, spot: int) -> set[int]:
        """Its own, and those that can be dropped into from there."""
        region = self.region[spot]
        if region not in self._downhill:
            reached = csgraph.breadth_first_order(self._graph, spot, return_predecessors=False)
            self._downhill[region] = set(np.flatnonzero(np.bincount(self._regions[reached])).tolist())
        return self._downhill[region]

    def _route_to(self, goal: int) -> NDArray[np.int32]:
        """For each spot, the next on a shortest way to the goal. It is negative where there is none."""
        route: NDArray[np.int32] = csgraph.breadth_first_order(self._backward, goal)[1]
        return route
