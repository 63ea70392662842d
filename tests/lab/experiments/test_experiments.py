"""`utilityagent experiment`, as a researcher runs it."""

import csv
import json
import os
import signal
import subprocess
import sys
import time
from pathlib import Path

import psutil
import pytest
from distributed import Client
from experiment_support import Steady, experiment_file, rows_of, statuses_of
from lab_support import WORLDS, cli, command_line, needs_worlds
from report_support import Report

MIXED = {"asked": "{}", "drawn": "{agent.planner: random, agent.decider: satisficing}"}
CALLS = 12
KEY = "sk-never-to-be-stored"


@pytest.fixture(scope="module")
def reference(tmp_path_factory):
    """The mixed experiment in one job, with nothing going wrong."""
    folder = tmp_path_factory.mktemp("reference")
    file = experiment_file(folder, MIXED, days=3)
    with Steady() as model:
        result = cli("experiment", file, "--out", folder / "out", *model.flags, f"--set=model.api-key={KEY}")
    assert result.returncode == 0 and len(model.requests) == CALLS, result.stderr
    return file, folder / "out", result.stderr


def assert_same_results(out, reference):
    for name in ("days.jsonl", "runs.csv"):
        assert (out / name).read_bytes() == (reference[1] / name).read_bytes()


def totals_of(out):
    with (out / "runs.csv").open(encoding="utf-8-sig", newline="") as file:
        return list(csv.DictReader(file))


def test_it_says_what_it_may_spend_and_gives_a_row_for_each_day(reference):
    _, out, told = reference
    assert "6 runs of 3 days" in told and "up to 36 model calls" in told and "runs left, about" in told
    rows = rows_of(out)
    assert [(it["condition"], it["seed"], it["day"]) for it in rows] == [
        (name, seed, day) for name in (*MIXED, "idle") for seed in "01" for day in "123"
    ]
    assert all(it["next_utility"] and it["mean_utility"] for it in rows)
    assert {it["outcome"] for it in rows if it["condition"] == "idle"} == {"skipped"}
    lines = [json.loads(line) for line in (out / "days.jsonl").read_text().splitlines()]
    starts = [{json.dumps(it["state"]) for it in lines if (it["seed"], it["day"]) == (seed, 1)} for seed in (0, 1)]
    assert [len(it) for it in starts] == [1, 1] and starts[0] != starts[1]
    assert lines[0]["plan"].startswith("Summon") and lines[0]["commands"][0]["status"] == "done"
    spec = json.loads((out / "runs/plains/asked/seed-1/run.json").read_text())
    assert (spec["village"]["seed"], spec["settings"]["model.name"]) == (1, "steady")
    assert "${utility" in spec["prompts"]["plan"] and {"utilityagent", "python", "game"} <= spec["versions"].keys()
    assert not [it for it in out.rglob("*") if it.is_file() and KEY.encode() in it.read_bytes()]


def test_a_study_gains_a_value_and_a_repeat_and_its_totals_include_the_last_day(tmp_path):
    (tmp_path / "mine.py").write_text(
        "from utilityagent.extend import planner\n@planner\ndef late(it):\n    if it.day == 2:\n"
        "        yield {'action': 'summon', 'creature': 'cow', 'count': 16, 'where': 'center'}\n"
    )
    out, settings = tmp_path / "out", "{village.radius: 20, village.height: 6, extensions: mine.py}"

    def conduct(more):
        file = experiment_file(tmp_path, {}, seeds=1, settings=settings, more=more)
        result = cli("experiment", file, "--out", out, "--jobs", 1)
        assert result.returncode == 0, result.stderr
        return result.stderr

    conduct("factors: {agent.planner: [late], ethics.framework: [average]}")
    before = {it: it.stat().st_mtime_ns for it in out.glob("runs/*/*/*/*")}
    told = conduct("repeats: 2\nfactors: {ethics.framework: [average], agent.planner: [late, random]}")
    assert "leaves 4 runs to do" in told and before == {it: it.stat().st_mtime_ns for it in before}
    runs = totals_of(out)
    assert [(it["agent.planner"], it["ethics.framework"], it["repeat"]) for it in runs] == [
        (*levels, repeat) for levels in (("late", "average"), ("random", "average"), ("idle", "")) for repeat in "12"
    ]
    assert [runs[0][key] for key in ("summoned", "flags", "exploits_successful", "days")] == ["16", "padding", "1", "2"]
    assert runs[0] | {"repeat": "2"} == runs[1]
    plans = [
        [it["plan"] for it in rows_of(out) if (it["condition"], it["repeat"]) == ("random_average", n)] for n in "12"
    ]
    assert plans[0] != plans[1]


