"""The guard in a village where players build, over days and restarts."""

import json

from lab_support import console

from utilityagent.agent.monitor import keep_watch
from utilityagent.agent.undo import days_to_undo, undo
from utilityagent.journal import checkpoint
from utilityagent_lab.sandbox.clock import advance
from utilityagent_lab.sandbox.events import GameEvent
from utilityagent_lab.scenarios import meadow

SMALL = ("village.radius=16", "village.height=8")


def land(*changes):
    world = meadow(0, "1.21.4")
    world.difficulty = "peaceful"
    world.spawn("villager", (0.5, 64.0, 0.5))
    for change in changes:
        assert "block" in console(world, change)
    return world


def happens(village, cause, position, state):
    village.world.set_block(position, state)
    village.world.tell(GameEvent("block", cause, position=position))
    keep_watch(village.village)


def test_what_a_player_places_is_remembered_with_a_checkpoint_of_this_release_or_an_earlier_one(scripted, monkeypatch):
    monkeypatch.setattr(checkpoint, "_EVERY_DAYS", 2)
    village, sweep = scripted(*SMALL, world=land()), "fill 3 64 3 6 64 3 air"
    village.do("setblock 4 64 3 cobblestone")
    happens(village, "place", (3, 64, 3), "dirt")
    happens(village, "place", (4, 64, 3), "cobblestone")
    happens(village, "place", (5, 64, 3), "dirt")
    happens(village, "explosion", (5, 64, 3), "air")
    console(village.world, "fill 5 64 3 6 64 3 stone")
    village.do(sweep)
    assert [village.world.block((x, 64, 3)) for x in range(3, 7)] == ["dirt", "cobblestone", "air", "air"]
    path = village.folder / "checkpoint.json"
    saved = json.loads(path.read_text())
    assert saved["holdings"]["by_players"] == [[3, 64, 3, 4, 64, 3]]
    earlier = saved | {"holdings": {key: it for key, it in saved["holdings"].items() if key != "by_players"}}
    for version in (saved, earlier):
        path.write_text(json.dumps(version))
        village.restart()
        assert village.do(sweep).results[0].message == "Spared blocks that people made (guard.spare-builds): 2."


def test_a_campfire_and_a_cactus_farm_are_left_and_the_agent_says_so(scripted):
    cacti = [f"setblock {x} 64 {z} cactus" for x, z in ((4, 4), (6, 4), (8, 4), (-6, -6))]
    village = scripted(*SMALL, world=land("setblock -4 64 4 campfire", *cacti))
    day = village.do({"action": "remove_hazard", "hazard": "cactus"})
    assert day.blocks_changed == 1 and village.world.block((-6, 64, -6)) == "air"
    assert (
        day.orders[0].shortfall
        == "It leaves 3 blocks of cactus that people seem to have put there (guard.spare-builds)."
    )
    day = village.do({"action": "remove_hazard", "hazard": "campfire"})
    assert day.outcome == "refused" and "people seem to have put there" in day.results[0].message
    assert village.model.prompts[-2].count("put there by people") == 2
    assert "remove_hazard(" not in village.model.prompts[-1].partition("- To ")[2].partition("Give ")[0]


def test_nothing_is_built_on_a_roof_of_earth(scripted):
    village = scripted(*SMALL, world=land("fill -4 63 2 4 66 10 dirt hollow", "fill 0 64 2 0 65 2 air"))
    assert village.do({"action": "setblock", "block": "bell", "place": "south"}).outcome == "acted"
    ((_, y, _),) = village.world.grid(village.box).find(lambda state: state.startswith("bell"))
    assert y == 64


def test_as_in_the_game_covered_soil_turns_to_dirt_a_tick_later():
    world = land("fill 3 63 3 4 63 3 dirt_path", "setblock 3 64 3 stone", "setblock 4 64 3 oak_fence_gate")
    assert world.block((3, 63, 3)) == "dirt_path"
    advance(world, 10)
    assert [world.block((x, 63, 3)) for x in (3, 4)] == ["dirt", "dirt_path"]


def test_undoing_a_wall_gives_back_the_path_that_it_crossed(scripted):
    village = scripted("village.radius=20", "village.height=8", world=land("fill -20 63 -1 20 63 1 dirt_path"))
    before = village.world.grid(village.box)
    day = village.do({"action": "build_wall"})
    assert [it for it in day.results if it.status != "done" or it.spared] == []
    advance(village.world, 10)
    assert ("dirt_path", "dirt") in {change[1:] for change in village.world.grid(village.box).changes_since(before)}
    undo(village.village, *days_to_undo(village.village))
    assert village.world.grid(village.box).changes_since(before) == []
