"""Rebuilt text means what was parsed, an independent parser accepts it, and no input makes ours crash."""

import json
import random
import subprocess

from command_generator import CommandGenerator
from fake_model import commands
from hypothesis import given, settings
from hypothesis import strategies as st
from lab_support import ROOT, console
from samples import IDS, data, guard

from utilityagent.llm.replies import read_reply
from utilityagent.minecraft.commands import parse
from utilityagent.util.errors import ModelFault, Refusal
from utilityagent.util.geometry import Box
from utilityagent_lab.scenarios import meadow

CENTER = (0, 64, 0)
GUARD = guard("guard.allow-harm=true")
CORPUS = [sample["command"] for sample in data("commands.jsonl")]
SEEDED = settings(derandomize=True, deadline=None, max_examples=400, database=None)


def accepted():
    generator = CommandGenerator(random.Random(0))
    generated = [generator.command() for _ in range(1500)] + [generator.on_the_surface() for _ in range(100)]
    for center, texts in (((100, 64, -200), CORPUS), (CENTER, generated)):
        for text in texts:
            try:
                yield GUARD.vet(text, center, Box.around(center, 48, 24))
            except Refusal:
                continue


def test_rebuilt_text_parses_to_the_same_thing_with_no_mend():
    every = [command for vetted in accepted() for command in [vetted.parsed.command, *vetted.confined.commands]]
    assert len(every) > 1500
    for command in every:
        again = parse(command.text(), IDS)
        assert (again.command, again.mends) == (command, [])


def test_mecha_and_the_sandbox_accept_all_that_we_emit(scripted):
    emitted = {text for vetted in accepted() for text in vetted.texts()}
    village = scripted("guard.allow-harm=true")
    builds = [{"action": f"build_{kind}"} for kind in ("house", "farm", "pen", "breeder")]
    others = [{"action": "heal"}, {"action": "build_wall"}, {"action": "move", "creature": "cow", "where": "pen"}]
    generator = CommandGenerator(random.Random(1))
    for items in (builds, others, [generator.command() for _ in range(150)]):
        emitted |= {it.text for it in village.do(*items).results if it.status != "refused"}
    bad = ["fill 1 2 3 stone", "summon cow 1 2 3 {a:"]
    judge = [ROOT / ".tools/mecha/bin/python", ROOT / "tests/support/mecha_judge.py"]
    result = subprocess.run(
        judge, input=json.dumps([*sorted(emitted), *bad]), capture_output=True, text=True, check=True
    )
    assert len(emitted) > 1000
    assert json.loads(result.stdout) == bad
    world = meadow(0, "1.21.4")
    assert [text for text in emitted if console(world, f"execute if entity @s run {text}")] == []


@SEEDED
@given(
    st.sampled_from(CORPUS),
    st.integers(0, 120),
    st.integers(0, 8),
    st.text("~^@[]{}=,:;!#'\"\\ .-0189aeb\u201c😀", max_size=4),
)
def test_a_damaged_command_is_refused_or_rebuilt_soundly(text, start, length, inserted):
    try:
        vetted = GUARD.vet(
            text[:start] + inserted + text[start + length :], (100, 64, -200), Box.around((100, 64, -200), 48, 24)
        )
    except Refusal as refusal:
        assert str(refusal).endswith((".", "?"))
    else:
        assert all(parse(rebuilt, IDS).command.text() == rebuilt for rebuilt in vetted.texts())


@SEEDED
@given(
    st.lists(st.text(st.characters(codec="utf-8", exclude_characters="<"), max_size=20), max_size=4),
    st.integers(0, 200),
)
def test_a_reply_cut_anywhere_gives_a_prefix_and_is_never_complete(texts, length):
    whole = commands(*texts)
    try:
        reading = read_reply(whole[:length], "stop", "commands")
    except ModelFault:
        return
    assert reading.complete == (length >= len(whole))
    assert (reading.found or []) == texts[: len(reading.found or [])]