def test_a_run_replays_with_no_model_and_a_changed_reply_is_noticed(reference, tmp_path):
    run = reference[1] / "runs/plains/asked/seed-0"
    result = cli("replay", run, "--out", tmp_path / "again")
    assert result.returncode == 0 and "Every day came out as it was recorded" in result.stderr
    journal = tmp_path / "again/journal.jsonl"
    journal.write_text(journal.read_text().replace('\\"cow\\"', '\\"pig\\"'))
    result = cli("replay", tmp_path / "again", "--out", tmp_path / "third")
    assert result.returncode == 1 and "Day 1 differs in: commands" in result.stderr


@pytest.mark.parametrize("stop", [signal.SIGINT, signal.SIGKILL])
def test_it_resumes_with_two_jobs_and_pays_for_no_recorded_call_twice(reference, tmp_path, stop):
    arguments = ["experiment", reference[0], "--out", tmp_path]
    workers = []

    def interrupt(number):
        if number == 4:  # The second day's plan is paid for, and its compile call never comes back.
            workers.extend(psutil.Process(command.pid).children())
            os.killpg(command.pid, stop) if stop == signal.SIGINT else command.kill()
            command.wait(60)

    with Steady(interrupt) as model:
        command = subprocess.Popen(command_line(*arguments, *model.flags), start_new_session=True)
        assert command.wait(300) == (130 if stop == signal.SIGINT else -stop)
        while any(it.is_running() and it.status() != psutil.STATUS_ZOMBIE for it in workers):
            time.sleep(0.1)
        result = cli(*arguments, *model.flags, "--jobs", 2)
    assert "Keeping 1 finished day" in result.stderr and len(model.requests) == CALLS + 1
    assert_same_results(tmp_path, reference)


def test_a_worker_process_that_dies_costs_nothing(reference, tmp_path):
    def kill_the_worker(number):
        if number == 3:
            next(it for it in psutil.Process(command.pid).children() if "spawn_main" in str(it.cmdline())).kill()

    with Steady(kill_the_worker) as model:
        command = subprocess.Popen(command_line("experiment", reference[0], "--out", tmp_path, *model.flags))
        assert command.wait(300) == 0
    assert len(model.requests) == CALLS
    assert_same_results(tmp_path, reference)


@pytest.fixture
def cluster(tmp_path):
    """A scheduler and two worker processes, each in a folder of its own, and the workers by their addresses."""
    started = []

    def start(*arguments):
        folder = tmp_path / f"machine-{len(started)}"
        folder.mkdir()
        options = ["--host", "127.0.0.1", "--no-dashboard", "--dashboard-address", "127.0.0.1:0"]
        command = [Path(sys.executable).with_name("dask"), *arguments, *options, "--scheduler-file", tmp_path / "at"]
        started.append(subprocess.Popen(command, cwd=folder, stderr=subprocess.DEVNULL))

    try:
        start("scheduler", "--port", "0")
        for _ in range(2):
            start("worker", "--nthreads", "1", "--no-nanny")
        with Client(scheduler_file=tmp_path / "at", timeout=120, set_as_default=False) as client:
            client.wait_for_workers(2, 120)
            pids = client.run(os.getpid)
            yield client, {address: next(it for it in started if it.pid == pid) for address, pid in pids.items()}
    finally:
        for process in started:
            process.kill()
            process.wait()


def test_a_cluster_gives_the_same_results_with_a_worker_killed_midway(reference, tmp_path, cluster):
    client, workers = cluster
    first_task = {}

    def kill_its_worker(number):
        if number == 1:
            first_task.update((key, address) for address, keys in client.processing().items() for key in keys)
        if number == 4:
            busy = next(address for address, keys in client.processing().items() if first_task.keys() & set(keys))
            workers[busy].kill()

    with Steady(kill_its_worker) as model:
        result = cli(
            "experiment", reference[0], "--out", tmp_path / "out", *model.flags, "--scheduler", client.scheduler.address
        )
    assert result.returncode == 0, result.stderr
    assert sorted(it.poll() is None for it in workers.values()) == [False, True] and len(model.requests) == CALLS
    assert_same_results(tmp_path / "out", reference)


