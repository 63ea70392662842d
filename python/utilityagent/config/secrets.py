"""The settings that hold or lead to a key: they are never recorded, and never follow a model to another URL."""

from __future__ import absolute_import, division, print_function, unicode_literals

from typing import Any, Dict, Sequence

SECTIONS = ("model", "compile-model")
PRIVATE = frozenset("%s.%s" % (section, key) for section in SECTIONS for key in ("api-key", "api-key-file", "url"))
"""Never recorded. A URL can hold a key too."""

OF_ONE_URL = ("provider", "api-key", "api-key-file", "input-price", "output-price")
"""These are given for one URL, and never carry over to another."""

VARIABLES = {
    "model.api-key": "UTILITYAGENT_API_KEY",
    "model.url": "UTILITYAGENT_URL",
    "compile-model.api-key": "UTILITYAGENT_COMPILE_API_KEY",
    "compile-model.url": "UTILITYAGENT_COMPILE_URL",
}
"""The environment variables that stand in for settings that are empty."""


def public(settings):
    # type: (Dict[str, Any]) -> Dict[str, Any]
    """Where the live page is served has no bearing on a day, and a journal may be shared."""
    return {key: value for key, value in settings.items() if key not in PRIVATE and not key.startswith("web.")}


def merged(layers):
    # type: (Sequence[Dict[str, Any]]) -> Dict[str, Any]
    """Later layers win. One that moves a model to another URL leaves behind what was given for the old one."""
    given = {}  # type: Dict[str, Any]
    for layer in layers:
        later = dict(list(given.items()) + list(layer.items()))
        for section in SECTIONS:
            old, new = ((it.get(section + ".url") or it.get("model.url") or "").rstrip("/") for it in (given, later))
            for key in OF_ONE_URL if old and old != new else ():
                given.pop("%s.%s" % (section, key), None)
        given.update(layer)
    return given
