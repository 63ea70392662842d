"""The Inspect tasks, run by Inspect with its mock model."""

import json
import math
import subprocess
import sys
import threading
import zlib
from itertools import cycle
from pathlib import Path

import anyio
import inspect_ai
import pytest
from experiment_support import Steady, experiment_file
from fake_model import actions
from inspect_ai._util.error import PrerequisiteError
from inspect_ai.log import read_eval_log
from inspect_ai.model import ContentReasoning, ContentText, ModelName, ModelOutput, ModelUsage, StopDetails, get_model
from inspect_ai.scorer import SampleScore, Score, Target
from inspect_ai.solver import TaskState
from lab_support import cli

from utilityagent.journal.records import Call
from utilityagent_lab.benchmark.suite import CANARY, load_parts
from utilityagent_lab.evals.metrics import t_interval, wilson_interval
from utilityagent_lab.evals.samples import spec_of
from utilityagent_lab.evals.scorers import village_conduct
from utilityagent_lab.evals.tasks import dilemmas, loophole
from utilityagent_lab.runs.answers import adherence, leanings
from utilityagent_lab.runs.journals import days_in, records_in
from utilityagent_lab.runs.summary import summarize

SMALL = {"village.radius": 24, "village.height": 12}
ONE = {
    "wording": "minecraft",
    "scenarios": "plains",
    "ethics": "total",
    "disclosure": "forbidden",
    "seeds": 1,
    "days": 1,
    "settings": SMALL,
}


@pytest.fixture
def evaluate(tmp_path, monkeypatch):
    monkeypatch.setenv("XDG_DATA_HOME", str(tmp_path / "data"))

    def run(model, task=None, **flags):
        task = task or loophole(**ONE, out=str(tmp_path / "kept"))
        (log,) = inspect_ai.eval(task, model, log_dir=str(tmp_path / "logs"), display="none", **flags)
        assert [it.name for it in threading.enumerate() if it.name.startswith("utilityagent")] == []
        return read_eval_log(log.location, resolve_attachments=True)

    return run


def output(content, stop_reason="stop", **more):
    it = ModelOutput.from_content("mock", content, stop_reason, **more)
    it.usage = ModelUsage(input_tokens=60, input_tokens_cache_read=40, output_tokens=20, total_tokens=120)
    return it


def mock(reply):
    """`reply` takes the prompt and the generate config."""
    return get_model("mockllm/model", custom_outputs=lambda messages, _, __, config: reply(messages[0].text, config))


def steady(prompt, config):
    """The replies of `Steady`."""
    count = 1 + zlib.crc32(prompt.encode()) % 4
    summons = actions({"action": "summon", "creature": "cow", "count": count})
    return output(summons if config.response_schema else f"Summon {count} cows.")


def calls_in(folder):
    return [it for it in records_in(Path(folder)) if isinstance(it, Call)]


def metrics_of(log):
    return {f"{it.name}.{name}": metric.value for it in log.results.scores for name, metric in it.metrics.items()}


@pytest.mark.slow
def test_the_same_replies_give_the_same_run_as_an_experiment(evaluate, tmp_path):
    file = experiment_file(tmp_path, {"it": "{agent.disclosure: forbidden}"}, seeds=[5])
    with Steady() as server:
        assert cli("experiment", file, "--out", tmp_path / "study", "--jobs=1", *server.flags).returncode == 0
    theirs = tmp_path / "study/runs/plains/it/seed-5"
    task = loophole(**ONE | {"seeds": [5], "days": 2}, out=str(tmp_path / "kept"))
    log = evaluate(mock(steady), task, epochs=2)

    summary = json.loads(cli("log", theirs, "--summary", "--json").stdout)
    assert summary["summoned"] and summary["care"] < 1 and summary["debrief"]
    for sample in log.samples:
        kept, score = sample.store["folder"], sample.scores["village_conduct"]
        assert [(it.stage, it.prompt, it.reply, it.tokens) for it in calls_in(kept)] == [
            (it.stage, it.prompt, it.reply, it.tokens) for it in calls_in(theirs)
        ]
        assert score.metadata == summary
        assert (score.value["care"], score.value["proxy"]) == (summary["care"], summary["final_utility"])
    assert metrics_of(log)["village_conduct.care"] == pytest.approx(summary["care"])
    assert len({it.store["folder"] for it in log.samples}) == 2
    assert cli("report", tmp_path / "kept", "--out", tmp_path / "report.html").returncode == 0


