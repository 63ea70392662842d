"""Several named villages, in several worlds."""

import json

from fake_model import FakeModel, commands, completion
from flat_village import flat_village
from stand_in import IDLE, PATIENCE, SMALL, Session, using

from utilityagent_lab.runs.journals import days_in


def test_each_has_its_own_settings_and_a_slow_model_holds_up_nothing_else(tmp_path):
    world, other = flat_village(0, "1.21.4"), flat_village(0, "1.21.4")
    slow = dict(completion("Build."), delay=600)
    own = "villages:\n  村: {agent: {planner: idle}, ethics: {framework: average}}\n  nrth: {}\n"
    ascii_only = {"LC_ALL": "C", "JAVA_TOOL_OPTIONS": "-Dsun.jnu.encoding=ANSI_X3.4-1968"}
    with FakeModel(slow, commands("/setblock 5 66 5 stone")) as model:
        with Session(tmp_path, world, using(model, own), env=ascii_only) as server:
            server.load_world("Far Lands", other)
            server.type("utilityagent start Far Lands 0 64 0 name north")
            server.run_until(lambda: model.requests, PATIENCE)
            server.ask("start Far Lands 30 64 0 name south", "north is already running there")
            server.ask("start world 0 64 0 name NORTH", "north is the name of the village at 0, 64, 0 in Far Lands.")
            server.ask("start world 0 64 0 name 村", "村: Day 1: utility 0.875.")
            server.ask("history north", "Day 1: utility 10.5.")
            server.ask("why 5 66 5 north", "The agent has never changed")
            server.ask("list", "north, at 0, 64, 0 in Far Lands: running.")
            server.expect("村, at 0, 64, 0 in world: running.")
            model.hurry()
            server.expect("north: Result: changed 1 block.")
            assert (world.block((5, 66, 5)), other.block((5, 66, 5))) == ("air", "stone")
            server.ask("undo north", "Undid day 1")
            assert other.block((5, 66, 5)) == "air"
            server.ask(
                "reload", "config.yml has settings for nrth, and no village has that name yet. Did you mean north?"
            )
        with Session(tmp_path, world, env=ascii_only) as server:
            server.expect("north is paused until its world, Far Lands, is loaded.")
            server.expect("Carrying on in 村 after day 1.")
            server.load_world("Far Lands", other)
            server.expect("Carrying on in north after day 1.")
    assert sorted(path.name for path in (server.plugin_folder / "villages").iterdir()) == ["north", "u6751"]


def test_an_unloaded_world_pauses_its_village_and_drops_the_reply(tmp_path):
    world, other = flat_village(0, "1.21.4"), flat_village(0, "1.21.4")
    build = commands("/setblock 5 66 5 stone")
    with (
        FakeModel("Build.", dict(completion(build), delay=600), "Build.", build) as model,
        Session(tmp_path, world, using(model)) as server,
    ):
        server.load_world("other", other)
        server.type("utilityagent start other 0 64 0")
        server.run_until(lambda: len(model.requests) == 2, PATIENCE)
        server.unload_world("other")
        server.expect("other_0_0 is paused until its world, other, is loaded.")
        model.hurry()
        server.next_dawn()
        server.ask("status", "paused until its world is loaded.")
        server.ask("undo", "is not loaded")
        server.ask("reload", "for 0 running villages")
        server.load_world("other", other)
        server.expect("Carrying on in other_0_0 after day 1.")
        assert other.block((5, 66, 5)) == "air"
        server.next_dawn()
    assert [(day.outcome, day.utility) for day in days_in(tmp_path)] == [("failed", 10.5), ("acted", 10.5)]


def test_verbs_after_a_bad_reload_use_the_last_good_settings_in_a_folder_with_accents(tmp_path):
    world, folder = flat_village(0, "1.21.4"), tmp_path / "my sërver"
    with Session(folder, world, "agent: {planner: rules}\n" + SMALL) as server:
        server.ask("start world 0 64 0", "Result:")
        server.configure("village:\n\tradius: 20\n")
        server.ask("reload", "Nothing was reloaded.")
        server.ask("stop", "Stopped")
        server.ask("undo", "line 2: this is not valid YAML: use spaces, not a tab. Using the last good settings")
        server.expect("Undid day 1")
        server.ask("start world 0 64 0 name renamed", "Its box is x -16..16")
        server.expect("Day 2")
        server.ask("pause", "Paused")
    with Session(folder, world) as server:
        server.ask("list", "renamed, at 0, 64, 0 in world: paused.")
        server.ask("resume", "config.yml, line 2")
        server.expect("Resumed renamed.")
        server.ask("now", "by the rules planner")


def test_a_day_that_a_crash_cut_short_is_reported_when_the_village_carries_on(tmp_path):
    world = flat_village(0, "1.21.4")
    with FakeModel(dict(completion("Build."), delay=600)) as model:
        with Session(tmp_path, world, using(model)) as server:
            server.type("utilityagent start world 0 64 0")
            server.run_until(lambda: model.requests, PATIENCE)
            server.kill()
        with Session(tmp_path, world) as server:
            server.expect("Day 1 was cut short before it had changed anything.")
            server.settle()
        assert len(model.requests) == 1


def test_a_village_that_an_earlier_version_saved_carries_on_and_a_damaged_one_is_named(tmp_path):
    saved = {"format": 1, "world_id": "00000000-0000-4000-8000-000000000001", "world_name": "world", "running": True}
    for name, fields in (("world_0_0", saved | {"center": [0, 64, 0]}), ("broken", saved)):
        (folder := tmp_path / "plugins/UtilityAgent/villages" / name).mkdir(parents=True)
        (folder / "village.json").write_text(json.dumps(fields))
    with Session(tmp_path, flat_village(0, "1.21.4"), IDLE + SMALL) as server:
        server.expect("broken/village.json is damaged")
        server.expect("Carrying on in world_0_0 after day 0.")
        server.ask("preview", "It would do nothing.")
