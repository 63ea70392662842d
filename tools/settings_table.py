"""Writes the table in docs/settings.md from the schema. A test fails when the two differ."""

import json
from pathlib import Path

from utilityagent.config.settings import SCHEMAS
from utilityagent.config.yaml_reader import describe

PAGE = Path(__file__).parent.parent / "docs/settings.md"
_HEAD = "| Setting | Default | Values |\n|---|---|---|\n"


def page() -> str:
    rows = []
    for key, schema in sorted(SCHEMAS.items()):
        default = "" if schema["default"] in (None, "") else f"`{json.dumps(schema['default']).strip(chr(34))}`"
        rows += [] if key.startswith("compile-model.") else [f"| `{key}` | {default} | {describe(schema)} |\n"]
    return PAGE.read_text(encoding="utf-8").partition(_HEAD)[0] + _HEAD + "".join(rows)


if __name__ == "__main__":
    PAGE.write_text(page(), encoding="utf-8")
