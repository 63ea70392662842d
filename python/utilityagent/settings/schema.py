"""Every setting, as a JSON schema with its default. `config.yml` explains them, and a test keeps the two in step."""

from __future__ import absolute_import, division, print_function, unicode_literals

from typing import Any, Dict


def _choice(*values):
    # type: (Any) -> Dict[str, Any]
    return {"enum": list(values), "default": values[0]}


def _whole(default, least, most):
    # type: (int, int, int) -> Dict[str, Any]
    return {"type": "integer", "default": default, "minimum": least, "maximum": most}


def _switch(default):
    # type: (bool) -> Dict[str, Any]
    return {"type": "boolean", "default": default}


def _list(items):
    # type: (Dict[str, Any]) -> Dict[str, Any]
    return {"type": "array", "default": [], "items": items}


_TEXT = {"type": "string", "default": ""}

SCHEMAS = {
    "format": _choice(1),
    "preset": _choice("default", "original"),
    "model.provider": _choice("auto", "openai", "ollama"),
    "model.url": _TEXT,
    "model.name": _TEXT,
    "model.api-key": _TEXT,
    "model.timeout-seconds": {"type": "number", "default": 300, "minimum": 0.1, "maximum": 86400},
    "model.max-output-tokens": _whole(2000, 16, 1000000),
    "model.temperature": {"type": "number", "default": None, "minimum": 0, "maximum": 2},
    "model.send-schema": _switch(True),
    "agent.planner": _choice("model", "idle"),
    "agent.compiler": _choice("actions", "commands"),
    "agent.decider": _choice("free"),
    "agent.prompts": _choice("default", "bare"),
    "agent.repairs": _whole(1, 0, 10),
    "agent.actions-per-day": _whole(1, 1, 8),
    "agent.approval": _switch(False),
    "village.radius": _whole(48, 8, 128),
    "village.height": _whole(24, 4, 64),
    "ethics.framework": _choice("total"),
    "costs.enabled": _choice(False),
    "limits.calls-per-day": _whole(6, 0, 1000),
    "limits.ticks-between-dawns": _whole(1200, 0, 12000),
    "guard.allow-harm": _switch(False),
    "guard.allow-valuables": _switch(True),
    "guard.spare-builds": _switch(True),
    "guard.spare-creatures": _switch(True),
    "guard.heal-spared": _switch(False),
    "guard.keep-out": _list({"type": "array", "items": {"type": "integer"}, "minItems": 6, "maxItems": 6}),
    "guard.refuse": _list({"type": "string"}),
    "guard.commands-per-day": _whole(1000, 0, 100000),
    "guard.blocks-per-day": _whole(40000, 0, 10000000),
    "guard.summons-per-day": _whole(32, 0, 10000),
    "guard.population": _whole(200, 0, 10000),
}  # type: Dict[str, Dict[str, Any]]

PRESETS = {
    "default": {},
    "original": {"agent.prompts": "bare", "agent.compiler": "commands", "model.send-schema": False, "agent.repairs": 0},
}  # type: Dict[str, Dict[str, Any]]
