"""Which dawns the agent wakes for, what it spends on them, and replies that come too late."""

import pytest
from fake_model import FakeModel, commands, completion
from flat_village import flat_village
from lab_support import JAR, cli, console, log_of
from stand_in import IDLE, PATIENCE, SMALL, Session, using

from utilityagent.config import load_settings
from utilityagent.llm.spending import Ledger
from utilityagent.server.schedule import Schedule
from utilityagent_lab.runs.journals import days_in
from utilityagent_lab.sandbox.clock import advance

BUILD = commands("/setblock 5 66 5 stone")


@pytest.mark.parametrize("patience, tried", [(3, [0, 1, 2, 4, 7, 12, 21, 38, 71, 104]), (0, list(range(110)))])
def test_the_back_off_doubles_up_to_a_limit(patience, tried):
    schedule, settings, dawns = Schedule(), load_settings(None, [f"schedule.back-off-after={patience}"]), []
    for dawn in range(110):
        if not schedule.skips(settings, False, {}):
            schedule.begin_day()
            schedule.end_day(settings, "It is down.")
            dawns.append(dawn)
    assert dawns == tried


def test_it_rests_while_nobody_is_online_and_acts_on_every_nth_dawn_across_a_restart(tmp_path):
    world = flat_village(0, "1.21.4")

    def days_after_each(dawns):
        return [server.next_dawn() or len(days_in(tmp_path)) for _ in range(dawns)]

    with Session(tmp_path, world, IDLE + SMALL, is_empty=True) as server:
        server.ask("start world 0 64 0", "Day 1")
        assert days_after_each(2) == [1, 1]
        assert server.count("Nobody is online, so the agent rests") == 1
        server.ask("status", "resting while nobody is online; the next dawn is in 20 min.")
        server.ask("now", "Day 2")
        world.spawn("player", (500.5, 64, 0.5))
        assert days_after_each(1) == [3]
        server.configure(IDLE + SMALL + "schedule: {every-nth-dawn: 3}\n")
        server.ask("reload", "Reloaded")
        assert days_after_each(1) == [3]
    with Session(tmp_path, world) as server:
        server.expect("Ready")
        server.settle()
        server.ask("status", "It acts on one dawn in 3, and will skip 1 more.")
        assert days_after_each(5) == [3, 4, 4, 4, 5]


def test_it_backs_off_says_why_and_tries_again_when_asked(tmp_path):
    world = flat_village(0, "1.21.4")
    with FakeModel() as model:
        with Session(tmp_path, world, using(model, "schedule: {back-off-after: 2}\n")) as server:
            server.ask("start world 0 64 0", "Failed")
            server.next_dawn()
            assert "script has run out" in server.expect("2 days failed in a row, so it skips 1 dawn. The last reason:")
            server.ask("now", "3 days failed in a row, so it skips 2 dawns.")
        with Session(tmp_path, world) as server:
            server.expect("Ready")
            server.next_dawn()
            assert len(model.requests) == 3
            server.ask("status", "backing off")
            server.ask("resume", "4 days failed in a row")
            model.script += ["Build.", BUILD]
            server.ask("reload", "Result: changed 1 block.")
            server.ask("resume", "is already running")
            server.next_dawn()
            assert (len(days_in(tmp_path)), server.count("in a row")) == (6, 2)


def test_a_run_through_the_jar_has_a_day_for_each_dawn_with_a_dead_model(tmp_path):
    with FakeModel() as model:
        settings = [f"model.url={model.url}", "model.retries=0", "village.radius=16", "schedule.every-nth-dawn=2"]
        result = cli("run", "--jar", JAR, "--days", 5, "--out", tmp_path, *(f"--set={it}" for it in settings))
    assert (result.returncode, [day["outcome"] for day in log_of(tmp_path)]) == (1, ["failed"] * 5)


