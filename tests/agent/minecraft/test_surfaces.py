"""Commands that go by the lie of the land: heightmaps, waterlogged blocks, piles and patches."""

from __future__ import absolute_import, division, print_function, unicode_literals

import pytest
from samples import BOX, entity, guard, view

from utilityagent.minecraft.commands import parse
from utilityagent.minecraft.ids import Ids
from utilityagent.util.errors import Refusal

WATER = "water[level=0]"
LEAVES = "oak_leaves[distance=1,persistent=false,waterlogged=false]"


def run(text, village, *overrides):
    judge = guard(*overrides)
    ruling = judge.rule(judge.vet(text, BOX.center, BOX).parsed.command, village, None)
    return [step.command.text() for step in ruling.steps]


def refusal(text, village, *overrides):
    with pytest.raises(Refusal) as caught:
        run(text, village, *overrides)
    return "%s" % caught.value


@pytest.mark.parametrize(
    "column, heights",
    [
        ([], (64, 64, 64, 64)),
        (["short_grass"], (65, 64, 64, 64)),
        (["red_carpet"], (65, 64, 64, 64)),
        (["oak_pressure_plate[powered=false]"], (65, 65, 65, 65)),
        ([WATER, WATER, "lily_pad"], (67, 66, 66, 64)),
        (["stone", "air", LEAVES, "snow[layers=1]"], (68, 67, 65, 67)),
    ],
)
def test_each_heightmap_counts_its_own_blocks(column, heights):
    village = view({(3, 64 + up, -2): state for up, state in enumerate(column)})
    for name, y in zip(("world_surface", "motion_blocking", "motion_blocking_no_leaves", "ocean_floor"), heights):
        text = "execute positioned ~3 ~-5 ~-2 positioned over %s run particle heart ~ ~ ~" % name
        assert run(text, village) == ["particle heart 3.5 %d.0 -1.5" % y]


def test_the_surface_is_found_beside_each_creature_but_never_outside():
    village = view({(3, 64, 0): "dirt"}, [entity("cow", 2, 0), entity("cow", 6, 0), entity("cow", 12, 0)])
    text = "execute at @e[type=cow] positioned ~1 ~ ~ positioned over ocean_floor run setblock ~ ~ ~ torch"
    assert run(text, village) == ["setblock 3 65 0 torch", "setblock 7 64 0 torch"]


@pytest.mark.parametrize(
    "column, reason",
    [
        ({BOX.y2: "stone"}, "above or below the village"),
        (dict.fromkeys(range(BOX.y1, 64), "air"), "above or below the village"),
        ({64: "unknown"}, "not generated"),
        ({BOX.y2 - 1: "stone"}, "outside the village"),
    ],
)
def test_a_surface_that_is_out_of_reach_is_refused(column, reason):
    village = view({(0, y, 0): state for y, state in column.items()})
    assert reason in refusal("execute positioned over world_surface run setblock ~ ~1 ~ glass", village)


def test_with_no_world_the_surface_is_taken_to_be_level_and_the_box_is_of_any_height():
    text = "execute positioned ~3 ~5 ~ positioned over world_surface run fill ~ ~ ~ ~1 ~1 ~ glass"
    vetted = guard().vet(text, BOX.center, BOX)
    assert (vetted.verdict, vetted.texts()) == ("confined", ["fill 3 64 0 4 65 0 glass"])
    assert list(vetted.confined.box) == [3, BOX.y1, 0, 4, BOX.y2, 0]
    assert "level with the center" in vetted.remarks[0]


@pytest.mark.parametrize(
    "clauses, reason",
    [
        ("positioned over world_surface_wg", "Expected motion_blocking or"),
        ("positioned over world_surface positioned ~13 ~ ~", "outside the village"),
        ("align xx", "Expected axes"),
    ],
)
def test_bad_clauses_give_their_reason(clauses, reason):
    assert reason in refusal("execute %s run say hi" % clauses, view())


def test_align_rounds_down_on_the_axes_that_it_names():
    text = "execute positioned -2.25 64.5 1.75 align xy run particle heart ~ ~ ~"
    assert run(text, view()) == guard().vet(text, BOX.center, BOX).texts() == ["particle heart -3.0 64.0 1.75"]


@pytest.mark.parametrize(
    "block, y, blocks, is_safe",
    [
        ("oak_slab[type=top,waterlogged=true]", 63, {(2, 63, 0): WATER}, True),
        ("oak_trapdoor[half=top,waterlogged=true]", 63, {(2, 63, 0): WATER}, True),
        ("oak_slab[waterlogged=true]", 63, {(2, 62, 0): "air"}, True),
        ("oak_slab[type=top,waterlogged=true]", 63, {(2, 62, 0): "air"}, False),
        ("oak_stairs[waterlogged=true]", 63, {(2, 62, 0): "air"}, True),
        ("oak_trapdoor[waterlogged=true]", 63, {(2, 62, 0): "air"}, False),
        ("oak_leaves[persistent=true,waterlogged=true]", 66, {}, True),
        ("oak_leaves[waterlogged=true]", 66, {}, False),
        ("oak_fence[waterlogged=true]", 64, {}, False),
        ("water", 63, {(3, 63, 0): "oak_sign[rotation=0,waterlogged=false]"}, True),
        ("water", 63, {(3, 63, 0): "red_carpet"}, False),
    ],
)
def test_water_is_placed_wherever_it_cannot_flow(block, y, blocks, is_safe):
    text = "setblock 2 %d 0 %s" % (y, block)
    assert run(text, view(blocks)) == [text] if is_safe else "flow away" in refusal(text, view(blocks))


def test_someones_water_may_be_covered_but_not_taken_away_or_covered_over_a_creature():
    assert "people made" in refusal("setblock 2 63 0 oak_slab", view({(2, 63, 0): WATER}))
    swimmer = view({(2, 63, 0): WATER}, [entity("villager", 2, 0, y=63)])
    assert "creature stands" in refusal("setblock 2 63 0 oak_slab[waterlogged=true]", swimmer)


def test_a_waterlogged_floor_bears_a_creature_and_water_does_not():
    village = view(entities=[entity("villager", 2, 0)])
    assert run("setblock 2 63 0 oak_slab[type=top,waterlogged=true]", village)
    assert "under a creature" in refusal("setblock 2 63 0 water", village)


@pytest.mark.parametrize(
    "feature, away, is_safe",
    [("pile_hay", 3, False), ("pile_hay", 5, True), ("patch_melon", 7, False), ("patch_large_fern", 1, True)],
)
def test_nothing_solid_is_scattered_where_a_creature_stands(feature, away, is_safe):
    text, village = "place feature %s 0 64 0" % feature, view(entities=[entity("villager", away, 0)])
    assert run(text, village) == [text] if is_safe else "grow into someone" in refusal(text, village)


def test_a_feature_is_refused_with_its_block_and_in_a_version_that_lacks_it():
    assert "guard.refuse" in refusal("place feature pile_hay", view(), "guard.refuse=[hay_block]")
    assert parse("place feature patch_bush", Ids("1.21.5"))
    for name, version in (("patch_bush", "1.21.4"), ("patch_grass", "26.1"), ("patch_berry_bush", "1.21.4")):
        with pytest.raises(Refusal, match="features that may be placed"):
            parse("place feature " + name, Ids(version))
