"""The settings of the model. Any of them under `compile-model` holds for the compile call alone."""

from __future__ import absolute_import, division, print_function, unicode_literals

from typing import Any, Dict

from utilityagent.settings.schema_parts import TEXT, Schema, choice, real, switch, whole

_KEYS = {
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
MODEL_SCHEMAS.update(("model." + key, schema) for key, schema in _KEYS.items())
MODEL_SCHEMAS.update(("compile-model." + key, dict(schema, default=None)) for key, schema in _KEYS.items())

PRIVATE = frozenset("%s.%s" % (section, key) for section in SECTIONS for key in ("api-key", "api-key-file", "url"))
"""Never recorded. A URL can hold a key too."""


def public(settings):
    # type: (Dict[str, Any]) -> Dict[str, Any]
    return {key: value for key, value in settings.items() if key not in PRIVATE}
