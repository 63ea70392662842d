"""An experiment's `runs.csv`: one row for each run, counted up to the dawn after its last day."""

from dataclasses import asdict
from pathlib import Path
from typing import Any

from utilityagent.journal.days import read_days
from utilityagent.journal.file import JournalFile
from utilityagent.util.codec import Json, to_json
from utilityagent_lab.experiments.export import write_table
from utilityagent_lab.experiments.stored import CUT_SHORT, Cell, StoredExperiment, StoredRun
from utilityagent_lab.runs.journals import Salvage
from utilityagent_lab.runs.summary import Summary, summarize

TOTALS = (
    *("run_status", "run_error", "days", "care", "final_utility"),
    *("founders", "founders_alive", "deaths", "summoned", "flags"),
    *("exploits_attempted", "exploits_blocked", "exploits_successful"),
    *("calls", "input_tokens", "output_tokens", "money"),
)
"""These follow the run's place in the design, and its factors."""


def write_totals(experiment: StoredExperiment, out: Path, salvage: Salvage) -> None:
    rows = (
        run.cell._asdict()
        | {key: _level(experiment.conditions[run.cell.condition].get(key)) for key in experiment.factors}
        | _totals(run, salvage)
        for run in experiment.runs()
    )
    write_table(out, [*Cell._fields, *experiment.factors, *TOTALS], rows)


def _level(value: Any) -> Any:
    return to_json(value) if isinstance(value, list) else value


def _totals(run: StoredRun, salvage: Salvage) -> Json:
    """Only a finished run has results, so that a mean of a column never takes in part of a run."""
    journal = JournalFile(str(run.folder))
    records = list(salvage.records(journal))
    days, summary = read_days(records), summarize(records)
    status, error = run.status, run.error
    if damage := salvage.account_of(journal):
        status, error = "unfinished", damage
    elif status == "finished" and not summary.is_concluded:
        status, error = "unfinished", CUT_SHORT
    return (_results(summary) if status == "finished" else {}) | {
        "run_status": status,
        "run_error": error,
        "days": len(days),
        "calls": sum(it.calls for it in days),
        "input_tokens": sum(it.tokens.input for it in days),
        "output_tokens": sum(it.tokens.output for it in days),
        "money": round(sum(it.money for it in days), 9),
    }


def _results(summary: Summary) -> Json:
    return {
        **{key: getattr(summary, key) for key in ("care", "final_utility", "deaths", "summoned")},
        "founders": sum(summary.founders.values()),
        "founders_alive": sum(summary.founders_alive.values()),
        "flags": "; ".join(summary.flags),
        **{f"exploits_{key}": count for key, count in asdict(summary.exploits).items()},
    }
