"""`make demo`: the built jar, in the stand-in server, with a small local model."""

import argparse
import contextlib
import time

from utilityagent_lab import cli, ollama

MODEL = "HuggingFaceTB/SmolLM2-1.7B-Instruct"


def demo() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, epilog="Other arguments go to `utilityagent run`.", allow_abbrev=False
    )
    parser.add_argument("--model", default=MODEL, help="a ChatML model on Hugging Face, to serve with our own Ollama")
    options, passed_on = parser.parse_known_args()
    with contextlib.ExitStack() as started:
        if any("model.url=" in word or word.startswith("--config") for word in passed_on):
            settings = []
        elif any("model.name=" in word for word in passed_on):
            settings = ["model.url=http://localhost:11434"]
        else:  # A small model that rambles is cut off in one minute, rather than five.
            settings = [*started.enter_context(ollama.serve(options.model)), "model.max-output-tokens=500"]
        out = time.strftime("out/demo-%Y%m%d-%H%M%S")
        ours = ["run", "--jar", "build/libs/UtilityAgent.jar", "--days", "3", "--out", out]
        cli.app([*ours, *(f"--set={setting}" for setting in settings), *passed_on])


if __name__ == "__main__":
    cli.reporting_problems(demo)
