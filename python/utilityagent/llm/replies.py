"""Finds the JSON in a model's reply, through fences, prose and trailing commas. It takes linear time."""

from __future__ import absolute_import, division, print_function, unicode_literals

import json
import re
from typing import Any, Dict, Iterator, List, Optional, Tuple

import attr

from utilityagent.llm.reasoning import without_reasoning
from utilityagent.util.errors import ModelFault

LARGEST_REPLY = 1024 * 1024
DEEPEST = 64

_ENDINGS = [
    ("limit", "length|max.?(output.?)?tokens|limit|context"),
    ("filter", "filter|refusal|safety|recitation|sensitive|prohibited|blocklist|guardrail"),
    ("failure", "error|fail|abort|cancel|time.?out|insufficient|incomplete|malformed|pause"),
]
_OPENING = re.compile('[{][ \t\r\n]*"|\\[[ \t\r\n]*["{\\]]')
_TOKEN = re.compile('[ \t\r\n]*([{}\\[\\],:"]|//[^\n]*|true|false|null|-?[0-9]{1,18}(?:[.][0-9]{1,30})?)')
_STRING_STOP = re.compile('["\\\\]')
_SURROGATE = re.compile(
    r"\\\\|\\u[dD][89abAB][0-9a-fA-F]{2}\\u[dD][c-fC-F][0-9a-fA-F]{2}|(\\u[dD][89a-fA-F][0-9a-fA-F]{2})"
)


@attr.s(frozen=True)
class ParsedReply(object):
    """What was found in a reply, and whether it was whole."""

    found = attr.ib()  # type: Optional[List[Any]]
    """The finished items of the list that was looked for."""
    description = attr.ib()  # type: str
    complete = attr.ib()  # type: bool


def parse_json(text):
    # type: (str) -> Any
    try:
        return json.loads(without_lone_surrogates(text), strict=False)
    except RuntimeError:
        raise ValueError("nested too deeply")


def without_lone_surrogates(text):
    # type: (str) -> str
    """Jython cannot hold one, and CPython cannot print one."""
    return _SURROGATE.sub(lambda match: "?" if match.group(1) else match.group(0), text)


def require_whole(finish_reason):
    # type: (Optional[str]) -> None
    if is_cut_off(finish_reason):
        raise ModelFault("The reply was cut off before its end (model.max-output-tokens).")


def is_cut_off(finish_reason):
    # type: (Optional[str]) -> bool
    return cause_of_ending(finish_reason) is not None


def cause_of_ending(finish_reason):
    # type: (Optional[str]) -> Optional[str]
    """`limit`, `filter` or `failure`, or None if the model had finished. Servers have their own words for each."""
    return next((cause for cause, words in _ENDINGS if re.search(words, "%s" % (finish_reason,), re.IGNORECASE)), None)


def answer_of(reply):
    # type: (str) -> str
    """The reply without its reasoning."""
    if len(reply) > LARGEST_REPLY or len(reply.encode("utf-8", "replace")) > LARGEST_REPLY:
        raise ModelFault("The reply is over the limit of 1 MB.")
    whole, answer = reply.strip(), without_reasoning(reply)
    # In a reply that is all JSON, what looks like a mark is part of a string.
    return whole if answer != whole and _is_json(whole) else answer


def read_reply(reply, finish_reason, key):
    # type: (str, Optional[str], str) -> ParsedReply
    """The list under `key`, or failing that a bare list that could be it."""
    readings = _lists_in(answer_of(reply), key)
    if not readings:
        return ParsedReply(None, "", False)
    if is_cut_off(finish_reason) or not readings[0].complete:
        return attr.evolve(readings[0], complete=False)
    _require_one([reading.found for reading in readings])
    return readings[0]


def examples_in(template, key):
    # type: (str, str) -> List[Any]
    """The items of every list that a prompt shows."""
    return [item for reading in _lists_in(template, key) for item in reading.found or ()]


def read_object(reply, key):
    # type: (str, str) -> Optional[Dict[str, Any]]
    """The whole object that has the key."""
    found = [it for it, whole in _values_in(answer_of(reply)) if whole and isinstance(it, dict) and key in it]
    _require_one([it[key] for it in found])
    return found[0] if found else None


def _require_one(answers):
    # type: (List[Any]) -> None
    """Reasoning can come with marks that we do not know, or with none, and then a draft looks like an answer."""
    if any(answer != answers[0] for answer in answers):
        raise ModelFault("The reply has several answers that differ, and any could be a draft. It must have only one.")


def _is_json(text):
    # type: (str) -> bool
    return bool(_OPENING.match(text)) and _read_value(text, 0)[1:] == (len(text), True)


def _lists_in(text, key):
    # type: (str, str) -> List[ParsedReply]
    held, bare = [], []
    for value, whole in _values_in(text):
        holder = _holder_of(value, key)
        if holder is not None:
            items = holder[key] if whole else holder[key] or None
            held.append(ParsedReply(items, "%s" % (holder.get("description") or "",), whole))
        elif isinstance(value, list) and (value or text == "[]"):
            bare.append(ParsedReply(value, "", whole))
    return held or bare


def _values_in(text):
    # type: (str) -> Iterator[Tuple[Any, bool]]
    """Each outermost value, and whether it is whole."""
    opening = _OPENING.search(text)
    while opening:
        value, end, whole = _read_value(text, opening.start())
        yield value, whole
        opening = _OPENING.search(text, max(end, opening.start() + 1))


def _holder_of(value, key):
    # type: (Any, str) -> Optional[Dict[str, Any]]
    """The outermost object that has the list. Small models wrap it in others."""
    level = [value]
    while level:
        for item in level:
            if isinstance(item, dict) and isinstance(item.get(key), list):
                return item
        objects = [[item[name] for name in sorted(item)] for item in level if isinstance(item, dict)]
        level = [child for group in objects + [item for item in level if isinstance(item, list)] for child in group]
    return None


def _read_value(text, position):
    # type: (str, int) -> Tuple[Any, int, bool]
    """As much of one value as can be read, where reading stopped, and whether that was the value's end."""
    root = []  # type: List[Any]
    open_values = [root]  # type: List[Any]
    key = None
    while len(open_values) > 1 or not root:
        token = _TOKEN.match(text, position)
        if not token:
            break
        word, position, parent = token.group(1), token.end(), open_values[-1]
        if word in ",:" or word.startswith("//"):
            continue
        if word in "}]":
            if key is not None or isinstance(parent, dict) != (word == "}"):
                break
            open_values.pop()
            continue
        try:
            value, position = _read_string(text, position) if word == '"' else (_start(word), position)
        except ValueError:
            return root[0], len(text) if word == '"' else position, False
        if isinstance(parent, list):
            parent.append(value)
        elif key is not None:
            parent.setdefault(key, value)
            key = None
        elif word == '"':
            key = value
        else:
            break
        if word in "{[":
            open_values.append(value)
            if len(open_values) > DEEPEST + 1:
                raise ModelFault("The reply is nested past the limit of %d." % DEEPEST)
    return root[0], position, len(open_values) == 1


def _start(word):
    # type: (str) -> Any
    return {} if word == "{" else [] if word == "[" else json.loads(word)


def _read_string(text, start):
    # type: (str, int) -> Tuple[str, int]
    stop = _STRING_STOP.search(text, start)
    while stop and stop.group() == "\\":
        stop = _STRING_STOP.search(text, stop.end() + 1)
    if not stop:
        raise ValueError("unclosed string")
    return "%s" % parse_json(text[start - 1 : stop.end()]), stop.end()
