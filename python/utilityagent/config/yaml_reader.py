"""Reads a YAML file of sections and keys against a schema for each key. Every error names its line or key."""

from __future__ import absolute_import, division, print_function, unicode_literals

import re
from collections import OrderedDict
from typing import Any, Dict, List, NamedTuple, Optional, Set

import jsonschema
import yaml

from utilityagent.config.schemas import Schema
from utilityagent.config.settings import Values
from utilityagent.config.yaml_syntax import compose, lacks_space, unquoted
from utilityagent.util.codec import to_json
from utilityagent.util.errors import BadInput
from utilityagent.util.text import NAME_RULE, hyphenated, is_name, lowered, plain, suggestion

_NULL = "tag:yaml.org,2002:null"
_MERGE = "tag:yaml.org,2002:merge"
_LONGEST_NUMBER = 100
_WANTED = {"boolean": "true or false", "string": "text", "integer": "a whole number", "number": "a number"}

_Entry = NamedTuple("_Entry", [("name", str), ("node", yaml.Node), ("place", str), ("owner", yaml.Node)])
"""A key as it was written, its value, where it is, and the section that it was written in."""


class YamlReader(object):
    """Gives values by dotted key."""

    def __init__(self, schemas):
        # type: (Dict[str, Schema]) -> None
        """A key that ends in `.*` stands for any key in that section."""
        self._schemas = schemas
        self._sections = {key.rsplit(".", cuts)[0] for key in schemas for cuts in range(1, key.count(".") + 1)}

    def defaults(self):
        # type: () -> Values
        return {key: schema["default"] for key, schema in self._schemas.items() if not key.endswith("*")}

    def read(self, text, source):
        # type: (str, str) -> Values
        """Only the keys that are given."""
        return self._section(compose(text, source), "", source)

    def read_override(self, override):
        # type: (str) -> Values
        name, equals, text = override.partition("=")
        key = hyphenated(name)
        if not equals:
            raise BadInput("--set takes key=value, and %s has no '='." % _shown(key))
        if self._schemas.get(key, {}).get("type") == "string":
            return self._value(key, yaml.ScalarNode("", unquoted(text.strip())), "--set")
        node = compose(text, "--set " + key)
        return self._section(node, key + ".", "--set") if key in self._sections else self._value(key, node, "--set")

    def _section(self, section, prefix, source):
        # type: (Optional[yaml.Node], str, str) -> Values
        found, owners = {}, {}  # type: Values, Dict[str, yaml.Node]
        for name, node, place, owner in _entries(section, prefix[:-1], source):
            key = prefix + hyphenated(name)
            if key in self._sections:
                values = self._section(node, key + ".", source)
            elif "reader" in self._schemas.get(key, {}):
                values = {key: self._nested(key, node, source)}
            else:
                values = self._value(key, node, place)
            for each in sorted(values):
                if owners.get(each) is owner:
                    raise BadInput("%s: %s is set twice. Keep one." % (place, each))
                found.setdefault(each, values[each])
                owners[each] = owner
        return found

    def _nested(self, key, section, source):
        # type: (str, yaml.Node, str) -> Values
        reader = self._schemas[key]["reader"]  # type: YamlReader
        if not self._schemas[key]["is_named"]:
            return reader._section(section, "", source)
        found = OrderedDict()  # type: Values
        for name, node, place, _ in _entries(section, key, source):
            if lowered(name) in found:
                raise BadInput("%s: %s is under %s twice. Keep one." % (place, plain(name, 60), key))
            if not is_name(name):
                raise BadInput("%s: %s cannot be a name. %s" % (place, plain(name, 60) or "nothing", NAME_RULE))
            found[lowered(name)] = reader._section(node, "", source)
        return found

    def _value(self, key, node, place):
        # type: (str, Optional[yaml.Node], str) -> Values
        """A key that is left blank keeps its default."""
        schema = self._schemas.get(key) or self._schemas.get(key.rpartition(".")[0] + ".*")
        if not schema or "reader" in schema:
            indented = sorted(known for known in self._schemas if known.endswith("." + key))
            hint = (
                " Did you mean %s?" % indented[0] if indented else suggestion(key, self._sections.union(self._schemas))
            )
            if indented and "." not in key:
                hint += " Indent it under %s." % indented[0].rpartition(".")[0]
            hint = " Put a space after the colon." if ":" in key else hint
            raise BadInput("%s: there is no setting called %s.%s" % (place, _shown(key), hint))
        if node is None or node.tag == _NULL:
            return {}
        if "refusal" in schema:
            raise BadInput("%s: %s %s." % (place, key, schema["refusal"]))
        value = _convert(node, schema)
        if value != value or not jsonschema.Draft7Validator(schema).is_valid(value):
            written = ", not %s" % plain(node.value, 60) if isinstance(node, yaml.ScalarNode) else ""
            raise BadInput("%s: %s must be %s%s." % (place, key, describe(schema), written))
        return {key: int(value) if schema.get("type") == "integer" else value}


