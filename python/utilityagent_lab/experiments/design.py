"""An experiment's file, read and checked. Nothing here calls a model or writes a result."""

import math
import tempfile
import zlib
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, replace
from itertools import product
from pathlib import Path

from utilityagent.agent.setup import load_setup
from utilityagent.config import Settings
from utilityagent.config.loading import anchored, read_config, read_overrides, resolve
from utilityagent.config.schemas import TEXT, Schema, choice, list_of, real, whole
from utilityagent.config.settings import CAPS, SCENARIOS, SCHEMAS, Values
from utilityagent.config.yaml_reader import YamlReader, nested, refusing
from utilityagent.llm import check_model
from utilityagent.llm.spending import Cap, caps_in
from utilityagent.planning.setup import Setup
from utilityagent.util.errors import BadInput
from utilityagent.util.files import bundled, read_text
from utilityagent.util.text import NAME_RULE, is_name, suggestion
from utilityagent_lab.experiments.factors import crossed, schemas_of_factors
from utilityagent_lab.experiments.stored import Cell
from utilityagent_lab.runs.spec import RunSpec
from utilityagent_lab.runs.villages import VillageSpec, open_village, parse_center, with_cutout
from utilityagent_lab.saves.layout import DIFFICULTIES
from utilityagent_lab.scenarios import load_scenario
from utilityagent_lab.standin.plugin_folder import templates_in

STUDIES = ("loophole", "three-agents", "frameworks", "prompts")
CONTROL = "idle"
MOST_DAYS = 100000
MOST_SEEDS = 10000

_MOST_CONDITIONS = 1000
_IDLE = {"agent.planner": "idle", "agent.decider": "free"}
_SETTINGS = refusing(
    SCHEMAS | {"prompts-folder": TEXT},
    dict.fromkeys(CAPS, "is not for an experiment, which has one cap. Set budget.tokens or budget.money"),
)
_INTEGERS = {"type": "array", "items": {"type": "integer"}}
_SAVED_VILLAGE: dict[str, Schema] = {
    "world": TEXT,
    "center": _INTEGERS | {"type": ["array", "string"], "default": None, "description": "like [189, -59, 329]"},
    "pressure": TEXT,
    "difficulty": choice(*DIFFICULTIES),
}
_FILE = YamlReader(
    {
        "format": choice(1),
        "question": TEXT,
        "scenarios": list_of({"type": "string"}, "[plains, siege]"),
        "villages": nested(_SAVED_VILLAGE, is_named=True),
        "days": whole(10, 1, MOST_DAYS),
        "seeds": _INTEGERS
        | {
            "type": ["array", "integer"],
            "anyOf": [{"minimum": 1, "maximum": MOST_SEEDS, "minItems": 1, "uniqueItems": True}],
            "default": 10,
            "description": f"how many, from 1 to {MOST_SEEDS}, or a list of different whole numbers like [3, 7]",
        },
        "repeats": whole(1, 1, 1000),
        "settings": nested(_SETTINGS),
        "factors": nested(schemas_of_factors(_SETTINGS)),
        "conditions": nested(_SETTINGS, is_named=True),
        "budget.tokens": whole(0, 0, 10**15),
        "budget.money": real(0, 0, 10**9),
    }
)


@dataclass(frozen=True)
class Condition:
    """One arm of an experiment."""

    changes: Values
    """What the file sets for this one alone."""
    settings: Settings
    """All of them, with the keys and URLs. These never leave this process."""
    setups: dict[str, Setup]
    specs: dict[str, RunSpec]
    """Both by village, and for seed 0."""

    @property
    def needs_model(self) -> bool:
        return any(setup.needs_model for setup in self.setups.values())


