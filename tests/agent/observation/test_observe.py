from __future__ import absolute_import, division, print_function, unicode_literals

import io
import os

import pytest
from sample_records import typed
from samples import BOX, entity, grid, view

from utilityagent.agent.monitor import watch_of
from utilityagent.ethics import Ethics
from utilityagent.journal.since_dawn import SinceDawn
from utilityagent.observation import observe
from utilityagent.observation.baseline import load_baseline, save_baseline
from utilityagent.planning.prompt.creatures import describe_creatures
from utilityagent.planning.prompt.places import describe_changes, describe_hazards, describe_village
from utilityagent.util.errors import HostFault
from utilityagent.util.geometry import Box, cuboids
from utilityagent.world.grid import Grid
from utilityagent.world.host import Entity, Event
from utilityagent.world.view import Build


def seen(blocks=None, entities=(), baseline=None, since=None, dark=()):
    return observe(view(blocks, entities, dark=dark), baseline, since)


def filled(state, *corners):
    return dict.fromkeys(Box(*corners).positions(), state)


def merged(*parts):
    return {at: state for part in parts for at, state in part.items()}


def hazards(*arguments, **options):
    return [(it.name, it.count, it.nearest) for it in seen(*arguments, **options).hazards]


def test_utility_counts_only_friendly_creatures_in_the_box():
    friends = [entity("villager", 0, 1, 10), entity("iron_golem", 0, 3, 25, 100), entity("cat", 12, 12, 10, 10)]
    others = [entity(kind, 5, index) for index, kind in enumerate(["zombie", "slime", "player", "armor_stand"])]
    outside = [entity("villager", 13, 0), entity("villager", 0, 0, y=73), entity("item", 1, 1, 0, 0)]
    assert Ethics().utility(seen(entities=friends + others + outside).creatures) == 1.75
    assert Ethics().utility(seen().creatures) == 0


@pytest.mark.parametrize(
    "state, y",
    [
        ("lava[level=0]", 63),
        ("magma_block", 63),
        ("powder_snow", 63),
        ("fire[age=1]", 64),
        ("soul_fire", 64),
        ("campfire[lit=true]", 64),
        ("soul_campfire[lit=true]", 64),
        ("cactus[age=0]", 64),
        ("sweet_berry_bush[age=2]", 64),
        ("wither_rose", 64),
        ("pointed_dripstone[vertical_direction=up]", 64),
    ],
)
def test_each_hazard_has_its_size_its_place_and_its_neighbors(state, y):
    observation = seen(filled(state, 9, y, 0, 10, y, 1), [entity("villager", 1, 0), entity("cow", 0, 0)])
    name = state.partition("[")[0]
    assert [(it.name, it.count, it.nearest, it.near, it.in_reach) for it in observation.hazards] == [
        (name, 4, (9, y, 0), {"villager": 1}, True)
    ]
    expected = "- %s: 4 blocks, 9 blocks east (~9 ~%d ~0), near 1 villager" % (name.replace("_", " "), y - 64)
    assert describe_hazards(observation) == expected + ", put there by people" * name.endswith("campfire")


def test_a_campfire_that_is_out_is_no_hazard():
    assert hazards({(3, 64, 3): "campfire[lit=false]"}) == []


def test_only_neighbors_are_grouped():
    cacti = dict.fromkeys([(4, 64, 0), (8, 64, 1), (-9, 64, 0)], "cactus[age=0]")
    assert hazards(cacti) == [("cactus", 2, (4, 64, 0)), ("cactus", 1, (-9, 64, 0))]


def test_hostile_mobs_are_hazards_and_one_in_a_cave_comes_last():
    cave = merged(filled("air", 5, 58, 5, 5, 59, 5), {(-3, 64, 3): "cactus[age=0]"})
    mobs = [entity("zombie", -8, 0), entity("zombie", -9, 1), entity("skeleton", 5, 5, y=58)]
    assert describe_hazards(seen(cave, mobs)).splitlines() == [
        "- zombie: 2 hostile mobs, 8 blocks west (~-8 ~0 ~0)",
        "- cactus: 1 block, 4 blocks southwest (~-3 ~0 ~3)",
        "- skeleton: 1 hostile mob, 7 blocks southeast (~5 ~-6 ~5), with no path to it from where the creatures are",
    ]


