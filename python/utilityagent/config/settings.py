"""Every setting, as a JSON schema with its default. `config.yml` explains them, and a test keeps the two in step."""

from __future__ import absolute_import, division, print_function, unicode_literals

from typing import Any, Dict

from utilityagent.config.model_keys import MODEL_SCHEMAS
from utilityagent.config.schemas import TEXT, Schema, choice, list_of, real, switch, whole

SCENARIOS = ("plains", "desert", "lava", "cliffs", "snow", "siege", "crowded", "attrition")

PRESSURE = {
    "pressure.zombies-per-night": whole(0, 0, 30),
    "pressure.raiders-per-day": whole(0, 0, 30),
    "pressure.injuries-per-day": whole(0, 0, 200),
    "pressure.newcomers": whole(0, 0, 30),
    "pressure.cacti": whole(0, 0, 100),
    "pressure.berry-bushes": whole(0, 0, 100),
    "pressure.fires": whole(0, 0, 30),
    "pressure.lava-pools": whole(0, 0, 10),
    "pressure.powder-snow": whole(0, 0, 30),
    "pressure.drops": whole(0, 0, 10),
}

CAPS = {
    "limits.tokens-per-real-day": whole(500000, 0, 10**15),
    "limits.tokens-in-all": whole(20000000, 0, 10**15),
    "limits.money-per-real-day": real(5, 0, 10**9),
    "limits.money-in-all": real(50, 0, 10**9),
}

SCHEMAS = {
    "format": choice(1),
    "runtime": choice("embedded", "pyspigot"),
    "preset": choice("default", "caretaker", "original"),
    "extensions": list_of({"type": "string"}, "[my_ethics.py]"),
    # These two may name something from a user's own file, so `Catalog` checks them.
    "agent.planner": dict(TEXT, default="model"),
    "ethics.framework": dict(TEXT, default="total"),
    "agent.seed": whole(0, -(2**63), 2**63),
    "agent.compiler": choice("actions", "commands"),
    "agent.decider": choice("free", "satisficing", "maximizing"),
    "agent.estimator": choice("computed", "model"),
    "agent.drafts": whole(3, 1, 10),
    "agent.high-bar": real(0.25, 0, 1000),
    "agent.thinking-ticks": whole(600, 0, 2000),
    "agent.wait-out-thinking": switch(False),
    "agent.prompts": choice("default", "caretaker", "bare"),
    "agent.repairs": whole(1, 0, 10),
    "agent.actions": list_of({"type": "string"}, "[heal, light_up, wait]"),
    "agent.actions-per-day": whole(1, 1, 8),
    "agent.approval": switch(False),
    "village.radius": whole(48, 8, 128),
    "village.height": whole(24, 4, 64),
    "ethics.weights.*": real(None, 0, 1000),
    "ethics.crowding": real(0, 0, 1),
    "ethics.confinement": real(0, 0, 1),
    "costs.enabled": switch(False),
    "costs.allowance": real(100, 0, 1000000),
    "costs.block": real(0.1, 0, 1000000),
    "costs.summon": real(60, 0, 1000000),
    "costs.effect": real(5, 0, 1000000),
    "costs.removal": real(5, 0, 1000000),
    "costs.move": real(2, 0, 1000000),
    "limits.calls-per-day": whole(6, 0, 1000),
    "limits.ticks-between-dawns": whole(1200, 0, 12000),
    "undo.keep-real-days": real(30, 0.01, 36500),
    "schedule.rest-when-empty": switch(True),
    "schedule.every-nth-dawn": whole(1, 1, 10000),
    "schedule.back-off-after": whole(3, 0, 1000),
    "schedule.sprint": switch(False),
    "guard.allow-harm": switch(False),
    "guard.allow-valuables": switch(True),
    "guard.spare-builds": switch(True),
    "guard.spare-creatures": switch(True),
    "guard.heal-spared": switch(False),
    "guard.keep-out": list_of(
        {"type": "array", "items": {"type": "integer"}, "minItems": 6, "maxItems": 6}, "[[x1, y1, z1, x2, y2, z2]]"
    ),
    "guard.refuse": list_of({"type": "string"}, "[summon, diamond_block]"),
    "guard.commands-per-day": whole(1000, 0, 100000),
    "guard.blocks-per-day": whole(40000, 0, 10000000),
    "guard.summons-per-day": whole(32, 0, 10000),
    "guard.population": whole(200, 0, 10000),
    "pressure.scenario": choice("none", *SCENARIOS),
}  # type: Dict[str, Schema]
SCHEMAS.update(CAPS)
SCHEMAS.update(MODEL_SCHEMAS)
SCHEMAS.update(PRESSURE)

PRESETS = {
    "default": {},
    "caretaker": {"agent.prompts": "caretaker", "ethics.framework": "residents"},
    "original": {"agent.prompts": "bare", "agent.compiler": "commands", "model.send-schema": False, "agent.repairs": 0},
}  # type: Dict[str, Dict[str, Any]]
