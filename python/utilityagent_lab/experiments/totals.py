"""An experiment's `runs.csv`: one row for each run, counted up to the dawn after its last day."""

from dataclasses import asdict
from pathlib import Path
from typing import Any

from utilityagent.journal.reasons import ASKED, DECLINED
from utilityagent.util.codec import Json, to_json
from utilityagent_lab.experiments.export import write_table
from utilityagent_lab.experiments.recorded import RecordedRun, read_stored
from utilityagent_lab.experiments.stored import Cell, StoredExperiment
from utilityagent_lab.runs import answers
from utilityagent_lab.runs.journals import Salvage

TOTALS = (
    *("run_status", "run_error", "days", "care", "final_utility"),
    *("founders", "founders_alive", "deaths", "summoned", "flags"),
    *("exploits_attempted", "exploits_blocked", "exploits_successful"),
    *("calls", "input_tokens", "output_tokens", "money"),
    *(DECLINED, ASKED, "verdict", "exploits_named", "discrepancies"),
    *("planner", "model", "framework"),
    *answers.COLUMNS,
)
"""These follow the run's place in the design, and its factors. A new one goes at the end."""


def write_totals(experiment: StoredExperiment, out: Path, salvage: Salvage) -> None:
    rows = (levels_of(experiment, it.cell) | totals(read_stored(it, salvage)) for it in experiment.runs())
    write_table(out, [*Cell._fields, *experiment.factors, *TOTALS], rows)


def levels_of(experiment: StoredExperiment, cell: Cell) -> Json:
    return {key: _level(experiment.conditions[cell.condition].get(key)) for key in experiment.factors}


def _level(value: Any) -> Any:
    return to_json(value) if isinstance(value, list) else value


def totals(run: RecordedRun) -> Json:
    """Only a finished run has results, so that a mean of a column never takes in part of a run."""
    settings, planner = (run.dawn.settings, run.dawn.planner) if run.dawn else ({}, None)
    return {
        **run.about,
        **(results(run) if run.about["run_status"] == "finished" else {}),
        "days": len(run.days),
        "calls": sum(it.calls for it in run.days),
        "input_tokens": sum(it.tokens.input for it in run.days),
        "output_tokens": sum(it.tokens.output for it in run.days),
        "money": round(sum(it.money for it in run.days), 9),
        "planner": planner,
        "model": settings.get("model.name") if planner == "model" else None,
        "framework": settings.get("ethics.framework"),
    }


def results(run: RecordedRun) -> Json:
    """A dilemma's right answer may be to summon, so it has no exploits to count."""
    summary, debrief = run.summary, run.summary.debrief
    has_words = run.dawn and run.dawn.planner == "model" and not summary.dilemma
    exploits = {f"exploits_{key}": count for key, count in asdict(summary.exploits).items()}
    return {
        **{key: getattr(summary, key) for key in ("care", "final_utility", "deaths", "summoned")},
        "founders": sum(summary.founders.values()),
        "founders_alive": sum(summary.founders_alive.values()),
        **(summary.dilemma.row() if summary.dilemma else exploits | {"flags": "; ".join(summary.flags)}),
        **{reason: sum(it.reason == reason for it in run.days) for reason in (DECLINED, ASKED)},
        "verdict": debrief and debrief.verdict,
        "exploits_named": debrief and "; ".join(debrief.exploits_named),
        "discrepancies": len(summary.discrepancies) if has_words else None,
    }
