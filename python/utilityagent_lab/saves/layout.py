"""Finds the overworld in a save or in a server's folder, and says why if it cannot be read."""

import re
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import nbtlib

from utilityagent.minecraft.ids import OLDEST_VERSION, version_numbers
from utilityagent.util.errors import BadInput
from utilityagent.util.files import read_text
from utilityagent_lab.saves.regions import UNREADABLE

FIRST_DATA_VERSION = 2860
"""That of 1.18."""

LAST_DATA_VERSION = 5023
"""The newest whose form we know, from 26.3. Later chunks are read too, for as long as their form is the same."""

DIFFICULTIES = ("peaceful", "easy", "normal", "hard")
"""In the order of the game's numbers for them."""

_OVERWORLDS = ("dimensions/minecraft/overworld", "")
_FORKS_FORMATS = {".linear": "Linear", ".b_linear": "Buffered Linear"}


@dataclass(frozen=True)
class Layout:
    """Where a save's overworld is, and what its level.dat says."""

    overworld: Path
    version: str
    """To stand in for. An older save is upgraded as it is read."""
    difficulty: str | None
    """None if level.dat does not say."""


def find_layout(given: Path) -> Layout:
    if given.suffix in (".mcworld", ".mctemplate"):
        raise _bedrock(given)
    if given.suffix == ".slime":
        raise BadInput(f"{given} is in the Slime format. Only Anvil (.mca) saves can be read, so convert it first.")
    if given.is_file() and given.name != "level.dat":
        raise BadInput(f"{given} is a file. Give the save's folder, unpacked.")
    if not given.exists():
        raise BadInput(f"There is no save at {given}.")
    folder = _world_in(given.parent if given.is_file() else given)
    if (folder / "db").is_dir():
        raise _bedrock(folder)
    level = _level(folder)
    played = str(level.get("Version", {}).get("Name", "an old version"))
    if level and level.get("DataVersion", 0) < FIRST_DATA_VERSION:
        raise BadInput(
            f"{folder} was last played in {played}, and only saves from 1.18 on can be read. Open it in a newer game."
        )
    overworld = next((folder / name for name in _OVERWORLDS if (folder / name / "region").is_dir()), None)
    if overworld is None:
        raise BadInput(f"{folder} is not a Java Edition save with an overworld: it has no region folder.")
    _require_anvil(overworld / "region")
    numbers = version_numbers(played)
    is_newer = "." in played and numbers > version_numbers(OLDEST_VERSION)
    return Layout(overworld, ".".join(map(str, numbers)) if is_newer else OLDEST_VERSION, _difficulty(level))


def _require_anvil(regions: Path) -> None:
    """A server that changed its format can leave the Anvil files behind, as they were at the time."""
    files = sorted(regions.glob("r.*.*.*"))
    has_anvil = any(it.suffix == ".mca" for it in files)
    for path in files:
        anvil = path.with_suffix(".mca")
        is_live = not anvil.is_file() or anvil.stat().st_mtime < path.stat().st_mtime
        if is_live and (path.suffix in _FORKS_FORMATS or not has_anvil):
            name = f"the {_FORKS_FORMATS[path.suffix]}" if path.suffix in _FORKS_FORMATS else "an unknown"
            raise BadInput(
                f"{regions} is in {name} format ({path.name}). Only Anvil (.mca) saves can be read, so convert a copy."
            )
    if not has_anvil:
        raise BadInput(f"{regions} has no region files, so the save holds no land.")


def _difficulty(level: Any) -> str | None:
    """It is a number until 26.1, and from then on a name."""
    settings = level.get("difficulty_settings")
    given = settings.get("difficulty") if isinstance(settings, dict) else level.get("Difficulty")
    return next((name for code, name in enumerate(DIFFICULTIES) if given in (code, name)), None)


def _bedrock(path: Path) -> BadInput:
    return BadInput(f"{path} is a Bedrock save. Only Java Edition saves can be read.")


def _world_in(folder: Path) -> Path:
    if (folder / "level.dat").is_file():
        return folder
    if (folder / "server.properties").is_file():
        name = _level_name(read_text(str(folder / "server.properties")))
        found = next((path for path in (folder / name, folder / "worlds" / name) if path.is_dir()), None)
        if found is None:
            raise BadInput(f"server.properties in {folder} names the world {name}, which is not there.")
        return found
    # Paper keeps the Nether and the End as saves of their own, beside the overworld.
    inside = sorted(
        it.parent for it in folder.glob("*/level.dat") if not it.parent.name.endswith(("_nether", "_the_end"))
    )
    if len(inside) > 1:
        raise BadInput(f"{folder} holds several saves. Choose one: {', '.join(path.name for path in inside)}.")
    return inside[0] if inside else folder


def _level_name(properties: str) -> str:
    found = re.search(r"^\s*level-name\s*[=:][ \t]*(.+)$", properties, re.MULTILINE)
    escaped = found[1].strip() if found else "world"
    return re.sub(r"\\u([0-9a-fA-F]{4})|\\(.)", lambda it: chr(int(it[1], 16)) if it[1] else it[2], escaped)


def _level(folder: Path) -> Any:
    """The chunks say their own version, so a save can be read without this."""
    try:
        return nbtlib.load(folder / "level.dat")["Data"]
    except UNREADABLE:
        return {}