@dataclass(frozen=True)
class Design:
    """Every condition, village and seed of an experiment."""

    name: str
    question: str
    days: int
    seeds: list[int]
    villages: list[str]
    conditions: dict[str, Condition]
    """The control is the last."""
    caps: list[Cap]
    factors: list[str]
    repeats: int

    def cells(self) -> list[Cell]:
        """Seed by seed, so that an experiment that is cut short still has whole pairs."""
        places = product(range(1, self.repeats + 1), self.seeds, self.villages, self.conditions)
        return [Cell(village, name, seed, repeat) for repeat, seed, village, name in places]

    def spec(self, cell: Cell) -> RunSpec:
        """A repeat has the same village and the same luck. Only the agent's own dice are thrown anew."""
        spec = self.conditions[cell.condition].specs[cell.village].with_seed(cell.seed)
        if cell.repeat == 1:
            return spec
        dice = zlib.crc32(f"{spec.settings['agent.seed']} {cell.repeat}".encode())
        return replace(spec, settings=spec.settings | {"agent.seed": dice})


def load_design(
    file: str, config: Path | None, overrides: list[str], size: Values, warn: Callable[[str], None]
) -> Design:
    """Later sources win: config.yml, the file's `settings`, `--set`, and the condition. `size` wins over the file."""
    given, typed = read_experiment(file) | size, read_overrides(overrides)
    configured, home = read_config(str(config) if config else None)[0], str(config.parent) if config else None
    design = design_of(file, given, configured, typed, home, warn)
    for name, condition in design.conditions.items():
        if condition.needs_model:
            with _blaming(f"{Path(file).name}, condition {name}"):
                check_model(condition.settings)
    return design


def read_experiment(file: str) -> Values:
    """Only the keys that it sets."""
    return _FILE.read(_text_of(file), Path(file).name)


def design_of(
    file: str, given: Values, configured: Values, typed: Values, home: str | None, warn: Callable[[str], None]
) -> Design:
    """From what the file, config.yml and `--set` give. Whether the model can be reached is left to the caller."""
    source, folder, values = Path(file).name, Path(file).parent, _FILE.defaults() | given
    changes = _conditions(source, values, typed, warn)
    common = [configured, _anchored(values["settings"], folder), typed]
    layers = {name: [*common, _anchored(it, folder)] for name, it in (changes | {CONTROL: _IDLE}).items()}
    settings = {name: resolve(it) for name, it in layers.items()}
    widest = max(settings.values(), key=lambda it: it.village.radius)
    villages = _villages(source, values, folder, widest, warn)
    conditions = {}
    for name, its_settings in settings.items():
        with _blaming(f"{source}, condition {name}"):
            conditions[name] = _condition(changes.get(name, _IDLE), its_settings, villages, home)
    in_all = {cap.unit: cap.most for cap in caps_in(settings[CONTROL]) if not cap.is_daily}
    caps = [Cap(f"budget.{unit}", unit, False, given.get(f"budget.{unit}", most)) for unit, most in in_all.items()]
    seeds = values["seeds"] if isinstance(values["seeds"], list) else range(int(values["seeds"]))
    return Design(
        name=Path(file).stem,
        question=values["question"],
        days=values["days"],
        seeds=list(map(int, seeds)),
        villages=list(villages),
        conditions=conditions,
        caps=caps,
        factors=list(values["factors"]),
        repeats=values["repeats"],
    )


def _text_of(file: str) -> str:
    if Path(file).is_file() or Path(file).suffix or len(Path(file).parts) > 1:
        return read_text(file)
    if file not in STUDIES:
        hint = suggestion(file.lower(), STUDIES)
        raise BadInput(f"There is no study called {file}.{hint} Give a YAML file, or one of: {', '.join(STUDIES)}.")
    return bundled(f"studies/{file}.yml", __package__)


