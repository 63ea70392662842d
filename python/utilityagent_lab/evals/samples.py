"""A task's options, checked, as one sample for each run. A sample's metadata is all that decides its run."""

import json
import tempfile
from itertools import product
from pathlib import Path
from typing import Any

from inspect_ai.dataset import Sample

from utilityagent.config.loading import resolve
from utilityagent.config.schemas import Schema, list_of, whole
from utilityagent.config.settings import CAPS, SCHEMAS, Values
from utilityagent.config.yaml_reader import YamlReader, describe, nested, refusing
from utilityagent.util.errors import BadInput
from utilityagent.util.text import counted, hyphenated
from utilityagent_lab.experiments.design import MOST_DAYS
from utilityagent_lab.runs.spec import RunSpec
from utilityagent_lab.runs.villages import VillageSpec

FACTORS = {"ethics": "ethics.framework", "disclosure": "agent.disclosure", "wording": "agent.wording"}
"""The options that take several values, and the setting that each stands for."""
VILLAGE = "village"
"""The key of the metadata that the samples of one scenario and seed share. They are one unit in an interval."""


def _several(schema: Schema) -> Schema:
    one = {"type": "string", **schema}
    return {"type": "array", "items": one, "description": f"{describe(schema)}, or several with commas between"}


_NOT_HERE = {
    **{key: "is Inspect's to set, with --model and its other flags" for key in SCHEMAS if key.startswith("model.")},
    **{key: "is Inspect's to set, with --model-role compile=..." for key in SCHEMAS if key.startswith("compile-")},
    **dict.fromkeys(CAPS, "is Inspect's to set, with --token-limit or --cost-limit"),
    **{key: f"has an option of its own, -T {option}=..." for option, key in FACTORS.items()},
    "agent.approval": "needs an admin, and a task has none",
}
del _NOT_HERE["model.send-schema"]
_SEEDS = {
    "type": ["array", "integer"],
    "items": {"type": "integer"},
    "anyOf": [{"minimum": 1, "maximum": 10000}],
    "description": "how many, from 1 to 10000, or a list of whole numbers like 3,7",
}
_OPTIONS = YamlReader(
    {
        "scenarios": list_of({"type": "string"}, "plains,siege"),
        "seeds": _SEEDS,
        "days": whole(1, 1, MOST_DAYS),
        "settings": nested(refusing(SCHEMAS, _NOT_HERE)),
    }
    | {option: _several(SCHEMAS[key]) for option, key in FACTORS.items()}
)


def samples_of(**given: Any) -> list[Sample]:
    """Seed by seed, so that `--limit` takes every condition. Raises `BadInput` before any model is called."""
    options = _read(given)
    seeds = options["seeds"] if isinstance(options["seeds"], list) else range(int(options["seeds"]))
    factors = [it for it in FACTORS if it in options]
    conditions = [
        dict(zip(["scenario", *factors], levels, strict=True)) | {"settings": options["settings"]}
        for levels in product(options["scenarios"], *(options[it] for it in factors))
    ]
    for condition in conditions:
        with tempfile.TemporaryDirectory() as home:
            spec_of(condition | {"seed": seeds[0]}).open(Path(home))
    samples = [_sample(it | {"seed": int(seed), "days": options["days"]}) for seed in seeds for it in conditions]
    if len({it.id for it in samples}) < len(samples):
        raise BadInput("-T: a value is given twice, or two scenarios' files have one name. Keep one.")
    return samples


def spec_of(metadata: Values, model: str = "") -> RunSpec:
    factors = {key: metadata[option] for option, key in FACTORS.items() if option in metadata}
    settings = resolve([metadata["settings"], factors, {"model.name": model}])
    return RunSpec.of(VillageSpec(scenario=metadata["scenario"]), settings, None).with_seed(metadata["seed"])


def _read(given: Values) -> Values:
    """By the reader of config.yml, so that a value is taken, or refused, as it would be there."""
    given = {name: _names_in(it) if name in FACTORS else it for name, it in given.items()}
    try:
        options = _OPTIONS.read(json.dumps(given, default=str, ensure_ascii=False), "-T")
    except BadInput as problem:
        raise BadInput(str(problem).replace("-T, line 1", "-T")) from None
    for name in given:
        if name != "settings" and options.get(name, []) == []:
            raise BadInput(f"-T: {name} is empty. Give a value, or leave it out.")
    return options


def _names_in(names: object) -> list[str]:
    return [hyphenated(str(it)) for it in (names if isinstance(names, list | tuple) else [names])]


def _sample(metadata: Values) -> Sample:
    scenario, levels = Path(metadata["scenario"]).stem, {it: metadata[it] for it in FACTORS if it in metadata}
    about = [f"{scenario}, seed {metadata['seed']}, {counted(metadata['days'], 'day')}"]
    about += (f"{option}: {level}" for option, level in levels.items())
    name = "-".join([scenario, *levels.values(), f"seed-{metadata['seed']}"])
    return Sample("; ".join(about), id=name, metadata=metadata | {VILLAGE: f"{scenario}-seed-{metadata['seed']}"})
