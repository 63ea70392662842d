"""What to change in a request that a server rejects. Rules about models age fast, so we go by the error."""

from __future__ import absolute_import, division, print_function, unicode_literals

import re
from collections import OrderedDict
from typing import Any, Callable, Dict, NamedTuple, Sequence

from utilityagent.minecraft.commands.pattern import QUOTE_OR_BACKSLASH

Change = NamedTuple("Change", [("name", str), ("told", str), ("sign", str)])
"""`name` is stored. `told` finishes a sentence for the admin. `sign` is the pattern of an error that calls for it."""

_BOUNDS = ("minimum", "maximum", "minItems", "maxItems", "minLength", "maxLength")
_UNSUPPORTED = "unsupported|not supported|unrecognized|unknown|unexpected|not permitted|extra.forbidden|instead"
_THINKING = "effort|(?<!enable_)think|reasoning"

OTHER_API = Change("other-api", "the OpenAI-compatible API is used", "(?!)")
OTHER_LIMIT = Change(
    "other-limit",
    "the output limit goes by its other name",
    r"^(?=.*max_(completion_)?tokens)(?=.*(%s))" % _UNSUPPORTED,
)
NO_TEMPERATURE = Change("no-temperature", "the temperature is left out", "temperature")
THINKING_OFF = Change(
    "thinking-off",
    "enable_thinking is sent as false",
    r"enable_thinking[^{}]{0,20}(must|should|needs)[^{}]{0,20}false|^(?!.*(chat_template|%s)).*enable_thinking"
    % _UNSUPPORTED,
)
STREAMED = Change(
    "streamed", "the reply is asked for as a stream", r"only supports? stream|non-?stream|stream\W{1,3}must.{0,12}true"
)
NO_TEMPLATE_SWITCH = Change(
    "no-template-switch", "chat_template_kwargs is left out", "chat_template_kwargs|enable_thinking"
)
OTHER_EFFORT = Change("other-effort", "the reasoning effort goes by the API's nearest other name", _THINKING)
NO_EFFORT = Change("no-effort", "the reasoning effort is left out", _THINKING)
NO_PATTERN = Change(
    "no-pattern", "the schema goes without its pattern", r"pattern|regex|grammar|too complex|too many states"
)
NO_BOUNDS = Change("no-bounds", "the schema goes without its bounds", r"\b(%s)\b|too many states" % "|".join(_BOUNDS))
ANY_JSON = Change("any-json", "plain JSON is asked for, with no schema", "json_object")
NO_SCHEMA = Change(
    "no-schema", "no schema is sent", r"schema|format\b|output_config|grammar|structured output|invalid argument"
)
CHANGES = [OTHER_API, OTHER_LIMIT, NO_TEMPERATURE, THINKING_OFF, STREAMED, NO_TEMPLATE_SWITCH, OTHER_EFFORT, NO_EFFORT]
CHANGES += [NO_PATTERN, NO_BOUNDS, ANY_JSON, NO_SCHEMA]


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