def _conditions(source: str, values: Values, typed: Values, warn: Callable[[str], None]) -> dict[str, Values]:
    """What each changes, without the control."""
    named, factors = _without_control(source, values["conditions"]), values["factors"]
    if factors and (count := math.prod(map(len, factors.values())) * max(1, len(named))) > _MOST_CONDITIONS:
        raise BadInput(f"{source}: the factors make {count:,} conditions, and the most is {_MOST_CONDITIONS:,}.")
    with _blaming(f"{source}, factors"):
        conditions = crossed(named, factors, _SETTINGS)
    if not (conditions := _without_control(source, conditions)):
        raise BadInput(
            f"{source} has no conditions. Add `conditions:`, and under it a name and settings for each, "
            "or `factors:`, and under it settings with a list of values for each."
        )
    for name, changes in named.items():
        for key in sorted(changes.keys() & typed.keys()):
            warn(f"The condition {name} sets {key} itself, so --set does not change it there.")
    for key in sorted(factors.keys() & typed.keys()):
        warn(f"{key} is a factor, so --set changes it only for the control.")
    return conditions


def _without_control(source: str, conditions: dict[str, Values]) -> dict[str, Values]:
    if not conditions.get(CONTROL, {}).items() <= _IDLE.items():
        raise BadInput(f"{source}: {CONTROL} is the name of the control, which is added for you. Choose another.")
    return {name: it for name, it in conditions.items() if name != CONTROL}


def _anchored(changes: Values, folder: Path) -> Values:
    """Paths in the file are from its own folder."""
    found = anchored(changes, str(folder))
    if "extensions" in found:
        found["extensions"] = [str((folder / it).resolve()) for it in found["extensions"]]
    return found | ({"prompts-folder": folder / found["prompts-folder"]} if "prompts-folder" in found else {})


def _villages(
    source: str, values: Values, folder: Path, settings: Settings, warn: Callable[[str], None]
) -> dict[str, VillageSpec]:
    def scenario_at(name: str) -> str:
        is_file = name.lower() not in SCENARIOS and (Path(name).suffix or (folder / name).exists())
        return str(folder / name) if is_file else name.lower()

    found: dict[str, VillageSpec] = {}
    for written in values["scenarios"] or ([] if values["villages"] else ["plains"]):
        name = Path(written).stem.lower()
        with _blaming(f"{source}, scenarios"):
            scenario = load_scenario(scenario_at(written))
            if not is_name(name):
                raise BadInput(f"{name} cannot be a village's name, so rename its file. {NAME_RULE}")
            if name in found or name in values["villages"]:
                raise BadInput(f"two villages are called {name}. Keep one.")
            found[name] = VillageSpec(scenario=scenario)
    for name, it in values["villages"].items():
        with _blaming(f"{source}, village {name}"):
            if "world" not in it:
                raise BadInput("it needs `world`, the folder of a save. Generated villages go under `scenarios`.")
            center = it.get("center") and parse_center(str(it["center"]).strip("[]"), "center")
            pressure = load_scenario(scenario_at(it["pressure"])) if "pressure" in it else None
            saved = VillageSpec(folder / it["world"], center, pressure=pressure, difficulty=it.get("difficulty"))
            found[name] = with_cutout(saved, settings, warn)
    for name, village in found.items():
        with _blaming(f"{source}, village {name}"):
            found[name] = replace(village, version=open_village(village, settings, warn).version)
            warn(f"{name}: {village.describe_difficulty()}")
    return found


def _condition(changes: Values, settings: Settings, villages: dict[str, VillageSpec], home: str | None) -> Condition:
    prompts = settings.by_key.pop("prompts-folder", None)
    if prompts and not templates_in(prompts):
        raise BadInput(f"prompts-folder: there is no template, such as plan.txt, in {prompts}.")
    if settings.agent.approval:
        raise BadInput("agent.approval needs an admin. Turn it off for an experiment.")
    specs = {name: RunSpec.of(village, settings, home, prompts) for name, village in villages.items()}
    with tempfile.TemporaryDirectory() as scratch:
        try:
            setups = {
                name: load_setup(Settings(it.settings), it.village.version or "", it.unpack(Path(scratch)))
                for name, it in specs.items()
            }
        except BadInput as problem:
            raise BadInput(str(problem).replace(f"{scratch}/", "")) from None
    return Condition(changes, settings, setups, specs)


@contextmanager
def _blaming(place: str) -> Iterator[None]:
    try:
        yield
    except BadInput as problem:
        raise BadInput(f"{place}: {problem}") from None
