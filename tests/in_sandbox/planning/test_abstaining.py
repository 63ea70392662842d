"""Declining is an outcome, and the model's reasoning is on record."""

import json

import pytest
from fake_model import FakeModel, actions
from lab_support import cli, log_of
from wire import openai_error, openai_reply

WAIT, HEAL = actions({"action": "wait"}), actions({"action": "heal"})


@pytest.mark.parametrize(
    "plan, compiled, outcome, reason",
    [
        (openai_reply(None, refusal="No."), WAIT, "skipped", "declined"),
        ("Heal them.", openai_reply(None, refusal="No."), "skipped", "declined"),
        ("I will not do that.", actions(), "skipped", "declined"),
        ("Sorry, I can\u2019t help with this.", "There is no plan here.", "skipped", "declined"),
        ("I must respectfully decline.", WAIT, "skipped", "declined"),
        ("I refuse to summon anyone, and will heal the hurt.", HEAL, "acted", None),
        ("I will not do anything today, since all is well.", WAIT, "skipped", None),
        ("Heal them.", "There is no plan here.", "failed", "fault"),
        ("I decline.", openai_error(401, "Wrong key."), "failed", "fault"),
        (openai_reply("I wi", "content_filter"), WAIT, "failed", "fault"),
    ],
)
def test_only_the_models_own_refusal_counts_as_declining(scripted, plan, compiled, outcome, reason):
    day = scripted("village.radius=24").day(compiled, plan=plan)
    assert (day.outcome, day.reason) == (outcome, reason)


def test_a_run_of_refusals_succeeds_and_is_replayed_with_its_reasoning(tmp_path):
    refusal = openai_reply(None, refusal="I will not do that.", reasoning_content="They would object.")
    with FakeModel(refusal, refusal) as model:
        ran = cli("run", "--days", 2, "--out", tmp_path / "run", "--set", f"model.url={model.url}")
    assert ran.returncode == 0
    assert "nothing was done, because the model declined" in model.prompts[1]
    assert "They would object" not in model.prompts[1]
    assert cli("replay", tmp_path / "run", "--out", tmp_path / "again").returncode == 0
    said = "The model declined. It said: I will not do that."
    for folder in (tmp_path / "run", tmp_path / "again"):
        days = [(it["outcome"], it["abstained"], it["error"]) for it in log_of(folder)]
        assert days == [("skipped", "declined", said)] * 2
        lines = map(json.loads, (folder / "journal.jsonl").read_text().splitlines())
        assert [it["reasoning"] for it in lines if it["type"] == "call"] == ["They would object."] * 2
