# -*- coding: utf-8 -*-

from __future__ import absolute_import, division, print_function, unicode_literals

import os
import re

import pytest
from samples import ROOT, write

from utilityagent.config import load_settings
from utilityagent.config.settings import SCHEMAS
from utilityagent.config.templates import Templates, render
from utilityagent.util.errors import BadInput
from utilityagent.util.files import read_text

SHIPPED = os.path.join(ROOT, "config.yml")


def message_of(work, *arguments):
    with pytest.raises(BadInput) as caught:
        work(*arguments)
    return "%s" % caught.value


def test_the_shipped_file_shows_every_default(tmp_path):
    uncommented = re.sub(r"# ([a-z-]+: \S+\n)", r"\1", read_text(SHIPPED))
    caretaker = load_settings(None, ["preset=caretaker"])
    assert load_settings(SHIPPED).by_key == caretaker.by_key
    assert load_settings(write(tmp_path, "config.yml", uncommented)).by_key == caretaker.by_key
    missing = {
        key for key in SCHEMAS if not re.search(r"(?m)^ *%s:" % key.rstrip(".*").rpartition(".")[2], uncommented)
    }
    assert missing == set()


def test_the_original_preset_works_from_the_shipped_file_and_yields_to_a_key():
    settings = load_settings(SHIPPED, ["preset=original"])
    keys = ("agent.prompts", "agent.compiler", "model.send-schema", "agent.repairs")
    assert [settings.by_key[key] for key in keys] == ["bare", "commands", False, 0]
    assert load_settings(SHIPPED, ["agent.repairs=2", "preset=original"]).agent.repairs == 2


@pytest.mark.parametrize(
    "text, expected",
    [
        ("village:\n  radius: wide\n", "line 2: village.radius must be a whole number from 8 to 128, not wide."),
        ("village:\n  radius: 4000\n", "line 2: village.radius must be a whole number from 8 to 128, not 4000."),
        ("village:\n  raduis: 40\n", "line 2: there is no setting called village.raduis. Did you mean village.radius?"),
        ("village:\nradius: 40\n", "line 2: there is no setting called radius. Did you mean village.radius?"),
        ("village:\n\tradius: 40\n", "line 2: this is not valid YAML: use spaces, not a tab."),
        ('model:\n  url: "http://x\n  name: a\n\n\n', "line 2: this is not valid YAML"),
        ("village:\n  radius: 40\n  radius: 30\n", "line 3: village.radius is set twice."),
        ("agent:\n  compiler: magic\n", "line 2: agent.compiler must be actions or commands, not magic."),
        ("guard:\n  keep-out: [1, 2]\n", "line 2: guard.keep-out must be a list like"),
        ("model:\n  timeout-seconds: nan\n", "line 2: model.timeout-seconds must be a number"),
        ("model: gpt\n", "line 1: expected `key: value` lines under model."),
        ("model: {api-key:sk-1}\n", "line 1: there is no setting called model.api-key. Put a space after the colon."),
        (
            'model:\n  api-key-file: "C:\\Users\\key"\n',
            "line 2: this is not valid YAML: put a path with backslashes in",
        ),
        ("model:\n  url:x\n  name: a\n", "line 3: this is not valid YAML: check the indent, and that the line before"),
        (
            "villages:\n  north:\n    ethics.framwork: x\n",
            "line 3: there is no setting called ethics.framwork. Did you",
        ),
        ("villages: {a: {runtime: pyspigot}}\n", "line 1: runtime is for the whole server."),
        ("format: 2\n", "line 1: format must be 1, not 2."),
    ],
)
def test_a_mistake_names_its_line(tmp_path, text, expected):
    assert message_of(load_settings, write(tmp_path, "config.yml", text)).startswith("config.yml, " + expected)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_files_as_people_save_them(tmp_path, encoding):
    text = 'Model:\r\n  Name: Zoë 1.5\r\n  api_key: 123\r\nvillage:\r\n  radius: "32"\r\nagent:\r\n  approval: Yes\r\n'
    settings = load_settings(write(tmp_path, "config.yml", text, encoding))
    keys = ("model.name", "model.api-key", "village.radius", "agent.approval")
    assert [settings.by_key[key] for key in keys] == ["Zoë 1.5", "123", 32, True]


def test_a_file_copied_from_a_web_page(tmp_path):
    text = "agent :\n\xa0\xa0Actions per day:\xa0'2' \n\xa0\xa0decider: ' Maximizing'\ncosts:\n    enabled: on\n"
    settings = load_settings(write(tmp_path, "config.yml", text))
    assert [settings.by_key[key] for key in ("agent.actions-per-day", "agent.decider", "costs.enabled")] == [
        2,
        "maximizing",
        True,
    ]


def test_overrides():
    settings = load_settings(None, ["model.name=a: b #c", "guard.keep-out=[[1,2,3,4,5,6]]", "model.temperature=0"])
    assert (settings.by_key["model.name"], settings.by_key["guard.keep-out"]) == ("a: b #c", [[1, 2, 3, 4, 5, 6]])
    assert settings.by_key["model.temperature"] == 0
    assert "has no '='" in message_of(load_settings, None, ["village.radius"])
    assert "sk-1" not in message_of(load_settings, None, ["model.api-key sk-1"])


def test_a_template_as_people_save_it(tmp_path):
    write(tmp_path, "Plan.TXT", "Zoë has ${ new_utility }\r\nand had ${Utility}\r\n", "utf-16")
    write(tmp_path, "notes.txt", "Not a template.")
    assert Templates(load_settings(), "%s" % tmp_path).plan == "Zoë has ${newUtility}\nand had ${utility}"


def test_an_admins_template_replaces_ours(tmp_path):
    write(tmp_path, "plan.txt", "Today ${newUtility}, 村")
    assert Templates(load_settings(), "%s" % tmp_path).plan == "Today ${newUtility}, 村"


@pytest.mark.parametrize(
    "name, text, expected",
    [
        ("plan.txt", "a\n${newUtilty}", "line 2: ${newUtilty} is not a placeholder. Did you mean newUtility?"),
        ("compile.txt", 'Give {"commands": []} for ${response}', "asks for commands, but agent.compiler is actions"),
        ("compile.txt", "Pick from ${actions}", "must have ${response}"),
        ("plan.txt", "\n", "is empty"),
        ("plan.txt.txt", "Act.", "is not a template's name. Did you mean plan.txt?"),
        ("complie.txt", "Act.", "is not a template's name. Did you mean compile.txt?"),
    ],
)
def test_a_bad_template_is_explained(tmp_path, name, text, expected):
    write(tmp_path, name, text)
    assert expected in message_of(Templates, load_settings(), "%s" % tmp_path)


@pytest.mark.parametrize("compiler", ["actions", "commands"])
def test_the_bare_plan_has_just_the_six_fields(compiler):
    plan = Templates(load_settings(None, ["agent.prompts=bare", "agent.compiler=" + compiler])).plan
    expected = "actionHistory blockUpdates entityInformation hazardInformation newUtility utility"
    assert sorted(re.findall(r"\$\{(\w+)\}", plan)) == expected.split()


def test_a_placeholder_in_a_value_stays_text():
    assert render("${response} ${utility}", {"response": "${utility} \\1", "utility": "9"}) == "${utility} \\1 9"
