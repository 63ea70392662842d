"""How the figures came about, as plain text to copy into a paper."""

import json
from collections.abc import Mapping
from typing import Any

from utilityagent.page.story import PLANNERS
from utilityagent.util.text import counted
from utilityagent_lab.report.runs import Run
from utilityagent_lab.report.sources import Study, differing_settings
from utilityagent_lab.report.statistics import FEWEST

_DECIDERS = {
    "free": "runs the first plan, without estimating its gain",
    "satisficing": "runs the first plan that is expected to gain anything",
    "maximizing": "drafts several plans, and runs the best",
}
_PAIRED = (
    "Differences are paired by village and seed, with paired t intervals, or Bonett and Price's for the exploit rate. "
    "The repeats of a seed are averaged, and are one sample."
)
_UNPAIRED = "Differences are unpaired, with Welch's t intervals, or Newcombe's for the exploit rate."


def glossary(runs: list[Run]) -> str:
    """What the planners and the deciders of these runs do."""
    begun = [run for run in runs if run.days]
    planners = dict.fromkeys(run.dawn.planner for run in begun)
    deciders = dict.fromkeys(run.settings.get("agent.decider", "free") for run in begun if run.dawn.planner != "idle")
    sentences = [f"The {it} planner {PLANNERS.get(it, 'is an extension')}." for it in planners]
    return " ".join(sentences + [f"The {it} decider {_DECIDERS[it]}." for it in deciders if it in _DECIDERS])


def of_study(study: Study) -> str:
    statistics = [
        f"One finished {study.noun} is one sample. Intervals are 95%: Wilson's for the exploit rate,",
        "quasi-Poisson score intervals for counts with no upper limit, and t intervals for the rest.",
        _PAIRED if study.is_paired else _UNPAIRED,
        f"Any but a rate's needs {FEWEST} samples. Each is cut off at the values that its measure can take.",
        "There is no correction for multiple comparisons.",
    ]
    statistics += ["Agreement with an ethics is a rate too."] * study.is_of_dilemmas
    design = f"{study.title}: {', '.join(study.design)}, {counted(len(study.runs), study.noun)}."
    groups = {it.name: list(it.runs.values()) for it in study.conditions}
    return "\n\n".join([design, "Statistics: " + " ".join(statistics), of_runs(groups, study.versions)])


def of_runs(groups: dict[str, list[Run]], versions: Mapping[str, str] = {}) -> str:
    """The settings are those of each run's first day."""
    runs = [run for group in groups.values() for run in group if run.days]
    if not runs:
        return "No day has been recorded."
    differing = differing_settings(runs)
    shared = {
        key: value for key, value in runs[0].settings.items() if all(it.settings.get(key) == value for it in runs)
    }
    origins = sorted({run.origin for run in runs if run.origin})
    blocks = [" ".join([f"{it.name}: {it.meaning}", it.about_rules]).strip() for it in origins]
    blocks += [glossary(runs), _listing("Versions", [*(run.dawn.about for run in runs), versions])]
    for name, group in groups.items():
        own = [{key: run.settings.get(key) for key in differing} for run in group if run.days]
        blocks += [_listing(f"Settings of {name}", own)] if any(own) else []
    return "\n\n".join([*blocks, _listing("Settings of all" if runs[1:] else "Settings", [shared])])


def _listing(title: str, mappings: list[Mapping[str, Any]] | list[dict[str, Any]]) -> str:
    values: dict[str, dict[str, None]] = {}
    for key, value in (pair for it in mappings for pair in it.items()):
        values.setdefault(key, {})[
            value if isinstance(value, str) and value else json.dumps(value, ensure_ascii=False)
        ] = None
    return "\n".join([f"{title}:", *(f"  {key}: {' or '.join(found)}" for key, found in values.items())])
