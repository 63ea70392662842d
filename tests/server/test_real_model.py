"""Real Ollama and llama.cpp servers. The model is too small to plan well, so this checks the plumbing."""

import json
import re

import pytest
from lab_support import JAR, cli, log_of

from utilityagent.config import load_settings
from utilityagent.journal.records import Call
from utilityagent.llm.client import Client
from utilityagent.llm.schemas import closed_object
from utilityagent.minecraft.commands.pattern import PATTERN
from utilityagent.util.errors import NoAnswer
from utilityagent_lab.local_models import llama_cpp, ollama
from utilityagent_lab.runs.journals import records_in

pytestmark = pytest.mark.model

MODEL = "HuggingFaceTB/SmolLM2-135M-Instruct"
SERVERS = {
    "ollama": lambda: ollama.serve(MODEL),
    "llama.cpp": lambda: llama_cpp.serve(MODEL, "--ctx-size", "4096", "--threads", "1"),
}


@pytest.fixture(scope="module", params=SERVERS)
def settings(request):
    with SERVERS[request.param]() as served:
        yield served


def test_a_day_through_the_jar(tmp_path, settings):
    # Left to the full prompt, this model repeats it until it is cut off.
    (tmp_path / "prompts").mkdir()
    (tmp_path / "prompts/plan.txt").write_text(
        "A village has utility ${newUtility}. In one short sentence, say that you will heal its villagers."
    )
    (tmp_path / "config.yml").write_text("model: {temperature: 0, max-output-tokens: 400, reasoning-effort: none}")
    overrides = [f"--set={setting}" for setting in settings]
    result = cli(
        "run", "--jar", JAR, "--days", 1, "--out", tmp_path / "out", "--config", tmp_path / "config.yml", *overrides
    )
    (day,) = log_of(tmp_path / "out")
    plan, compiled, *_ = (record for record in records_in(tmp_path / "out") if isinstance(record, Call))
    assert (result.returncode, day["error"]) == (0, None), result.stdout
    assert plan.tokens.input > 10 and compiled.tokens.input > 200
    assert "smollm2" in plan.model.lower()
    assert json.loads(compiled.reply)["actions"]
    assert day["commands"]


def test_a_raw_command_is_held_to_the_pattern(settings):
    """Left free, this model writes the invented command that it is asked for."""
    model = Client(
        load_settings(None, [*settings, "model.max-output-tokens=100", "model.temperature=0"]), "plan", lambda: False
    )
    schema = closed_object([("command", {"type": "string", "pattern": PATTERN})])
    reply = model.send('Reply with this JSON: {"command": "/summon cow here"}', schema)
    assert re.search(PATTERN, json.loads(reply.text)["command"]), reply.text


def test_a_prompt_that_is_too_long_is_refused_and_never_cut(settings):
    model = Client(load_settings(None, [*settings, "model.max-output-tokens=16"]), "plan", lambda: False)
    with pytest.raises(NoAnswer, match="does not fit the model's context"):
        model.send("7 " * 4500)