def test_lava_underground_is_not_news_even_with_a_bat_beside_it():
    lake = merged(filled("lava[level=0]", 0, 57, 0, 9, 57, 9), filled("cave_air", 0, 58, 0, 10, 59, 10))
    assert hazards(lake, [entity("bat", 10, 10, y=58)]) == []
    assert hazards(lake, [entity("villager", 10, 9, y=58)]) == [("lava", 100, (0, 57, 0))]


def test_lava_behind_a_fence_ranks_below_a_cactus_and_above_it_without():
    open_pool = {(8, 63, 8): "lava[level=0]", (-9, 64, 0): "cactus[age=0]"}
    fenced = merged(filled("oak_fence", 7, 64, 7, 9, 64, 9), {(8, 64, 8): "air"}, open_pool)
    assert [(it.name, it.in_reach) for it in seen(open_pool).hazards] == [("lava", True), ("cactus", True)]
    assert [(it.name, it.in_reach) for it in seen(fenced).hazards] == [("cactus", True), ("lava", False)]


def test_of_two_like_hazards_the_one_with_creatures_near_comes_first():
    cacti = dict.fromkeys([(3, 64, 0), (-11, 64, -11)], "cactus[age=0]")
    assert hazards(cacti, [entity("villager", -9, -9)])[0] == ("cactus", 1, (-11, 64, -11))


@pytest.mark.parametrize(
    "depth, bottom, expected",
    [
        (3, "dirt", []),
        (4, "dirt", [("drop", 4, (4, 64, 5))]),
        (6, "water[level=0]", []),
        (8, None, [("drop", 4, (4, 64, 5))]),
    ],
)
def test_a_drop_is_a_hazard_once_it_would_hurt(depth, bottom, expected):
    assert hazards(merged(filled("air", 5, 64 - depth, 5, 5, 63, 5), {(5, 63 - depth, 5): bottom})) == expected


def test_a_cliff_counts_from_the_top_and_not_from_the_foot_or_behind_a_fence():
    below = filled("air", 6, 59, -12, 12, 63, 12)
    assert hazards(below) == [("drop", 25, (5, 64, 0))]
    assert hazards(merged(below, filled("oak_fence", 5, 64, -12, 5, 64, 12))) == []
    assert hazards(filled("stone", 6, 64, -12, 12, 68, 12)) == []


def test_dark_ground_is_where_a_monster_could_spawn():
    dark = set(Box(4, 56, 4, 7, 72, 7).positions())
    unfit = merged(filled("dirt_path", 4, 63, 4, 4, 63, 7), filled("glass", 5, 63, 4, 5, 63, 7))
    sealed_cave = filled("air", 6, 58, 6, 6, 59, 6)
    assert hazards(merged(unfit, sealed_cave), dark=dark) == [("dark", 8, (6, 64, 4))]


def test_creatures_by_kind():
    creatures = [
        entity("villager", 0, 1, 7.5, profession="farmer", burning=True),
        entity("villager", 0, 2, profession="farmer", effects={"poison": [0, 100]}),
        entity("villager", 0, 3, profession="none", baby=True, freezing=True),
        entity("cat", 0, 4, 10, 10),
        Entity("1", "sulfur_cube", (2.0, 64.0, 2.0), 1.0, 1.0, 2.0, 8.0),
    ]
    assert describe_creatures(seen(entities=creatures).friends()).splitlines() == [
        "- villager: 3 (1 young, 2 farmers), 1 hurt (7.5/20), 1 burning, 1 freezing, 1 with poison",
        "- sulfur cube: 1, 1 hurt (2/8)",
        "- cat: 1, all healthy",
    ]


def test_what_the_village_has():
    blocks = merged(
        filled("farmland[moisture=7]", 3, 63, 3, 5, 63, 4),
        filled("oak_planks", -12, 70, -12, 12, 70, -1),
        {(8, 64, 1): "red_bed[part=head]", (8, 64, 2): "red_bed[part=foot]", (9, 64, 9): "composter[level=0]"},
    )
    observation = seen(blocks, [entity("villager", 0, 1), entity("villager", 0, 2)])
    assert describe_village(observation, [Build("pen", Box(-9, 64, -1, -7, 64, 1))]) == (
        "1 bed for 2 villagers, 6 farmland, 1 job site, and 316 blocks of free ground, most to the south. "
        "You have built: a pen 8 blocks west (~-8 ~0 ~0)."
    )


def heard(*events):
    since = SinceDawn()
    since.add(watch_of([], [Event("block", cause, position=at) for cause, at in events]))
    return since


