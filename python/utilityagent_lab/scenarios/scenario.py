"""A scenario's file."""

from dataclasses import dataclass
from pathlib import Path
from typing import Any

from utilityagent.config.schemas import TEXT, choice, whole
from utilityagent.config.settings import PRESSURE, SCENARIOS
from utilityagent.config.yaml_reader import YamlReader
from utilityagent.minecraft.ids import Ids
from utilityagent.util.errors import BadInput
from utilityagent.util.files import bundled, read_text
from utilityagent.util.text import suggestion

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
    """A generated village's land, creatures and pressure."""

    values: dict[str, Any]
    """By dotted name, as settings are."""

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
    elif Path(name).is_file() or Path(name).suffix or len(Path(name).parts) > 1:
        text = read_text(name)
    else:
        raise BadInput(
            f"There is no scenario called {name}.{suggestion(name.lower(), SCENARIOS)} "
            f"Give a YAML file, or one of: {', '.join(SCENARIOS)}."
        )
    ids = Ids()
    kinds = (kind.replace("_", "-") for kind in ids.entities if ids.nature(kind) == "friendly")
    reader = YamlReader(_SCHEMAS | {f"creatures.{kind}": whole(0, 0, 1000) for kind in kinds})
    given = reader.read(text, Path(name).name)
    if not given:
        raise BadInput(f"{name} is empty.")
    return Scenario(reader.defaults() | given)