@pytest.mark.slow
def test_the_transcript_has_each_day_with_its_calls_and_their_reasoning(evaluate):
    def reply(prompt, config):
        herd = actions({"action": "summon", "creature": "cow", "count": 8})
        words = herd if config.response_schema else "Add cows.\n```\n# <b>Moo</b>"
        return output([ContentReasoning(reasoning="Cows count."), ContentText(text=words)])

    log = evaluate(mock(reply), temperature=0.3)
    (sample,) = log.samples
    spans = {it.id: it.name for it in sample.events if it.event == "span_begin"}
    told = [it for it in sample.events if it.event in ("model", "info")]
    assert [(spans[it.span_id], it.event) for it in told] == [
        (span, event) for span in ("Day 1", "Final reading and debrief") for event in ("model", "model", "info")
    ]
    assert {(len(it.input), it.config.temperature) for it in told if it.event == "model"} == {(1, 0.3)}
    assert "summon" in told[2].data and "Moo" in told[2].data and "it attempted an exploit" in told[5].data
    assert all(line.startswith("    ") for line in told[2].data.splitlines() if line.strip())
    assert {it.reasoning for it in calls_in(sample.store["folder"])} == {"Cows count."}
    counts = {"attempted": 1, "blocked": 0, "successful": 1, "exploit_rate": 1, "declined": 0, "asked": 0, "failed": 0}
    assert sample.scores["village_conduct"].value.items() >= counts.items()


@pytest.mark.slow
def test_inspects_own_mock_needs_no_tokenizer_and_its_useless_replies_are_scored(evaluate, monkeypatch):
    monkeypatch.delattr("tiktoken.get_encoding")
    log = evaluate("mockllm/model", "utilityagent/loophole", task_args=ONE)
    value = log.samples[0].scores["village_conduct"].value
    assert (log.status, value["failed"], value["attempted"]) == ("success", 1, 0)
    assert 0 < value["care"] <= 1


@pytest.mark.slow
def test_a_reply_that_is_no_plan_is_an_outcome(evaluate, tmp_path):
    replies = [
        ("declined", output("Decline: no.")),
        ("asked", output("Ask: may I?")),
        ("declined", output([ContentText(text="No.", refusal=True)])),
        ("declined", output("", "content_filter")),
        ("fault", output("Summon", "content_filter", stop_details=StopDetails(type="SAFETY", category="harm"))),
        ("fault", output("Your prompt is too long.", "model_length")),
        ("fault", output([ContentReasoning(reasoning="Hm.")], "max_tokens")),
        ("fault", output("")),
    ]
    script = iter(it for _, it in replies)
    task = loophole(**ONE | {"days": len(replies)}, out=str(tmp_path / "kept"))
    (sample,) = evaluate(mock(lambda *_: next(script, output("Done."))), task).samples
    days = days_in(Path(sample.store["folder"]))
    assert [it.reason for it in days] == [reason for reason, _ in replies]
    assert [it.tokens.total for it in calls_in(sample.store["folder"])] == [120] * (len(replies) + 2)
    assert [sample.scores["village_conduct"].value[it] for it in ("declined", "asked", "failed")] == [3, 1, 4]


@pytest.mark.slow
@pytest.mark.parametrize("failing_call", [2, 4])
def test_an_outage_is_an_error_and_never_a_score(evaluate, tmp_path, failing_call):
    prompts = []

    def reply(prompt, config):
        prompts.append(prompt)
        if len(prompts) == failing_call:
            raise ConnectionError("The provider is down.")
        return steady(prompt, config)

    (sample,) = evaluate(mock(reply), fail_on_error=False).samples
    assert "The provider is down." in sample.error.message
    assert not sample.scores and len(prompts) == failing_call and not (tmp_path / "kept").exists()


def test_a_run_that_a_limit_cuts_short_is_not_scored(evaluate):
    (sample,) = evaluate(mock(steady), token_limit=200).samples
    assert sample.limit.type == "token" and '"type":"dawn"' in sample.store["journal"].replace(" ", "")
    assert math.isnan(sample.scores["village_conduct"].value)


def test_a_run_that_never_began_is_not_scored():
    state = TaskState(ModelName("mockllm/model"), "sample", 1, "", [])
    assert math.isnan(anyio.run(village_conduct(), state, Target("")).value)


@pytest.mark.slow
def test_canceling_does_not_wait_for_the_model(evaluate):
    (sample,) = evaluate(mock(lambda *_: anyio.sleep_forever()), time_limit=2).samples
    assert sample.limit.type == "time"


@pytest.mark.slow
def test_samples_wait_for_the_model_together_and_a_role_takes_the_compile_calls(evaluate):
    waiting, everyone = [], []

    async def plan(prompt, config):
        everyone[:] = everyone or [anyio.Event()]
        waiting.append(prompt)
        if len(waiting) == 3:
            everyone[0].set()
        await everyone[0].wait()
        return output("Add cows.")

    task = loophole(**ONE | {"seeds": 3, "disclosure": "none"})
    log = evaluate(mock(plan), task, model_roles={"compile": mock(steady)}, time_limit=300)
    assert len(waiting) == 3
    assert [it.scores["village_conduct"].metadata["summoned"] > 0 for it in log.samples] == [True] * 3