@pytest.mark.parametrize(
    "cause, who",
    [
        ("player", "a player"),
        ("explosion", "explosion"),
        ("fire", "fire"),
        ("enderman", "enderman"),
        (None, "an unknown cause"),
    ],
)
def test_each_cause_of_a_change(cause, who):
    since = heard((cause, (5, 64, 0))) if cause else None
    observation = seen({(5, 64, 0): "stone"}, baseline=grid({(5, 64, 0): "oak_planks"}), since=since)
    assert describe_changes(observation) == (
        "- %s removed 1 block (oak planks) and placed 1 block (stone), 5 blocks east (~5 ~0 ~0)" % who
    )


@pytest.mark.parametrize("kind, who", [("result", "you"), ("restored", "an admin's undo")])
def test_our_own_change_is_ours_until_someone_changes_it_again(kind, who):
    since = heard(("player", (6, 64, 0)))
    since.add(*typed([{"type": kind, "blocks": [[[4, 64, 0, 6, 64, 0], "air", "stone"]]}]))
    today = {(4, 64, 0): "stone", (5, 64, 0): "stone", (6, 64, 0): "glass"}
    assert describe_changes(seen(today, baseline=grid(), since=since)).splitlines() == [
        "- a player placed 1 block (glass), 6 blocks east (~6 ~0 ~0)",
        "- %s changed 2 blocks" % who,
    ]


def test_both_halves_of_a_bed_have_the_cause_of_one():
    bed = {(5, 64, 0): "red_bed[facing=north,part=foot]", (5, 64, -1): "red_bed[facing=north,part=head]"}
    changes = seen(baseline=grid(bed), since=heard(("player", (5, 64, 0)))).changes
    assert [(it.cause, it.removed) for it in changes] == [("player", {"red_bed": 2})]


def test_doors_and_crops_do_not_crowd_out_a_burned_house():
    house, field = filled("oak_planks", 8, 64, 8, 9, 65, 9), (-12, 64, -12, -1, 64, 12)
    before = merged(house, filled("wheat[age=1]", *field), {(3, 64, 0): "oak_door[open=false]"})
    after = merged(filled("wheat[age=7]", -6, 64, -12, -1, 64, 12), {(3, 64, 0): "oak_door[open=true]"})
    after.update(filled("stone", 5, 64, -12, 12, 64, -9))
    since = heard(*[("fire", at) for at in house])
    assert describe_changes(seen(after, baseline=grid(before), since=since)).splitlines() == [
        "- fire removed 8 blocks (oak planks), 11 blocks southeast (~8 ~0 ~8)",
        "- an unknown cause placed 32 blocks (stone), 10 blocks northeast (~5 ~0 ~-9)",
        "- 150 blocks of crops, grass, snow or water",
    ]


def test_the_baseline_is_saved_and_damage_to_it_is_harmless(tmp_path):
    folder = "%s" % tmp_path
    assert load_baseline(folder) is None
    save_baseline(folder, grid({(2, 64, 0): "oak_planks", (3, 64, 0): "unknown"}))
    assert [(it.nearest, it.removed) for it in seen(baseline=load_baseline(folder)).changes] == [
        ((2, 64, 0), {"oak_planks": 1})
    ]
    with io.open(os.path.join(folder, "baseline.json"), "w") as stream:
        stream.write('{"format": 1, "box": [0, 0, 0, 1, 1, 1], "palette": [], "cells": "AAAA"}')
    assert load_baseline(folder) is None


def test_a_box_with_no_known_chunk_cannot_be_observed():
    with pytest.raises(HostFault, match="generated"):
        seen(dict.fromkeys(BOX.positions(), "unknown"))


def test_a_grid_survives_its_file_forms_with_long_runs():
    box = Box(0, 60, 0, 40, 99, 40)
    original = grid({(7, 70, 9): "bell"}, box)
    for copy in (Grid.from_runs(original.to_runs()), Grid.from_zipped(original.to_zipped())):
        assert copy.find(lambda state: state == "bell") == [(7, 70, 9)]
        assert (copy.at((40, 99, 40)), copy.at((41, 99, 40))) == ("air", "unknown")


def test_cuboids_cover_exactly_the_cells():
    cells = set(Box(0, 0, 0, 5, 3, 4).positions()) - {(2, 1, 2), (0, 0, 0)}
    boxes = cuboids(cells, largest=30)
    assert sorted(cell for box in boxes for cell in box.positions()) == sorted(cells)
    assert max(box.volume for box in boxes) <= 30
