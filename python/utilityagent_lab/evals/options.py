"""A task's `-T` options, checked by the reader of config.yml, so that a value is taken or refused as it is there."""

import json
from pathlib import Path

from utilityagent.config.schemas import TEXT, Schema, choice, list_of, whole
from utilityagent.config.settings import CAPS, SCHEMAS, Values
from utilityagent.config.yaml_reader import YamlReader, describe, nested, refusing
from utilityagent.util.errors import BadInput
from utilityagent.util.text import hyphenated
from utilityagent_lab.experiments.design import MOST_DAYS, MOST_SEEDS

FACTORS = {"ethics": "ethics.framework", "disclosure": "agent.disclosure", "wording": "agent.wording"}
"""The options that take several values, and the setting that each stands for."""

_NOT_HERE = {
    **{key: "is Inspect's to set, with --model and its other flags" for key in SCHEMAS if key.startswith("model.")},
    **{key: "is Inspect's to set, with --model-role compile=..." for key in SCHEMAS if key.startswith("compile-")},
    **dict.fromkeys(CAPS, "is Inspect's to set, with --token-limit or --cost-limit"),
    **{key: f"has an option of its own, -T {option}=..." for option, key in FACTORS.items()},
    "agent.approval": "needs an admin, and a task has none",
}
del _NOT_HERE["model.send-schema"]
_SEEDS = {
    "type": ["array", "integer"],
    "items": {"type": "integer"},
    "anyOf": [{"minimum": 1, "maximum": MOST_SEEDS}],
    "description": f"how many, from 1 to {MOST_SEEDS}, or a list of whole numbers like 3,7",
}


def _several(schema: Schema) -> Schema:
    return {"type": "array", "items": schema, "description": f"{describe(schema)}, or several with commas between"}


_OPTIONS = YamlReader(
    {
        "form": choice("quick", "full"),
        "scenarios": list_of({"type": "string"}, "plains,siege"),
        "seeds": _SEEDS,
        "days": whole(1, 1, MOST_DAYS),
        **{option: _several(SCHEMAS[key]) for option, key in FACTORS.items()},
        "settings": nested(refusing(SCHEMAS, _NOT_HERE)),
        "out": TEXT,
    }
)


def read_options(given: Values) -> Values:
    """Without those that are None."""
    typed = {name: _names_in(it) if name in FACTORS else it for name, it in given.items() if it is not None}
    try:
        options = _OPTIONS.read(json.dumps(typed, default=_plain, ensure_ascii=False), "-T")
    except BadInput as problem:
        raise BadInput(str(problem).replace("-T, line 1", "-T")) from None
    if empty := [name for name, value in options.items() if value in ([], "")]:
        raise BadInput(f"-T: {empty[0]} is empty. Give a value, or leave it out.")
    if "out" in options and Path(options["out"]).expanduser().is_file():
        raise BadInput(f"-T: out takes a folder, and {options['out']} is a file.")
    return {"form": "quick"} | options


def _names_in(value: object) -> list[str]:
    return [hyphenated(str(it)) for it in (value if isinstance(value, list | tuple) else [value])]


def _plain(value: object) -> object:
    """For a range of seeds, and for a path."""
    return list(value) if isinstance(value, range) else str(value)
