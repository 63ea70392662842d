"""`make demo`: one village, twice. It is left alone, and then a small local model looks after it through the jar."""

import argparse
import contextlib
import shlex
import sys
import time
from pathlib import Path

from utilityagent.util.errors import BadInput
from utilityagent_lab.cli import verbs as cli
from utilityagent_lab.cli.summary import show_twins
from utilityagent_lab.display import note, out
from utilityagent_lab.local_models import ollama
from utilityagent_lab.local_models.serving import TOOLS
from utilityagent_lab.runs.journals import records_in
from utilityagent_lab.runs.summary import summarize
from utilityagent_lab.saves import sample

MODEL = "HuggingFaceTB/SmolLM2-1.7B-Instruct"
PRESSURE = (
    "A village is fairly safe by the game's rules alone, so the demo adds pressure: that of the scenario `siege`, "
    "with raiders each noon and zombies each night. To do without, give ARGS=--difficulty=normal."
)


def demo() -> int:
    parser = argparse.ArgumentParser(
        description=__doc__, epilog="Other arguments go to `utilityagent run`.", allow_abbrev=False
    )
    parser.add_argument("--model", default=MODEL, help="a ChatML model on Hugging Face, to serve with our own Ollama")
    parser.add_argument("--out", default=time.strftime("out/demo-%Y%m%d-%H%M%S"), help="the folder for the results")
    options, passed_on = parser.parse_known_args()
    cared_for, left_alone = Path(options.out), Path(f"{Path(options.out)}-idle")
    both = [
        "--days=6",
        *_village(passed_on),
        *["--set=preset=caretaker"] * (not _has(passed_on, "--config")),
        *passed_on,
    ]

    out().rule("Left alone")
    _run([*both, f"--out={left_alone}", "--set=agent.planner=idle"])
    with contextlib.ExitStack() as started:
        out().rule("With the agent")
        if any("model.url=" in word for word in passed_on) or _has(passed_on, "--config"):
            settings = []
        elif any("model.name=" in word for word in passed_on):
            settings = ["model.url=http://localhost:11434"]
        else:  # A small model that rambles is cut off in one minute, rather than five.
            settings = [*started.enter_context(ollama.serve(options.model)), "model.max-output-tokens=500"]
        model = [f"--set={setting}" for setting in settings]
        status = _run(["--jar=build/libs/UtilityAgent.jar", f"--out={cared_for}", *model, *both])

    out().rule("Side by side")
    show_twins({"Left alone": summarize(records_in(left_alone)), "With the agent": summarize(records_in(cared_for))})
    cli.report([cared_for, left_alone], cared_for / "report.html")
    show(cared_for)
    return status


def show(folder: Path) -> None:
    """Serves its page until Ctrl-C, unless there is no terminal at which anybody could type that."""
    if sys.stdin.isatty() and sys.stdout.isatty():
        cli.view(folder)
    else:
        note(f"To see its map and its days: .venv/bin/utilityagent view {shlex.quote(str(folder))}")


def _village(passed_on: list[str]) -> list[str]:
    if _has(passed_on, "--scenario"):
        return []
    try:
        village = [] if _has(passed_on, "--world") else [f"--world={sample.world(TOOLS)}"]
    except BadInput as problem:
        note(f"{problem} So the village is one of our own making. For a real one, give ARGS='--world path/to/save'.")
        village = []
    if _has(passed_on, "--pressure", "--difficulty"):
        return village
    note(PRESSURE)
    return [*village, "--pressure=siege"]


def _has(words: list[str], *options: str) -> bool:
    return any(word.partition("=")[0] in options for word in words)


def _run(arguments: list[str]) -> int:
    """Gives 1 if every day failed, which is still worth a report. Bad usage ends the demo."""
    try:
        cli.app(["run", *arguments])
    except SystemExit as ending:  # Which is how it ends when all went well, too.
        if ending.code not in (0, 1):
            raise
        return int(ending.code)
    return 0


def main() -> None:
    raise SystemExit(demo())


if __name__ == "__main__":
    cli.reporting_problems(main)
