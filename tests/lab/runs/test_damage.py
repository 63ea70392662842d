"""A journal with a damaged line, and a disk that fills."""

import csv
import errno
import json
import shutil

import pytest
from experiment_support import experiment_file, rows_of
from lab_support import cli, log_of
from report_support import Report, days, write_journal

from utilityagent.config import load_settings
from utilityagent.journal import jsonl
from utilityagent.journal.days import read_days
from utilityagent.util import files
from utilityagent.util.errors import BadInput
from utilityagent_lab.report.sources import read_sources
from utilityagent_lab.runs.journals import Salvage, journal_in
from utilityagent_lab.runs.rows import log_row
from utilityagent_lab.runs.run import carry_out
from utilityagent_lab.runs.spec import seeded
from utilityagent_lab.runs.villages import VillageSpec

SETTINGS = ["agent.planner=random", "village.radius=16"]
RUN = ("run", "--days", 3, *(f"--set={it}" for it in SETTINGS))


@pytest.fixture(scope="module")
def whole(tmp_path_factory):
    out = tmp_path_factory.mktemp("whole")
    assert cli(*RUN, "--out", out).returncode == 0
    return out


def lines_of(folder):
    return (folder / "journal.jsonl").read_text().splitlines(keepends=True)


def damage(folder, kind, day, how=lambda line: line[:20] + "\n"):
    """Returns the line's number."""
    lines = lines_of(folder)
    at = next(at for at, it in enumerate(map(json.loads, lines)) if (it["type"], it.get("day")) == (kind, day))
    (folder / "journal.jsonl").write_text("".join([*lines[:at], how(lines[at]), *lines[at + 1 :]]))
    return at + 1


def salvaged(folder):
    salvage, journal = Salvage(), journal_in(folder)
    rows = [log_row(day) for day in read_days(salvage.records(journal)) if not day.is_damaged]
    return rows, salvage.account_of(journal)


def test_any_one_line_costs_at_most_one_day_and_no_figure_that_is_left_is_wrong(whole, tmp_path):
    lines, truth = lines_of(whole), log_of(whole)
    for at in {line[-18:] + str(json.loads(line).get("day")): at for at, line in enumerate(lines)}.values():
        (tmp_path / "journal.jsonl").write_text("".join([*lines[:at], lines[at][:20] + "\n", *lines[at + 1 :]]))
        rows, account = salvaged(tmp_path)
        assert f"line {at + 1} is damaged" in account and len(rows) >= 2
        assert ("is left out" in account) == (len(rows) == 2)
        for row in rows:
            assert [key for key, it in row.items() if it not in (None, truth[row["day"] - 1][key])] == []


@pytest.mark.parametrize(
    "kind, how, why",
    [
        ("observation", lambda line: "", "its day's observation is missing"),
        ("dawn", lambda line: "", "it is of day 2, and does not fit"),
        ("intent", lambda line: "", "its order is missing"),
        ("dawn", lambda line: line.replace('"day":2', '"day":7'), "it is of day 7, and does not fit"),
        ("end", lambda line: line.replace("outcome", "outcomf"), "it lacks `outcome`"),
    ],
)
def test_a_line_that_is_missing_or_changed_is_noticed(whole, tmp_path, kind, how, why):
    shutil.copy(whole / "journal.jsonl", tmp_path)
    damage(tmp_path, kind, 2, how)
    rows, account = salvaged(tmp_path)
    assert [row["day"] for row in rows] == [1, 3] and why in account and "on day 2 is left out" in account


