"""An admin in a hurry: nothing runs that they did not ask for, and every answer is true."""

import json
import random
import re

from fake_model import FakeModel, commands, completion
from flat_village import flat_village
from lab_support import snapshot
from stand_in import PATIENCE, Session, operator, using

from utilityagent.util.geometry import Box
from utilityagent_lab.runs.journals import days_in

ASKING = "villages:\n  south: {agent: {approval: true}}\n"
BOX = Box(-16, 60, -16, 16, 68, 16)


def building(x):
    return ["Build.", commands(f"/setblock {x} 66 5 stone")]


def built(world):
    return [x for x in range(1, 9) if world.block((x, 66, 5)) == "stone"]


def test_an_approval_belongs_to_one_plan_that_was_shown(tmp_path):
    world, other = flat_village(0, "1.21.4"), flat_village(0, "1.21.4")
    early = operator(world, (3.5, 64, 3.5))
    script = ["Build.", dict(completion(building(1)[1]), delay=600), *building(2), *building(3), *building(4)]
    with FakeModel(*script) as model:
        with Session(tmp_path, world, using(model, ASKING + "  north: {agent: {approval: true}}\n")) as server:
            server.load_world("other", other)
            server.ask("start other 0 64 0 name south", "Adopted")
            server.run_until(lambda: len(model.requests) == 2, PATIENCE)
            server.ask("approve", "No day is waiting for approval. Wait until its plan is shown.")
            model.hurry()
            server.expect("Type /utilityagent approve day 1 south or /utilityagent reject day 1 south")
            server.ask("start world 0 64 0 name north", "approve day 1 north")
            server.ask("approve", "Add which you mean: day 1 south or day 1 north", early)
            server.ask("list", "south, at 0, 64, 0 in other: waiting for approval.")
            server.ask("history south", "Day 1: utility 10.5. Waiting for approval.")
            server.ask("approve day 1 south", "south: Result: changed 1 block.", early)
            assert (built(world), built(other)) == ([], [1])

            server.ask("now north", "Day 1 was still waiting for approval, and is dropped.")
            server.expect("approve day 2 north")
            server.ask("approve day 1", "Day 1 is not waiting for approval. What is waiting is day 2 north.")
            late = operator(world, (5.5, 64, 3.5), "Sam")
            server.ask("approve", "(to Sam) Nothing was run, because you had not been shown the plan", late)
            server.expect("(to Sam) north: - Place 1 block of stone. setblock 3 66 5 stone would change 1 block")
            server.settle()
            assert built(world) == []
        with Session(tmp_path, world) as server:
            server.ask("approve north", "Result: changed 1 block.", late)
            server.ask("stop north", "Stopped")
            server.ask("resume north", "north is not running. Type /utilityagent start north")
            server.ask("start world 0 64 0 name harbor", "harbor keeps the settings that config.yml has for north.")
            server.expect("approve day 3 harbor")
            server.ask("reject", "An admin rejected it.")
            server.ask("history 1 harbor", "skipped: An admin rejected it.")
            server.ask("undo harbor", "Undoing day 2, the last that is still in the world: changed 1 block.")
            server.expect("Undid day 2")
    assert built(world) == []


def test_a_saved_edit_takes_effect_at_the_next_command_or_dawn_and_never_cuts_a_day_short(tmp_path):
    world = flat_village(0, "1.21.4")
    script = ["Build.", dict(completion(building(1)[1]), delay=600), *building(2), *building(3), *building(4)]
    with FakeModel(*script) as model:
        with Session(tmp_path, world, using(model)) as server:
            server.ask("start world 0 64 0 name south", "Adopted")
            server.run_until(lambda: len(model.requests) == 2, PATIENCE)
            server.configure(using(model, ASKING))
            server.ask("reload", "Reloaded")
            model.hurry()
            server.expect("Result: changed 1 block.")
            server.ask("now", "approve day 2 south")
            server.ask("status", "Approval is on")

            server.configure(using(model).replace("radius: 16", "radius: 20"))
            server.next_dawn()
            server.expect("The edited settings are now in force.")
            server.expect("Approval is now off in south")
            server.expect("Result: changed 1 block.")
            server.ask("status", "Its box is x -20..20")
            assert (built(world), len(days_in(tmp_path))) == ([1, 3], 3)
            server.configure(using(model, ASKING))
            server.ask("list", "The edited settings are now in force.")
            server.configure("agent: [broken")
        with Session(tmp_path, world) as server:
            server.expect("Using the last good settings")
            server.ask("now", "approve day 4 south")
    assert built(world) == [1, 3]


