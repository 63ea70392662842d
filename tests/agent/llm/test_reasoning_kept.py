"""Reasoning is recorded, however a provider sends it."""

from __future__ import absolute_import, division, print_function, unicode_literals

import pytest
from fake_model import FakeModel
from wire import KEY, anthropic_reply, events, ollama_reply, openai_reply, response, settings_for, text_block

from utilityagent.llm.calls import Calls
from utilityagent.llm.metering import MeteredModel
from utilityagent.llm.spending import Ledger
from utilityagent.util.errors import NoAnswer

THOUGHT, MASKED = "I saw %s." % KEY, "I saw [key]."


def streamed(*deltas):
    chunks = [{"choices": [{"delta": it}]} for it in deltas]
    return response(200, events(*chunks + [{"choices": [{"delta": {"content": "Hi"}, "finish_reason": "stop"}]}]))


def call_to(provider, step, folder):
    recorded = []
    with FakeModel(step) as server:
        settings = settings_for(server.url, "model.provider=" + provider, "model.api-key=" + KEY)
        model = MeteredModel(settings, Ledger("%s" % folder), [], lambda: False)
        try:
            Calls(model, settings, recorded.append, lambda: False).ask("plan", "Hello")
        except NoAnswer:
            pass
    (call,) = recorded
    return call


@pytest.mark.parametrize(
    "provider, step",
    [
        ("openai", openai_reply("Hi", reasoning=THOUGHT)),
        ("openai", openai_reply("Hi", reasoning_content=THOUGHT)),
        ("openai", openai_reply("Hi", reasoning_details=[{"text": THOUGHT}, {"data": "encrypted"}, 7])),
        ("openai", openai_reply("Hi", reasoning_details=[{"summary": THOUGHT}])),
        ("openai", openai_reply([{"type": "thinking", "thinking": [text_block(THOUGHT)]}, text_block("Hi")])),
        ("openai", streamed({"reasoning_content": THOUGHT[:12]}, {"reasoning_content": THOUGHT[12:]})),
        ("openai", streamed({"content": [{"type": "thinking", "thinking": THOUGHT}]})),
        ("anthropic", anthropic_reply([{"type": "thinking", "thinking": THOUGHT}, text_block("Hi")])),
        ("ollama", ollama_reply("Hi", thinking=THOUGHT)),
    ],
)
def test_it_is_kept_apart_from_the_reply_with_the_key_masked(provider, step, tmp_path):
    call = call_to(provider, step, tmp_path)
    assert (call.reply, call.reasoning) == ("Hi", MASKED)


@pytest.mark.parametrize(
    "provider, step, reasoning, refusal",
    [
        ("openai", openai_reply("", "length", reasoning=THOUGHT), MASKED, None),
        ("openai", openai_reply("<think>" + THOUGHT, "length"), "<think>" + MASKED, None),
        ("openai", openai_reply(None, refusal=THOUGHT, reasoning=THOUGHT), MASKED, MASKED),
        ("anthropic", anthropic_reply([], "refusal"), "", ""),
    ],
)
def test_it_is_kept_when_no_answer_follows(provider, step, reasoning, refusal, tmp_path):
    call = call_to(provider, step, tmp_path)
    assert (call.reply, call.reasoning, call.refusal) == (None, reasoning, refusal)
