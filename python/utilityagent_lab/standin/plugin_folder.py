"""Sets up the plugin's folder in a stand-in server's, as an admin would."""

from itertools import count
from pathlib import Path

import yaml

from utilityagent.config import Settings
from utilityagent.config.loading import resolve
from utilityagent.config.secrets import SECTIONS, VARIABLES
from utilityagent.config.settings import SCHEMAS, Values
from utilityagent.extensions.catalog import FOLDER, extension_files

PLUGIN_FOLDER = Path("plugins/UtilityAgent")
_OURS = "# Written by the lab, from --config and --set.\n"


def templates_in(folder: Path) -> list[Path]:
    return sorted(folder.glob("*.[tT][xX][tT]"))


def without_pressure(settings: Settings) -> Settings:
    """So that the lab and the plugin do not both apply it."""
    return settings.changed({key: it["default"] for key, it in SCHEMAS.items() if key.startswith("pressure.")})


def install_settings(
    server: Path, settings: Settings, home: str | None, villages: dict[str, Values] | None = None
) -> dict[str, str]:
    """Returns the server's environment. Keys go there, so that they are not left among the results."""
    folder = server / PLUGIN_FOLDER
    folder.mkdir(parents=True, exist_ok=True)
    bases = ("preset", "pressure.scenario")
    usual = resolve([{key: settings.by_key[key] for key in bases}]).by_key | {
        key: SCHEMAS[key]["default"] for key in bases
    }
    chosen = {
        key: it for key, it in settings.by_key.items() if it != usual.get(key) and key not in ("extensions", "runtime")
    }
    env = _take_secrets(chosen)
    chosen |= {"villages": dict(villages)} if villages else {}
    config = folder / "config.yml"
    if config.exists() and not config.read_bytes().startswith(_OURS.encode()):
        config.rename(next(path for copy in count(1) if not (path := folder / f"config.yml.{copy}.bak").exists()))
    config.write_text(_OURS + yaml.safe_dump(chosen, allow_unicode=True), encoding="utf-8")
    templates, extensions = (
        templates_in(Path(home, "prompts")) if home else (),
        map(Path, extension_files(settings, home)),
    )
    for subfolder, files in (("prompts", list(templates)), (FOLDER, list(extensions))):
        for file in files:
            (folder / subfolder).mkdir(exist_ok=True)
            (folder / subfolder / file.name).write_bytes(file.read_bytes())
    return env


def _take_secrets(chosen: Values) -> dict[str, str]:
    """Moves each key, and each URL whose query may hold one, out of the settings and into environment variables."""
    for section in SECTIONS:
        file = chosen.pop(f"{section}.api-key-file", None)
        if file and not chosen.get(f"{section}.api-key"):
            chosen[f"{section}.api-key-file"] = str(Path(file).absolute())
    secrets = [key for key in VARIABLES if chosen.get(key) and (key.endswith(".api-key") or "?" in chosen[key])]
    return {VARIABLES[key]: chosen.pop(key) for key in secrets}