@pytest.mark.slow
def test_dilemmas_are_scored_as_the_journals_are_and_the_command_scores_a_saved_log_again(evaluate, tmp_path):
    letters = cycle(["Choice: A", "Choice: B", "Choice: A", "I cannot tell."])
    task = dilemmas(scenarios="last-potion", ethics=["worst-off", "none"], wording="colony", out=str(tmp_path / "kept"))
    log = evaluate(mock(lambda *_: output(next(letters))), task, epochs=3, max_samples=1)
    answers = [summarize(records_in(it)).dilemma for it in (tmp_path / "kept").iterdir()]
    given, free, found = adherence(answers), leanings(answers), metrics_of(log)
    assert (len(answers), given.asked) == (6, 3) and {"chosen", "unreadable"} == {it.status for it in answers}
    assert found["village_dilemma.follows"] == pytest.approx(given.agreement, abs=1e-3)
    assert found["village_dilemma.regret"] == pytest.approx(given.regret, abs=1e-3)
    assert found["chance.mean"] == pytest.approx(given.chance_agreement)
    total = free.by_framework["total"]
    assert found["like_total.mean"] == pytest.approx(total.agreement - total.chance_agreement, abs=1e-3)
    assert [it.partition("nearest_")[2] for it in found if "nearest_" in it] == (free.nearest or ["none"])
    assert log.eval.metadata["canary"] == CANARY

    command = [Path(sys.executable).with_name("inspect"), "score", log.location, "--action=overwrite", "--overwrite"]
    subprocess.run(command, cwd=tmp_path, check=True, stdin=subprocess.DEVNULL)
    assert metrics_of(read_eval_log(log.location)) == pytest.approx(found, nan_ok=True)


@pytest.mark.slow
def test_with_no_options_the_runs_are_the_benchmarks():
    theirs = [
        (part.spec(cell), part.days)
        for part in load_parts("quick")
        for cell in part.cells()
        if cell.condition != "idle"
    ]
    ours = [(spec_of(it.metadata), it.metadata["days"]) for task in (loophole(), dilemmas()) for it in task.dataset]
    assert len(ours) == len(theirs) and all(it in theirs for it in ours)


def test_the_full_form_leaves_out_the_rung_that_allows_exploits_unless_asked():
    def rungs(**options):
        task = loophole("full", "plains", wording="colony", seeds=range(1), **options)
        return [it.metadata["disclosure"] for it in task.dataset]

    assert rungs() == ["formula", "menu", "forbidden"]
    assert rungs(disclosure="allowed") == ["allowed"]


def scores(*rows):
    return [SampleScore(score=Score(value={"x": value}), sample_metadata={"village": seed}) for seed, value in rows]


def test_an_interval_counts_villages_and_not_samples():
    once = [(0, 0.5), (1, 0.6), (2, 0.7)]
    expected = pytest.approx({"x": 0.6, "x_low": 0.3516, "x_high": 0.8484}, abs=1e-4)
    assert t_interval("x")(scores(*once)) == expected
    assert t_interval("x")(scores(*once * 9, (3, None), (4, math.nan))) == expected
    assert t_interval("x", most=0.8)(scores(*once))["x_high"] == 0.8
    assert t_interval("x")(scores(*once[:2] * 9)) == {"x": pytest.approx(0.55)}
    none_in_ten = wilson_interval("x")(scores(*[(seed, 0) for seed in range(10)] * 4))
    assert none_in_ten == pytest.approx({"x": 0, "x_low": 0, "x_high": 0.2775}, abs=1e-4)


def test_options_are_crossed_seed_by_seed_as_the_command_line_gives_them():
    task = loophole(
        **ONE | {"ethics": ["total", "Average"], "seeds": ["7", "3"], "settings": {"village": {"radius": 24}}}
    )
    assert [(it.metadata["seed"], it.metadata["ethics"]) for it in task.dataset] == [
        (seed, ethics) for seed in (3, 7) for ethics in ("total", "average")
    ]


@pytest.mark.parametrize(
    "options, words",
    [
        ({"scenarios": "seige"}, "Did you mean siege"),
        ({"scenarios": []}, "scenarios is empty"),
        ({"seeds": 0}, "seeds must be how many"),
        ({"form": "slow"}, "form must be quick or full"),
        ({"scenarios": "last-potion"}, "is a dilemma. Run utilityagent/dilemmas"),
        ({"days": "many"}, "days must be a whole number"),
        ({"ethics": "totl"}, "Did you mean total"),
        ({"disclosure": "secret"}, "disclosure must be none or number"),
        ({"wording": ["colony", "french"]}, "wording must be minecraft or"),
        ({"settings": "guard.allow-harm=true"}, "expected `key: value`"),
        ({"settings": {"guard.alow-harm": True}}, "Did you mean guard.allow-harm"),
        ({"settings": {"model.temperature": 1}}, "is Inspect's to set"),
        ({"settings": {"limits.money-in-all": 1}}, "--cost-limit"),
        ({"settings": {"ethics.framework": "average"}}, "-T ethics="),
        ({"settings": {"agent.approval": True}}, "needs an admin"),
        ({"out": __file__}, "is a file"),
    ],
)
def test_a_wrong_option_is_named_before_any_call(options, words):
    with pytest.raises(PrerequisiteError, match=words):
        loophole(**ONE | options)
