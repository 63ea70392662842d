"""`agent.wording`: the model reads and writes other words, while the agent keeps to the game's.

It is a translation at the last moment, so the menu, the guard and the judges cannot tell one wording from another.
"""

from __future__ import absolute_import, division, print_function, unicode_literals

import re
from collections import OrderedDict
from typing import Any, Dict, Match

import yaml

from utilityagent.util.files import bundled
from utilityagent.util.text import capitalized, counted, lowered, some, spaced

THE_GAMES = "minecraft"


class Wording(object):
    """A file in `prompts/wordings`. Its `phrases` and then its `others` go one way, and its `names` both."""

    def __init__(self, name):
        # type: (str) -> None
        self.text = "" if name == THE_GAMES else bundled("prompts/wordings/%s.yml" % name)
        table = yaml.safe_load(self.text) if self.text else {}
        names = table.get("names", {})
        self.phrases = table.get("phrases", [])
        self._outward = _Glossary(dict(table.get("others", {}), **names))
        self._inward = _Glossary({theirs: ours for ours, theirs in names.items()})

    def outward(self, text):
        # type: (str) -> str
        """As the model is to read it. Text that has been through once comes through unchanged."""
        for ours, theirs in self.phrases:
            text = text.replace(ours, theirs)
        return self._outward.applied_to(text)

    def outward_schema(self, schema):
        # type: (Any) -> Any
        if isinstance(schema, dict) and self.text:
            return OrderedDict((self.outward(key), self.outward_schema(it)) for key, it in schema.items())
        if isinstance(schema, list):
            return [self.outward_schema(it) for it in schema]
        return self.outward(schema) if isinstance(schema, type("")) else schema

    def inward(self, text):
        # type: (str) -> str
        """A reply, in prose or in JSON, with the game's names."""
        return self._inward.applied_to(text)


class _Glossary(object):
    """Replaces whole words, in a sentence or in an id, and keeps their number, capital and article."""

    def __init__(self, words):
        # type: (Dict[str, str]) -> None
        self._words = {spaced(_plural(old)): _plural(new) for old, new in words.items()}
        self._words.update((spaced(old), new) for old, new in words.items())
        longest_first = sorted(self._words, key=lambda it: (-len(it), it))
        choices = "|".join(it.replace(" ", "[ _]") for it in longest_first)
        self._pattern = re.compile(r"(?<![a-z])(an? )?(%s)(?![a-z])" % choices, re.IGNORECASE)

    def applied_to(self, text):
        # type: (str) -> str
        return self._pattern.sub(self._replacement, text) if self._words else text

    def _replacement(self, found):
        # type: (Match[str]) -> str
        article, old = found.groups()
        new = self._words.get(spaced(lowered(old)), old)  # The pattern also takes a few rare letters for i and s.
        if "_" in found.string[max(0, found.start() - 1) : found.end() + 1]:
            new = new.replace(" ", "_")
        new = some(1, new) if article else new
        return capitalized(new) if found.group()[0].isupper() else new


def _plural(noun):
    # type: (str) -> str
    return noun[:-1] + "ies" if re.search("[^aeiou]y$", noun) else counted(2, noun)[2:]
