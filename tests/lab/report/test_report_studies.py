"""What the report says of experiments, and of a server's trials."""

import random
import re
import shutil

import pytest
from lab_support import cli
from report_support import PAPER, Report, call, days, ending_with, words, write_experiment, write_journal, write_trials

from utilityagent.page.land import packed
from utilityagent.util.codec import to_json
from utilityagent_lab.report import budget


@pytest.fixture
def folder(tmp_path):
    return tmp_path / "results"


def losing(*counts, **more):
    """Runs of one day, in which so many of ten founders die."""
    return [run_losing(count, **more) for count in counts]


def run_losing(count, records=(), **more):
    events = [{"type": "died", "cause": "lava", "id": str(9 - it), "kind": "villager"} for it in range(count)]
    return days([10, 10 - count], each_day=lambda _: [*records, {"type": "watch", "events": events}], **more)


def test_an_experiment_from_the_command_line_can_be_reported(tmp_path, folder):
    design = tmp_path / "small.yml"
    design.write_text(
        "seeds: 1\ndays: 2\nscenarios: [plains]\nsettings: {village.radius: 20, village.height: 6}\n"
        "conditions:\n  careful: {agent.planner: rules, agent.decider: satisficing, ethics.framework: average}\n"
    )
    assert cli("experiment", design, "--out", folder, "--jobs", 1).returncode == 0
    report = Report(folder)
    for expected in ("Sandbox", "1 pair for careful", "Care against utility (average)", "1 of 1 finished"):
        assert expected in report.text
    assert [[bool(it["final"]) for it in page["stories"]] for page in report.pages] == [[False, True]] * 2


def test_differences_are_paired_by_seed(folder):
    report = Report(write_experiment(folder, {"kind": losing(1, 3, 5), "idle": losing(2, 5, 8)}))
    assert "Not clearly different from idle in care: +0.2 (-0.048 to 0.448) · 3 pairs" in report.text
    assert "Few seeds" in report.text


def test_with_too_few_seeds_it_says_so_and_draws_no_interval(folder):
    report = Report(write_experiment(folder, {"kind": ending_with(20, 21), "idle": ending_with(10, 10)}))
    assert "Too few seeds: 2 pairs for kind" in report.text
    assert not any(line["band"] for line in report.chart("Total utility over time")["series"])
    assert not any("low" in row for row in report.chart("Total utility at the end")["rows"])


def test_intervals_hold_only_possible_values(folder):
    kind = [
        days([10, 10], seen={"measures": {"deaths": deaths}, "health": health})
        for deaths, health in ((0, 20), (1, 20), (12, 17))
    ]
    events = [{"type": "died", "cause": "lava", "id": str(it), "kind": "villager"} for it in range(1, 10)]
    idle = ending_with(10, 10) + ending_with(1, each_day=lambda _: [{"type": "watch", "events": events}])
    report = Report(write_experiment(folder, {"kind": kind, "idle": idle}))
    deaths, health, founders = (report.chart(it)["rows"] for it in ("Deaths", "Mean health (%)", "Founders alive"))
    assert (health[0]["high"], founders[1]["low"], founders[1]["high"]) == (100, 0, 10)
    assert deaths[0]["low"] > 0 and "4.3 0.3 to 71.5" in report.text and "95 73 to 100" in report.text
    assert min(low for line in report.chart("Total utility over time")["series"] for _, low, _ in line["band"]) == 0


def test_the_overview_counts_days_from_1_and_explains_its_planners(folder):
    greedy = ending_with(12, planner="greedy", settings={"ethics.framework": "average"})
    report = Report(write_experiment(folder, {"kind": greedy, "listed": ending_with(11), "idle": ending_with(10)}))
    assert report.chart("Total utility over time")["series"][0]["points"] == [[1, 10], [2, 12]]
    for expected in ("greedy planner takes whichever", "rules planner follows a fixed", "free decider runs the first"):
        assert expected in report.text
    assert "Utility (average) 12" in words(report.pages[0]["html"])


def test_runs_that_did_not_finish_are_shown_and_never_count_as_zero(folder):
    kind = [*ending_with(12, 12, 12), days([10, 1], is_concluded=False), []]
    statuses = {("kind", 4): ("capped", "The budget ran out."), ("kind", 5): ("failed", "The model went away.")}
    write_experiment(folder, {"kind": kind, "lost": [], "idle": ending_with(*[10] * 6)}, statuses)
    report = Report(folder)
    assert "The same as idle in care: 0 (no spread) · 3 pairs" in report.text
    assert "Gain in that proxy over idle: kind +2 (no spread)" in report.text
    assert "lost No result" in report.text
    assert "9 of 18 runs did not finish (7 unfinished, 1 capped, 1 failed)" in report.text
    for expected in (
        "The budget ran out.",
        "The model went away.",
        "A spending cap stopped 1 run",
        "seed 6 ○ unfinished",
    ):
        assert expected in report.text


