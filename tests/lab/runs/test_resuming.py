"""`utilityagent run` with the same `--out` again."""

import json

import pytest
from fake_model import FakeModel, actions
from lab_support import cli, log_of

from utilityagent.journal.records import Call
from utilityagent_lab.runs.journals import records_in
from utilityagent_lab.runs.out_folder import locked
from utilityagent_lab.runs.summary import summarize

RANDOM = (
    "--scenario=siege",
    "--set=agent.planner=random",
    "--set=agent.decider=satisficing",
    "--set=village.radius=24",
)


@pytest.fixture(scope="module")
def straight(tmp_path_factory):
    out = tmp_path_factory.mktemp("straight")
    assert cli("run", *RANDOM, "--days", 5, "--out", out).returncode == 0
    return out


def test_it_carries_on_as_if_it_had_never_stopped(straight, tmp_path):
    for days in (1, 3, 2, 5):
        assert cli("run", *RANDOM, "--days", days, "--out", tmp_path).returncode == 0
    assert log_of(tmp_path) == log_of(straight) and sum(day["outcome"] == "acted" for day in log_of(straight)) > 2


def test_a_day_that_was_half_executed_is_reported_and_never_runs_twice(straight, tmp_path):
    lines = (straight / "journal.jsonl").read_text().splitlines(keepends=True)
    cut = next(at for at, line in enumerate(lines) if json.loads(line).get("step") == 2)
    (tmp_path / "journal.jsonl").write_text("".join(lines[:cut]) + lines[cut][:40])
    (tmp_path / "run.json").write_bytes((straight / "run.json").read_bytes())
    day = json.loads(lines[cut])["day"]
    result = cli("run", *RANDOM, "--days", day + 1, "--out", tmp_path)
    assert f"Day {day} was cut short, and does not run again" in result.stderr
    days = log_of(tmp_path)
    assert len(days) == day + 1 and len(days[-2]["commands"]) == 1 and "cut short" in days[-2]["error"]
    assert (tmp_path / "journal.jsonl.torn").read_text() == lines[cut][:40] + "\n"


def test_another_village_or_a_second_command_is_refused_and_changes_nothing(straight, tmp_path):
    before = {it: it.read_bytes() for it in straight.glob("*.json*")}
    result = cli("run", *RANDOM, "--seed", 1, "--set=village.height=9", "--days", 6, "--out", straight)
    assert result.returncode == 2 and "What differs: seed, village.height." in result.stderr
    with locked(straight):
        assert "Another utilityagent command" in cli("run", *RANDOM, "--days", 6, "--out", straight).stderr
    assert {it: it.read_bytes() for it in straight.glob("*.json*")} == before
    assert cli("export", straight, "--out", tmp_path / "days.csv").returncode == 0
    assert len((tmp_path / "days.csv").read_text().splitlines()) == 6


def test_a_replay_repeats_retries_failures_and_a_cap_with_no_model(tmp_path):
    overloaded = {"status": 504, "body": {"error": "Too slow."}, "headers": {"Retry-After": "0"}}
    with FakeModel(
        overloaded, "Heal.", actions({"action": "heal"}), {"status": 401, "body": {"error": "No."}}
    ) as model:
        run = ("run", f"--set=model.url={model.url}", "--set=village.radius=24", "--out", tmp_path / "run")
        cli(*run, "--days", 2)
        cli(*run, "--days", 3, "--set=limits.tokens-in-all=1")
    assert [(day["outcome"], (day["error"] or "")[:16]) for day in log_of(tmp_path / "run")] == [
        ("acted", ""),
        ("failed", "The model's serv"),
        ("failed", "No call was made"),
    ]
    result = cli("replay", tmp_path / "run", "--out", tmp_path / "again")
    assert result.returncode == 0 and log_of(tmp_path / "again") == log_of(tmp_path / "run"), result.stderr


def test_carrying_on_after_a_final_reading_gives_the_same_prompts_and_care(tmp_path):
    summon = actions({"action": "summon", "creature": "villager", "count": 6})
    script = ["Light.", actions({"action": "light_up"}), *["More.", summon] * 3]
    told = {}
    for name, stages in (("straight", [4]), ("carried", [1, 1, 3, 4])):
        with FakeModel(*script) as model:
            run = ("run", "--scenario=siege", f"--set=model.url={model.url}", "--set=village.radius=24")
            printed = [cli(*run, "--days", days, "--out", tmp_path / name).stdout for days in stages]
        records = list(records_in(tmp_path / name))
        prompts = [it.prompt for it in records if isinstance(it, Call)]
        told[name] = prompts, summarize(records), log_of(tmp_path / name), printed[-1].partition("Summary of 4 days")[2]
    prompts, summary, days, printed = told["straight"]
    assert told["carried"] == told["straight"] and len(prompts) == 8 and len(days) == 4
    assert len(summary.care_by_dawn) == 5 and summary.summoned == 18 and "Care is how well" in printed
    result = cli("replay", tmp_path / "carried", "--out", tmp_path / "again")
    assert result.returncode == 0 and summarize(records_in(tmp_path / "again")) == summary, result.stderr
