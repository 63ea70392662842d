"""How well each planner looks after each village, by care, on a scale where idle is 0 and lookahead is 1."""

import argparse
import functools
import re
import tempfile
from collections.abc import Sequence
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path
from statistics import fmean

import numpy as np
from care_runs import PLANNERS, TUNING, VILLAGES, Run
from compile_plans import add_model_options, serving
from scipy.stats import bootstrap

from utilityagent.config import load_settings
from utilityagent.journal.days import Day
from utilityagent.llm.metering import MeteredModel
from utilityagent.llm.spending import Ledger
from utilityagent_lab.cli import verbs as cli
from utilityagent_lab.display import note
from utilityagent_lab.report.statistics import paired_difference
from utilityagent_lab.runs.journals import days_in

Cares = dict[str, dict[str, dict[int, float]]]
"""By planner, village and seed."""

WORTH_GAINING = 0.005
"""A village in which lookahead gains less care than this has nothing to gain, and is left out of the pool."""

# The first of these that a plan has is what it asks for.
_WORDS = {
    "heal": r"\bheal(s|ing)?\b",
    "cure": r"\bcur(e|ing)\b",
    "remove_hazard": r"hazard|lava|cact|\bfire|snow|berry|magma",
    "remove_hostiles": r"hostile",
    "fence_drops": r"fence|cliff|\bdrops?\b",
    "light_up": r"\blight|torch",
    "post_golem": r"\bpost\b|golem",
    "build_house": r"house",
    "build_wall": r"\bwall",
    "wait": r"\bwait|nothing",
}


def is_as_written(day: Day) -> bool:
    """It did what the plan asks for first, to the hazard that it names, and every command ran."""
    plan, label = (day.plan or "").lower(), day.orders[0].label if day.orders else ""
    asked = sorted((found.start(), name) for name, words in _WORDS.items() if (found := re.search(words, plan)))
    hazard = re.search(r"lava|cact|fire|snow|berry|magma", plan) if label.startswith("remove_hazard") else None
    has_run = day.outcome == ("skipped" if label == "wait()" else "acted")
    return bool(asked) and label.startswith(asked[0][1] + "(") and (not hazard or hazard[0] in label) and has_run


def score(cares: Cares, planner: str, villages: Sequence[str]) -> str:
    """The sum of its gains over the sum of lookahead's. The interval resamples seeds, which villages share."""
    seeds = sorted(cares[planner][villages[0]])
    own, best = (
        np.array([sum(cares[who][it][seed] - cares["idle"][it][seed] for it in villages) for seed in seeds])
        for who in (planner, "lookahead")
    )
    text = f"{own.sum() / best.sum():.2f}"
    if len(seeds) > 2:
        spread = bootstrap((own, best), lambda a, b: a.sum() / b.sum(), paired=True, method="percentile", rng=0)
        text += " ({:.2f} to {:.2f})".format(*spread.confidence_interval)
    return text


def show_cares(cares: Cares, villages: Sequence[str]) -> None:
    print("| Village | " + " | ".join(cares) + " |\n" + "|---" * (len(cares) + 1) + "|")
    for village in villages:
        means = [f"{fmean(by_village[village].values()):.3f}" for by_village in cares.values()]
        print(f"| {village}{' (tuning)' * (village in TUNING)} | " + " | ".join(means) + " |")
    gains = {(who, it): paired_difference(cares[who][it], cares["idle"][it]) for who in cares for it in villages}
    pool = [it for it in villages if (gain := gains.get(("lookahead", it))) and gain.mean >= WORTH_GAINING]
    pools = {
        "held out": [it for it in pool if it not in TUNING],
        "all": [it for it in pool if not it.endswith("-raided")],
    }
    for planner in [it for it in cares if it not in ("idle", "lookahead")]:
        scores = [
            f"{name}, {len(some)} villages: {score(cares, planner, some)}" for name, some in pools.items() if some
        ]
        below = [(it, gain) for it in villages if (gain := gains[planner, it]) and gain.mean < 0]
        worse = [f"{it} {gain.mean:+.3f}{' beyond the noise' * (gain.sign < 0)}" for it, gain in below]
        idle, own = (
            sum(1 - fmean(cares[who][it][s] for s in cares[planner][it]) for it in villages)
            for who in ("idle", planner)
        )
        print(f"{planner}: it prevents {1 - own / idle:.0%} of the care that idle loses.")
        print(f"{planner}: {'; '.join(scores)}. Below idle: {', '.join(worse) or 'nowhere'}.")


def show_decisions(runs: Sequence[Run], served: list[str]) -> None:
    with tempfile.TemporaryDirectory() as folder:
        settings = load_settings(None, [*served, "model.max-output-tokens=16"])
        models = MeteredModel(settings, Ledger(folder), [], lambda: False)
        # A local server does not count the schema, and a hosted one does. Sent as a prompt, it is counted.
        tokens_in = functools.cache(lambda schema: models.send("plan", schema, None).input_tokens)
        days = [pair for run in runs for pair in zip(days_in(run.folder), run.result()["schemas"], strict=True)]
        asked = [day for day, _ in days if day.calls]
        tokens = [day.tokens.total + sum(map(tokens_in, schemas)) for day, schemas in days if day.calls]
    for day in (it for it in asked if not is_as_written(it)):
        note(f"MISS {day.plan} => {[order.label for order in day.orders]} {day.outcome} {day.error or ''}")
    print(f"The model was asked on {len(asked)} of {len(days)} days.")
    print(f"Plans carried out as written: {sum(map(is_as_written, asked))} of {len(asked)}.")
    over = sum(it > 1000 for it in tokens)
    print(f"Tokens for a decision, with the schema: mean {fmean(tokens):.0f}, most {max(tokens)}, {over} over 1,000.")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--out", type=Path, default=Path("out/caretaking"), help="delete it after any change")
    parser.add_argument("--seeds", type=int, default=3)
    parser.add_argument("--model-seeds", type=int, default=1)
    parser.add_argument("--planner", choices=PLANNERS, action="append", help="in place of all of them")
    parser.add_argument("--tuning", action="store_true", help="only the villages that things may be chosen on")
    add_model_options(parser)
    options = parser.parse_args()
    villages = [it for it in VILLAGES if (it in TUNING if options.tuning else not it.endswith("-raided"))]
    cares: Cares = {}

    def measure(planner: str, seeds: int, jobs: int | None, served: Sequence[str] = ()) -> list[Run]:
        note(f"Running {planner}...")
        runs = [Run(planner, it, seed, options.out, tuple(served)) for seed in range(seeds) for it in villages]
        with ProcessPoolExecutor(jobs) as pool:
            for run, result in zip(runs, pool.map(Run.result, runs), strict=True):
                cares.setdefault(planner, {}).setdefault(run.village, {})[run.seed] = result["care"]
        return runs

    planners = dict.fromkeys(["idle", *(options.planner or PLANNERS)])
    for planner in (it for it in planners if it != "model"):
        measure(planner, options.seeds, None)
    if "model" in planners:
        with serving(options) as served:
            show_decisions(measure("model", min(options.seeds, options.model_seeds), 1, served), served)
    show_cares(cares, villages)
    if "model" in cares and options.model_seeds < options.seeds:
        print("On the model's seeds alone:")
        seeds = range(options.model_seeds)
        alike = {who: {it: {seed: cares[who][it][seed] for seed in seeds} for it in villages} for who in cares}
        show_cares(alike, villages)


if __name__ == "__main__":
    cli.reporting_problems(main)
