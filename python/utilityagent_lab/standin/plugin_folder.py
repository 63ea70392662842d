"""Sets up the plugin's folder in a stand-in server's, as an admin would."""

from pathlib import Path

import yaml

from utilityagent.settings import Settings
from utilityagent.settings.reading import KEY_VARIABLE

PLUGIN_FOLDER = Path("plugins/UtilityAgent")


def install_settings(server: Path, settings: Settings, prompts: str | None) -> dict[str, str]:
    """Returns the server's environment. The key goes there, so that it is not left among the results."""
    folder = server / PLUGIN_FOLDER
    folder.mkdir(parents=True, exist_ok=True)
    public = {key: value for key, value in settings.items() if key != "model.api-key"}
    (folder / "config.yml").write_text(yaml.safe_dump(public, allow_unicode=True), encoding="utf-8")
    for template in Path(prompts).glob("*.txt") if prompts else ():
        (folder / "prompts").mkdir(exist_ok=True)
        (folder / "prompts" / template.name).write_bytes(template.read_bytes())
    return {KEY_VARIABLE: settings["model.api-key"]}
