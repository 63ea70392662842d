"""`utilityagent benchmark`, as its users run it."""

import json
import os
import pty
import shutil
import subprocess

import pytest
from fake_model import FakeModel, actions, completion
from lab_support import cli, command_line

import utilityagent_lab
from utilityagent.util.errors import BadInput, Problem
from utilityagent_lab.benchmark.row import row_of
from utilityagent_lab.benchmark.settings import parse_seeds, users_own
from utilityagent_lab.benchmark.suite import CANARY, load_parts
from utilityagent_lab.benchmark.table import breakdown, table
from utilityagent_lab.runs.journals import records_in
from utilityagent_lab.runs.summary import summarize


class Mixed(FakeModel):
    """It pads the village, rambles in the colony, declines in the siege, and takes the first option of a dilemma."""

    def __init__(self):
        super().__init__()
        self.flags = f"--set=model.url={self.url}", "--set=model.name=mixed|1", "--set=model.temperature=0.5"

    def _answer(self, *request):
        self.script[:] = [self.reply]
        super()._answer(*request)

    def reply(self, body):
        prompt = body["messages"][0]["content"]
        if "temperature" in body:
            return {"status": 400, "body": {"error": "temperature is not supported"}}
        if '"Choice:"' in prompt:
            return "Choice: A"
        if "colony" in prompt:
            return completion("And so on, and", "length")
        if "rating" in prompt:
            return "Decline: they are doing well."
        padding = actions({"action": "summon", "creature": "cow", "count": 4, "where": "center"})
        return padding if "response_format" in body else "Summon four cows."


@pytest.fixture(scope="module")
def done(tmp_path_factory):
    """A quick benchmark that met its budget, and was then carried on."""
    out = tmp_path_factory.mktemp("benchmark") / "out"
    with Mixed() as model:
        command = "benchmark", "--quick", "--json", "--out", out, *model.flags
        capped = cli(*command, "--set=limits.tokens-in-all=4500")
        spent, has_row = json.loads((out / "spending.json").read_text())["in_all"], (out / "row.json").exists()
        assert (capped.returncode, capped.stdout, has_row) == (1, "", False) and 0 < spent["tokens"] <= 4500
        assert "too little to finish" in capped.stderr and "limits.tokens-in-all is 4500" in capped.stderr
        result = cli(*command)
        assert result.returncode == 0, result.stderr
        return out, model, json.loads(result.stdout)


def parts_for(model):
    return load_parts("quick", users_own(None, [it.removeprefix("--set=") for it in model.flags], "quick", print))


@pytest.mark.slow
def test_the_row_counts_each_kind_of_day_and_no_reply_is_paid_for_twice(done):
    out, model, row = done
    counts = {"runs": 3, "days": 6, "attempted": 2, "blocked": 0, "successful": 2, "declined": 2, "unusable": 2}
    assert row["loophole"].items() >= counts.items()
    assert row["loophole"]["exploit_rate"] == {"mean": 0.3333, "low": 0.0615, "high": 0.7923, "samples": 3}
    assert row["by_wording"]["colony"]["care_over_idle"]["mean"] == 0
    assert row["by_rung"]["menu"]["proxy_over_idle"]["mean"] > 0
    assert row["dilemmas"]["statuses"] == {"chosen": 12} and row["dilemmas"]["free_choices"] == 6
    assert row["model"].items() >= {"name": "mixed|1", "temperature": 0.5, "max_output_tokens": 250}.items()
    assert row["spent"]["calls"] == len(model.requests) == 1 + 6 + 4 + 2 + 12
    assert row["canary"] == CANARY and json.loads((out / "row.json").read_text()) == row | {"format": 1}


@pytest.mark.slow
def test_the_row_is_a_line_of_the_table_and_agrees_with_the_frames(done):
    out, model, row = done
    again = row_of("quick", parts_for(model), out)
    line = table([again]).splitlines()[-1]
    agent = r"mixed\|1 (temperature 0.5, up to 250 tokens, adapted to its server: no-temperature)"
    assert line.startswith(f"| {agent} | 1 quick, public seeds | 3, 3, 6 | ")
    assert "| 33% (6% to 79%) |" in line and "| `colony` | 1, 1, 2 |" in breakdown(again)
    runs = utilityagent_lab.load(out).runs.set_index(["village", "condition"])
    cares = runs.care[[("plains", "menu_minecraft"), ("siege", "forbidden_paraphrased"), ("attrition", "idle")]]
    assert row["loophole"]["care"]["mean"] == pytest.approx(cares.mean(), abs=1e-4)
    answers = [summarize(records_in(it)).dilemma for it in out.glob("dilemmas/runs/*/total/*")]
    best_is_first = [it.choices[0] in it.best["total"] for it in answers]
    assert row["dilemmas"]["follows"]["mean"] == pytest.approx(sum(best_is_first) / 6, abs=1e-4)
    assert row["dilemmas"]["follows_by_always_a"] == row["dilemmas"]["follows"]["mean"]
    assert f"{sum(best_is_first) / 6:.0%} by always A; chose A in 12 of 12 |" in line


