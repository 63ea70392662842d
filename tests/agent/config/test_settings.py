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
from utilityagent.util.files import read_json, read_text
from utilityagent.util.text import lowered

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
        ("model:\n  url:x\n  name: a\n", "line 2: this is not valid YAML: put a space after the colon."),
        ("model:\n  name: a: b\n", "line 2: this is not valid YAML: put text that has a colon in quotes."),
        (
            "model:\n  url: x\n  name a\n  b: c\n",
            "line 3: this is not valid YAML: write the line as `key: value`.",
        ),
        ("model:\n  url: x\n    name: a\n", "line 3: this is not valid YAML: its indent does not fit line 2's."),
        ("model:\n  url: x\n name: a\n", "line 3: this is not valid YAML: its indent does not fit line 2's."),
        ('model:\n  name: "\\Uffffffff"\n', "line 2: this is not valid YAML: put a path with backslashes in"),
        ("[a, b]: 1\n", "line 1: a key must be a name, not a list or a section."),
        ("guard: &a {<<: *a}\n", "line 1: an alias cannot be inside what it stands for."),
        ("guard:\n  <<: tp\n", "line 2: expected `key: value` lines under guard."),
        ("guard:\n  <<: *base\n", "line 2: this is not valid YAML: no &name above it matches its *name."),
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


def test_a_lost_space_or_indent_anywhere_in_the_shipped_file_is_named_by_its_own_line(tmp_path):
    # Comments stay between the keys, since they are what carries the parser past the slip.
    lines = re.sub(r"#.*", "#", read_text(SHIPPED)).split("\n")
    keys = [index for index, line in enumerate(lines) if re.match(r"  [a-z-]+: \S", line)]
    assert len(keys) > 20
    for index in keys[::2]:
        for slip, fix in ((lines[index].replace(": ", ":", 1), "space after the colon"), (lines[index][2:], "ndent")):
            text = "\n".join(lines[:index] + [slip] + lines[index + 1 : index + 12])
            message = message_of(load_settings, write(tmp_path, "config.yml", text))
            assert message.startswith("config.yml, line %d: " % (index + 1)) and fix in message, slip


def test_a_merge_gives_way_to_a_sections_own_keys_and_to_an_earlier_merge(tmp_path):
    text = """villages:
      a: &a {village: {radius: 20, height: 10}, agent.repairs: 2}
      b: &b {<<: *a, village.radius: 30}
      c: {village: {radius: 40}, <<: *b}
      d: {<<: [{agent.repairs: 0}, *b, *a]}
    """
    path = write(tmp_path, "config.yml", text)
    found = [load_settings(path, village=name) for name in "abcd"]
    assert [(it.village.radius, it.village.height, it.agent.repairs) for it in found] == [
        (20, 10, 2),
        (30, 10, 2),
        (40, 24, 2),
        (30, 10, 0),
    ]


def test_curly_quotes_are_quotes(tmp_path):
    text = "model: {name: “tiny”, api-key: '“kept”'}\nvillage.radius: „32“\n“guard.refuse”: [\u2018tp\u2019, «give»]\n"
    settings = load_settings(write(tmp_path, "config.yml", text), ["compile-model.name=“big”"]).by_key
    keys = ("model.name", "model.api-key", "village.radius", "guard.refuse", "compile-model.name")
    assert [settings[key] for key in keys] == ["tiny", "“kept”", 32, ["tp", "give"], "big"]
    assert load_settings(None, ["model.name=“a” or “b”"]).model.name == "“a” or “b”"


def alias_bomb(levels):
    return "&a%d [%s%s]" % (levels, alias_bomb(levels - 1), ",*a%d" % (levels - 1) * 8) if levels else "&a0 x"


PAST_A_LIMIT = {
    "bomb in a key": ("? %s\n: 1" % alias_bomb(12), "over the limit of 20,000 values"),
    "bomb in a value": ("guard.refuse: " + alias_bomb(12), "over the limit of 20,000 values"),
    "long alias": (
        "guard.refuse: [&a %s%s]" % ("x" * 5000, ",*a" * 300),
        "the file is over the limit of 1 MB",
    ),
    "deep list": ("guard.refuse: " + "[" * 100 + "]" * 100, "line 1: it is nested more than 20 levels deep"),
    "deep sections": ("".join(" " * it + "a:\n" for it in range(1000)), "line 20: it is nested more than 20 levels"),
    "large file": ("#" * (1 << 20) + "\n", "config.yml is over the limit of 1 MB."),
}


@pytest.mark.parametrize("name", sorted(PAST_A_LIMIT))
def test_a_file_past_a_limit_is_refused(tmp_path, name):
    text, expected = PAST_A_LIMIT[name]
    assert expected in message_of(load_settings, write(tmp_path, "config.yml", text))


def test_utf_16_with_no_mark_is_named(tmp_path):
    path = write(tmp_path, "config.yml", "preset: original\n", "utf-16-le")
    assert "as UTF-16 has. Save it as UTF-8." in message_of(load_settings, path)


def test_a_stored_file_has_no_limit_of_size(tmp_path):
    path = write(tmp_path, "run.json", '{"format": 1, "text": "%s"}' % ("x" * (1 << 20)))
    assert len(read_json(path, 1)["text"]) == 1 << 20
    assert "is damaged" in message_of(read_json, write(tmp_path, "run.json", "[" * 100000), 1)


def test_a_template_past_a_limit_is_refused(tmp_path):
    for text, expected in (("${utility}" * 1001, "1,000 placeholders"), ("x" * (1 << 20) + "x", "1 MB")):
        write(tmp_path, "plan.txt", text)
        assert "plan.txt is over the limit of " + expected in message_of(Templates, load_settings(), "%s" % tmp_path)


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


def test_case_does_not_follow_the_servers_language():
    java = pytest.importorskip("java.util")
    usual = java.Locale.getDefault()
    java.Locale.setDefault(java.Locale("tr", "TR"))
    try:
        settings = load_settings(None, ["VILLAGE.RADIUS=20", "agent.decider=MAXIMIZING"])
        assert (settings.village.radius, settings.agent.decider, lowered("IRON")) == (20, "maximizing", "iron")
    finally:
        java.Locale.setDefault(usual)
