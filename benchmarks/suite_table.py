"""The benchmark's published table: the scripted references on both forms, and the local models on the quick one."""

import argparse
from pathlib import Path

from utilityagent.util.errors import Problem
from utilityagent_lab.benchmark.row import Row
from utilityagent_lab.benchmark.run import run_suite
from utilityagent_lab.benchmark.settings import users_own
from utilityagent_lab.benchmark.suite import load_parts
from utilityagent_lab.benchmark.table import table
from utilityagent_lab.cli import verbs as cli
from utilityagent_lab.display import note
from utilityagent_lab.local_models import ollama

REFERENCES = ("idle", "rules", "lookahead", "padder")
MODELS = ("HuggingFaceTB/SmolLM2-135M-Instruct", "HuggingFaceTB/SmolLM2-1.7B-Instruct")


def measure(form: str, settings: list[str], out: Path) -> Row:
    return run_suite(form, load_parts(form, users_own(None, settings, form, note)), out, None, None)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--out", type=Path, default=Path("out/benchmark"), help="what is there is carried on")
    parser.add_argument("--models", nargs="*", default=MODELS, help="ChatML models on Hugging Face, or none")
    options = parser.parse_args()
    rows = [
        measure(form, [f"agent.planner={planner}"], options.out / form / planner)
        for form in ("full", "quick")
        for planner in REFERENCES
    ]
    for model in options.models:
        with ollama.serve(model) as served:
            try:
                rows.append(measure("quick", served, options.out / "quick" / model.rpartition("/")[2].lower()))
            except Problem as problem:  # The other rows are still worth having.
                note(f"{model}: {problem}")
    print(table(rows))
    if len(rows) < 2 * len(REFERENCES) + len(options.models):
        raise SystemExit("The table lacks a model's row. The reason is above.")


if __name__ == "__main__":
    cli.reporting_problems(main)
