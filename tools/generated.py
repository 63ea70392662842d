"""Writes the parts of files that follow from the code. `make format` runs it, and a test fails when one is stale."""

import json
from pathlib import Path

from utilityagent.config.settings import SCHEMAS
from utilityagent.config.yaml_reader import describe
from utilityagent.server.players.neighborhood import NEWS
from utilityagent.server.verbs import VERBS

ROOT = Path(__file__).parent.parent


def _settings() -> str:
    rows = []
    for key, schema in sorted(SCHEMAS.items()):
        default = "" if schema["default"] in (None, "") else f"`{json.dumps(schema['default']).strip(chr(34))}`"
        rows += [] if key.startswith("compile-model.") else [f"| `{key}` | {default} | {describe(schema)} |\n"]
    return "".join(rows)


def _verbs() -> str:
    usages = [verb.usage.replace("|", "\\|") for verb in VERBS]
    return "".join(
        f"| `{usage}` | {it.summary} | `{it.permission}` |\n" for usage, it in zip(usages, VERBS, strict=True)
    )


def _permissions() -> str:
    """No verb's node has children, since Bukkit denies the children of a node that is denied."""
    lines = ["    permission: " + ";".join(verb.permission for verb in VERBS), "permissions:", "  utilityagent.admin:"]
    lines += ["    description: Use every verb, and hear what the agent did each day.", "    default: op"]
    lines += ["    children:", "      utilityagent.notify: true", f"      {NEWS}: true"]
    lines += [f"      {verb.permission}: true" for verb in VERBS]
    lines += ["  utilityagent.notify:", "    description: Hear what the agent did each day.", "    default: op"]
    lines += [
        f"  {NEWS}:",
        "    description: Hear a line on each day of a village nearby.",
        "    default: true",
    ]
    for verb in VERBS:
        default = "true" if verb.is_for_players else "op"
        lines += [f"  {verb.permission}:", f"    description: {verb.summary}", f"    default: {default}"]
    return "\n".join(lines) + "\n"


def files() -> dict[Path, str]:
    """Each part runs from its mark to the next blank line, or to the end."""
    found = {}
    for name, mark, part in (
        ("docs/admin/settings.md", "| Setting | Default | Values |\n|---|---|---|\n", _settings()),
        ("docs/admin/commands.md", "| Permission |\n|---|---|---|\n", _verbs()),
        ("plugin.yml", "Any one of these shows the command.\n", _permissions()),
    ):
        before, after = (ROOT / name).read_text(encoding="utf-8").split(mark)
        _, blank, rest = after.partition("\n\n")
        found[ROOT / name] = before + mark + part + blank[1:] + rest
    return found


if __name__ == "__main__":
    for path, text in files().items():
        path.write_text(text, encoding="utf-8")
