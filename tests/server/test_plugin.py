"""The built jar, as an admin meets it."""

import zipfile

from fake_model import FakeModel, actions, commands, completion
from flat_village import flat_village
from lab_support import JAR, WORLDS, console, needs_worlds, snapshot
from stand_in import IDLE, Session, operator

from utilityagent.util.geometry import Box
from utilityagent_lab.runs.journals import days_in
from utilityagent_lab.sandbox import World
from utilityagent_lab.sandbox.clock import advance, ticks_to_dawn
from utilityagent_lab.saves import Save
from utilityagent_lab.scenarios import CENTER

BOX = Box.around(CENTER, 48, 24)


def test_the_jar_holds_no_api_class_and_hides_its_jython():
    names = zipfile.ZipFile(JAR).namelist()
    assert {"plugin.yml", "config.yml", "runtime/jython.jar", "runtime/python.zip"} <= set(names)
    assert [name for name in names if name.endswith(".class") and not name.startswith("org/utilityagent/")] == []


def test_a_first_start_with_each_thing_that_can_be_wrong(tmp_path):
    world = flat_village(0, "1.21.4")
    visitor, admin = world.spawn("player", (9.5, 64, 9.5)), operator(world, (30.5, 64, -9.5))
    visitor.name = "Sam"
    with Session(tmp_path / "my sërver", world) as server:
        server.ask("start world 0 64 0", "still starting")
        server.expect("Ready.")
        server.expect("No model is set up. Set model.url")
        server.expect('- for Ollama: url: "http://localhost:11434"')
        server.expect("put planner: rules under agent:")
        assert "# UtilityAgent's settings" in (server.plugin_folder / "config.yml").read_text()
        server.configure("village:\n  radius: wide\n")
        server.ask("start world 0 64 0", "config.yml, line 2: village.radius must be a whole number")
        server.expect("No new village is started while the settings have a fault.")
        server.configure(IDLE)
        server.ask("status", "No village has been adopted yet")
        server.ask("start", "From the console, name the place")
        server.ask("start wörld 0 64 0", "There is no world called wörld. The worlds: world.")
        server.ask("start world 0 x 0", "Usage: /utilityagent start")
        server.ask("start world 900 64 900", "No village is in reach")
        server.ask("strat", "Did you mean start?")
        server.ask("start", "(to Sam) You do not have permission", visitor)
        assert not (server.plugin_folder / "villages").exists()

        server.ask("start", "(to Alex) Adopted the village at 0, 64, 0 in world, as world_0_0.", admin)
        server.expect("Its box is x -48..48, y 40..88, z -48..48")
        server.expect("(to Alex) [UtilityAgent] Day 1: utility 10.5.")
        server.ask("start world 9 64 9", "world_0_0 is already running there")
        server.settle()
        server.ask("now", "Day 2: utility 10.5 (+0).")
        server.settle()
        assert "Successfully" in typed(server, "fill 5 70 5 5 71 5 stone")
        server.ask("stop", "Stopped world_0_0")
        server.ask("now", "is not running")
        assert "not loaded" in typed(server, "fill 5 70 5 5 71 5 air")
        server.ask("status", "world_0_0, at 0, 64, 0 in world: stopped.")
        server.ask("start world 20 70 20 near", "Day 3: utility")
        server.ask("stop", "Stopped")
        server.ask("start world 20 70 20", "Adopted the village at 20, 70, 20")
        server.expect("The village's own middle is at 0, 64, 0.")
    assert not any("(to Sam) [UtilityAgent]" in line for line in server.lines)


def typed(server, line):
    for _ in range(3):
        server.tick()
    server.type(line)
    server.tick()
    return server.lines[-1]


def test_each_dawn_runs_once_whatever_happens_to_the_clock(tmp_path):
    world = flat_village(0, "1.21.4")
    world.full_time = 5 * 24000

    def days_after(ticks=0, command=None):
        if command:
            console(world, command)
        advance(world, ticks)
        server.settle()
        return len(days_in(tmp_path))

    with Session(tmp_path, world, IDLE) as server:
        server.ask("start world 0 64 0", "Day 1")
        assert days_after(23000) == 1
        assert days_after(1010) == 2
        assert days_after(2000, "time set day") == 2  # The day number resets, in the same morning.
        assert days_after(10000) == 2
        world.full_time += ticks_to_dawn(world)  # The players sleep.
        assert days_after() == 3
        assert days_after(0, "time add 24000") == 3  # Too soon, so it is kept for later.
        assert days_after(1200) == 4
        assert days_after(2000, "time set night") == 4
        assert days_after(0, "time set day") == 5
        assert days_after(48000, "gamerule doDaylightCycle false") == 5
        assert sum("The day clock is frozen" in line for line in server.lines) == 1
        assert days_after(24000, "gamerule doDaylightCycle true") == 6
    with Session(tmp_path, world) as server:
        server.expect("Carrying on in world_0_0 after day 6.")
        assert days_after(2000) == 6
        assert days_after(24000) == 7


