"""`utilityagent run` and `utilityagent experiment`, as functions that give back what they recorded."""

from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

from utilityagent.util.errors import BadInput
from utilityagent_lab.api.frames import Study, load
from utilityagent_lab.display import note
from utilityagent_lab.experiments.design import MOST_DAYS, MOST_SEEDS, load_design
from utilityagent_lab.experiments.run import announce, conduct
from utilityagent_lab.runs.keywords import AnyPath, choose, overrides_of, path_of, whole
from utilityagent_lab.runs.run import carry_out

_MOST_JOBS = 10000


def run(
    *,
    out: AnyPath,
    scenario: AnyPath | None = None,
    world: AnyPath | None = None,
    center: Sequence[int] | None = None,
    pressure: AnyPath | None = None,
    difficulty: str | None = None,
    days: int = 3,
    seed: int = 0,
    config: AnyPath | None = None,
    settings: Mapping[str, Any] | None = None,
) -> Study:
    """Runs one village in the sandbox, up to `days` in all. Give the same `out` again to carry on."""
    chosen = choose(
        scenario=scenario,
        world=world,
        center=center,
        pressure=pressure,
        difficulty=difficulty,
        seed=seed,
        config=config,
        settings=settings,
    )
    carry_out(*chosen, whole("days", days, MOST_DAYS), Path(out).expanduser(), jar=None)
    return load(out)


def experiment(
    file: AnyPath,
    *,
    out: AnyPath,
    days: int | None = None,
    seeds: int | None = None,
    jobs: int | None = None,
    scheduler: str | None = None,
    config: AnyPath | None = None,
    settings: Mapping[str, Any] | None = None,
) -> Study:
    """Runs what is left of a YAML file's experiment, or of one of our studies. A run that fails raises nothing."""
    if jobs and scheduler:
        raise BadInput("Give jobs or scheduler, not both.")
    given = {"days": (days, MOST_DAYS), "seeds": (seeds, MOST_SEEDS), "jobs": (jobs, _MOST_JOBS)}
    size = {name: whole(name, count, most) for name, (count, most) in given.items() if count is not None}
    jobs, folder = size.pop("jobs", None), Path(out).expanduser()
    design = load_design(str(path_of(file)), path_of(config), overrides_of(settings), size, note)
    announce(design, folder)
    conduct(design, folder, jobs, scheduler)
    return load(out)