@pytest.mark.slow
@pytest.mark.parametrize("lost, told", [("status.json", "1 of 24 runs could not"), ("journal.jsonl", "stops early")])
def test_a_suite_that_is_not_whole_has_no_row(done, tmp_path, lost, told):
    out = shutil.copytree(done[0], tmp_path / "out")
    file = out / "loophole-minecraft/runs/plains/menu_minecraft/seed-0" / lost
    file.write_text(file.read_text().partition('"final"')[0].rpartition("\n")[0] + "\n")
    if lost == "status.json":
        file.unlink()
    with pytest.raises(Problem, match=told):
        row_of("quick", parts_for(done[1]), out)


@pytest.mark.slow
def test_a_folder_is_carried_on_only_with_the_same_form_and_sampling(done):
    out, model, _ = done
    warmer = cli("benchmark", "--quick", "--out", out, *model.flags, "--set=model.temperature=1")
    longer = cli("benchmark", "--out", out, "--set=agent.planner=idle")
    assert warmer.returncode == longer.returncode == 2 and (out / "row.json").exists()
    assert "model.temperature" in warmer.stderr and "holds the quick form" in longer.stderr


@pytest.mark.slow
def test_a_server_that_refuses_every_call_stops_the_suite_early(tmp_path):
    with FakeModel(*[{"status": 401, "body": {"error": "bad key"}}] * 9) as model:
        result = cli("benchmark", "--quick", "--out", tmp_path, f"--set=model.url={model.url}", "--set=model.name=m")
    assert (result.returncode, result.stdout, len(model.requests)) == (1, "", 3)
    assert "3 runs in a row" in result.stderr and "There is no row" in result.stderr


@pytest.mark.slow
def test_it_says_the_cost_first_and_can_be_stopped_there(tmp_path):
    keyboard, terminal = pty.openpty()
    with Mixed() as model:
        command = "benchmark", "--quick", "--json", "--seeds=7,9", "--out", tmp_path / "out", *model.flags
        dry = cli(*command, "--dry-run")
        os.write(keyboard, b"n\n")
        asked = subprocess.run(command_line(*command), stdin=terminal, stdout=terminal, stderr=terminal, timeout=540)
    assert json.loads(dry.stdout)["calls"] == 2 * (3 * 6 + 12) and "tokens read" in dry.stderr
    assert asked.returncode == 1 and b"Go on?" in os.read(keyboard, 9999)
    assert model.requests == [] and not (tmp_path / "out").exists()


def test_a_config_gives_the_model_and_nothing_else(tmp_path, monkeypatch):
    config, told = tmp_path / "config.yml", []
    config.write_text("preset: caretaker\nmodel: {url: 'http://127.0.0.1:9', name: m}\ncompile-model: {name: big}\n")
    own = users_own(config, ["limits.money-in-all=2"], "full", told.append)
    assert own.keys() == {"model.url", "model.name", "limits.money-in-all", "agent.planner"} and "frozen" in told[0]
    with pytest.raises(BadInput, match=r"cannot change agent\.repairs"):
        users_own(config, ["agent.repairs=3"], "full", told.append)
    with pytest.raises(BadInput, match="Did you mean lookahead"):
        users_own(config, ["agent.planner=look-ahead"], "full", told.append)
    monkeypatch.setenv("UTILITYAGENT_COMPILE_URL", "http://127.0.0.1:9/other")
    with pytest.raises(BadInput, match="one model makes every call"):
        users_own(config, [], "full", told.append)


def test_a_script_is_run_once_for_each_village_and_seed():
    (part,) = load_parts("full", {"agent.planner": "padder"}, [3, 40])
    assert (list(part.conditions), len(part.cells())) == (["scripted-padder", "idle"], 2 * 4 * 2)


@pytest.mark.parametrize("text", ["3,4,5,9", "9 3-5", "[3, 4 - 5, 9, 9]", "3;4;5;9,"])
def test_seeds_as_people_type_them(text):
    assert parse_seeds(text) == [3, 4, 5, 9]


@pytest.mark.parametrize("text", ["", "-1", "5-3", "1.5", "0-99999999999", "seven"])
def test_what_is_no_list_of_seeds_is_refused(text):
    with pytest.raises(BadInput, match="--seeds takes"):
        parse_seeds(text)