def nested(schemas, is_named=False):
    # type: (Dict[str, Schema], bool) -> Schema
    """The schema of a key that holds keys of its own, or else names that each hold them. Names are in lower case."""
    return {"default": {}, "reader": YamlReader(schemas), "is_named": is_named}


def refusing(schemas, reasons):
    # type: (Dict[str, Schema], Dict[str, str]) -> Dict[str, Schema]
    """For a place where some keys may not be set. Each reason follows its key in a sentence."""
    return {key: dict(it, refusal=reasons[key]) if key in reasons else it for key, it in schemas.items()}


def _entries(section, key, source):
    # type: (Optional[yaml.Node], str, str) -> List[_Entry]
    """Its own keys, and then those that `<<` merges into it. As in all YAML, the first of a name wins, whole."""
    found, owners = [], {}  # type: List[_Entry], Dict[str, yaml.Node]
    waiting = [] if section is None or section.tag == _NULL else [section]
    seen = set()  # type: Set[yaml.Node]
    while waiting:
        owner = waiting.pop()
        if owner in seen:
            continue
        if not isinstance(owner, yaml.MappingNode):
            is_one_word = isinstance(owner, yaml.ScalarNode) and lacks_space(owner.value)
            under = " under " + key if key else ""
            hint = " Put a space after the colon." if is_one_word else ""
            raise BadInput("%s: expected `key: value` lines%s.%s" % (_place(owner, source), under, hint))
        merged = []  # type: List[yaml.Node]
        for name, node in owner.value:
            if name.tag == _MERGE:
                merged += node.value if isinstance(node, yaml.SequenceNode) else [node]
            elif not isinstance(name, yaml.ScalarNode):
                raise BadInput("%s: a key must be a name, not a list or a section." % _place(name, source))
            elif owners.setdefault(lowered(name.value.strip()), owner) is owner:
                found.append(_Entry("%s" % name.value.strip(), node, _place(name, source), owner))
        seen.add(owner)
        waiting += reversed(merged)
    return found


def _place(node, source):
    # type: (yaml.Node, str) -> str
    return "%s, line %d" % (source, node.start_mark.line + 1)


def _shown(key):
    # type: (str) -> str
    """With a colon or a space left out, a secret becomes a part of its key."""
    return plain(re.sub("(api-key)(?!-fil).+", r"\1...", key.partition(":")[0]), 60)


def _convert(node, schema):
    # type: (yaml.Node, Schema) -> Any
    """The schema decides the type, so that `radius: "48"` is a number and `name: 1.5` is text."""
    if isinstance(node, yaml.SequenceNode) and "items" in schema:
        return [_convert(item, schema["items"]) for item in node.value]
    if not isinstance(node, yaml.ScalarNode):
        return None
    if schema.get("items", {}).get("type") == "string":  # A list of one needs no brackets.
        return [_convert(node, schema["items"])]
    text = "%s" % node.value.strip()
    if schema.get("type") == "string":
        return text
    for read in (lambda word: yaml.SafeLoader.bool_values[word], int, float):
        try:
            return read(lowered(text) if len(text) <= _LONGEST_NUMBER else "")
        except (KeyError, ValueError):
            continue
    return hyphenated(text)


def describe(schema):
    # type: (Schema) -> str
    if "enum" in schema:
        return " or ".join(to_json(value).strip('"') for value in schema["enum"])
    if "minimum" in schema:
        return "%s from %s to %s" % (_WANTED[schema["type"]], schema["minimum"], schema["maximum"])
    return "%s" % (schema.get("description") or _WANTED[schema["type"]])
