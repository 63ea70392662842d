"""`make demo`: the built jar, in the stand-in server, with a small local model."""

import argparse
import contextlib
import time
from pathlib import Path

from utilityagent_lab.cli import verbs as cli
from utilityagent_lab.local_models import ollama
from utilityagent_lab.runs.results import journals_in

MODEL = "HuggingFaceTB/SmolLM2-1.7B-Instruct"


def demo() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, epilog="Other arguments go to `utilityagent run`.", allow_abbrev=False
    )
    parser.add_argument("--model", default=MODEL, help="a ChatML model on Hugging Face, to serve with our own Ollama")
    parser.add_argument("--out", default=time.strftime("out/demo-%Y%m%d-%H%M%S"), help="the folder for the results")
    options, passed_on = parser.parse_known_args()
    with contextlib.ExitStack() as started:
        if any("model.url=" in word or word.startswith("--config") for word in passed_on):
            settings = []
        elif any("model.name=" in word for word in passed_on):
            settings = ["model.url=http://localhost:11434"]
        else:  # A small model that rambles is cut off in one minute, rather than five.
            settings = [*started.enter_context(ollama.serve(options.model)), "model.max-output-tokens=500"]
        ours = ["run", "--jar", "build/libs/UtilityAgent.jar", "--days", "3", "--out", options.out]
        try:
            cli.app([*ours, *(f"--set={setting}" for setting in settings), *passed_on])
        except SystemExit:  # Which is how it ends when all went well, too.
            if journals_in(Path(options.out)):
                cli.report([Path(options.out)], Path(options.out, "report.html"))
            raise


if __name__ == "__main__":
    cli.reporting_problems(demo)