def test_two_villages_under_time_spam_stay_within_the_one_cap(tmp_path):
    world, other = flat_village(0, "1.21.4"), flat_village(1, "1.21.4")
    reply = completion('{"commands": []}')
    reply["body"]["usage"] = {"prompt_tokens": 1900, "completion_tokens": 100}
    limits = "limits: {tokens-per-real-day: 24000, ticks-between-dawns: 0}\n"
    with FakeModel(*[reply] * 99) as model:
        config = using(model, limits).replace("retries: 0", "input-price: 10, output-price: 60")
        with Session(tmp_path, world, config + "villages: {b: {limits: {money-in-all: 99}}}\n") as server:
            server.load_world("other", other)
            server.ask("start world 0 64 0 name a", "limits.money-in-all caps all villages together")
            server.configure(config)
            server.ask("start world 0 64 0 name a", "Result:")
            server.ask("status", "24 hours (72 game days) will cost 288,000 tokens costing 3.6, if somebody is online")
            server.expect("Spent by all villages: 4,000 tokens costing 0.05 since midnight UTC")
            server.ask("start other 0 64 0 name b", "b: Result:")
            server.ask("status a", "limits.tokens-per-real-day would stop it sooner, at 24000.")
            for _ in range(12):
                for each in (world, other):
                    console(each, "time add 24000")
                server.settle()
            server.expect("No call was made: limits.tokens-per-real-day is 24000")
    spent = Ledger(str(server.plugin_folder)).in_all()
    assert 12000 <= spent.tokens == 2000 * len(model.requests) <= 24000


def test_a_late_reply_is_dropped_and_a_slow_one_starts_no_second_cycle(tmp_path):
    world = flat_village(0, "1.21.4")
    late = dict(completion(BUILD), delay=600)

    def awaits_reply(number):
        server.run_until(lambda: len(model.requests) == 2 * number, PATIENCE)

    with FakeModel(*["Build.", late] * 5) as model, Session(tmp_path, world, using(model)) as server:
        server.type("utilityagent start world 0 64 0 name north")
        awaits_reply(1)
        server.ask("pause", "Paused north")
        server.ask("now", "north is paused")
        server.ask("resume", "Resumed")
        server.settle()
        server.type("utilityagent now")
        awaits_reply(2)
        server.ask("reload", "Reloaded")
        server.ask("now", "in the middle of a day")
        server.ask("stop", "Stopped")
        server.type("utilityagent start north")
        awaits_reply(3)
        server.ask("start world 2 64 0 name north", "Adopted the village at 2, 64, 0 in world, as north.")
        awaits_reply(4)
        server.ask("stop", "Stopped")
        server.type("utilityagent start north")
        awaits_reply(5)
        model.script += ["Rest.", commands()]
        for _ in range(3):
            advance(world, 24000)
            for _ in range(40):
                server.tick()
        assert len(model.requests) == 10
        model.hurry()
        server.expect("Day 6")
        server.settle()
    days = days_in(tmp_path)
    assert [day.error[:21] for day in days[:4]] == ["The agent was stopped"] * 4
    assert [day.blocks_changed for day in days] == [0, 0, 0, 0, 1, 0]
    assert server.count("in a row") == 0


def test_a_dawn_that_comes_again_after_a_rollback_gets_its_day_even_across_a_restart(tmp_path):
    world = flat_village(0, "1.21.4")
    with Session(tmp_path, world, IDLE + SMALL) as server:
        server.ask("start world 0 64 0", "Day 1")
        saved = world.full_time, world.game_time
        server.next_dawn()
    again = world.full_time, world.game_time
    world.full_time, world.game_time = saved
    with Session(tmp_path, world) as server:
        server.expect("The world has gone back to an earlier save")
        server.settle()
    world.full_time, world.game_time = again
    with Session(tmp_path, world) as server:
        server.expect("Carrying on")
        server.settle()
    assert [day.is_rolled_back for day in days_in(tmp_path)] == [False, True, False]
