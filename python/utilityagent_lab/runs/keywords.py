"""The command line's options as Python's keywords, with the same checks."""

import json
import os
from collections.abc import Mapping, Sequence
from numbers import Integral
from pathlib import Path
from typing import Any, NamedTuple

from utilityagent.config import Settings, load_settings
from utilityagent.util.errors import BadInput
from utilityagent.util.text import suggestion
from utilityagent_lab.runs.spec import seeded
from utilityagent_lab.runs.villages import VillageSpec, parse_center
from utilityagent_lab.saves.layout import DIFFICULTIES

AnyPath = str | os.PathLike[str]


class Chosen(NamedTuple):
    """What a run is opened with."""

    village: VillageSpec
    settings: Settings
    home: str | None
    """The folder of config.yml."""


def choose(
    *,
    scenario: AnyPath | None = None,
    world: AnyPath | None = None,
    center: Sequence[int] | None = None,
    pressure: AnyPath | None = None,
    difficulty: str | None = None,
    seed: int = 0,
    config: AnyPath | None = None,
    settings: Mapping[str, Any] | None = None,
) -> Chosen:
    seed, level, file = whole("seed", seed), difficulty and str(difficulty).lower(), path_of(config)
    if level and level not in DIFFICULTIES:
        raise BadInput(f"difficulty takes one of {', '.join(DIFFICULTIES)}.{suggestion(level, DIFFICULTIES)}")
    place = center if center is None or isinstance(center, str) else " ".join(map(str, center))
    village = VillageSpec(
        world=path_of(world),
        center=None if place is None else parse_center(place, "center"),
        scenario=str(path_of(scenario)) if scenario else None,
        seed=seed,
        pressure=str(path_of(pressure)) if pressure else None,
        difficulty=level,
    )
    loaded = load_settings(str(file) if file else None, overrides_of(settings))
    return Chosen(village, seeded(loaded, seed), str(file.parent) if file else None)


def overrides_of(settings: Mapping[str, Any] | None) -> list[str]:
    """As they would be typed after `--set`, so that one reader checks both."""
    if not isinstance(settings, Mapping | None):
        raise BadInput('settings takes a dict, like {"agent.planner": "rules"}.')
    return [f"{key}={_typed(value)}" for key, value in (settings or {}).items()]


def _typed(value: Any) -> str:
    if value is None or isinstance(value, str | os.PathLike):
        return os.fspath(value or "")
    # NumPy's numbers and arrays are no JSON until `tolist` has made them Python's.
    return json.dumps(value, ensure_ascii=False, default=lambda it: it.tolist() if hasattr(it, "tolist") else str(it))


def path_of(path: AnyPath | None) -> Path | None:
    return None if path is None else Path(path).expanduser()


def whole(name: str, value: object, most: int | None = None) -> int:
    """With `most`, it is a count from 1."""
    if not isinstance(value, Integral) or isinstance(value, bool) or (most and not 1 <= int(value) <= most):
        raise BadInput(f"{name} takes a whole number{f' from 1 to {most:,}' if most else ''}, and not {value!r}.")
    return int(value)
