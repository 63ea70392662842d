"""What could hurt the village's creatures: neighbors grouped into one hazard, and the worst first."""

from __future__ import absolute_import, division, print_function, unicode_literals

from typing import Dict, Iterable, List, Tuple

from utilityagent.journal.parts import Hazard
from utilityagent.minecraft.blocks import block_id, is_hazard
from utilityagent.minecraft.creatures import census
from utilityagent.minecraft.hazards import HAZARDS, HazardKind
from utilityagent.observation.clusters import Cluster, clusters
from utilityagent.observation.reach import Reach
from utilityagent.util.geometry import Position, block_of, distance
from utilityagent.world.grid import Grid
from utilityagent.world.host import Entity

DROP = "drop"
DARK = "dark"
NEAR = 8

_OTHER_KINDS = {DROP: HazardKind(4), DARK: HazardKind(1)}
_HOSTILE_MOB = HazardKind(20)


def kind_of(hazard):
    # type: (Hazard) -> HazardKind
    return _HOSTILE_MOB if hazard.is_mob else HAZARDS.get(hazard.name) or _OTHER_KINDS[hazard.name]


def _danger(hazard):
    # type: (Hazard) -> Tuple[bool, int]
    """Size and company count by their logarithms, so that a dark meadow does not outrank a pool of lava."""
    size, company = 4 + hazard.count.bit_length(), 2 + sum(hazard.near.values()).bit_length()
    return hazard.in_reach, kind_of(hazard).severity * size * company


def find_hazards(grid, reach, center, walkers, hostiles, dark):
    # type: (Grid, Reach, Position, List[Entity], List[Entity], List[Position]) -> List[Hazard]
    """Blocks that nobody can get to and that are not under the open sky, such as lava in a cave, are left out."""
    places = [(block_of(it.position), it.kind) for it in walkers]

    def hazard(name, cluster, in_reach, is_mob=False):
        # type: (str, Cluster, bool, bool) -> Hazard
        around = cluster.box.grown(NEAR, NEAR)
        near = census(kind for place, kind in places if around.contains(place) and cluster.is_within(NEAR, place))
        cells = cluster.cells
        return Hazard(name, len(cells), cluster.nearest_to(center), cluster.box, near, in_reach, is_mob, cells)

    found = [hazard(DROP, it, True) for it in clusters(reach.drop_edges())]
    found += [hazard(DARK, it, True) for it in clusters(dark)]
    for name, cluster in _by_name((it.kind, block_of(it.position)) for it in hostiles):
        found.append(hazard(name, cluster, any(map(reach.could_meet, cluster.cells)), is_mob=True))
    for name in {block_id(state) for state in grid.states if is_hazard(state)}:
        found += [hazard(name, cluster, in_reach) for cluster, in_reach in _exposed(name, grid, reach)]
    found.sort(key=lambda it: (distance(it.nearest, center), it.name, it.nearest))
    return sorted(found, key=_danger, reverse=True)


def _exposed(name, grid, reach):
    # type: (str, Grid, Reach) -> List[Tuple[Cluster, bool]]
    """The clusters of that block which matter, and whether each is in reach."""
    blocks = grid.indexes(lambda state: block_id(state) == name and is_hazard(state))
    in_reach = set(grid.positions(blocks if HAZARDS[name].spreads else reach.touchable(blocks)))
    exposed = in_reach.union(grid.positions(reach.in_the_open(blocks)))
    groups = clusters(grid.positions(blocks)) if exposed else []
    return [(it, not in_reach.isdisjoint(it.cells)) for it in groups if not exposed.isdisjoint(it.cells)]


def _by_name(things):
    # type: (Iterable[Tuple[str, Position]]) -> List[Tuple[str, Cluster]]
    places = {}  # type: Dict[str, List[Position]]
    for name, position in things:
        places.setdefault(name, []).append(position)
    return [(name, cluster) for name in sorted(places) for cluster in clusters(places[name])]
