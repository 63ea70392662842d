"""What people made is neither taken for nature, nor buried, flooded or shut off."""

from __future__ import absolute_import, division, print_function, unicode_literals

import pytest
from samples import IDS, entity, refusal, rule, texts, view, written

from utilityagent.util.geometry import Box
from utilityagent.world.handiwork import is_made
from utilityagent.world.view import Build, Creations

CACTUS, BUSH, LAVA = "cactus[age=0]", "sweet_berry_bush[age=3]", "lava[level=0]"
DOOR = {(3, 64 + up, 5): IDS.state("oak_door", {"half": it}) for up, it in enumerate(("lower", "upper"))}
DOORWAY = dict.fromkeys(DOOR, "air")
BED = {(2, 64, 3 - back): IDS.state("red_bed", {"part": it}) for back, it in enumerate(("foot", "head"))}
PATH = {(x, 63, -5): "dirt_path" for x in range(-6, 7)}


def filled(state, *corners):
    return dict.fromkeys(Box(*corners).positions(), state)


def merged(*parts):
    return {at: state for part in parts for at, state in part.items()}


def hut(material, *more):
    return merged(filled(material, 1, 64, 1, 5, 66, 5), filled("air", 2, 64, 2, 4, 65, 4), *more)


@pytest.mark.parametrize(
    "blocks",
    [
        hut("dirt", DOOR),
        hut("stone", DOORWAY),
        filled("stone", 1, 64, 1, 7, 65, 1),
        {(1, 64, 1): "campfire[lit=true]"},
        {(x, y, 1): CACTUS for x in (1, 3, 5) for y in (64, 65)},
        {(1, 64, 1): CACTUS, (2, 65, 1): "oak_fence"},
        {(x, 64, z): BUSH for x in range(4) for z in range(2)},
        {(1, 63, 1): "netherrack", (1, 64, 1): "fire[age=0]", (2, 64, 1): "bricks"},
        merged(filled("cobblestone", 0, 63, 0, 3, 63, 2), filled(LAVA, 1, 63, 1, 2, 63, 1)),
    ],
)
def test_what_stood_there_before_is_known_by_its_shape(blocks):
    village, sweep = view(blocks), "fill -1 63 -1 8 67 8 air"
    theirs = {at for at, state in blocks.items() if state not in ("air", "netherrack")}
    assert not written(rule(sweep, village)) & set(blocks)
    assert "people made" in rule(sweep, village).remarks
    assert written(rule(sweep, village, "guard.spare-builds=false")) >= theirs


@pytest.mark.parametrize(
    "blocks",
    [
        filled("dirt", 1, 64, 1, 5, 66, 5),
        filled("stone", 1, 64, 1, 1, 68, 1),
        merged(filled("stone", 1, 64, 1, 6, 67, 6), filled("air", 1, 64, 1, 2, 65, 6)),
        {(1, 64, 1): CACTUS, (3, 64, 1): CACTUS, (6, 64, 1): CACTUS, (2, 63, 1): "dirt_path"},
        {(1, 64, 1): BUSH, (2, 64, 1): BUSH, (2, 64, 2): BUSH},
        {(1, 64, 1): "fire[age=0]", (1, 63, 1): "oak_planks"},
        {(1, 64, 1): "lava[level=2]", (1, 63, 1): "oak_planks", (2, 64, 1): "oak_planks"},
        merged(filled(LAVA, 1, 63, 1, 3, 63, 3), filled("cobblestone", 4, 63, 0, 4, 65, 4)),
    ],
)
def test_hills_ledges_wild_thorns_and_accidents_are_nobodys(blocks):
    village = view(blocks)
    assert {blocks[at] for at in blocks if is_made(village, at)} <= {"dirt_path", "oak_planks", "cobblestone"}


def test_a_room_in_a_hill_is_known_by_its_furniture():
    hill = merged(filled("stone", -4, 64, -4, 9, 69, 5), filled("air", 2, 64, 2, 4, 65, 4), BED, DOOR)
    assert "people made" in refusal("setblock 3 66 3 glass", view(hill))
    assert written(rule("setblock -3 66 -3 glass", view(hill)))


