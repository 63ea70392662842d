"""Fuzzes the command parser, the guard's vetting and the reply reader. Arguments go to libFuzzer."""

import contextlib
import json
import sys
import tempfile
from pathlib import Path

import atheris

with atheris.instrument_imports(include=["utilityagent"]):
    from utilityagent.config import load_settings
    from utilityagent.guard import Guard
    from utilityagent.llm.replies import read_reply
    from utilityagent.minecraft.ids import Ids
    from utilityagent.util.errors import ModelFault, Refusal
    from utilityagent.util.geometry import Box

DATA = Path(__file__).parent.parent / "tests/data"
CENTER = (100, 64, -200)
BOUNDS = Box.around(CENTER, 48, 24)
GUARD = Guard(load_settings(), Ids())


def try_input(data: bytes) -> None:
    text = data.decode("utf-8", "replace")
    with contextlib.suppress(ModelFault):
        read_reply(text, "stop", "commands")
    try:
        vetted = GUARD.vet(text, CENTER, BOUNDS)
    except Refusal:
        return
    # What a day stores must mean the same when it is read back to be run.
    again = GUARD.vet(vetted.parsed.command.text(), CENTER, BOUNDS)
    if again.parsed.command != vetted.parsed.command or again.parsed.mends:
        raise AssertionError(f"{text!r} was rebuilt as {vetted.parsed.command.text()!r}")
    if vetted.confined.box and not BOUNDS.encloses(vetted.confined.box):
        raise AssertionError(f"{text!r} may write outside the village")


def main() -> None:
    with tempfile.TemporaryDirectory() as corpus:
        for name, key in (("commands.jsonl", "command"), ("replies.jsonl", "reply")):
            for index, line in enumerate((DATA / name).read_text(encoding="utf-8").splitlines()):
                Path(corpus, f"{key}-{index}").write_text(json.loads(line)[key][:600], encoding="utf-8")
        atheris.Setup([*sys.argv, corpus], try_input)
        atheris.Fuzz()


if __name__ == "__main__":
    main()
