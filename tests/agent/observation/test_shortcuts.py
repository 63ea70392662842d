"""The quick ways of observing give what the plain ways would."""

from __future__ import absolute_import, division, print_function, unicode_literals

import pytest

from utilityagent.minecraft.creatures import census
from utilityagent.observation.clusters import clusters
from utilityagent.observation.reach import Footwork, Reach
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
    assert [it.box for it in found] == [Box.holding(it.cells) for it in found]
    for cluster, probe in [(cluster, probe) for cluster in found for probe in probes]:
        assert cluster.nearest_to(probe) == min((distance(it, probe), it) for it in cluster.cells)[1]
        assert cluster.is_within(8, probe) == any(map(Box.around(probe, 8, 8).contains, cluster.cells))


@pytest.mark.parametrize("center", [(0, 1, 0), (3, 1, -2), (-4, 1, 6), (20, 1, 1)])
def test_free_ground_is_counted_by_side(center):
    box = Box(-4, 0, -3, 5, 3, 6)
    grid = Grid(box, ["air"], "\u0100" * box.volume)
    reach = Reach("e..." * len(box.columns()), grid, [(0, 1, 0)])
    assert reach.free_ground(center) == census(side_toward(x - center[0], z - center[2]) for x, z in box.columns())


@pytest.mark.parametrize("seed", range(8))
def test_a_walk_meets_all_that_it_would_if_it_tried_every_step(seed):
    dice, box = Dice("walk %d" % seed), Box(0, 0, 0, 9, 9, 9)
    columns = ["e" * (3 + dice.below(2) + 3 * (not dice.below(9))) for _ in box.columns()]
    kinds = "".join(
        "!!~|d#"[dice.below(6)] if not dice.below(14) else kind for it in columns for kind in it.ljust(10, ".")
    )
    grid, starts = Grid(box, ["air"], "\u0100" * box.volume), list(Box(4, 4, 4, 5, 4, 5).positions())
    plain = Footwork(kinds, grid)
    spots = [spot for start in starts for spot in plain.footing(start)]
    for here in spots:
        ends = [it if plain.is_spot(it) else plain._step(here, it) for it in plain._beside(here)]
        spots += [it for it in ends if it and it not in spots]
    reach = Reach(kinds, grid, starts)
    assert reach.spots == set(spots) and len(spots) > 40
    assert reach.drop_edges() == grid.positions(sorted(plain._edges))
    assert set(reach.touchable(range(box.volume))) == plain._dangers


def test_every_change_is_found_whatever_the_palettes():
    box = Box(-3, 5, 7, 4, 9, 12)
    changed = scattered(Dice("changes"), box, 30) + [box.low, box.high]
    before = Grid(box, ["stone", "air"], "\u0100" * box.volume)
    after = Grid(box, ["dirt", "stone"], "\u0101" * box.volume).patched(dict.fromkeys(changed, "dirt"))
    assert sorted(after.changes_since(before)) == [(at, "stone", "dirt") for at in sorted(set(changed))]
