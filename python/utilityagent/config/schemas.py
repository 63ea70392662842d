"""Short ways to write the JSON schema of one key, with its default."""

from __future__ import absolute_import, division, print_function, unicode_literals

from typing import Any, Dict, Optional

Schema = Dict[str, Any]

TEXT = {"type": "string", "default": ""}


def choice(*values):
    # type: (Any) -> Schema
    return {"enum": list(values), "default": values[0]}


def whole(default, least, most):
    # type: (int, int, int) -> Schema
    return {"type": "integer", "default": default, "minimum": least, "maximum": most}


def real(default, least, most):
    # type: (Optional[float], float, float) -> Schema
    return {"type": "number", "default": default, "minimum": least, "maximum": most}


def switch(default):
    # type: (bool) -> Schema
    return {"type": "boolean", "default": default}


def list_of(items, example):
    # type: (Schema, str) -> Schema
    return {"type": "array", "default": [], "items": items, "description": "a list like " + example}
