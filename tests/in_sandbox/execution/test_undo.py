import shutil

import pytest
from lab_support import ROOT, console, snapshot

from utilityagent.agent.undo import days_to_undo, undo
from utilityagent.agent.why import explain
from utilityagent.journal.records import Undone
from utilityagent.util.errors import BadInput
from utilityagent_lab.runs.journals import days_in

RAW = "agent.compiler=commands"
CHEST = (-18, 64, -18)


def test_a_day_long_past_is_undone_and_later_days_stand(scripted):
    village = scripted(RAW)
    village.do("/fill 5 64 5 7 64 5 stone", "/summon pig 9 64 9")
    village.do("/say nothing")
    village.do("/setblock 7 64 5 glass", "/summon sheep 9 64 7")
    village.restart()
    assert days_to_undo(village.village) == [3, 1]
    assert undo(village.village, 1) == Undone(day=1, blocks=2, creatures=1, blocks_left=1)
    assert [village.world.block((x, 64, 5)) for x in (5, 6, 7)] == ["air", "air", "glass"]
    assert (len(village.mobs("pig")), len(village.mobs("sheep"))) == (0, 1)
    for day, reason in ((1, "already undone"), (2, "changed nothing"), (9, "has not happened")):
        with pytest.raises(BadInput, match=reason):
            undo(village.village, day)
    village.do("/say nothing")
    assert "An admin later undid this." in village.model.prompts[-2]


def test_what_people_did_since_is_left_alone_and_counted(scripted):
    village = scripted(RAW)
    village.do("/fill 5 64 5 6 64 5 stone", "/setblock 8 64 5 chest", "/setblock 5 63 9 air", "/summon pig 9 64 9")
    console(village.world, "setblock 5 64 5 bricks")
    console(village.world, "item replace block 8 64 5 container.0 with diamond")
    console(village.world, "data merge entity @n[type=pig] {CustomName:Babe}")
    village.world.spawn("player", (5.5, 63, 9.5))
    assert undo(village.village, 1) == Undone(day=1, blocks=1, blocks_left=3, creatures_left=1)
    assert village.world.contents((8, 64, 5)) == {"container.0": "diamond 1"}


def test_a_door_that_was_opened_is_still_ours(scripted):
    village = scripted()
    before = snapshot(village.world, village.box)
    village.do({"action": "build_house", "place": "north"})
    for position in village.village.look().find(lambda state: "oak_door" in state):
        if village.village.look().is_own(position):
            village.world.set_block(position, village.world.block(position).replace("open=false", "open=true"))
    assert undo(village.village, 1).blocks_left == 0
    assert snapshot(village.world, village.box) == before


def test_blocks_that_were_moved_and_then_mined_do_not_come_back(scripted):
    village = scripted(RAW, "guard.spare-builds=false")
    console(village.world, "setblock 5 64 5 diamond_block")
    village.do("/clone 5 64 5 5 64 5 8 64 5 replace move")
    console(village.world, "setblock 8 64 5 air")
    assert undo(village.village, 1) == Undone(day=1, blocks_left=2)


def test_a_chest_and_a_cow_come_back_once_and_leave_no_drops(scripted):
    village = scripted(RAW, "guard.spare-builds=false", "guard.allow-harm=true")
    before = snapshot(village.world, village.box)
    assert "bread" in village.world.contents(CHEST)["Items"]
    village.do("/setblock -18 64 -18 air destroy", "/kill @e[type=cow]")
    assert (village.world.block(CHEST), village.mobs("cow"), village.mobs("item")) == ("air", [], [])
    assert undo(village.village, 1) == Undone(day=1, blocks=1, creatures=2)
    assert snapshot(village.world, village.box) == before


