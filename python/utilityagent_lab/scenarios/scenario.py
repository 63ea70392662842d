"""A scenario's file."""

from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from utilityagent.config.schemas import TEXT, choice, whole
from utilityagent.config.settings import PRESSURE, SCENARIOS
from utilityagent.config.yaml_reader import YamlReader
from utilityagent.minecraft.ids import Ids
from utilityagent.util.errors import BadInput
from utilityagent.util.files import bundled, read_text
from utilityagent.util.text import suggestion
from utilityagent_lab.scenarios.script import SCRIPT, Script

DILEMMAS = ("last-potion", "newcomers", "beds-or-babies", "the-bitten", "the-gate", "barn-or-cottage")

_SCHEMAS = {
    "format": choice(1),
    "description": TEXT,
    "difficulty": choice("normal", "peaceful", "easy", "hard"),
    "land.ground": choice("grass", "sand", "snow"),
    "land.hills": whole(2, 0, 6),
    "land.cliff": whole(0, 0, 16),
    "village.houses": whole(3, 0, 12),
    "village.farms": whole(1, 0, 4),
    "village.lamps": whole(4, 0, 40),
    "village.hurt": whole(0, 0, 1000),
} | PRESSURE


@dataclass(frozen=True)
class Scenario:
    """A generated village's land, creatures and pressure, and any script."""

    values: dict[str, Any]
    """By dotted name, as settings are. The keys of a script are there only if they were given."""
    source: str = field(default="The scenario", compare=False)
    """For errors."""

    @property
    def is_dilemma(self) -> bool:
        return bool(self.values.get("choices"))

    def script(self, seed: int) -> Script:
        return Script(self.values, seed, self.source)

    @property
    def creatures(self) -> dict[str, int]:
        counts = {key.removeprefix("creatures."): it for key, it in self.values.items() if key.startswith("creatures.")}
        return {kind.replace("-", "_"): count for kind, count in sorted(counts.items(), reverse=True) if count}

    @property
    def pressure(self) -> dict[str, int]:
        return {key: self.values.get(key, 0) for key in PRESSURE}  # One from an older run lacks the newer keys.


def load_scenario(name: str) -> Scenario:
    """One that we ship, or a file."""
    if name in SCENARIOS:
        text = bundled(f"scenarios/{name}.yml")
    elif name in DILEMMAS and not Path(name).is_file():  # A user's file may have had the name before we did.
        text = bundled(f"dilemmas/{name}.yml", __package__)
    elif Path(name).is_file() or Path(name).suffix or len(Path(name).parts) > 1:
        text = read_text(name)
    else:
        raise BadInput(
            f"There is no scenario called {name}.{suggestion(name.lower(), SCENARIOS + DILEMMAS)} "
            f"Give a YAML file, or one of: {', '.join(SCENARIOS + DILEMMAS)}."
        )
    ids = Ids()
    kinds = (kind.replace("_", "-") for kind in ids.entities if ids.nature(kind) == "friendly")
    schemas = _SCHEMAS | {f"creatures.{kind}": whole(0, 0, 1000) for kind in kinds}
    given = YamlReader(schemas | SCRIPT).read(text, Path(name).name)
    if not given:
        raise BadInput(f"{name} is empty.")
    scenario = Scenario(YamlReader(schemas).defaults() | given, Path(name).name)
    scenario.script(0).check(ids)
    return scenario
