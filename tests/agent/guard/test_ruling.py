"""The guard's judgment of a command against the village as it stands."""

from __future__ import absolute_import, division, print_function, unicode_literals

import pytest
from samples import entity, refusal, rule, texts, view, written

from utilityagent.config import load_settings
from utilityagent.guard import Limits
from utilityagent.util.errors import Refusal
from utilityagent.world.view import Creations

CHEST = "chest[facing=north,type=single,waterlogged=false]"


def test_a_fill_on_free_ground_runs_as_written_but_drops_nothing():
    assert texts(rule("fill ~1 ~ ~1 ~5 ~3 ~5 glass hollow", view())) == ["fill 1 64 1 5 67 5 glass hollow"]
    assert texts(rule("fill ~1 ~-1 ~1 ~2 ~-1 ~1 stone destroy", view())) == ["fill 1 63 1 2 63 1 stone"]


@pytest.mark.parametrize("state", ["oak_planks", CHEST, "redstone_wire", "wheat[age=3]", "oak_leaves[persistent=true]"])
def test_a_fill_goes_around_what_people_made(state):
    ruling = rule("fill 1 64 0 3 64 0 stone", view({(2, 64, 0): state}))
    assert texts(ruling) == ["setblock 1 64 0 stone", "setblock 3 64 0 stone"]
    assert ruling.remarks == "Spared blocks that people made (guard.spare-builds): 1."
    assert len(written(rule("fill 1 64 0 3 64 0 stone", view({(2, 64, 0): state}), "guard.spare-builds=false"))) == 3


def test_a_chest_is_not_set_to_itself_since_that_would_empty_it():
    assert "people made" in refusal("setblock 2 64 0 chest", view({(2, 64, 0): CHEST}))


def test_its_own_blocks_may_be_replaced_but_not_its_chests_or_what_replaced_them():
    creations = Creations({(1, 64, 0): "glass", (2, 64, 0): "chest", (3, 64, 0): "glass"})
    village = view({(1, 64, 0): "glass", (2, 64, 0): CHEST, (3, 64, 0): "bricks"}, creations=creations)
    assert written(rule("fill 1 64 0 3 64 0 air", village)) == {(1, 64, 0)}


@pytest.mark.parametrize(
    "blocks",
    [
        {(2, 64, 0): "rail"},
        {(2, 64, 0): "oak_planks"},
        {(2, 64, 0): "sand"},
        {(3, 63, 0): "water[level=0]"},
        {(3, 63, 0): "wall_torch[facing=east]"},
    ],
)
def test_ground_that_holds_something_in_place_stays(blocks):
    assert "hold something in place" in refusal("setblock 2 63 0 air", view(blocks))


def test_unknown_chunks_and_keep_out_boxes_are_never_written():
    assert written(rule("fill 1 64 0 2 64 0 stone", view({(2, 64, 0): "unknown"}))) == {(1, 64, 0)}
    assert written(rule("fill 1 64 0 2 64 0 stone", view(), "guard.keep-out=[[9,70,9,2,60,-9]]")) == {(1, 64, 0)}
    assert "keep-out" in refusal("summon cow 3 64 0", view(), "guard.keep-out=[[9,70,9,2,60,-9]]")


def test_nothing_is_written_next_to_a_player_whatever_the_settings():
    loose = ("guard.allow-harm=true", "guard.spare-builds=false", "guard.spare-creatures=false")
    ruling = rule("fill 0 63 0 6 63 0 stone", view(entities=[entity("player", 3, 0)]), *loose)
    assert written(ruling) == {(x, 63, 0) for x in (0, 1, 5, 6)}
    assert "entomb a player" in refusal("fill -3 62 -3 3 68 3 stone", view(entities=[entity("player", 0, 0)]), *loose)


def test_creatures_are_not_buried_entombed_or_undermined():
    village = view(entities=[entity("villager", 3, 3)])
    assert written(rule("fill 2 64 3 4 64 3 stone", village)) == {(2, 64, 3), (4, 64, 3)}
    assert "entomb a villager" in refusal("fill 1 64 1 5 67 5 stone", village)
    assert "under a creature" in refusal("setblock 3 63 3 air", village)
    assert len(written(rule("fill 1 64 1 5 67 5 stone", village, "guard.allow-harm=true"))) == 100


def test_a_dropped_item_leaves_no_hole_in_a_wall_and_a_creature_over_the_edge_is_never_buried():
    assert len(written(rule("fill 2 64 3 4 64 3 stone", view(entities=[entity("item", 3, 3, 0, 0)])))) == 3
    outside = view(entities=[entity("iron_golem", 13, 0)])
    assert "creature stands" in refusal("setblock 12 65 0 stone", outside, "guard.allow-harm=true")


@pytest.mark.parametrize("state", ["furnace[lit=true]", "bee_nest[facing=north,honey_level=0]", "campfire[lit=true]"])
def test_no_step_depends_on_contents_that_it_leaves_alone(state):
    village = view({(1, 64, 0): "poppy", (2, 64, 0): state, (3, 64, 0): "poppy", (1, 64, 5): "poppy"})
    for text in ("fill 0 64 0 5 64 0 air replace poppy", "clone 1 64 5 4 64 5 0 64 0 masked"):
        assert {step.scope.contents.volume for step in rule(text, village).steps} == {1}
    assert rule("place feature patch_grass 0 64 3", village).steps[0].scope.contents is None


def test_a_tag_filter_runs_only_over_blocks_that_were_judged():
    village = view({(1, 64, 0): "poppy", (2, 64, 0): "torchflower", (3, 64, 0): "poppy"})
    assert [step.scope.contents.volume for step in rule("fill 0 64 0 5 64 0 air replace #flowers", village).steps] == [
        1,
        1,
    ]


