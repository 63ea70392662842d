"""Reads a target selector, by the game's rules for which options may repeat or be combined."""

from __future__ import absolute_import, division, print_function, unicode_literals

import re
from typing import Any, Dict, List, Optional, Tuple

import attr

from utilityagent.minecraft.commands import arguments, snbt
from utilityagent.minecraft.commands.parts import PLACES, Selector
from utilityagent.minecraft.commands.reader import Reader, quote
from utilityagent.util.errors import Invalid, Refusal
from utilityagent.util.text import number, plain

_BASE = re.compile("@[aenprs](?![A-Za-z0-9_])")
_NAME = re.compile("[A-Za-z0-9_.+-]+")
_END = "-?[0-9]{1,12}(?:[.][0-9]{1,20})?"
_RANGE = re.compile("(?:%s)?[.][.](?:%s)?|%s" % (_END, _END, _END))
_SCORES = re.compile("[{][A-Za-z0-9_.+=, -]{0,1000}[}]")
_ONCE = ("x", "y", "z", "dx", "dy", "dz", "distance", "limit", "sort", "scores", "x_rotation", "y_rotation")
_BEDROCK = {"r": "distance", "c": "limit"}


def targets(reader):
    # type: (Reader) -> Selector
    base = reader.match(_BASE) or (reader.quoted() if reader.sees_quote() else reader.match(_NAME))
    if not base:
        raise reader.error("a selector, such as @e[type=villager,distance=..20]")
    if not _BASE.match(base) or len(base) > 2:
        return Selector(base if _NAME.match(base) and len(base) <= 36 and " " not in base else quote(base))
    options = {}  # type: Dict[str, Any]
    types, tests = [], []  # type: Tuple[List[str], List[str]]
    if reader.take("["):
        for _ in reader.items("]"):
            _option(reader, options, types, tests)
    if base == "@s" and ("limit" in options or "sort" in options):
        raise Invalid("@s takes no limit or sort.")
    if base == "@n":
        base, options = "@e", dict({"limit": 1, "sort": "nearest"}, **options)
    spans = [options.get(name) for name in ("dx", "dy", "dz")]
    nearest, farthest = options.get("distance", (None, None))
    selector = Selector(base, tuple(types), tuple(options.get(name) for name in "xyz"), None, nearest, farthest)
    return attr.evolve(
        selector,
        span=tuple(span or 0.0 for span in spans) if spans != [None] * 3 else None,
        limit=options.get("limit"),
        sort=options.get("sort"),
        tests=tuple(tests),
    )


def is_single(selector):
    # type: (Selector) -> bool
    return selector.limit == 1 or (selector.limit is None and selector.base not in ("@a", "@e"))


def one_target(reader):
    # type: (Reader) -> Selector
    selector = targets(reader)
    if not is_single(selector):
        raise Invalid("Only one entity is allowed there. Add limit=1 to the selector.")
    return selector


def _option(reader, options, types, tests):
    # type: (Reader, Dict[str, Any], List[str], List[str]) -> None
    written = reader.match(_NAME)
    if not written:
        raise reader.error("a selector option")
    name = _BEDROCK.get(written, written)
    reader.skip_spaces()
    at_most = written == "r"
    if name == "distance" and reader.take("<"):
        reader.take("=")
        at_most = True
    else:
        reader.expect("=")
    reader.skip_spaces()
    if name in options:
        raise Invalid("The selector option %s is given twice." % name)
    if name != written or at_most:
        reader.mend("selectors use distance=..N and limit=N")
    if name == "type":
        _type(reader, types)
    elif name in ("x", "y", "z") and reader.take("~"):
        reader.mend("a selector's x, y and z take no ~")
    elif name in ("x", "y", "z", "dx", "dy", "dz"):
        options[name] = arguments.decimal(reader)
    elif name == "distance":
        options[name] = (None, arguments.bounded(0, 1e9)(reader)) if at_most else _range(reader, 0)
    elif name == "limit":
        options[name] = int(arguments.bounded(1, 2**31 - 1, True)(reader))
    elif name == "sort":
        options[name] = arguments.one_of("nearest", "furthest", "random", "arbitrary")(reader)
    else:
        test = "%s=%s" % (name, _test(reader, name))
        tests.append(test)
        if name in _ONCE or (name in ("name", "team") and "=!" not in test[:6]):
            options[name] = test


def _type(reader, types):
    # type: (Reader, List[str]) -> None
    negation = "!" if reader.take("!") else ""
    reader.skip_spaces()
    if reader.take("#"):
        name = "#" + arguments.bare_id(reader, "a tag")
        if not re.match("#[a-z_]+\\Z", name):
            raise Refusal("Only the game's own entity tags are allowed.")
    else:
        name = arguments.identifier("entity", reader.ids.entities)(reader)
    # The last is enough: nothing can follow a positive id, and only negations can follow a negation.
    last = types[-1] if types else "#"
    if last[0] not in "!#" and negation and name != last and name[0] != "#":
        reader.mend("a type that is already ruled out cannot be listed")
    elif last[0] not in "!#" or (last[0] == "!" and not negation):
        raise Invalid("A selector can name one type. Write one command for each type.")
    else:
        types.append(negation + name)


def _range(reader, least):
    # type: (Reader, float) -> Tuple[Optional[float], Optional[float]]
    text = reader.match(_RANGE)
    low, dots, high = text.partition("..")
    ends = [float(number(float(end), PLACES)) if end else None for end in (low, high if dots else low)]
    given = [end for end in ends if end is not None]
    if not given or given != sorted(given) or given[0] < least:
        raise Invalid("Expected a range, such as ..20, but found: %s." % (plain(text, 30) or "nothing"))
    return ends[0], ends[1]


def _test(reader, name):
    # type: (Reader, str) -> str
    if name in ("gamemode", "level", "advancements"):
        raise Refusal("The selector option %s picks players, and nothing may touch a player." % name)
    if name == "predicate":
        raise Refusal("The selector option predicate is not allowed.")
    if name in ("x_rotation", "y_rotation"):
        return "..".join("" if end is None else number(end, PLACES) for end in _range(reader, -1e9))
    if name == "scores":
        pairs = [pair.strip().partition("=") for pair in reader.match(_SCORES)[1:-1].split(",")]
        if not all(
            _NAME.match(key) and " " not in key and re.match("(%s)\\Z" % _RANGE.pattern, span) for key, _, span in pairs
        ):
            raise Invalid("Expected scores={objective=1..}.")
        return "{%s}" % ",".join("".join(pair) for pair in pairs)
    if name not in ("name", "tag", "team", "nbt"):
        raise Invalid("Selectors have no option called %s." % plain(name, 30))
    negation = "!" if reader.take("!") else ""
    reader.skip_spaces()
    if name == "nbt":
        return negation + snbt.write(snbt.read_compound(reader))
    if name == "name":
        return negation + quote(reader.quoted() if reader.sees_quote() else reader.match(_NAME))
    return negation + reader.match(_NAME)
