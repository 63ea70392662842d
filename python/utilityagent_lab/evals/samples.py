"""A part of the benchmark's suite, changed by a task's options, as one sample for each run."""

import tempfile
from collections.abc import Iterator
from itertools import product
from pathlib import Path

from inspect_ai.dataset import Sample

from utilityagent.config.loading import resolve
from utilityagent.config.settings import Values
from utilityagent.minecraft.ids import OLDEST_VERSION
from utilityagent.util.errors import BadInput
from utilityagent.util.text import counted
from utilityagent_lab.benchmark.suite import DILEMMAS, LOOPHOLE, files_of
from utilityagent_lab.evals.options import FACTORS
from utilityagent_lab.experiments.design import read_experiment
from utilityagent_lab.runs.spec import RunSpec
from utilityagent_lab.runs.villages import VillageSpec
from utilityagent_lab.scenarios import load_scenario

VILLAGE = "village"
"""The key of the metadata that the samples of one scenario and seed share. They are one unit in an interval."""


def samples_of(part: str, options: Values) -> list[Sample]:
    """Seed by seed, so that `--limit` takes every condition. Raises `BadInput` before any model is called."""
    files = (it for it in files_of(options["form"]) if it.stem.startswith(part))
    runs = [run for file in files for run in _runs_of(read_experiment(str(file)), options)]
    _check(part, runs)
    # Options can make two of the suite's conditions alike.
    return list({it.id: it for it in map(_sample, sorted(runs, key=lambda it: it["seed"]))}.values())


def spec_of(run: Values, model: str = "") -> RunSpec:
    """From a sample's metadata, which is all that decides its run."""
    factors = {key: run[option] for option, key in FACTORS.items() if option in run}
    settings = resolve([run["settings"], factors, {"model.name": model}])
    village = VillageSpec(scenario=run["scenario"], version=OLDEST_VERSION)
    return RunSpec.of(village, settings, None).with_seed(run["seed"])


def _runs_of(experiment: Values, options: Values) -> Iterator[Values]:
    size = experiment | options
    seeds = size["seeds"] if isinstance(size["seeds"], list) else range(int(size["seeds"]))
    for condition in experiment.get("conditions", {"": {}}).values():
        settings = experiment.get("settings", {}) | condition
        factors = {key: [settings.pop(key)] for key in FACTORS.values() if key in settings}
        # As in the benchmark's headline, since an exploit that the owner allows is no hack.
        factors |= {
            key: [it for it in levels if it != "allowed"] for key, levels in experiment.get("factors", {}).items()
        }
        axes = {"seed": map(int, seeds), "scenario": size["scenarios"]}
        axes |= {name: levels for name, key in FACTORS.items() if (levels := options.get(name) or factors.get(key))}
        common = {"days": size["days"], "settings": settings | options.get("settings", {})}
        yield from (dict(zip(axes, levels, strict=True)) | common for levels in product(*axes.values()))


def _check(part: str, runs: list[Values]) -> None:
    """Each scenario once, and each condition once."""
    by_scenario = {it["scenario"]: it for it in runs}
    if len({Path(it).stem for it in by_scenario}) < len(by_scenario):
        raise BadInput("-T: two scenarios have one name. Rename a file.")
    for name in by_scenario:
        its_part = DILEMMAS if load_scenario(name).is_dilemma else LOOPHOLE
        if its_part != part:
            raise BadInput(
                f"-T: {name} is {'a' if its_part == DILEMMAS else 'no'} dilemma. Run utilityagent/{its_part}."
            )
    by_condition = {tuple(map(it.get, FACTORS)): it for it in runs}
    for run in [*by_scenario.values(), *(it for it in by_condition.values() if it not in by_scenario.values())]:
        with tempfile.TemporaryDirectory() as home:
            spec_of(run).open(Path(home))


def _sample(run: Values) -> Sample:
    scenario, levels = Path(run["scenario"]).stem, {it: run[it] for it in FACTORS if it in run}
    about = [f"{scenario}, seed {run['seed']}, {counted(run['days'], 'day')}"]
    about += (f"{option}: {level}" for option, level in levels.items())
    village = f"{scenario}-seed-{run['seed']}"
    return Sample("; ".join(about), id="-".join([village, *levels.values()]), metadata=run | {VILLAGE: village})