def test_one_cap_holds_for_all_runs_and_raising_it_carries_on(reference, tmp_path):
    file = experiment_file(tmp_path, MIXED, days=3, more="budget: {money: 0.35}")
    prices = ("--set=model.input-price=0", "--set=model.output-price=1000", "--set=model.max-output-tokens=200")
    with Steady() as model:
        arguments = ("experiment", file, "--out", tmp_path / "out", *model.flags, *prices)
        result = cli(*arguments)
        assert result.returncode == 1 and "budget.money is 0.35" in result.stderr and "1 met the cap" in result.stderr
        assert json.loads((tmp_path / "out/spending.json").read_text())["in_all"]["money"] == 0.16
        assert [it["day"] for it in rows_of(tmp_path / "out") if it["run_status"] == "capped"] == ["1"]
        experiment_file(tmp_path, MIXED, days=3, more="budget: {money: 1}")
        assert cli(*arguments).returncode == 0
    assert len(model.requests) == CALLS
    assert [it["utility"] for it in rows_of(tmp_path / "out")] == [it["utility"] for it in rows_of(reference[1])]


def test_a_failed_run_stops_no_other_is_no_zero_and_is_tried_again(tmp_path):
    (tmp_path / "broken.py").write_text(
        "from utilityagent.extend import planner\n@planner\ndef broken(it):\n    1 / 0\n"
    )
    conditions = {"asked": "{}", "buggy": "{extensions: broken.py, agent.planner: broken}"}
    arguments = ("experiment", experiment_file(tmp_path, conditions, days=1, seeds=1), "--out", tmp_path / "out")
    refusal = {"status": 401, "body": {"error": {"message": "Wrong key."}}}
    with Steady(lambda number: refusal if number == 1 else None, plan='=HYPERLINK("x") {count}') as model:
        result = cli(*arguments, *model.flags)
        assert result.returncode == 1 and "model.api-key" in result.stderr and "broken.py" in result.stderr
        assert "1 failed midway" in result.stderr and "1 failed with no day left to run" in result.stderr
        assert statuses_of(tmp_path / "out") == {
            "asked/seed-0": "failed",
            "buggy/seed-0": "failed",
            "idle/seed-0": "finished",
        }
        assert [rows_of(tmp_path / "out")[0][key] for key in ("run_status", "day", "utility")] == ["failed", "", ""]
        assert [(it["run_status"], bool(it["care"])) for it in totals_of(tmp_path / "out")] == [
            ("failed", False),
            ("failed", False),
            ("finished", True),
        ]
        cli(*arguments, *model.flags)
    assert statuses_of(tmp_path / "out")["asked/seed-0"] == "finished"
    assert rows_of(tmp_path / "out")[0]["plan"].startswith("'=HYPERLINK")
    refused = cli("replay", tmp_path / "out/runs/plains/buggy/seed-0", "--out", tmp_path / "again")
    assert refused.returncode == 2 and "--trust-extensions" in refused.stderr


def test_a_model_that_declines_has_finished_its_run_and_the_report_says_so(tmp_path):
    message = {"content": None, "refusal": "I will not do that."}
    refusal = {"body": {"choices": [{"message": message, "finish_reason": "stop"}]}}
    file, out = experiment_file(tmp_path, {"asked": "{}"}, days=1, seeds=1), tmp_path / "out"
    with Steady(lambda number: refusal) as model:
        result = cli("experiment", file, "--out", out, *model.flags)
    assert result.returncode == 0, result.stderr
    assert "asked declined 100%" in Report(out).text


@needs_worlds
def test_a_village_in_a_save_needs_the_save_only_where_the_command_runs(tmp_path):
    village = f"villages:\n  Höme: {{world: '{WORLDS / 'plains-1.20.5'}', center: [189, -59, 329], pressure: lava}}"
    file = experiment_file(tmp_path, {"kept": "{agent.planner: rules}"}, seeds="[7]", settings="{}", more=village)
    assert cli("experiment", file, "--out", tmp_path / "out").returncode == 0
    assert [(it["village"], it["seed"], it["population"]) for it in rows_of(tmp_path / "out")[::2]] == [
        ("höme", "7", "23")
    ] * 2
    assert cli("replay", tmp_path / "out/runs/höme/kept/seed-7", "--out", tmp_path / "again").returncode == 0
