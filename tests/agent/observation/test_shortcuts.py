"""The quick ways of observing give what the plain ways would."""

from __future__ import absolute_import, division, print_function, unicode_literals

import pytest

from utilityagent.minecraft.creatures import census
from utilityagent.observation.clusters import clusters
from utilityagent.observation.reach import Reach
from utilityagent.util.dice import Dice
from utilityagent.util.geometry import Box, distance, side_toward
from utilityagent.world.grid import Grid

FAR_OUT = (-29999000, -40, 29999000)


def scattered(dice, box, count):
    return sorted(
        {tuple(low + dice.below(high - low + 1) for low, high in zip(box.low, box.high)) for _ in range(count)}
    )


def cube_gap(one, other):
    return max(abs((a >> 2) - (b >> 2)) for a, b in zip(one, other))


@pytest.mark.parametrize("seed", range(6))
def test_clusters_and_their_nearest_cells(seed):
    dice, box = Dice("clusters %d" % seed), Box.around(FAR_OUT if seed % 2 else (0, 0, 0), 24, 5)
    positions, probes = scattered(dice, box, 20 + 25 * seed), scattered(dice, box.grown(9, 9), 5)
    groups = []
    for position in positions:
        touched = [group for group in groups if any(cube_gap(position, it) <= 1 for it in group)]
        groups = [group for group in groups if group not in touched] + [sum(touched, [position])]
    found = clusters(positions)
    assert sorted(sorted(it.cells) for it in found) == sorted(map(sorted, groups))
    for cluster, probe in [(cluster, probe) for cluster in found for probe in probes]:
        assert cluster.nearest_to(probe) == min((distance(it, probe), it) for it in cluster.cells)[1]
        assert cluster.is_within(8, probe) == any(map(Box.around(probe, 8, 8).contains, cluster.cells))


@pytest.mark.parametrize("center", [(0, 1, 0), (3, 1, -2), (-4, 1, 6), (20, 1, 1)])
def test_free_ground_is_counted_by_side(center):
    box = Box(-4, 0, -3, 5, 3, 6)
    grid = Grid(box, ["air"], "\u0100" * box.volume)
    reach = Reach("e..." * len(box.columns()), grid, [(0, 1, 0)])
    assert reach.free_ground(center) == census(side_toward(x - center[0], z - center[2]) for x, z in box.columns())


def test_every_change_is_found_whatever_the_palettes():
    box = Box(-3, 5, 7, 4, 9, 12)
    changed = scattered(Dice("changes"), box, 30) + [box.low, box.high]
    before = Grid(box, ["stone", "air"], "\u0100" * box.volume)
    after = Grid(box, ["dirt", "stone"], "\u0101" * box.volume).patched(dict.fromkeys(changed, "dirt"))
    assert sorted(after.changes_since(before)) == [(at, "stone", "dirt") for at in sorted(set(changed))]
