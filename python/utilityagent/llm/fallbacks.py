"""What to change when a server rejects a part of a request. Rules about models age fast, so we go by the error."""

from __future__ import absolute_import, division, print_function, unicode_literals

import re
from collections import OrderedDict
from typing import Any, Callable, Dict, NamedTuple, Sequence

from utilityagent.minecraft.commands.pattern import QUOTE_OR_BACKSLASH

Change = NamedTuple("Change", [("told", str), ("sign", str)])
"""`told` finishes a sentence for the admin. `sign` is the pattern of an error that calls for the change."""

_BOUNDS = ("minimum", "maximum", "minItems", "maxItems", "minLength", "maxLength")
_UNSUPPORTED = "unsupported|not supported|unrecognized|unknown|unexpected|not permitted|extra.forbidden|instead"

OTHER_LIMIT = Change(
    "the output limit goes by its other name", r"^(?=.*max_(completion_)?tokens)(?=.*(%s))" % _UNSUPPORTED
)
NO_TEMPERATURE = Change("the temperature is left out", "temperature")
NO_TEMPLATE_SWITCH = Change("chat_template_kwargs is left out", "chat_template_kwargs|enable_thinking")
NO_EFFORT = Change("the reasoning effort is left out", "effort|think|reasoning")
NO_PATTERN = Change("the schema goes without its pattern", r"pattern|regex|grammar|too complex|too many states")
NO_BOUNDS = Change("the schema goes without its bounds", r"\b(%s)\b|too many states" % "|".join(_BOUNDS))
ANY_JSON = Change("plain JSON is asked for, with no schema", "json_object")
NO_SCHEMA = Change("no schema is sent", r"schema|format\b|output_config|grammar|structured output|invalid argument")


def calls_for(change, error):
    # type: (Change, str) -> bool
    if change == NO_BOUNDS and not calls_for(NO_SCHEMA, error):  # Other errors speak of a maximum too.
        return False
    return bool(re.search("(?is)" + change.sign, error))


def without_bounds(schema):
    # type: (Any) -> Any
    """Every reply is checked against them anyway."""
    return _rewritten(schema, _BOUNDS, lambda bound: None)


def without_patterns(schema):
    # type: (Any) -> Any
    return _rewritten(schema, ["pattern"], lambda pattern: None)


def for_a_grammar(schema):
    # type: (Any) -> Any
    """Local servers hold the JSON text to a pattern, and not the string that it stands for, so quotes need escapes."""
    return _rewritten(schema, ["pattern"], lambda it: it.replace(QUOTE_OR_BACKSLASH, r"\\" + QUOTE_OR_BACKSLASH))


def _rewritten(schema, keywords, rewrite):
    # type: (Any, Sequence[str], Callable[[Any], Any]) -> Any
    """A keyword that is rewritten as None is dropped. A property that has a keyword's name is left alone."""
    if isinstance(schema, list):
        return [_rewritten(it, keywords, rewrite) for it in schema]
    if not isinstance(schema, dict):
        return schema
    kept = OrderedDict()  # type: Dict[str, Any]
    for key, value in schema.items():
        if key not in keywords or isinstance(value, dict):
            kept[key] = _rewritten(value, keywords, rewrite)
        elif rewrite(value) is not None:
            kept[key] = rewrite(value)
    return kept
