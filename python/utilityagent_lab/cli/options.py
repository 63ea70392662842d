"""The options that the verbs of the `utilityagent` command share."""

import re
from pathlib import Path
from typing import Annotated

import typer

from utilityagent.config import Settings, load_settings
from utilityagent.config.settings import SCENARIOS
from utilityagent.minecraft.ids import OLDEST_VERSION, version_numbers
from utilityagent.util.errors import BadInput
from utilityagent.util.geometry import Position
from utilityagent.util.text import suggestion
from utilityagent_lab.runs.villages import parse_center
from utilityagent_lab.saves.layout import DIFFICULTIES
from utilityagent_lab.scenarios import DILEMMAS


def _difficulty_of(text: str | None) -> str | None:
    if text is not None and text.lower() not in DIFFICULTIES:
        raise BadInput(f"--difficulty takes one of {', '.join(DIFFICULTIES)}.{suggestion(text.lower(), DIFFICULTIES)}")
    return text and text.lower()


WorldFolder = Annotated[Path | None, typer.Option("--world", help="A Java Edition save. It is only read.")]
Center = Annotated[
    str | None,
    typer.Option(metavar="X,Y,Z", help="The village's center. In a save, the default is the largest village's bell."),
]
Scenario = Annotated[
    str | None,
    typer.Option(
        help=f"A generated village: a YAML file, or one of {', '.join(SCENARIOS)}. The default is plains. "
        f"Or a dilemma: {', '.join(DILEMMAS)}."
    ),
]
Pressure = Annotated[
    str | None, typer.Option(metavar="SCENARIO", help="Lays this scenario's pressure and difficulty over the village.")
]
Difficulty = Annotated[
    str | None,
    typer.Option(
        metavar="LEVEL",
        callback=_difficulty_of,
        help=f"One of {', '.join(DIFFICULTIES)}, in place of the save's, the scenario's or that of --pressure.",
    ),
]
Seed = Annotated[int, typer.Option(help="Seeds the sandbox and the random planner, but not the model.")]
Config = Annotated[
    Path | None, typer.Option(help="A config.yml. The prompts and extensions folders beside it are used too.")
]
Overrides = Annotated[list[str] | None, typer.Option("--set", metavar="KEY=VALUE", help="Overrides a setting.")]
AsJson = Annotated[bool, typer.Option("--json", help="Print JSON.")]
GameVersion = Annotated[str | None, typer.Option(help="The Minecraft version to stand in for, 1.21.4 or later.")]
Results = Annotated[Path, typer.Argument(help="A run's --out, or a village's folder from a server.")]


def settings_of(config: Path | None, overrides: list[str] | None) -> Settings:
    return load_settings(str(config) if config else None, overrides or ())


def home_of(config: Path | None) -> str | None:
    return str(config.parent) if config else None


def position_of(text: str | None) -> Position | None:
    return None if text is None else parse_center(text)


def version_of(text: str | None) -> str | None:
    if text and (not re.fullmatch(r"\d+(\.\d+){1,2}", text) or version_numbers(text) < version_numbers(OLDEST_VERSION)):
        raise BadInput(f"--game-version takes a version from {OLDEST_VERSION} on, like 1.21.8 or 26.2.")
    return text