def test_an_undo_that_dies_halfway_carries_on_without_doing_a_step_twice(scripted, monkeypatch):
    village = scripted(RAW, "guard.spare-builds=false")
    village.do("/setblock 5 64 5 stone", "/setblock -18 64 -18 air")
    apply = village.village.host.apply

    def apply_and_die(*arguments):
        apply(*arguments)
        raise KeyboardInterrupt

    monkeypatch.setattr(village.village.host, "apply", apply_and_die)
    with pytest.raises(KeyboardInterrupt):
        undo(village.village, 1)
    console(village.world, "setblock -18 64 -18 air")  # A player takes the chest that came back.
    village.restart()
    undo(village.village, 1)
    assert (village.world.block(CHEST), village.world.block((5, 64, 5))) == ("air", "air")


def test_missing_undo_data_is_named_and_nothing_is_changed(scripted):
    village = scripted(RAW)
    village.do("/setblock 5 64 5 stone")
    shutil.rmtree(village.folder / "undo")
    with pytest.raises(BadInput, match="undo data for day 1 is missing"):
        undo(village.village, 1)
    assert village.world.block((5, 64, 5)) == "stone"


def test_stored_undo_data_of_format_1_still_works(scripted):
    village = scripted()
    before = snapshot(village.world, village.box)
    shutil.copytree(ROOT / "tests/data/format-1", village.folder)
    for result in days_in(village.folder)[0].results:
        console(village.world, result.text)
    village.restart()
    assert undo(village.village, 1) == Undone(day=1, blocks=36, creatures=2)
    assert snapshot(village.world, village.box) == before


def test_why(scripted):
    village = scripted(RAW)
    village.do("/setblock 5 64 5 stone")
    village.day('["/setblock 5 64 5 glass"]', plan="Glass is nicer.")
    expected = ["Day 2 changed 5, 64, 5 from stone to glass.", "Plan: Glass is nicer.", "Order: Place 1 block of glass"]
    assert explain(village.village, (5, 64, 5)) == expected
    assert explain(village.village, (6, 64, 5)) == ["The agent has never changed the block at 6, 64, 5."]
    undo(village.village, 2)
    assert explain(village.village, (5, 64, 5))[0].endswith("That day was undone. It is now stone.")


@pytest.mark.parametrize("reach", [0, 4])
@pytest.mark.parametrize("deed", ["/kill @e[type=pig]", "/tp @e[type=pig] 20 64 20"])
def test_a_creature_that_was_buried_first_comes_back_where_it_stood(scripted, deed, reach):
    village = scripted(RAW, "guard.allow-harm=true", "guard.spare-builds=false")
    village.world.spawn("pig", (30.5, 64.0, 30.5))
    before = snapshot(village.world, village.box)
    day = village.do(f"/fill {30 - reach} 64 {30 - reach} {30 + reach} {64 + reach} {30 + reach} stone", deed)
    assert {it.status for it in day.results} == {"done"}
    assert undo(village.village, 1).creatures == 1
    assert snapshot(village.world, village.box) == before


def test_a_move_is_undone_but_for_the_block_in_whose_place_someone_stands(scripted):
    village = scripted(RAW, "guard.spare-builds=false")
    console(village.world, "fill 5 64 5 7 64 5 gold_block")
    village.do("/clone 5 64 5 7 64 5 5 64 8 replace move")
    village.world.spawn("pig", (6.5, 64.0, 5.5))
    assert undo(village.village, 1) == Undone(day=1, blocks=4, blocks_left=2)
    rows = [[village.world.block((x, 64, z)) for x in (5, 6, 7)] for z in (5, 8)]
    assert rows == [["gold_block", "air", "gold_block"], ["air", "gold_block", "air"]]


def test_a_move_onto_itself_whose_far_end_was_mined_doubles_nothing(scripted):
    village = scripted(RAW, "guard.spare-builds=false")
    console(village.world, "fill 5 64 5 7 64 5 gold_block")
    village.do("/clone 5 64 5 7 64 5 6 64 5 replace move")
    console(village.world, "setblock 8 64 5 air")
    assert undo(village.village, 1) == Undone(day=1, blocks_left=2)
