from __future__ import absolute_import, division, print_function, unicode_literals

import os

import pytest
from fake_model import FakeModel, completion
from samples import write
from wire import KEY, openai_error, openai_reply

from utilityagent.agent.doctor import Finding, check_setup, line
from utilityagent.config import load_settings
from utilityagent.llm.spending import Ledger

READY = '{"ready": true}'


def lines_for(folder, config, *overrides):
    path, home = write(folder, "config.yml", config), "%s" % folder
    findings = check_setup(lambda: load_settings(path, overrides), "1.21.4", home, Ledger(home), lambda: False)
    lines = [line(finding) for finding in findings]
    assert not any(secret in it for it in lines for secret in (KEY, home, "?key", "\n"))
    return lines


def test_a_good_setup_passes_with_one_metered_call(tmp_path):
    with FakeModel(READY) as server:
        lines = lines_for(tmp_path, "", "model.url=" + server.url, "model.name=tiny")
    names = ["settings", "extensions", "agent and prompts", "caps", "model"]
    assert [it.partition(":")[0] for it in lines] == ["[ok] " + name for name in names]
    assert "tiny answered in" in lines[-1] and "100 tokens in and 20 out" in lines[-1]
    assert (len(server.requests), Ledger("%s" % tmp_path).in_all().tokens) == (1, 120)


def test_each_model_is_tried_and_a_fault_names_its_own_section(tmp_path):
    with FakeModel(openai_error(404, "The model %s does not exist" % KEY), "Sure!") as server:
        url = "model.url=%s?key=%s" % (server.url, KEY)
        first, second = lines_for(tmp_path, "compile-model: {name: small}", url)[-2:]
    assert first.startswith("[FAILED] model:") and "Check model.name" in first
    assert second.startswith("[note] compile-model: small answered") and "did not give the JSON" in second


def test_an_adaptation_and_a_cut_off_reply_are_told(tmp_path):
    with FakeModel(openai_error(400, "No.", param="response_format"), completion("{", "length")) as server:
        call, note = lines_for(tmp_path, "", "model.url=" + server.url)[-2:]
    assert call.startswith("[FAILED]") and "Raise model.max-output-tokens" in call
    assert note.startswith("[note] model:") and "no schema is sent" in note


def test_no_call_is_made_past_a_cap(tmp_path):
    with FakeModel(READY) as server:
        last = lines_for(tmp_path, "limits: {tokens-in-all: 10}", "model.url=" + server.url)[-1]
    assert (last.startswith("[FAILED] model: No call was made: limits.tokens-in-all"), server.requests) == (True, [])


@pytest.mark.parametrize(
    "name, text, expected",
    [
        ("config.yml", "agent: {planner: rules}", "[note] model: No call was made: no model is set up"),
        ("config.yml", "", "[FAILED] model: No model is set up. Set model.url"),
        ("config.yml", "village:\n  raduis: 9", "[FAILED] settings: config.yml, line 2:"),
        ("config.yml", "model: {api-key:%s}" % KEY, "[FAILED] settings: config.yml, line 1:"),
        ("prompts/plan.txt", "${nothing}", "[FAILED] agent and prompts: prompts"),
        ("extensions/mine.py", "def (", "[FAILED] extensions:"),
        ("spending.json", "{", "[FAILED] caps: spending.json is damaged"),
    ],
)
def test_what_is_wrong_is_said_without_the_folders_path(tmp_path, name, text, expected):
    for folder in ("prompts", "extensions"):
        os.mkdir(os.path.join("%s" % tmp_path, folder))
    write(tmp_path, name, text)
    assert lines_for(tmp_path, text if name == "config.yml" else "")[-1].startswith(expected)


def test_a_line_from_any_check_is_fit_to_paste():
    text = "See %s\nand https://example.com/v1?key=1" % os.path.join(os.path.expanduser("~"), "server")
    assert line(Finding("x", None, text)) == "[note] x: See ~%sserver and https://example.com/v1" % os.sep


def test_a_mishandled_schema_is_worked_around_and_told_of_again_later(tmp_path):
    with FakeModel(openai_reply("", reasoning_content=READY), READY, READY) as server:
        first, later = (lines_for(tmp_path, "", "model.url=" + server.url)[-2:] for _ in range(2))
    assert first[0].startswith("[ok] model") and "as if model.send-schema were false" in first[1]
    assert later[0].startswith("[ok] model") and "no schema is sent. Delete adaptations.json" in later[1]