def test_what_a_player_placed_is_theirs_but_a_fire_that_they_started_is_put_out():
    blocks = {
        (1, 64, 1): "dirt",
        (3, 64, 1): "poppy",
        (5, 64, 1): CACTUS,
        (5, 65, 1): CACTUS,
        (7, 64, 1): "fire[age=0]",
    }
    village = view(blocks, creations=Creations(by_players={at for at in blocks if at[1] == 64}))
    assert written(rule("fill 0 64 1 8 65 1 air", village)) == {(7, 64, 1)}


@pytest.mark.parametrize(
    "blocks, text, reason",
    [
        (DOOR, "setblock 3 65 6 stone", "in a doorway"),
        (DOOR, "setblock 3 64 4 composter", "in a doorway"),
        (PATH, "setblock 0 64 -5 oak_fence", "on a path"),
        (PATH, "setblock 0 65 -5 stone", "on a path"),
        (PATH, "setblock 0 64 -5 oak_sign", "on a path"),
        (PATH, "place feature pile_hay 0 64 -3", "on a path"),
        ({(0, 63, 0): "farmland[moisture=7]", (0, 64, 0): "wheat[age=1]"}, "setblock 0 65 0 stone", "or a field"),
        (BED, "setblock 2 66 2 stone", "in the way of a bed"),
        (BED, "setblock 1 64 2 stone", "in the way of a bed"),
        (hut("oak_planks"), "fill 2 64 2 4 65 4 water", "in what people made"),
        (hut("dirt", DOOR), "fill 2 64 2 4 65 4 stone", "in what people made"),
        (hut("oak_planks", DOOR), "fill 1 67 1 5 67 5 dirt", "on or in what people made"),
        (hut("oak_planks", BED, DOORWAY), "fill 3 64 6 3 65 6 stone", "the way to the red bed"),
    ],
)
def test_blocking_burying_and_flooding_are_harm(blocks, text, reason):
    message = refusal(text, view(blocks))
    assert reason in message and "guard.allow-harm" in message
    assert rule(text, view(blocks), "guard.allow-harm=true").steps


def test_a_job_site_may_be_built_against_but_not_walled_in():
    village = view({(0, 64, 0): "loom[facing=north]"})
    assert len(written(rule("fill -1 64 -1 1 64 0 stone", village))) == 5
    assert written(rule("fill -1 64 -1 1 64 1 stone", village)) == {(x, 64, z) for x in (-1, 1) for z in (-1, 1)}


def test_a_house_can_still_be_lit_and_furnished():
    village = view(merged(hut("oak_planks", DOOR, BED), PATH))
    for text in ("setblock 4 64 2 lectern", "setblock 3 67 3 torch", "setblock 0 64 -5 oak_fence_gate[open=true]"):
        assert len(written(rule(text, village))) == 1


def test_the_last_fence_of_a_ring_around_a_creature_is_refused_and_so_is_putting_it_in_a_cell():
    ring = merged(
        filled("oak_fence", -5, 64, -5, 5, 64, 5),
        filled("air", -4, 64, -4, 5, 64, 0),
        filled("air", -4, 64, 0, 4, 64, 4),
    )
    closing, village = "fill 5 64 -4 5 64 0 oak_fence", view(ring, [entity("villager", -3, 0)])
    assert "shut in a villager" in refusal(closing, village)
    assert rule(closing, village, "guard.allow-harm=true").steps
    assert rule(closing, view(ring, [entity("villager", 9, 0), entity("zombie", 0, 0)])).steps
    assert rule("fill 5 64 -4 5 64 -1 oak_fence", village).steps
    assert "shut in there" in refusal("tp @n 3 64 3", view(hut("glass"), [entity("villager", 9, 0)]))


def test_the_wall_crosses_a_path_on_dirt_that_it_lays_itself():
    wall = Build("wall", Box(0, 64, -8, 8, 64, 8))
    ruling = rule("fill 0 64 -5 1 64 -5 cobblestone", view(PATH, creations=Creations(intended=[wall])))
    assert texts(ruling) == ["setblock 0 63 -5 dirt", "setblock 0 64 -5 cobblestone"]
    assert "people made" in refusal("setblock 0 63 -5 dirt", view(PATH))


def test_a_path_along_a_drop_may_have_a_railing_and_nothing_else():
    village = view(merged(PATH, filled("air", -3, 58, -8, 3, 63, -6)))
    assert texts(rule("setblock 0 64 -5 oak_fence", village)) == ["setblock 0 63 -5 dirt", "setblock 0 64 -5 oak_fence"]
    assert "on a path" in refusal("setblock 0 64 -5 stone", village)