def test_no_machine_is_placed_and_nobodys_redstone_is_powered():
    assert "never placed" in refusal("setblock 2 64 0 sticky_piston", view())
    assert "power someone's redstone" in refusal("setblock 2 64 0 redstone_block", view({(4, 64, 0): "tnt"}))
    assert written(rule("setblock 1 64 0 redstone_block", view({(4, 64, 0): "tnt"}))) == {(1, 64, 0)}


def test_what_would_flow_or_fall_is_refused():
    assert "flow away" in refusal("setblock 2 64 0 water", view())
    assert "flow away" in refusal("setblock 2 64 0 oak_slab[waterlogged=true]", view())
    assert "would fall" in refusal("setblock 2 68 0 anvil", view())
    assert written(rule("setblock 2 63 0 water", view())) == {(2, 63, 0)}


def test_a_large_clone_becomes_fills_that_write_the_same_with_walls_before_torches():
    blocks = {(-12, 64, -12): "stone", (-11, 64, -12): "stone", (-10, 64, -12): "wall_torch[facing=east]"}
    ruling = rule("clone -12 64 -12 -8 68 -8 8 64 8 masked", view(blocks))
    assert texts(ruling) == ["fill 8 64 8 9 64 8 stone", "setblock 10 64 8 wall_torch[facing=east]"]


def test_clone_neither_copies_contents_nor_overwrites_a_build():
    assert "cannot be checked" in refusal("clone 1 64 0 2 64 0 5 64 0", view({(2, 64, 0): CHEST}))
    assert "never allowed" in refusal("clone 1 64 0 2 64 0 5 64 0", view({(2, 64, 0): "tnt"}))
    assert "people made" in refusal("clone 1 64 0 2 64 0 5 64 0", view({(6, 64, 0): "bricks"}))
    assert "people made" in refusal("clone 1 64 0 2 64 0 5 64 0 replace move", view({(2, 64, 0): "bricks"}))


@pytest.mark.parametrize("mark", ["curing", "leashed", "named", "ridden", "riding", "tamed", "traded"])
def test_creatures_that_people_care_about_are_left_alone(mark):
    ordinary = entity("zombie", 4, 0)
    village = view(entities=[entity("zombie", 2, 0, marks=[mark]), ordinary])
    assert texts(rule("kill @e[type=zombie]", village)) == ["kill " + ordinary.id]
    assert texts(rule("kill @e[type=zombie,limit=1]", village)) == ["kill " + ordinary.id]


def test_healing_those_is_a_setting():
    village = view(entities=[entity("villager", 2, 0, health=5, marks=["traded"])])
    assert "traded" in refusal("effect give @e[type=villager] instant_health", village)
    assert len(rule("effect give @e[type=villager] instant_health", village, "guard.heal-spared=true").steps) == 1
    assert "traded" in refusal("tp @e[type=villager] 0 64 0", village, "guard.heal-spared=true")


@pytest.mark.parametrize(
    "text",
    [
        "kill @e",
        "damage @n 1",
        "effect give @e poison",
        "data merge entity @n {Health:1f}",
        "data merge entity @n {Fire:100s}",
        "attribute @n max_health base set 1",
    ],
)
def test_harm_to_a_friend_needs_the_setting(text):
    village = view(entities=[entity("villager", 2, 0), entity("player", 1, 0), entity("item_frame", 9, 0, 0, 0)])
    assert "guard.allow-harm" in refusal(text, village)
    assert [step.scope.targets for step in rule(text, village, "guard.allow-harm=true").steps] == [
        [entity("villager", 2, 0).id]
    ]


def test_a_summon_is_moved_out_of_a_wall_and_never_left_over_a_drop():
    assert texts(rule("summon cow 2 63 0", view())) == ["summon cow 2.5 64.0 0.5"]
    assert texts(rule("summon cow 2 69 0", view())) == ["summon cow 2.5 67.0 0.5"]
    assert "over a drop" in refusal("summon cow 2 71 0", view())


def test_execute_becomes_plain_commands():
    village = view({(5, 64, 5): "cactus[age=0]"}, [entity("cow", 2, 0), entity("cow", 12, 0), entity("cow", 14, 0)])
    ruling = rule("execute as @e[type=cow] at @s run setblock ~1 ~ ~ torch", village)
    assert texts(ruling) == ["setblock 3 64 0 torch"]
    assert "outside the village" in ruling.remarks
    assert texts(rule("execute if block 5 64 5 cactus run say yes", village)) == ["say yes"]
    assert texts(rule("execute unless entity @e[type=cow] run say no", village)) == []


@pytest.mark.parametrize(
    "setting, text, expected",
    [
        (
            "guard.blocks-per-day=9",
            "fill 1 64 1 5 64 2 stone",
            "10 blocks today, and the limit is 9 (guard.blocks-per-day)",
        ),
        ("guard.commands-per-day=0", "say hi", "the limit is 0 (guard.commands-per-day)"),
        (
            "guard.summons-per-day=1",
            "summon pig 1 64 1 {Passengers:[{id:text_display}]}",
            "2 summons today, and the limit is 1",
        ),
        ("guard.population=7", "summon pig 1 64 1", "has 7 creatures, and the limit is 7 (guard.population)"),
    ],
)
def test_a_cap_states_its_limit(setting, text, expected):
    with pytest.raises(Refusal) as caught:
        Limits(load_settings(None, [setting])).require(rule(text, view()).steps, 7)
    assert expected in "%s" % caught.value
