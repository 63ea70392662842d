# -*- coding: utf-8 -*-
from __future__ import absolute_import, division, print_function, unicode_literals

import pytest
from samples import data

from utilityagent.llm.replies import answer_of, examples_in, read_object, read_reply
from utilityagent.util.errors import ModelFault


def read(text, finish_reason="stop"):
    reading = read_reply(text, finish_reason, "commands")
    return reading.found, reading.complete


def test_real_replies_are_read_as_labelled():
    samples = [sample for sample in data("replies.jsonl") if sample["variant"] != "typed"]
    assert len(samples) == 106
    for sample in samples:
        expected = sample["expected_commands"], sample["finish_reason"] == "stop"
        assert read(sample["reply"], sample["finish_reason"]) == expected, sample["reply"]


@pytest.mark.parametrize(
    "text",
    [
        '["/say a"]',
        'Step [1] of 2 {roughly}:\n```json\n{"commands": ["/say a",],}\n```\nDone.',
        'Use ["x"] or {"text": "y"}, so: {"commands": ["/say a"]}',
        '{"description": "a \\"commands\\": [\\"/op\\"]", "commands": ["/say a" // why\n]}',
        '[{"result": {"commands": ["/say a"]}}]',
        '<think>{"commands": ["/kill @e"]}</think>{"commands": ["/say a"]}',
        '{"commands": ["/kill @e"]} no, wait.</think>\n{"commands": ["/say a"]}',
        '<THINKING>one</THINKING><think>["/kill @e"]</think> ["/say a"]',
    ],
)
def test_lenient_forms(text):
    assert read(text) == (["/say a"], True)


@pytest.mark.parametrize("text", ["", "I cannot help.", '<think>{"commands": ["/kill @e"]}', '{"commands": "/say a"}'])
def test_nothing_is_found(text):
    assert read(text) == (None, False)


def test_a_broken_or_cut_off_reply_is_incomplete():
    assert read('{"commands": ["/say a", "/say') == (["/say a"], False)
    assert read('{"commands": ["/say a"}') == (["/say a"], False)
    assert read('{"commands": ["/say a"]}', "length") == (["/say a"], False)


def test_limits():
    with pytest.raises(ModelFault, match="1 MB"):
        read("a" * (1024 * 1024 + 1))
    with pytest.raises(ModelFault, match="limit of 64"):
        read('{"a":' * 65)
    assert read('{"a":' * 62 + '{"commands": []}' + "}" * 62) == ([], True)


DRAFT, FINAL = '{"commands": ["say draft"]}', '{"commands": ["say final"]}'
MARKED = [
    # What comes before the reasoning, between it and the answer, and after the answer.
    ("<|channel|>analysis<|message|>", "<|end|><|start|>assistant<|channel|>final<|message|>", "<|return|>"),
    ("<|channel|>analysis<|message|>", "<|end|><|channel|>final <|constrain|>json<|message|>", ""),
    ("<|start|>assistant<|channel|>analysis<|message|>", "<|end|>", "<|end|>"),
    ("analysis", "assistantfinal", ""),
    (" to=self<|message|>", "<|eom|><|start|>assistant to=user<|message|>", "<|eot|>"),
    (" to=self", "assistant to=user", ""),
    ("<|channel>thought\n", "<channel|>", "<turn|>"),
    ("<|message_model|><|content_thinking|>", "<|end_message|><|message_model|><|content_text|>", "<|end_message|>"),
    ("<|open|>think<|sep|>", "<|close|>think<|sep|><|open|>response<|sep|>", "<|close|>response<|sep|>"),
    ("<|START_THINKING|>", "<|END_THINKING|><|START_RESPONSE|>", "<|END_RESPONSE|>"),
    ("<|begin_of_thought|>", "<|end_of_thought|><|begin_of_solution|>", "<|end_of_solution|>"),
    ("<|inner_prefix|>", "<|inner_suffix|>", ""),
    ("<seed:think>", "</seed:think>", ""),
    ("<longcat_think>", "</longcat_think>", ""),
    ('<think budget="9">', "</think>\n<answer>\n", "\n</answer>"),
    ("<scratchpad>", "</scratchpad>", "<analysis>It is safe.</analysis>"),
    ("◁think▷", "◁/think▷", ""),
    ("[THINK]", "[/THINK]", ""),
    ("Here is my thought process:", "Here is my response:", ""),
    ("Here are my reasoning steps:\n", "\n[BEGIN FINAL RESPONSE]\n", "\n[END FINAL RESPONSE]<|end|>"),
]


@pytest.mark.parametrize("before, between, after", MARKED)
def test_nothing_is_taken_from_any_familys_reasoning(before, between, after):
    reasoning = "Try %s. No. " % DRAFT
    assert read(before + reasoning + between + FINAL + after) == (["say final"], True)
    assert answer_of(before + reasoning + between + "Light the square." + after) == "Light the square."
    assert read(before + reasoning) == (None, False)
    if between != "<|end|>":  # The template opened the reasoning.
        assert read(reasoning + between + FINAL + after) == (["say final"], True)


@pytest.mark.parametrize("tag", ["answer", "reflection"])
def test_a_tag_within_the_reasoning_does_not_end_it(tag):
    assert read("<think><%s>%s</%s> or %s" % (tag, DRAFT, tag, DRAFT)) == (None, False)


@pytest.mark.parametrize("form", ["<musing>%s</musing>%s", "thought\nTry %s. No.%s", "%s\n## Final answer\n%s"])
def test_with_unknown_marks_or_none_answers_that_differ_are_refused(form):
    for draft, final in [(DRAFT, FINAL), ('["say draft"]', '["say final"]'), (DRAFT, FINAL[:-5])]:
        with pytest.raises(ModelFault, match="several answers"):
            read(form % (draft, final))
    with pytest.raises(ModelFault, match="several answers"):
        read_object(form % ('{"gain": 9}', '{"gain": 1}'), "gain")
    assert read(form % (FINAL, FINAL)) == (["say final"], True)
    assert examples_in(form % (DRAFT, FINAL), "commands") == ["say draft", "say final"]


@pytest.mark.parametrize(
    "text",
    [
        "Analysis: the square is dark. Light it [final].",
        "analysis of the square shows <3 torches, so the assistant finally places <count> more.",
        "[Analysis] It is dark. [Response] Run kill @e[tag=think] and kick <player> <reason>.",
        '{"description": "Here is my response: <think>", "commands": ["say </think> <answer>"]}',
    ],
)
def test_what_only_looks_like_a_mark_is_kept(text):
    assert answer_of(text) == text


@pytest.mark.parametrize("reason", ["schema_enforcement_failed", "MAX_TOKENS", "model_length", "abort", "SAFETY"])
def test_any_servers_word_for_an_early_end(reason):
    assert (read(FINAL, reason), read(FINAL, "eos")) == ((["say final"], False), (["say final"], True))