def test_stopping_during_a_model_call_is_quick_and_drops_the_reply(tmp_path):
    slow = dict(completion(actions({"action": "build_pen"})), delay=60)
    world = flat_village(0, "1.21.4")
    before = snapshot(world, BOX)
    with FakeModel("A plan.", slow, slow) as model:
        with Session(tmp_path, world, f"model:\n  url: {model.url}\n") as server:
            server.ask("start world 0 64 0", "Adopted")
            server.run_until(lambda: len(model.requests) == 2, 120)
            server.ask("status", "waiting for the model")
            server.ask("now", "in the middle of a day")
            server.ask("stop", "Stopped")
            server.ask("start world 0 64 0", "Adopted")
            server.run_until(lambda: len(model.requests) == 3, 120)
        # The wait in onDisable is bounded in the code, so a day that ended shows that the worker left in time.
        assert [(day.outcome, day.end.error[:21]) for day in days_in(tmp_path)] == [
            ("failed", "The agent was stopped")
        ] * 2
    assert snapshot(world, BOX) == before


def test_approve_why_and_undo_after_a_restart(tmp_path):
    world = flat_village(0, "26.2")
    admin = operator(world, (30.5, 64, -9.5))
    before = snapshot(world, BOX)
    wreck = commands(
        "/setblock -18 64 -18 glass destroy", "/kill @e[type=cow]", "/tp @e[type=cat] 9 64 9", "/summon pig 5 64 5"
    )
    script = [
        "Wreck §kit.",
        wreck,
        "More.",
        commands("/setblock 5 70 5 stone"),
        "Again.",
        commands("/setblock 6 70 5 stone"),
    ]
    config = "agent: {compiler: commands, approval: true}\nguard: {allow-harm: true, spare-builds: false}\n"
    with FakeModel(*script) as model, Session(tmp_path, world, f"{config}model:\n  url: {model.url}\n") as server:
        server.ask("start world 0 64 0", "Plan: Wreck kit.")
        server.expect("- Kill 2 cows. kill @e[type=cow] would affect 2 creatures.")
        assert snapshot(world, BOX) == before
        server.ask("approve", "Result: changed 1 block; summoned 1 pig; removed 2 cows; moved 1 cat.")
        server.settle()
        server.ask("now", "Type /utilityagent approve")
        server.ask("reject", "Skipped: An admin rejected it.")
        server.settle()
        server.ask("now", "Type /utilityagent approve")
        server.ask("approve", "Result: changed 1 block.")
        admin.looking_at = (-18, 64, -18)
        server.ask("why", "(to Alex) Day 1 changed -18, 64, -18 from chest to glass.", admin)
        admin.looking_at = None
        server.ask("stop", "Stopped")
    advance(world, 100)
    with Session(tmp_path, world) as server:
        server.ask("undo day 2", "Day 2 changed nothing.")
        server.ask("undo 5", "Undid day 3: 1 block and 0 creatures.")
        server.expect("Undid day 1: 1 block and 4 creatures.")
        server.ask("undo", "There is nothing to undo.")
    assert snapshot(world, BOX) == before


@needs_worlds
def test_two_real_villages_are_found_by_their_bells_and_run_side_by_side(tmp_path):
    world = World(Save(WORLDS / "plains-1.20.5").chunk)
    with Session(tmp_path, world, IDLE) as server:
        server.ask("start world 200 -50 300 near", "Adopted the village at 189, -59, 329")
        server.expect("Day 1: utility 23.")
        server.ask("start minecraft:overworld -260 -60 20 near", "Adopted the village at -274, -59, 4")
        server.expect("world_-274_4: Day 1: utility 9.")
        server.expect("chunks are not generated")
        server.ask("stop", "Add the village's name")
        server.ask("stop world_189_329", "Stopped world_189_329")
