"""The game's text form of NBT. Compounds are ordered dicts, lists are lists, and strings are strings."""

from __future__ import absolute_import, division, print_function, unicode_literals

import re
from collections import OrderedDict
from typing import Any, Dict, Iterator, List, Tuple

import attr

from utilityagent.minecraft.commands.reader import Reader, quote
from utilityagent.util.errors import Invalid
from utilityagent.util.text import lowered

Compound = Dict[str, Any]

_KEY = re.compile("[A-Za-z0-9_.+-]+")
_BARE = re.compile("[A-Za-z0-9_.+-]+(?::[a-z0-9_./-]+)?")
_ARRAY = re.compile("[BIL];")
_WHOLE = re.compile("([-+]?(?:0|[1-9][0-9]{0,18}))([bsl]?)\\Z")
_DECIMAL = re.compile("([-+]?(?:[0-9]{1,20}(?:[.][0-9]{0,30})?|[.][0-9]{1,30})(?:e[-+]?[0-9]{1,2})?)([fd]?)\\Z")
_BITS = {"b": 7, "s": 15, "": 31, "l": 63}
_SIMPLE_KEY = re.compile("[A-Za-z_][A-Za-z0-9_.]*\\Z")


@attr.s(frozen=True)
class Number(object):
    """A number, with the suffix that gives its type."""

    value = attr.ib()  # type: float
    suffix = attr.ib()  # type: str
    digits = attr.ib()  # type: str


@attr.s(frozen=True)
class Array(object):
    """An array of bytes, ints or longs."""

    kind = attr.ib()  # type: str
    items = attr.ib()  # type: List[Number]


def read_compound(reader):
    # type: (Reader) -> Compound
    if reader.peek() != "{":
        raise reader.error("NBT in braces")
    compound = read_value(reader)  # type: Compound
    return compound


def read_value(reader, depth=1):
    # type: (Reader, int) -> Any
    if reader.take("{"):
        reader.check_depth(depth)
        return _compound(reader, depth)
    if reader.take("["):
        reader.check_depth(depth)
        return _list(reader, depth)
    if reader.sees_quote():
        return reader.quoted()
    word = reader.match(_BARE)
    if not word:
        raise reader.error("an NBT value")
    if ":" in word:
        reader.mend("quoted an id in NBT")
    return _scalar(word)


def _compound(reader, depth):
    # type: (Reader, int) -> Compound
    compound = OrderedDict()  # type: Compound
    for _ in reader.items("}"):
        key = reader.quoted() if reader.sees_quote() else reader.match(_KEY)
        if not key:
            raise reader.error("an NBT key")
        reader.skip_spaces()
        if reader.take("="):
            reader.mend("NBT uses ':', not '='")
        else:
            reader.expect(":")
        reader.skip_spaces()
        compound[key] = read_value(reader, depth + 1)
    return compound


def _list(reader, depth):
    # type: (Reader, int) -> Any
    kind = reader.match(_ARRAY)[:1]
    items = [read_value(reader, depth + 1) for _ in reader.items("]")]
    types = {item.suffix if isinstance(item, Number) else _type_name(item) for item in items}
    if len(types) > 1 or (kind and types - {lowered(kind).replace("i", "")}):
        raise Invalid("An NBT list must hold values of one type.")
    return Array(kind, items) if kind else items


def _type_name(value):
    # type: (Any) -> str
    return "array " + value.kind if isinstance(value, Array) else type(value).__name__


def _scalar(word):
    # type: (str) -> Any
    lower = lowered(word)
    if lower in ("true", "false"):
        return Number(float(lower == "true"), "b", "1" if lower == "true" else "0")
    whole, decimal = _WHOLE.match(lower), _DECIMAL.match(lower)
    if whole and -(2 ** _BITS[whole.group(2)]) <= int(whole.group(1)) < 2 ** _BITS[whole.group(2)]:
        return Number(float(whole.group(1)), whole.group(2), "%d" % int(whole.group(1)))
    if decimal and (decimal.group(2) or "." in lower):
        return Number(float(decimal.group(1)), decimal.group(2) or "d", decimal.group(1))
    return word


def write(value):
    # type: (Any) -> str
    """Strings are always quoted, since newer versions would read `0x7f` as a number that the guard never saw."""
    if isinstance(value, dict):
        keys = [key if _SIMPLE_KEY.match(key) else quote(key) for key in value]
        return "{%s}" % ",".join("%s:%s" % (key, write(item)) for key, item in zip(keys, value.values()))
    if isinstance(value, list):
        return "[%s]" % ",".join(write(item) for item in value)
    if isinstance(value, Array):
        return "[%s;%s]" % (value.kind, ",".join(write(item) for item in value.items))
    return value.digits + value.suffix if isinstance(value, Number) else quote(value)


def walk(value):
    # type: (Any) -> Iterator[Tuple[str, Any]]
    """Every value at any depth, with the key that it is under. A list's items come under the list's key."""
    waiting = [("", value)]
    while waiting:
        key, item = waiting.pop()
        yield key, item
        if isinstance(item, dict):
            waiting.extend(item.items())
        elif isinstance(item, list):
            waiting.extend((key, child) for child in item)


def number_at(compound, key, default=0.0):
    # type: (Compound, str, float) -> float
    value = compound.get(key)
    return value.value if isinstance(value, Number) else default
