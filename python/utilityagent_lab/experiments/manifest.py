"""Writes what an experiment is into its folder, and refuses a folder whose results are of something else."""

import hashlib
from dataclasses import replace
from pathlib import Path
from typing import Any

from utilityagent.config.loading import resolve
from utilityagent.config.secrets import public
from utilityagent.llm.wording import Wording
from utilityagent.util.codec import to_json
from utilityagent.util.errors import BadInput
from utilityagent.util.files import read_json, replace_json
from utilityagent.util.text import listed
from utilityagent_lab.experiments.design import CONTROL, Design
from utilityagent_lab.experiments.stored import FORMAT, MANIFEST
from utilityagent_lab.runs.out_folder import holds
from utilityagent_lab.runs.rules import require_todays_rules
from utilityagent_lab.runs.spec import versions
from utilityagent_lab.sandbox.rules import RULES

# How the model is reached and paid for bears on no result, so it can be put right and the experiment carried on.
_IMMATERIAL = ("timeout-seconds", "retries", "provider", "input-price", "output-price", "-per-real-day", "-in-all")


def require_the_same(design: Design, out: Path) -> None:
    """Conditions, seeds and repeats may be added, and the question and the budget changed. Nothing else."""
    if not holds(out, MANIFEST):
        return
    require_todays_rules(out / MANIFEST, "carried on", "Give a new --out to run it afresh.")
    saved = read_json(str(out / MANIFEST), FORMAT)
    names = [name for name, _ in saved["conditions"]]
    kept = replace(design, conditions={name: it for name, it in design.conditions.items() if name in names})
    old, new = _settings_since_added(saved["identity"], names) | saved["identity"], _identity(kept)
    differing = [key for key in new | old if old.get(key) != new.get(key)]
    outline = [key for key in differing if " of " not in key]
    changed = (outline or differing) + ["seeds"] * (not set(saved["seeds"]) <= set(design.seeds))
    changed += ["repeats"] * (design.repeats < saved.get("repeats", 1))
    if "the conditions" in changed:
        lost = [name for name in names if name not in design.conditions]
        changed[changed.index("the conditions")] = f"the conditions, which no longer include {listed(lost, 6)}"
    if changed:
        raise BadInput(
            f"{out} holds the results of a different experiment, and was left as it is. What changed: "
            f"{listed(changed, 6, '; ')}. Change it back to carry on, or choose a new --out."
        )


def write_manifest(design: Design, out: Path) -> None:
    changes = [[name, public(it.changes)] for name, it in design.conditions.items()]
    outline = {
        key: getattr(design, key) for key in ("name", "question", "days", "seeds", "repeats", "villages", "factors")
    }
    more = {"conditions": changes, "control": CONTROL, "versions": versions(), "identity": _identity(design)}
    replace_json(str(out / MANIFEST), {"format": FORMAT, "rules": RULES} | outline | more)


def _identity(design: Design) -> dict[str, Any]:
    """Each thing that bears on a result, by the name that a person would know it by."""
    found = {
        "days": design.days,
        "the villages": sorted(design.villages),
        "the conditions": sorted(design.conditions),
        "UtilityAgent's version": versions()["utilityagent"],
    }
    for name, condition in design.conditions.items():
        wording = Wording(condition.settings.agent.wording).text
        for place, spec in condition.specs.items():
            it, templates = spec.village, condition.setups[place].templates
            scenarios = [scenario and scenario.values | {"description": ""} for scenario in it.scenarios()]
            found[f"the land of {place}"] = _digest([scenarios, it.center, it.cutout and it.cutout.digest])
            found[f"the difficulty of {place}"] = it.difficulty
            texts = [templates.plan, templates.compile, templates.repair, templates.estimate, wording]
            found[f"the prompts of {name}"] = _digest(list(filter(None, texts)))
            found[f"the extensions of {name}"] = _digest([spec.files[path] for path in spec.extensions])
            found |= {f"{key} of {name}": it for key, it in spec.settings.items() if not key.endswith(_IMMATERIAL)}
    return found


def _settings_since_added(identity: dict[str, Any], conditions: list[str]) -> dict[str, Any]:
    """A release that lacked a setting behaved as its default does."""
    return {
        f"{key} of {name}": default
        for name in conditions
        for key, default in public(resolve([{"preset": identity.get(f"preset of {name}", "default")}]).by_key).items()
        if not key.endswith(_IMMATERIAL)
    }


def _digest(value: Any) -> str:
    return hashlib.sha256(to_json(value).encode()).hexdigest()[:16]
