from __future__ import absolute_import, division, print_function, unicode_literals

import pytest
from samples import data

from utilityagent.llm.replies import read_reply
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