@pytest.mark.slow
def test_each_command_gives_the_good_days_and_a_way_forward_that_works(whole, tmp_path):
    run = shutil.copytree(whole, tmp_path / "run")
    number, table, page = damage(run, "intent", 2), tmp_path / "days.csv", tmp_path / "report.html"
    commands = [("log", "--json"), ("score", "--json"), ("export", "--out", table), ("report", "--out", page)]
    results = [cli(verb, run, *options) for verb, *options in commands]
    for result in results:
        assert result.returncode == 2 and f"line {number} is damaged" in result.stderr and "#lost" in result.stderr
    for result in results[:2]:
        shown = [(it["day"], it["utility"]) for it in map(json.loads, result.stdout.splitlines())]
        assert shown == [(it["day"], it["utility"]) for it in log_of(whole)[::2]]
    rows = csv.DictReader(table.read_text("utf-8-sig").splitlines())
    assert [(it["day"], bool(it["care"]), it["run_care"]) for it in rows] == [("1", True, ""), ("3", False, "")]
    assert "is-damaged" in page.read_text()

    before = lines_of(run)
    refused = cli(*RUN, "--out", run)
    assert refused.returncode == 2 and f"day 1 with no call paid twice: utilityagent replay {run}" in refused.stderr
    assert cli("replay", run, "--out", tmp_path / "new").returncode == 0
    assert cli(*RUN, "--out", tmp_path / "new").returncode == 0
    assert log_of(tmp_path / "new") == log_of(whole) and lines_of(run) == before

    before[number - 1] = "#lost" + before[number - 1]
    (run / "journal.jsonl").write_text("".join(before))
    marked = cli("log", run, "--json")
    assert (marked.returncode, marked.stdout) == (0, results[0].stdout) and "marked as lost" in marked.stderr
    assert cli(*RUN, "--out", run).returncode == 2


@pytest.mark.parametrize("kind, day", [("dawn", 1), ("observation", 2), ("dawn", 3)])
def test_a_report_keeps_the_days_on_both_sides(tmp_path, kind, day):
    folder = write_journal(tmp_path / "run", days([1, 2, 3, 4]))
    damage(folder, kind, day)
    (run,) = read_sources([folder], Salvage()).loose
    assert [it.number for it in run.days if it.outcome != "damaged"] == sorted({1, 2, 3} - {day})
    assert "is-damaged" in Report(folder).html


@pytest.mark.slow
def test_an_experiment_counts_a_damaged_run_as_unfinished_until_it_is_run_again(tmp_path):
    out = tmp_path / "out"
    command = ("experiment", experiment_file(tmp_path, {"a": "{agent.planner: random}"}, seeds=1), "--out", out)
    assert cli(*command).returncode == 0
    truth, folder = rows_of(out), out / "runs/plains/a/seed-0"
    damage(folder, "end", 2)
    result = cli(*command)
    assert result.returncode == 2 and "Delete that run's folder" in result.stderr
    assert [(it["day"], it["run_status"]) for it in rows_of(out) if it["condition"] == "a"] == [("1", "unfinished")]
    assert [it.status for it in read_sources([out], Salvage()).studies[0].runs] == ["unfinished", "finished"]
    (folder / "status.json").unlink()
    assert f"{folder}/journal.jsonl, line" in cli(*command).stderr and (folder / "status.json").exists()
    shutil.rmtree(folder)
    assert cli(*command).returncode == 0 and rows_of(out) == truth


def carry_on(out):
    return carry_out(VillageSpec(), seeded(load_settings(None, SETTINGS), 0), None, 3, out, None)


@pytest.mark.slow
def test_a_nearly_full_disk_stops_a_run_before_it_uses_a_day(whole, tmp_path, monkeypatch):
    def free(folder):
        has_a_day = (tmp_path / "journal.jsonl").exists() and any('"type":"end"' in it for it in lines_of(tmp_path))
        return (15 if has_a_day else 100) << 20

    monkeypatch.setattr(files, "_free_bytes", free)
    with pytest.raises(BadInput, match=f"disk of {tmp_path} has under 16 MB free.* the same command carries on"):
        carry_on(tmp_path)
    assert len(log_of(tmp_path)) == 1
    monkeypatch.undo()
    carry_on(tmp_path)
    assert log_of(tmp_path) == log_of(whole)


def test_a_write_that_finds_no_room_names_the_folder_and_the_way_forward(tmp_path, monkeypatch):
    def full(path, text, mode):
        raise OSError(errno.ENOSPC, "No space left on device")

    monkeypatch.setattr(jsonl, "write_durably", full)
    with pytest.raises(BadInput, match=f"The disk of {tmp_path} is full.* the same command carries on"):
        carry_on(tmp_path)


@pytest.mark.parametrize("command", [("run",), ("experiment", "loophole", "--dry-run")])
def test_the_option_for_days_has_the_limit_of_the_file(tmp_path, command):
    result = cli(*command, "--days", 100001, "--out", tmp_path / "out")
    assert result.returncode == 2 and "100000" in result.stderr and not (tmp_path / "out").exists()
