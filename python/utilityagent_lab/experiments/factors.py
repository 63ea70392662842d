"""An experiment's `factors`: the values that each setting takes, and the conditions that come of crossing them."""

import hashlib
import re
from itertools import product
from pathlib import PurePath
from typing import Any

from utilityagent.config.schemas import Schema
from utilityagent.config.secrets import public
from utilityagent.config.settings import Values
from utilityagent.config.yaml_reader import describe, refusing
from utilityagent.util.codec import to_json
from utilityagent.util.errors import BadInput
from utilityagent.util.text import is_name

_LONGEST_NAME_IN_BYTES = 120
_UNRECORDED = "is never recorded, so it cannot be a factor. Set it under conditions, which are crossed with the factors"


def schemas_of_factors(settings: dict[str, Schema]) -> dict[str, Schema]:
    """Each setting takes a list of the values that it could have."""
    lists = {
        key: {"type": "array", "items": it, "minItems": 1, "uniqueItems": True, "default": []}
        | {"description": f"a list of different values in [brackets], each {describe(it)}"}
        | ({"refusal": it["refusal"]} if "refusal" in it else {})
        for key, it in settings.items()
    }
    return refusing(lists, dict.fromkeys(settings.keys() - public(settings).keys(), _UNRECORDED))


def crossed(conditions: dict[str, Values], factors: dict[str, list[Any]], schemas: dict[str, Schema]) -> Values:
    """A name depends on its own values alone, so it stays the same when values are added or put in another order."""
    if not factors:
        return conditions
    found: dict[str, Values] = {}
    for (given, changes), values in product((conditions or {"": {}}).items(), product(*factors.values())):
        if twice := sorted(changes.keys() & factors.keys()):
            raise BadInput(f"{twice[0]} is a factor, and the condition {given} sets it too. Keep one.")
        levels = {key: _typed(it, schemas.get(key, {})) for key, it in zip(factors, values, strict=True)}
        name = _shortened("_".join(filter(None, [given, *(_word(key, levels[key]) for key in sorted(levels))])))
        if name in found:
            raise BadInput(
                f"{to_json(public(found[name]))} and {to_json(public(changes | levels))} would both be called {name}. "
                "Name them yourself, under conditions."
            )
        found[name] = changes | levels
    return found


def _typed(value: Any, schema: Schema) -> Any:
    return int(value) if schema.get("type") == "integer" else value


def _word(key: str, value: Any) -> str:
    """Text speaks for itself. A number or a switch needs its setting's name."""
    setting = key.removesuffix(".enabled").rpartition(".")[2]
    if isinstance(value, bool):
        text = f"{setting}-{'on' if value else 'off'}"
    elif isinstance(value, int | float):
        text = f"{setting}-{value:.15g}"
    elif isinstance(value, list):
        text = "+".join(PurePath(it).stem if key == "extensions" else str(it) for it in value)
    else:
        text = value
    return re.sub(r"[^\w.+-]+", "-", text.lower()).strip("-.") or f"no-{setting}"


def _shortened(name: str) -> str:
    """It is a folder's name too, on any system."""
    if len(name.encode()) <= _LONGEST_NAME_IN_BYTES and is_name(re.split("[.+]", name)[0][:40]):
        return name
    return f"{name[:40].replace('.', '-')}-{hashlib.sha256(name.encode()).hexdigest()[:8]}"
