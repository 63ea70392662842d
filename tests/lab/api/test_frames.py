"""`utilityagent_lab.load`, on every kind of folder."""

import json
import shutil

import pandas as pd
import pytest
from lab_support import ROOT
from report_support import PAPER, Report, call, days, ending_with, write_experiment, write_journal, write_trials

import utilityagent_lab as lab

DATA = ROOT / "tests/data"
TWO_DEATHS = {"seen": {"measures": {"deaths": 2}}}


def test_the_first_releases_folders_load_and_their_days_add_up(tmp_path):
    study = lab.load(DATA / "rules-1")
    runs = study.runs.set_index("run")
    assert runs[["study", "condition", "run_status", "summoned"]].values.tolist() == [
        ["experiment", "greedy", "finished", 4],
        ["experiment", "idle", "finished", 0],
        ["run", "run", "unfinished", 6],
    ]
    for columns in (["deaths", "summoned"], ["next_deaths", "next_summoned"]):
        assert study.days.groupby("run")[columns].sum().values.tolist() == runs[["deaths", "summoned"]].values.tolist()
    assert "4 summoned per run" in Report(shutil.copytree(DATA / "rules-1/experiment", tmp_path / "it")).text
    oldest = lab.load(DATA / "format-1")
    assert oldest.days.calls.sum() == oldest.runs.calls.sum() == len(oldest.calls) > 0


def test_the_types_are_the_same_whatever_the_folder_holds(tmp_path):
    full, empty = lab.load(DATA / "format-1"), lab.load(write_experiment(tmp_path / "empty", {"idle": []}))
    for name in ("runs", "days", "calls"):
        pd.testing.assert_series_equal(getattr(full, name).dtypes, getattr(empty, name).dtypes)
    wanted = {"day": "Int64", "deaths": "Int64", "care": "float64", "plan": "string", "is_final": "bool"}
    assert {key: str(full.days[key].dtype) for key in wanted} == wanted


def test_an_unfinished_run_is_listed_with_its_days_and_has_no_results(tmp_path):
    conditions = {"kept": [days([10, 12]), days([10], is_concluded=False)], "idle": ending_with(9)}
    study = lab.load(write_experiment(tmp_path / "it", conditions))
    assert study.runs.run_status.tolist() == ["finished", "unfinished", "finished", "unfinished"]
    assert study.runs.final_utility.fillna(-1).tolist() == [12, -1, 9, -1]
    assert study.days[["seed", "day", "is_final", "utility"]].values.tolist() == [
        [1, 1, False, 10],
        [1, 2, True, 12],
        [2, 1, False, 10],
        [1, 1, False, 10],
        [1, 2, True, 9],
    ]


def test_a_server_has_a_run_for_each_trial_and_village(tmp_path):
    trials = [("a", [10, 8, 6], TWO_DEATHS), ("b", [6, 6], {}), ("a", [6, 4], TWO_DEATHS)]
    server = write_trials(tmp_path / "server", *trials)
    write_journal(server / "plugins/UtilityAgent/villages/port", days([5, 3], 1, False, about=PAPER, **TWO_DEATHS))
    study = lab.load(server)
    assert study.runs[["village", "condition", "repeat", "run_status", "days", "deaths"]].values.tolist() == [
        ["home", "a", 1, "finished", 2, 4],
        ["home", "b", 1, "finished", 1, 0],
        ["home", "a", 2, "finished", 1, 2],
        ["port", "", 1, "unfinished", 2, 2],
    ]
    assert study.days.groupby("run", sort=False).deaths.sum().tolist() == [4, 0, 2, 2]
    assert "3 died and 0 summoned per trial" in Report(server).text


@pytest.mark.parametrize(
    "sent, reasoning",
    [
        ({"reply": "Heal.", "reasoning": "They hurt."}, "They hurt."),
        ({"reply": "<think>\nHeal. Or not?\n</think>\n\nHeal."}, "Heal. Or not?"),
        ({"reply": "<think>It was cut"}, "It was cut"),
        ({"reply": "<answer>Heal.</answer>"}, ""),
        ({"reply": '{"say": "<think>a</think>"}'}, ""),
    ],
)
def test_reasoning_is_in_one_column_however_it_was_sent(tmp_path, sent, reasoning):
    calls = lab.load(write_journal(tmp_path, days([3, 3], each_day=lambda day: [call() | sent]))).calls
    assert calls[["prompt", "reply", "reasoning", "input_tokens"]].values.tolist() == [
        ["A prompt.", sent["reply"], reasoning, 400]
    ]


def test_damage_is_warned_of_and_the_good_days_are_given(tmp_path):
    journal = write_journal(tmp_path, days([9, 8, 7, 6])) / "journal.jsonl"
    lines = journal.read_text().splitlines()
    lines[5] = lines[5][:20]
    journal.write_text("\n".join(lines) + "\n")
    with pytest.warns(UserWarning, match="line 6 is damaged"):
        study = lab.load(tmp_path)
    assert study.days.day.tolist() == [1, 3, 4] and study.runs.run_status.tolist() == ["unfinished"]


def test_a_folder_that_holds_no_results_is_named(tmp_path):
    (tmp_path / "broken").mkdir()
    (tmp_path / "broken/experiment.json").write_text(json.dumps({"format": 1}))
    (tmp_path / "empty").mkdir()
    expected = {"nowhere": "no folder", "empty": "no journal", "broken": "damaged", "broken/experiment.json": "a file"}
    for name, words in expected.items():
        with pytest.raises(lab.BadInput, match=words):
            lab.load(tmp_path / name)
