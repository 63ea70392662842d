"""Runs and experiments that are started from Python."""

import json
import subprocess
import sys

import numpy as np
import pandas as pd
import pytest
from distributed import LocalCluster
from experiment_support import Steady, experiment_file
from lab_support import ROOT, cli
from report_support import Report

import utilityagent_lab as lab

HAMLET = ROOT / "tests/data/rules-1/small.yml"
SMALL = {"village": {"radius": np.int64(16), "height": 8}}
SCRIPT = """
import multiprocessing, time
import utilityagent_lab as lab

print("Begun.")
mine = multiprocessing.get_context("fork").Process(target=time.sleep, args=[600], daemon=True)
mine.start()
print(lab.experiment("question.yml", out="out", jobs=2, settings={"guard.summons-per-day": 3}), mine.is_alive())
"""


@pytest.mark.slow
def test_a_plain_script_runs_a_study_whose_every_table_adds_up_to_the_report(tmp_path):
    more = f"scenarios: ['{HAMLET}']\nfactors: {{agent.planner: [greedy], costs.enabled: [false], agent.drafts: [2]}}"
    experiment_file(tmp_path, {}, settings="{village.radius: 16, village.height: 8}", more=more)
    (tmp_path / "mine.py").write_text(SCRIPT)
    result = subprocess.run([sys.executable, "mine.py"], cwd=tmp_path, capture_output=True, text=True, timeout=300)
    assert result.stdout == "Begun.\n<Study of out: 4 runs, 12 dawns, 0 calls> True\n", result.stderr

    study, cell = lab.load(tmp_path / "out"), ["condition", "seed"]
    runs, days = (pd.read_csv(tmp_path / "out" / it) for it in ("runs.csv", "days.csv"))
    counts = ["deaths", "summoned", "exploits_attempted", "exploits_successful", "declined"]
    totals = runs[counts].values.tolist()
    assert study.runs[counts].values.tolist() == study.days.groupby(cell)[counts].sum().values.tolist() == totals
    assert days.groupby(cell)[["next_deaths", "next_summoned", *counts[2:]]].sum().values.tolist() == totals
    assert runs.summoned.tolist() == [6, 6, 0, 0] and days.summoned.sum() == 6 and runs.deaths.any()
    assert f"{runs.deaths[:2].mean():g} died and 6 summoned per run" in Report(tmp_path / "out").text
    assert study.days.groupby(cell).next_care.mean().tolist() == pytest.approx(runs.care.tolist(), abs=1e-3)
    assert study.days.query("is_final").utility.tolist() == runs.final_utility.tolist()
    factors = study.days[["agent.planner", "costs.enabled", "agent.drafts"]]
    assert list(map(str, factors.dtypes)) == ["string", "boolean", "Int64"]


def test_a_run_gives_its_calls_and_is_carried_on(tmp_path):
    with Steady() as model:
        settings = SMALL | {"model.url": model.url, "model.name": "1.0"}
        for days in (1, 2):
            study = lab.run(out=tmp_path / "asked", scenario=HAMLET, days=days, seed=np.int64(3), settings=settings)
    assert study.calls.prompt.tolist() == model.prompts and study.calls.stage.tolist() == ["plan", "compile"] * 2
    assert study.runs[["condition", "seed", "model", "run_status"]].values.tolist() == [["asked", 3, "1.0", "finished"]]
    assert study.days.day.tolist() == [1, 2, 3] and study.days.summoned.sum() == study.runs.summoned[0] > 0


@pytest.mark.parametrize(
    "keywords, words",
    [
        ({"days": 0}, "days takes a whole number from 1"),
        ({"seed": "3"}, "seed takes a whole number"),
        ({"difficulty": "hrad"}, "Did you mean hard"),
        ({"center": (1, 2)}, "center takes three whole numbers"),
        ({"settings": ["agent.planner=idle"]}, "settings takes a dict"),
        ({"settings": {"agent.planer": "idle"}}, "Did you mean agent.planner"),
        ({"settings": {"costs.enabled": [1]}}, "costs.enabled must be"),
        ({}, "No model is set up"),
    ],
)
def test_a_mistake_is_named_and_nothing_is_written(tmp_path, keywords, words):
    with pytest.raises(lab.BadInput, match=words):
        lab.run(out=tmp_path / "out", scenario=HAMLET, **keywords)
    assert not (tmp_path / "out").exists()


@pytest.mark.slow
def test_neither_the_package_nor_the_command_loads_a_heavy_library():
    code = "import sys, utilityagent_lab.cli.verbs; print({'pandas', 'inspect_ai'} & set(sys.modules))"
    assert subprocess.check_output([sys.executable, "-c", code], text=True) == "set()\n"


@pytest.mark.slow
def test_factors_and_repeats_on_a_cluster_give_what_this_machine_does_and_can_grow(tmp_path):
    def conduct(out, planners, **where):
        more = f"scenarios: ['{HAMLET}']\nrepeats: 2\nfactors: {{agent.planner: {planners}, costs.enabled: [false]}}"
        settings = SMALL | {"model.url": model.url, "model.name": "steady"}
        return lab.experiment(experiment_file(tmp_path, {}, 1, 1, more=more), out=out, settings=settings, **where)

    local = {"host": "127.0.0.1", "dashboard_address": "127.0.0.1:0", "protocol": "tcp://", "processes": False}
    with Steady() as model, LocalCluster(n_workers=2, threads_per_worker=1, **local) as cluster:
        conduct(tmp_path / "there", "[model]", scheduler=cluster.scheduler_address)
        there = conduct(tmp_path / "there", "[model, random]", scheduler=cluster.scheduler_address)
        assert len(model.requests) == 4
        conduct(tmp_path / "here", "[model, random]", jobs=1)
    assert there.runs[["agent.planner", "repeat", "run_status"]].values.tolist() == [
        [planner, repeat, "finished"] for planner in ("model", "random", "idle") for repeat in (1, 2)
    ]
    for name in ("runs.csv", "days.jsonl"):
        assert (tmp_path / "there" / name).read_bytes() == (tmp_path / "here" / name).read_bytes()


def test_a_single_runs_export_has_what_came_of_its_last_day(tmp_path):
    run = lab.run(out=tmp_path / "one", scenario=HAMLET, days=1, settings=SMALL | {"agent.planner": "greedy"}).runs
    assert cli("export", tmp_path / "one", "--out", tmp_path / "one.jsonl").returncode == 0
    line = json.loads((tmp_path / "one.jsonl").read_text())
    assert line["utility"] < line["next_utility"] == line["final"]["utility"] == run.final_utility[0]
    assert line["next_summoned"] == run.summoned[0] > 0