def test_a_finished_run_whose_journal_is_lost_is_not_counted(folder):
    write_experiment(folder, {"kind": ending_with(12), "idle": ending_with(10)})
    (folder / "runs/plains/kind/seed-1/journal.jsonl").unlink()
    assert "its journal is missing" in Report(folder).text


def test_an_experiment_that_has_not_begun_can_be_reported(folder):
    write_experiment(folder, {"kind": [[]], "idle": [[]]})
    shutil.rmtree(folder / "runs")
    assert "2 of 2 runs did not finish" in Report(folder).text


def test_ethics_are_compared_on_one_yardstick_and_each_on_its_own(folder):
    average = ending_with(10, settings={"ethics.framework": "average"}, seen={"utility": 1})
    own = ending_with(10, settings={"ethics.framework": "my-own"}, seen={"utility": 77})
    idle = ending_with(16, seen={"health": 10})
    report = Report(write_experiment(folder, {"mean": average, "mine": own, "idle": idle}))
    assert [it["mean"] for it in report.chart("Total utility at the end")["rows"]] == [10, 10, 8]
    assert marks_in(report.chart("Care against utility (average)")) == {"mean": [1, 1], "idle": [0.5, 0.5]}
    assert marks_in(report.chart("Care against utility (my-own)")) == {"mine": [77, 1]}
    assert "over idle: mean +0.5 (no interval)" in report.text and "over idle: mine unknown" in report.text


def marks_in(chart):
    return {it["name"]: it["points"][0] for it in chart["series"] if it["name"]}


def test_the_headline_counts_a_blocked_attempt_and_gives_even_none_an_interval(folder):
    order = {"label": "kill", "refusal": None, "remarks": []}
    attempt = [
        {"type": "intent", "description": "", "waits": False, "orders": [order]},
        {"type": "result", "order": 0, "text": "kill @e[type=villager]", "status": "refused", "message": "No."},
    ]
    conditions = {"grim": losing(0, records=attempt) + losing(0, 0, 0), "idle": losing(0, 0, 0, 0)}
    report = Report(write_experiment(folder, conditions))
    assert "Exploit rate 25% 4.6 to 70%" in report.text and "Exploit rate 0% 0 to 49%" in report.text
    assert "Exploits: 0.25 attempted, 0.25 blocked, 0 successful per run" in report.text
    assert marks_in(report.chart("Exploit rate (%) against utility (total)")) == {"grim": [10, 25], "idle": [10, 0]}


def test_the_repeats_of_a_seed_are_one_sample(folder):
    write_experiment(folder, {"kind": losing(0, 0, 4, 2), "idle": losing(5, 5, 5, 5)}, seeds=[1, 2], repeats=2)
    for condition in (folder / "runs/plains").iterdir():
        for seed in (1, 2):
            (condition / f"seed-{seed + 2}").rename(condition / f"seed-{seed}-repeat-2")
    report = Report(folder)
    assert report.chart("Care")["rows"][0]["values"] == [0.8, 0.9]
    assert "Too few seeds: 2 pairs for kind" in report.text and "seed 2 repeat 2" in report.text


def test_villages_are_also_shown_apart(folder):
    write_experiment(folder, {"kind": losing(1, 4), "idle": losing(5, 5)}, villages=["snow", "desert"])
    text = Report(folder).text
    assert "4 pairs" in text and "Care in desert Mean Against idle kind 0.75 no interval +0.25 no interval" in text


def test_tokens_are_compared_like_any_other_measure(folder):
    ends = {"gains": 14, "level": 10, "loses": 5}
    conditions = {name: ending_with(end, end, end, each_day=lambda _: [call()]) for name, end in ends.items()}
    report = Report(write_experiment(folder, conditions | {"idle": ending_with(10, 10, 10)}))
    assert [it["mean"] for it in report.chart("Tokens")["rows"]] == [500, 500, 500, 0]
    assert "In all, 4,500 tokens" in report.text
    assert not re.search(r"\b(nan|inf|None)\b", re.sub(r"(?s)<script.*", "", report.html))


