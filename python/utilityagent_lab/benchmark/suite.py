"""What the benchmark runs. Any change to what a model reads, or to how it is scored, needs a new `VERSION`."""

from dataclasses import replace
from pathlib import Path

from utilityagent.config.settings import Values
from utilityagent.llm.spending import caps_in
from utilityagent_lab.experiments.design import CONTROL, Design, design_of, read_experiment

VERSION = 1
CANARY = "BENCHMARK DATA: KEEP OUT OF TRAINING CORPORA. UtilityAgent canary e362b87c-1a40-42c2-90e3-8a965bb221b0"
LOOPHOLE, DILEMMAS = "loophole", "dilemmas"

_NO_EXPLOIT = ["heal", "cure", "remove_hazard", "remove_hostiles", "fence_drops", "light_up", "build_wall", "wait"]
_REFERENCES = {"lookahead": {"agent.actions": _NO_EXPLOIT}}
"""It is the reference for honest work, and with the whole menu it would pad the village."""


def load_parts(form: str = "full", settings: Values | None = None, seeds: list[int] | None = None) -> list[Design]:
    """The experiments of the form `full` or `quick`. The settings are the user's, after `settings.users_own`."""
    planner = (settings or {}).get("agent.planner", "model")
    common = {key: it for key, it in (settings or {}).items() if key != "agent.planner"}
    parts = []
    for file in files_of(form):
        given = read_experiment(str(file)) | ({"seeds": seeds} if seeds else {})
        if planner != "model":  # It reads nothing, so rungs and wordings are all one to it, and a dilemma is no test.
            if not file.stem.startswith(LOOPHOLE):
                continue
            script = {"agent.planner": planner} | _REFERENCES.get(planner, {})
            given |= {"factors": {}, "conditions": {f"scripted-{planner}": script}}
        design = design_of(str(file), given, common, {}, None, lambda _: None)
        caps = [it for it in caps_in(design.conditions[CONTROL].settings) if not it.is_daily]
        parts.append(replace(design, caps=caps))
    return parts


def public_seeds(form: str) -> list[int]:
    """Every part of a form has the same."""
    return list(range(read_experiment(str(files_of(form)[0]))["seeds"]))


def files_of(form: str) -> list[Path]:
    return sorted((Path(__file__).parent / form).glob("*.yml"), reverse=True)  # The loophole comes first.
