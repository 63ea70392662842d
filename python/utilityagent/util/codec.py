"""The one place where typed values become JSON, and JSON becomes typed values. cattrs would do it, but not on Jython.

A class is an attrs class, and a field that has a `type=` is checked against it. Reading needs every field, unless its
`metadata` is one of the three below. Fields that the class does not know are ignored.
"""

from __future__ import absolute_import, division, print_function, unicode_literals

import json
from typing import Any, Callable, Dict, List, Sequence, Tuple, Type, TypeVar

import attr

Json = Dict[str, Any]

OPTIONAL = {"json": "optional"}
"""It is always written, but an earlier release or the Java host may have left it out."""
SPARSE = {"json": "sparse"}
"""It is written only when it differs from its default."""
IN_MEMORY = {"json": "never"}

_Value = TypeVar("_Value")
_Reader = Callable[[Any], Any]
_NUMBERS = (int, type(2**64), float)
_SCALARS = {int: _NUMBERS, float: _NUMBERS, bool: (bool,), str: (type(""), type(b""))}  # type: Dict[Any, Any]
_readers = {}  # type: Dict[Any, _Reader]


class Malformed(ValueError):
    """The JSON does not fit the class. Its text says how."""


def to_json(value):
    # type: (Any) -> str
    return "%s" % json.dumps(value, sort_keys=True, separators=(",", ":"), default=fields_of)


def encode(value):
    # type: (Any) -> Any
    """As plain lists and dicts."""
    return json.loads(to_json(value))


def decode(kind, data):
    # type: (Type[_Value], Any) -> _Value
    """Raises `Malformed`."""
    if kind not in _readers:
        _readers[kind] = _reader(kind)
    value = _readers[kind](data)  # type: _Value
    return value


def fields_of(value):
    # type: (Any) -> Json
    found = {}
    for field in attr.fields(type(value)):
        held, rule = getattr(value, field.name), field.metadata.get("json")
        if rule != "never" and (rule != "sparse" or held != _default(field, value)):
            found[field.name] = held
    return found


def _default(field, owner):
    # type: (Any, Any) -> Any
    default = field.default
    if not hasattr(default, "factory"):
        return default
    return default.factory(owner) if default.takes_self else default.factory()


def _reader(kind):
    # type: (Any) -> _Reader
    origin, arguments = getattr(kind, "__origin__", None), getattr(kind, "__args__", None) or ()
    inner = [_reader(it) for it in arguments if it not in (Ellipsis, type(None))]
    if type(None) in arguments:
        return lambda data: None if data is None else inner[0](data)
    if origin in (list, List):
        return lambda data: [inner[0](it) for it in _checked(data, list)]
    if origin in (dict, Dict):
        return lambda data: {key: inner[1](it) for key, it in _checked(data, dict).items()}
    if origin in (tuple, Tuple):
        return lambda data: _tuple(inner * len(_checked(data, list)) if Ellipsis in arguments else inner, data)
    if kind in _SCALARS:
        return lambda data, allowed=_SCALARS[kind]: _checked(data, allowed)  # type: ignore[misc]
    if hasattr(kind, "from_json"):
        return lambda data: kind.from_json(data)
    return _class_reader(kind) if kind not in (None, Any) else lambda data: data


def _class_reader(kind):
    # type: (Any) -> _Reader
    fields = [(it.name, _reader(it.type), not it.metadata) for it in attr.fields(kind) if it.metadata != IN_MEMORY]

    def read(data):
        # type: (Any) -> Any
        values, data = {}, _checked(data, dict)
        for name, read_field, is_required in fields:
            if name in data:
                try:
                    values[name] = read_field(data[name])
                except (TypeError, ValueError) as fault:
                    raise Malformed("in `%s`, %s" % (name, fault))
            elif is_required:
                raise Malformed("it lacks `%s`" % name)
        return kind(**values)

    return read


def _tuple(readers, data):
    # type: (Sequence[_Reader], Any) -> Tuple[Any, ...]
    if len(_checked(data, list)) != len(readers):
        raise Malformed("there are %d values in place of %d" % (len(data), len(readers)))
    return tuple([read(it) for read, it in zip(readers, data)])


def _checked(data, allowed):
    # type: (Any, Any) -> Any
    if not isinstance(data, allowed):
        raise Malformed("a value is of the wrong type")
    return data
