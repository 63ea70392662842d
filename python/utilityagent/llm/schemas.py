"""JSON schemas in the strict form that providers accept."""

from __future__ import absolute_import, division, print_function, unicode_literals

from collections import OrderedDict
from typing import Any, Dict, List, Tuple


def closed_object(properties):
    # type: (List[Tuple[str, Dict[str, Any]]]) -> Dict[str, Any]
    """The order is kept, since a server that enforces a schema has the model write the keys in that order."""
    names = [name for name, _ in properties]
    return {"type": "object", "properties": OrderedDict(properties), "required": names, "additionalProperties": False}
