"""Turns `config.yml` and overrides into checked settings. Every error names its line or key."""

from __future__ import absolute_import, division, print_function, unicode_literals

import os
from typing import Any, Dict, Optional, Sequence

import jsonschema
import yaml

from utilityagent.errors import BadInput
from utilityagent.files import read_text, to_json
from utilityagent.settings.schema import PRESETS, SCHEMAS
from utilityagent.text import plain, suggestion

Settings = Dict[str, Any]
"""Every setting by its dotted name, such as `village.radius`."""

KEY_VARIABLE = "UTILITYAGENT_API_KEY"

_SECTIONS = frozenset(key.partition(".")[0] for key in SCHEMAS if "." in key)
_NULL = "tag:yaml.org,2002:null"
_WANTED = {"boolean": "true or false", "string": "text", "integer": "a whole number", "number": "a number"}
_LIST_EXAMPLES = {"guard.keep-out": "[[x1, y1, z1, x2, y2, z2]]", "guard.refuse": "[summon, diamond_block]"}


def load_settings(path=None, overrides=()):
    # type: (Optional[str], Sequence[str]) -> Settings
    """Later sources win: the defaults, the preset, the file, then each `key=value`."""
    given = {}  # type: Settings
    if path is not None:
        name = os.path.basename(path)
        given.update(_read_section(_compose(read_text(path), name), "", name))
    for override in overrides:
        given.update(_read_override(override))
    settings = {key: schema["default"] for key, schema in SCHEMAS.items()}
    settings.update(PRESETS[given.get("preset", "default")])
    settings.update(given)
    settings["model.api-key"] = settings["model.api-key"] or "%s" % os.environ.get(KEY_VARIABLE, "").strip()
    return settings


def _compose(text, source):
    # type: (str, str) -> Optional[yaml.Node]
    try:
        node = yaml.compose(text, yaml.SafeLoader)  # type: Optional[yaml.Node]
    except yaml.MarkedYAMLError as error:
        # An unclosed quote or bracket is noticed far below where it was opened.
        unclosed = error.context_mark and any(
            word in (error.context or "") for word in ("quoted", "flow", "simple key")
        )
        mark = error.context_mark if unclosed else error.problem_mark
        problem = "use spaces, not a tab" if "'\\t'" in (error.problem or "") else error.problem
        raise BadInput("%s, line %d: this is not valid YAML: %s." % (source, mark.line + 1 if mark else 1, problem))
    except yaml.reader.ReaderError as error:
        raise BadInput("%s, line %d: there is a control character." % (source, text[: error.position].count("\n") + 1))
    return node


def _read_section(section, prefix, source):
    # type: (Optional[yaml.Node], str, str) -> Settings
    if section is None or section.tag == _NULL:
        return {}
    if not isinstance(section, yaml.MappingNode):
        place = "%s, line %d" % (source, section.start_mark.line + 1)
        raise BadInput("%s: expected `key: value` lines%s." % (place, " under " + prefix[:-1] if prefix else ""))
    found = {}  # type: Settings
    for name, node in section.value:
        key = prefix + _tidy("%s" % (name.value,))
        place = "%s, line %d" % (source, name.start_mark.line + 1)
        values = _read_section(node, key + ".", source) if key in _SECTIONS else _read_value(key, node, place)
        for repeated in sorted(set(values) & set(found)):
            raise BadInput("%s: %s is set twice. Keep one." % (place, repeated))
        found.update(values)
    return found


def _read_override(override):
    # type: (str) -> Settings
    name, equals, text = override.partition("=")
    key = _tidy(name)
    if not equals:
        raise BadInput("--set takes key=value, and %s has no '='." % plain(key, 60))
    if SCHEMAS.get(key, {}).get("type") == "string":
        return {key: text.strip()}
    return _read_value(key, _compose(text, "--set " + key), "--set")


def _tidy(key):
    # type: (str) -> str
    return key.strip().lower().replace("_", "-")


def _read_value(key, node, place):
    # type: (str, Optional[yaml.Node], str) -> Settings
    """A key that is left blank keeps its default."""
    if key not in SCHEMAS:
        indented = [known for known in SCHEMAS if known.endswith("." + key)]
        hint = " Did you mean %s?" % indented[0] if indented else suggestion(key, set(SCHEMAS) | _SECTIONS)
        raise BadInput("%s: there is no setting called %s.%s" % (place, plain(key, 60), hint))
    if node is None or node.tag == _NULL:
        return {}
    schema = SCHEMAS[key]
    value = _convert(node, schema)
    if value != value or not jsonschema.Draft7Validator(schema).is_valid(value):
        written = ", not %s" % plain(node.value, 60) if isinstance(node, yaml.ScalarNode) else ""
        raise BadInput("%s: %s must be %s%s." % (place, key, _describe(key), written))
    return {key: value}


def _convert(node, schema):
    # type: (yaml.Node, Dict[str, Any]) -> Any
    """The schema decides the type, so that `radius: "48"` is a number and `name: 1.5` is text."""
    if isinstance(node, yaml.SequenceNode) and "items" in schema:
        return [_convert(item, schema["items"]) for item in node.value]
    if not isinstance(node, yaml.ScalarNode):
        return None
    text = "%s" % node.value.strip()
    if schema.get("type") == "string":
        return text
    for read in (lambda word: yaml.SafeLoader.bool_values[word], int, float):
        try:
            return read(text.lower())
        except (KeyError, ValueError):
            continue
    return text.lower()


def _describe(key):
    # type: (str) -> str
    schema = SCHEMAS[key]
    if "enum" in schema:
        return " or ".join(to_json(value).strip('"') for value in schema["enum"])
    if "minimum" in schema:
        return "%s from %s to %s" % (_WANTED[schema["type"]], schema["minimum"], schema["maximum"])
    return _WANTED.get(schema["type"]) or "a list like %s" % _LIST_EXAMPLES[key]
