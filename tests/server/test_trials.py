"""Trials on a server: so many days under a label, and the sprint between them."""

from fake_model import FakeModel, commands, completion
from flat_village import flat_village
from lab_support import console
from report_support import Report
from stand_in import IDLE, PATIENCE, SMALL, Session, operator, using

from utilityagent.journal.parts import Trial
from utilityagent_lab.runs.journals import days_in


def test_a_trial_runs_with_nobody_online_survives_a_restart_and_stops_by_itself(tmp_path):
    world = flat_village(0, "1.21.4")
    with Session(tmp_path, world, IDLE + SMALL + "schedule: {every-nth-dawn: 5}\n", is_empty=True) as server:
        server.state.wants_to_pause = True
        server.ask("start world 0 64 0 days 0", "days must be a whole number from 1 to 100000, not 0.")
        server.ask("start world 0 64 0 label lit", "A label belongs to a trial.")
        server.ask("start world 0 64 0 days 2 label a/b", "a/b cannot be a label.")
        server.ask("start world 0 64 0 name 7", "7 cannot be a name")
        server.ask("start world 0 64 0 name north", "Day 1")
        server.ask("stop", "Stopped north")
        server.ask("start north label Zoë days 3", "This is the trial Zoë, of 3 days.")
        server.expect("Day 2")
        server.next_dawn()
        server.ask("status", "Trial Zoë: day 2 of 3.")
        assert not server.state.is_paused() and not server.state.is_sprinting()
    with Session(tmp_path, world, is_empty=True) as server:
        server.state.wants_to_pause = True
        server.expect("Carrying on in north after day 3.")
        server.next_dawn()
        server.ask("now", "The trial has had all its days")
        console(world, "kill @e[type=cow]")
        server.next_dawn()
        server.expect("Stopped north: the trial Zoë is over after 3 days, with utility 8.5.")
        server.next_dawn()
        server.ask("list", "north, at 0, 64, 0 in world: stopped.")
        assert server.state.is_paused()
    days = days_in(tmp_path)
    assert [day.trial for day in days] == [None] + [Trial(days=3, label="Zoë", first_day=2)] * 3
    assert (days[-1].utility, days[-1].final.utility) == (10.5, 8.5)
    assert {it["about"]["server"] for it in server.records() if it["type"] == "dawn"} == {"stand-in for Paper 1.21.4"}


def test_pressure_is_not_left_behind_by_a_sprint(tmp_path):
    world, config = flat_village(0, "1.21.4"), "schedule: {sprint: true}\npressure: {injuries-per-day: 20}\n"
    with Session(tmp_path, world, IDLE + SMALL + config) as server:
        answers, sprinting = server.answers["world"], []
        run = answers.command
        answers.command = lambda *arguments: sprinting.append(server.state.is_sprinting()) or run(*arguments)
        server.type("utilityagent start world 0 64 0 days 1")
        while not server.count("is over after 1 day"):
            server.run_until(lambda: server.state.is_sprinting() or server.count("is over"), PATIENCE)
            server.pass_time(min(1200, server.state.sprint_left))
            server.settle()
    assert sprinting and not any(sprinting)


def test_it_sprints_one_day_at_a_time_and_never_while_a_day_is_being_worked_out(tmp_path):
    world = flat_village(0, "1.21.4")
    world.full_time = 1000
    slow = dict(completion("Rest."), delay=600)
    with (
        FakeModel("Rest.", commands(), slow, commands(), "Rest.", commands()) as model,
        Session(tmp_path, world, using(model, "schedule: {sprint: true}\n")) as server,
    ):
        server.type("utilityagent start world 0 64 0 days 3")
        server.run_until(server.state.is_sprinting, PATIENCE)
        assert (server.state.sprint_left, days_in(tmp_path)[0].end is not None) == (23000, True)
        server.ask("pause", "Paused")
        assert not server.state.is_sprinting()
        server.ask("resume", "Resumed")
        server.settle()
        world.full_time, world.game_time = 24000, world.game_time + 2400  # The players sleep.
        server.run_until(lambda: len(model.requests) == 3, PATIENCE)
        server.ask("status", "waiting for the model")
        assert not server.state.is_sprinting()
        model.hurry()
        for _ in range(2):
            server.run_until(server.state.is_sprinting, PATIENCE)
            assert server.state.sprint_left == 24000
            server.sprint()
        server.expect("is over after 3 days")
        server.settle()
        assert not server.state.is_sprinting()
    assert [day.clock.full_time for day in days_in(tmp_path)] == [1000, 24000, 48000]


def test_the_folders_of_two_trials_make_one_report(tmp_path):
    for label, planner, is_watched in (("off", "idle", False), ("on", "rules", True)):
        world = flat_village(0, "1.21.4")
        if is_watched:
            operator(world, (1.5, 64.0, 1.5))
        with Session(tmp_path / label, world, f"agent: {{planner: {planner}}}\n" + SMALL, is_empty=True) as server:
            server.ask(f"start world 0 64 0 name north days 1 label {label}", "Result:")
            server.next_dawn()
            server.expect("is over after 1 day")
    # One is a whole server's folder, and the other only the village's, as the manual has it.
    text = Report(tmp_path / "off", (server.plugin_folder / "villages/north").rename(tmp_path / "on-1")).text
    assert "Stand-in server" in text and "Too few trials: 1 finished trial for on, off" in text
    assert "Players attended on for 100% of the time, and off for 0%" in text