def test_from_a_preview_before_the_start_to_undoing_everything_and_removing_the_village(tmp_path):
    world, other = flat_village(0, "1.21.4"), flat_village(0, "1.21.4")
    before = snapshot(world, BOX)[:2]
    with FakeModel(*[it for x in (1, 2, 3, 4) for it in building(x)]) as model, Session(tmp_path, world) as server:
        server.expect("No model is set up")
        server.configure(using(model, "pressure: {cacti: 1}\n"))
        server.ask("preview world 0 64 0", "- Place 1 block of stone. setblock 1 66 5 stone would change 1 block")
        server.settle()
        assert not (server.plugin_folder / "villages").exists()
        server.ask("start world 0 64 0 name home", "Result:")
        server.pass_time(1200)
        server.expect("Laid the hazards")
        server.ask("now", "Result:")
        server.ask("stop", "Stopped")
        server.load_world("other", other)
        server.ask("start other 40 64 0 name far", "Result:")
        server.ask("why -15 66 5", "home: The agent has never changed")
        server.ask("why 2 66 5", "home: Day 1 changed 2, 66, 5 from air to stone.")
        server.ask("undo all home", "Undoing 2 days: 2, 1.")
        server.expect("Done. In all, that took back")
        assert snapshot(world, BOX)[:2] == before

        server.ask("help remove", "/ua remove")
        assert server.count("/ua start") == 0
        server.ask("remove home", "To remove it, type /utilityagent remove home confirm")
        server.ask("remove home confirm", "Removed home.")
        server.ask("status home", "There is no village called home.")
    assert len(days_in(server.plugin_folder / "removed/home")) == 2


def work_of(number):
    """Serves as a plan and as its commands alike, and builds in a place of its own."""
    x, z = number % 16 * 2 - 15, number // 16 % 16 * 2 - 15
    return json.dumps({"description": "", "commands": [f"setblock {x} 68 {z} glass", f"summon pig {x % 5 + 2} 64 4"]})


def test_under_random_verbs_nothing_runs_unapproved_and_undo_restores_the_world(tmp_path):
    chance, world = random.Random(1), flat_village(0, "1.21.4")
    players, log = [None, operator(world, (3.5, 64, 3.5))], []
    before = snapshot(world, BOX)[:2], {mob.id for mob in world.living()}
    verbs = ["now", "approve"] * 6 + [
        "reject",
        "undo",
        "reload",
        "pause",
        "resume",
        "resume",
        "stop",
        "status",
        "preview",
    ]
    verbs += ["start world 0 64 0 name south", "start world 0 64 0 name harbor"] * 2

    def act(server):
        deed = chance.choice([*verbs, "dawn", "dawn", "edit", "edit"])
        if deed == "dawn":
            world.full_time, world.game_time = world.full_time + 24000, world.game_time + 1200
        elif deed == "edit":
            server.configure(
                chance.choice([good, good + "costs: {block: 1}", good.replace("16", "18"), "a: [", "x: 1"])
            )
        else:
            log.extend([*server.lines, f"typed {deed}"])
            server.lines.clear()
            server.type(f"utilityagent {deed}", (player := chance.choice(players)) and player.id)
        if chance.random() < 0.5:
            server.settle()
        for _ in range(chance.randint(1, 30)):
            server.tick()

    with FakeModel(*map(work_of, range(256))) as model:
        good = using(model, ASKING)
        for restart in range(3):
            with Session(tmp_path, world, None if restart else good) as server:
                if not restart:
                    server.ask("start world 0 64 0 name south", "approve day 1")
                for _ in range(35):
                    act(server)
                if chance.random() < 0.5:
                    server.kill()
            log += server.lines
        with Session(tmp_path, world, good) as server:
            server.settle()
            server.type("utilityagent undo all")
            server.settle()

    acted = [day.number for day in days_in(tmp_path) if day.results]
    assert len(acted) >= 3 and not any("hit a bug" in line for line in log + server.lines)
    for day in acted:
        shown = next(at for at, line in enumerate(log) if f"approve day {day} " in line)
        following = (at for at, line in enumerate(log) if re.search(rf"approve day {day + 1} ", line))
        assert "typed approve" in log[shown : next(following, None)], day
    assert (snapshot(world, BOX)[:2], {mob.id for mob in world.living()}) == before