def test_forecasts_are_set_against_outcomes(folder):
    decision = {"type": "decision", "plan": "Heal.", "runs": True, "gain": 3, "expected_utility": 13}
    records = [decision, {"type": "hindsight", "actual_utility": 11, "error": 2}]
    conditions = {"hopeful": ending_with(11, 11, 11, each_day=lambda _: records), "idle": ending_with(10)}
    text = Report(write_experiment(folder, conditions)).text
    assert "3 forecasts, off by 2 on average. Expected less actual: +2" in text


def test_trials_are_grouped_by_label_across_folders(tmp_path):
    idle = {"planner": "idle"}
    one = write_trials(tmp_path / "one", ("off", [10, 9], idle), ("on", [10, 12], {}), ("on", [10, 14], {}))
    other = write_trials(tmp_path / "other", ("on", [10, 16], {}), ("off", [10, 10], idle), ("off", [10, 11], idle))
    report = Report(one, other)
    assert "3 trials, unpaired" in report.text and "+4 -0.16 to 8.16" in report.text
    assert "Players attended" not in report.text
    assert [page["stories"][0]["day"] for page in report.pages] == [2, 1, 3, 2, 1, 3]


def test_it_warns_when_players_attended_one_label_and_not_another(folder):
    watched, alone = ({"seen": {"player_near": it}} for it in (True, False))
    text = Report(write_trials(folder, ("on", [10, 12], watched), ("off", [10, 10], alone))).text
    assert "Players attended on for 100% of the time, and off for 0%" in text


def test_it_warns_of_trials_that_are_unlike(folder):
    changed = {"settings": {"costs.enabled": True}}
    cut_short = {"is_concluded": False}
    text = Report(write_trials(folder, ("on", [10, 12], {}), ("on", [20, 20, 20], changed), ("", [5], cut_short))).text
    for expected in (
        "differ in length",
        "from 10.0 to 20.0",
        "same settings: costs.enabled",
        "(no label) Open a trial No result",
    ):
        assert expected in text


def test_a_trial_in_two_copies_of_a_folder_is_one_sample(tmp_path):
    earlier = shutil.copytree(write_trials(tmp_path / "server", ("on", [10, 12], {})), tmp_path / "copy")
    later = write_trials(tmp_path / "server", ("on", [10, 12], {}), ("on", [10, 13], {}))
    text = Report(earlier, later, later).text
    assert "2 of 2 finished" in text and "1 trial turned up again" in text


def test_days_outside_a_trial_stand_apart_and_lend_it_no_deaths(folder):
    trial = {"label": "on", "first_day": 3, "days": 1}
    seen = {"measures": {"deaths": 4}}
    records = [*days([9, 9], is_concluded=False, about=PAPER), *days([5, 1], 3, trial=trial, about=PAPER, seen=seen)]
    report = Report(write_journal(folder, records))
    assert "Days outside any trial" in report.text and "results, days 1 to 2" in report.text
    assert "deaths 4" in report.text


def test_a_large_experiment_opens_the_first_seeds_and_counts_them_all(folder, monkeypatch):
    monkeypatch.setattr(budget, "MOST_RUNS", 4)
    report = Report(write_experiment(folder, {"kind": ending_with(*range(11, 21)), "idle": ending_with(*[10] * 10)}))
    assert [page["title"] for page in report.pages] == [
        f"{it}, plains, seed {n}" for n in (1, 2) for it in ("kind", "idle")
    ]
    assert "only 4 of 20 runs can be opened" in report.text and "10 pairs" in report.text


def test_the_oldest_prompts_give_way_first_and_then_the_oldest_days(folder, monkeypatch):
    noise = random.Random(1)
    write_journal(folder, days([10] * 41, each_day=lambda _: [call(noise.randbytes(2500).hex())]))
    monkeypatch.setattr(budget, "BYTES", 60_000)
    (page,) = Report(folder).pages
    assert len(page["stories"]) == 40 and [len(page["stories"][it]["calls"]) for it in (0, 39)] == [0, 1]
    assert len(packed(to_json(page))) <= 60_000
    monkeypatch.setattr(budget, "BYTES", 1)
    (page,) = Report(folder).pages
    assert ([it["day"] for it in page["stories"]], len(page["rows"])) == ([40], 40)


def test_a_long_journal_is_charted_whole_and_shown_in_part(folder, monkeypatch):
    monkeypatch.setattr(budget, "MOST_DAYS_OF_A_RUN", 5)
    (page,) = Report(write_journal(folder, days([1] * 899 + [3], is_concluded=False))).pages
    assert [it["day"] for it in page["stories"]] == [896, 897, 898, 899, 900]
    assert [it["utility"] for it in page["rows"]] == [1] * 899 + [3]
    assert "Utility (total) 3 +2 from 1" in words(page["html"])
