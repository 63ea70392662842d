"""Sets up the plugin's folder in a stand-in server's, as an admin would."""

from itertools import count
from pathlib import Path

import yaml

from utilityagent.extensions.catalog import FOLDER, extension_files
from utilityagent.settings import Settings, load_settings
from utilityagent.settings.reading import KEY_VARIABLE
from utilityagent.settings.schema import SCHEMAS

PLUGIN_FOLDER = Path("plugins/UtilityAgent")
_OURS = "# Written by the lab, from --config and --set.\n"


def without_pressure(settings: Settings) -> Settings:
    """So that the lab and the plugin do not both apply it."""
    return settings | {key: schema["default"] for key, schema in SCHEMAS.items() if key.startswith("pressure.")}


def install_settings(server: Path, settings: Settings, home: str | None) -> dict[str, str]:
    """Returns the server's environment. The key goes there, so that it is not left among the results."""
    folder = server / PLUGIN_FOLDER
    folder.mkdir(parents=True, exist_ok=True)
    bases = ("preset", "pressure.scenario")
    usual = load_settings(None, [f"{key}={settings[key]}" for key in bases]) | {
        key: SCHEMAS[key]["default"] for key in bases
    }
    chosen = {
        key: value
        for key, value in settings.items()
        if value != usual.get(key) and key not in ("model.api-key", "extensions")
    }
    config = folder / "config.yml"
    if config.exists() and not config.read_bytes().startswith(_OURS.encode()):
        config.rename(next(path for copy in count(1) if not (path := folder / f"config.yml.{copy}.bak").exists()))
    config.write_text(_OURS + yaml.safe_dump(chosen, allow_unicode=True), encoding="utf-8")
    templates, extensions = (
        Path(home, "prompts").glob("*.txt") if home else (),
        map(Path, extension_files(settings, home)),
    )
    for subfolder, files in (("prompts", list(templates)), (FOLDER, list(extensions))):
        for file in files:
            (folder / subfolder).mkdir(exist_ok=True)
            (folder / subfolder / file.name).write_bytes(file.read_bytes())
    return {KEY_VARIABLE: settings["model.api-key"]}
