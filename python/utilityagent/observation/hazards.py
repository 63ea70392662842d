"""What could hurt the village's creatures: neighbors grouped into one hazard, and the worst first."""

from __future__ import absolute_import, division, print_function, unicode_literals

from collections import Counter
from typing import Dict, Iterable, List, Tuple

import attr

from utilityagent.minecraft.blocks import block_id, is_hazard
from utilityagent.observation.clusters import Cluster, clusters
from utilityagent.observation.reach import Reach
from utilityagent.util.geometry import Box, Position, block_of, distance
from utilityagent.world.grid import Grid
from utilityagent.world.host import Entity

DROP = "drop"
DARK = "dark"
NEAR = 8

# Roughly the health that one mishap costs.
_SEVERITY = {"lava": 20, "fire": 9, "soul_fire": 10, "powder_snow": 5, DROP: 4, "pointed_dripstone": 4, DARK: 1}
_HOSTILE_SEVERITY = 20
_USUAL_SEVERITY = 2
# These spread, so they matter wherever they are.
_SPREADING = ("fire",)


@attr.s(frozen=True)
class Hazard(object):
    name = attr.ib()  # type: str
    """The id of a block or of a hostile mob, `drop` or `dark`."""
    count = attr.ib()  # type: int
    nearest = attr.ib()  # type: Position
    """To the center."""
    box = attr.ib()  # type: Box
    near = attr.ib()  # type: Dict[str, int]
    """The friendly creatures within `NEAR` blocks, by kind."""
    in_reach = attr.ib()  # type: bool
    is_mob = attr.ib()  # type: bool
    cells = attr.ib(repr=False)  # type: List[Position]

    @property
    def severity(self):
        # type: () -> int
        return _HOSTILE_SEVERITY if self.is_mob else _SEVERITY.get(self.name, _USUAL_SEVERITY)

    @property
    def danger(self):
        # type: () -> Tuple[bool, int]
        """Size and company count by their logarithms, so that a dark meadow does not outrank a pool of lava."""
        size = 4 + self.count.bit_length()
        return self.in_reach, self.severity * size * (2 + sum(self.near.values()).bit_length())


def find_hazards(grid, reach, center, walkers, hostiles, dark):
    # type: (Grid, Reach, Position, List[Entity], List[Entity], List[Position]) -> List[Hazard]
    """Blocks that nobody can get to and that are not under the open sky, such as lava in a cave, are left out."""
    places = [(block_of(it.position), it.kind) for it in walkers]

    def hazard(name, cluster, in_reach, is_mob=False):
        # type: (str, Cluster, bool, bool) -> Hazard
        near = dict(Counter(kind for place, kind in places if cluster.is_within(NEAR, place)))
        cells = cluster.cells
        return Hazard(name, len(cells), cluster.nearest_to(center), cluster.box, near, in_reach, is_mob, cells)

    found = [hazard(DROP, it, True) for it in clusters(reach.drop_edges())]
    found += [hazard(DARK, it, True) for it in clusters(dark)]
    for name, cluster in _by_name((it.kind, block_of(it.position)) for it in hostiles):
        found.append(hazard(name, cluster, any(map(reach.could_meet, cluster.cells)), is_mob=True))
    for name, cluster in _by_name((block_id(grid.at(at)), at) for at in grid.find(is_hazard)):
        in_reach = name in _SPREADING or any(map(reach.could_touch, cluster.cells))
        if in_reach or any(map(reach.is_in_the_open, cluster.cells)):
            found.append(hazard(name, cluster, in_reach))
    found.sort(key=lambda it: (distance(it.nearest, center), it.name, it.nearest))
    return sorted(found, key=lambda it: it.danger, reverse=True)


def _by_name(things):
    # type: (Iterable[Tuple[str, Position]]) -> List[Tuple[str, Cluster]]
    places = {}  # type: Dict[str, List[Position]]
    for name, position in things:
        places.setdefault(name, []).append(position)
    return [(name, cluster) for name in sorted(places) for cluster in clusters(places[name])]
