"""The settings of the model. Any of them under `compile-model` holds for the compile call alone."""

from __future__ import absolute_import, division, print_function, unicode_literals

from typing import Any, Dict, Sequence

from utilityagent.config.schemas import TEXT, Schema, choice, real, switch, whole

KEYS = {
    "provider": choice("auto", "openai", "anthropic", "ollama"),
    "url": TEXT,
    "name": TEXT,
    "api-key": TEXT,
    "api-key-file": TEXT,
    "timeout-seconds": real(300, 0.1, 86400),
    "max-output-tokens": whole(2000, 16, 1000000),
    "temperature": real(None, 0, 2),
    "reasoning-effort": choice("default", "none", "minimal", "low", "medium", "high", "xhigh", "max"),
    "send-schema": switch(True),
    "input-price": real(0, 0, 1000000),
    "output-price": real(0, 0, 1000000),
}

SECTIONS = ("model", "compile-model")

MODEL_SCHEMAS = {"model.retries": whole(2, 0, 10)}  # type: Dict[str, Schema]
MODEL_SCHEMAS.update(("model." + key, schema) for key, schema in KEYS.items())
MODEL_SCHEMAS.update(("compile-model." + key, dict(schema, default=None)) for key, schema in KEYS.items())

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
    return {key: value for key, value in settings.items() if key not in PRIVATE}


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
