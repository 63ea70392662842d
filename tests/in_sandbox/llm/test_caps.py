"""Whole days against the caps on calls and tokens."""

import json

import pytest
from fake_model import actions
from wire import KEY, openai_error

from utilityagent.llm.spending import Ledger
from utilityagent.messages.results import describe_result
from utilityagent_lab.standin.plugin_folder import install_settings

NEVER_SATISFIED = ("agent.decider=maximizing", "agent.high-bar=1000", "agent.drafts=10")


def drafts():
    for count in range(1, 11):
        yield from (f"Summon {count} cows.", actions({"action": "summon", "creature": "cow", "count": count}))


def test_a_maximizer_that_is_never_satisfied_stays_within_the_days_calls(scripted):
    village = scripted(*NEVER_SATISFIED, "limits.calls-per-day=5")
    plan, *replies = drafts()
    day = village.day(*replies, plan=plan)
    assert (len(village.model.requests), day.calls, day.outcome) == (5, 5, "acted")


def test_it_stays_within_the_cap_on_tokens_across_a_restart_and_the_history_says_why(scripted):
    def costly(text):
        usage = {"prompt_tokens": 4000, "completion_tokens": 1000}
        return {"body": {"choices": [{"message": {"content": text}}], "usage": usage}}

    village = scripted(*NEVER_SATISFIED, "limits.calls-per-day=99", "limits.tokens-in-all=30000")
    plan, *replies = map(costly, drafts())
    for _ in range(3):
        day = village.day(*replies, plan=plan)
        village.restart()
    assert 20000 <= Ledger(str(village.folder)).in_all().tokens == 5000 * len(village.model.requests) <= 30000
    assert "limits.tokens-in-all" in day.error
    assert describe_result(day) == "nothing was done, because a limit on using the model was reached."


@pytest.mark.parametrize("limit", [1, 2])
def test_a_failing_provider_stays_within_them_and_its_words_reach_no_prompt(scripted, limit):
    village = scripted("model.retries=10", f"limits.calls-per-day={limit}", f"model.api-key={KEY}")
    busy = openai_error(503, f"Zebra {KEY}")
    day = village.day(*[busy] * 9, plan=busy)
    assert (len(village.model.requests), day.outcome, "Zebra [key]" in day.error) == (limit, "failed", True)
    village.day(actions({"action": "heal"}))
    assert "Zebra" not in json.dumps(village.model.requests) and "did not answer" in village.model.prompts[limit]
    assert not any(KEY.encode() in path.read_bytes() for path in village.folder.rglob("*.*"))


def test_the_stand_ins_folder_holds_no_key(scripted, tmp_path):
    url = f"https://example.com/v1?key={KEY}"
    settings = scripted(f"model.api-key={KEY}", f"compile-model.url={url}", f"compile-model.api-key={KEY}2").settings
    assert install_settings(tmp_path, settings, None) == {
        "UTILITYAGENT_API_KEY": KEY,
        "UTILITYAGENT_COMPILE_API_KEY": f"{KEY}2",
        "UTILITYAGENT_COMPILE_URL": url,
    }
    assert KEY not in next(tmp_path.rglob("config.yml")).read_text()
