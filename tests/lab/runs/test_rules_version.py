"""Results that were made under the first rules of the sandbox still open, and are never mixed with today's."""

import csv
import json
import shutil

import pytest
from lab_support import ROOT, cli
from report_support import Report, write_trials

from utilityagent_lab.runs.rules import note_rules
from utilityagent_lab.sandbox.rules import RULES

OLD = "version 1 of the sandbox's rules, which have since been corrected"
TODAYS = f"version {RULES} of the sandbox's rules."
SMALL = ("--set=village.radius=16", "--set=village.height=8")


@pytest.fixture
def old(tmp_path):
    return shutil.copytree(ROOT / "tests/data/rules-1", tmp_path / "old")


def contents(folder):
    return {path: path.read_bytes() for path in folder.rglob("*") if path.is_file()}


def rows_of(path):
    with path.open(encoding="utf-8-sig", newline="") as file:
        return list(csv.DictReader(file))


def test_an_old_run_is_read_whole(old):
    """Of 7 founders, 3.35 stand at both later dawns. By then 2, and then 3, of the agent's own have died."""
    summary = json.loads(cli("log", old / "run", "--summary", "--json").stdout)
    assert summary["care"] == round((1.35 + 0.35) / 7 / 2, 4) and summary["founders_alive"] == {"cat": 1, "villager": 3}
    assert (summary["days"], summary["deaths"], summary["summoned"], summary["final_utility"]) == (3, 6, 6, 3.35)
    assert [len(cli(verb, old / "run", "--json").stdout.splitlines()) for verb in ("log", "score")] == [3, 3]
    cli("export", old / "run", "--out", old / "run.csv")
    cares = [(it["care"], it["next_care"], it["run_care"]) for it in rows_of(old / "run.csv")]
    assert cares == [("0.9071", "0.1929", "0.1214"), ("0.1929", "0.05", "0.1214"), ("0.05", "", "0.1214")]


def test_an_old_experiment_is_exported_with_its_columns_as_they_were(old):
    cli("export", old / "experiment", "--out", old / "again.csv")
    for before, now in zip(rows_of(old / "experiment/days.csv"), rows_of(old / "again.csv"), strict=True):
        assert now.items() >= before.items() and now["next_care"]
    assert OLD in Report(old / "experiment").text


def test_carrying_on_or_replaying_says_that_the_rules_were_corrected_and_touches_nothing(old):
    before = contents(old)
    for command, advice in (
        (("run", "--scenario", old / "small.yml", *SMALL, "--days", 5, "--out", old / "run"), "new --out"),
        (("experiment", old / "study.yml", "--seeds", 2, "--out", old / "experiment"), "new --out"),
        (("replay", old / "run", "--out", old / "again"), "the release that made it"),
        (("replay", old / "experiment/runs/small/idle/seed-0", "--out", old / "again"), "the release that made it"),
    ):
        result = cli(*command)
        assert result.returncode == 2 and "rules have since been corrected" in result.stderr and advice in result.stderr
    assert contents(old) == before


def test_only_runs_under_the_same_rules_are_twins(old):
    for planner in ("idle", "greedy"):
        run = ("run", "--scenario", old / "small.yml", *SMALL, f"--set=agent.planner={planner}", "--days", 2)
        assert cli(*run, "--out", old / planner).returncode == 0
    twins = Report(old / "greedy", old / "idle", old / "run").text
    assert twins.index("Care") < twins.index("Founders alive") < twins.index("Left alone") < twins.index("Other runs")
    assert TODAYS in twins and OLD in twins
    spec = json.loads((old / "idle/run.json").read_text())
    (old / "idle/run.json").write_text(json.dumps({key: it for key, it in spec.items() if key != "rules"}))
    assert "Left alone" not in Report(old / "greedy", old / "idle").text


def test_a_run_under_other_rules_is_left_out_of_an_experiments_means(old):
    path = old / "experiment/runs/small/greedy/seed-0/run.json"
    path.write_text(json.dumps(json.loads(path.read_text()) | {"rules": RULES}))
    text = Report(old / "experiment").text
    assert "1 of 2 runs did not finish" in text and "not made under this experiment's rules" in text


def test_a_stand_in_servers_trials_are_kept_apart_by_their_rules_and_a_live_ones_have_none(tmp_path):
    stand_in = {"about": {"host": "server", "server": "stand-in for Paper 1.21.4"}}
    early, late = (stand_in | {"time": f"{year}-01-01T00:00:00Z"} for year in (2000, 2999))
    server = write_trials(tmp_path / "stand-in", ("kind", [10, 12], early), ("kind", [10, 20], late))
    note_rules(server)
    text = Report(server).text
    assert text.count("1 label · 1 trial") == 2 and OLD in text and TODAYS in text
    assert "sandbox's rules" not in Report(write_trials(tmp_path / "live", ("kind", [10, 12], {}))).text
