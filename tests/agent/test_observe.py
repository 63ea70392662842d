from __future__ import absolute_import, division, print_function, unicode_literals

import pytest
from samples import BOX, entity, grid, view

from utilityagent.briefing import briefing
from utilityagent.errors import HostFault
from utilityagent.geometry import Box, cuboids
from utilityagent.grid import Grid
from utilityagent.observe import Group, load_baseline, observe, save_baseline
from utilityagent.score import utility


def seen(blocks=None, entities=(), baseline=None):
    return observe(view(blocks, entities), grid(blocks), baseline)


def test_utility_counts_only_friendly_creatures_in_the_box():
    friends = [entity("villager", 0, 1, 10), entity("iron_golem", 0, 3, 25, 100), entity("cat", 12, 12, 10, 10)]
    others = [entity(kind, 5, index) for index, kind in enumerate(["zombie", "slime", "player", "armor_stand"])]
    outside = [entity("villager", 13, 0), entity("villager", 0, 0, y=73), entity("item", 1, 1, 0, 0)]
    assert utility(seen(entities=friends + others + outside)) == 1.75
    assert utility(seen()) == 0


def test_hazards_are_counted_with_the_nearest_of_each():
    blocks = {(9, 64, 0): "cactus[age=0]", (4, 64, 0): "cactus[age=3]", (0, 63, -6): "lava[level=0]"}
    blocks.update({(0, 64, 7): "fire[age=1]", (1, 64, 1): "campfire[lit=false]"})
    assert seen(blocks, [entity("zombie", -8, 0)]).hazards == [
        Group("cactus", 2, (4, 64, 0)),
        Group("fire", 1, (0, 64, 7)),
        Group("lava", 1, (0, 63, -6)),
        Group("zombie", 1, (-8, 64, 0)),
    ]


@pytest.mark.parametrize("depth, edges", [(3, []), (4, [8])])
def test_a_drop_is_a_hazard_once_it_would_hurt(depth, edges):
    assert [group.count for group in seen({(5, 63 - y, 5): "air" for y in range(depth)}).hazards] == edges


def test_changes_are_found_against_a_saved_baseline_and_ignore_states(tmp_path):
    folder = "%s" % tmp_path
    assert load_baseline(folder) is None
    save_baseline(folder, grid({(1, 64, 0): "oak_door[open=false]", (2, 64, 0): "oak_planks", (3, 64, 0): "unknown"}))
    today = {(1, 64, 0): "oak_door[open=true]", (6, 64, 0): "stone", (5, 64, 0): "stone"}
    changes = seen(today, baseline=load_baseline(folder)).changes
    assert changes == [Group("air -> stone", 2, (5, 64, 0)), Group("oak_planks -> air", 1, (2, 64, 0))]


def test_a_box_with_no_known_chunk_cannot_be_observed():
    with pytest.raises(HostFault, match="generated"):
        seen(dict.fromkeys(BOX.positions(), "unknown"))


def test_the_briefing():
    observation = seen({(9, 64, 0): "cactus[age=0]"}, [entity("villager", 0, 1, 7.5), entity("villager", 0, 2)])
    fields = briefing(observation, utility(observation), [], [])
    assert fields["newUtility"] == "1.38"
    assert fields["hazardInformation"] == "- cactus: 1 block, nearest 9 blocks east (~9 ~0 ~0)"
    assert fields["entityInformation"] == "- villager: 2, 1 hurt (7.5/20)"


def test_a_grid_survives_its_file_form_with_long_runs():
    box = Box(0, 60, 0, 40, 99, 40)
    copy = Grid.from_runs(grid({(7, 70, 9): "bell"}, box).to_runs())
    assert copy.find(lambda state: state == "bell") == [(7, 70, 9)]
    assert (copy.at((40, 99, 40)), copy.at((41, 99, 40))) == ("air", "unknown")


def test_cuboids_cover_exactly_the_cells():
    cells = set(Box(0, 0, 0, 5, 3, 4).positions()) - {(2, 1, 2), (0, 0, 0)}
    boxes = cuboids(cells, largest=30)
    assert sorted(cell for box in boxes for cell in box.positions()) == sorted(cells)
    assert max(box.volume for box in boxes) <= 30
