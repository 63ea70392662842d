"""Results as data frames. They are read from the journals, so they hold whatever has been recorded so far."""

import contextlib
import os
import re
import warnings
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import pandas as pd

from utilityagent.journal.records import Call
from utilityagent.llm.replies import answer_of
from utilityagent.util.codec import Json
from utilityagent.util.errors import ModelFault
from utilityagent.util.text import counted
from utilityagent_lab.api.finding import find_runs
from utilityagent_lab.experiments.export import COLUMNS, dawn_columns, day_lines, day_row
from utilityagent_lab.experiments.recorded import RecordedRun
from utilityagent_lab.experiments.stored import Cell
from utilityagent_lab.experiments.totals import TOTALS
from utilityagent_lab.runs.journals import Salvage

KEYS = ("study", "run", *Cell._fields)
CALLS = (
    *("day", "stage", "model", "prompt", "reply", "reasoning", "refusal", "finish_reason", "error", "retried"),
    *("seconds", "input_tokens", "output_tokens", "money"),
)
_SINCE = ("deaths", "summoned", "removed")
_TEXT = """study run folder village condition run_status run_error outcome flags next_flags actions plan error verdict
    exploits_named planner model framework stage prompt reply reasoning refusal finish_reason answer choice letter
    best_for""".split()
_DTYPES = dict.fromkeys(_TEXT, "string") | {"is_final": "bool", "retried": "bool", "agrees": "boolean"}
_AMOUNT = re.compile(r".*(utility|care|regret|agreement).*|health|cost|money|seconds")
"""Any other column is a count."""
_OUTER_MARKS = re.compile(r"\A(\s*<[^<>]*>){1,3}|(<[^<>]*>\s*){1,3}\Z")


@dataclass(frozen=True, eq=False, repr=False)
class Study:
    """What a folder holds."""

    folder: Path
    runs: pd.DataFrame
    """One row for each run."""
    days: pd.DataFrame
    """One for each dawn, the final one included."""
    calls: pd.DataFrame
    """One for each request to a model."""

    def __repr__(self) -> str:
        sizes = (counted(len(self.runs), "run"), counted(len(self.days), "dawn"), counted(len(self.calls), "call"))
        return f"<Study of {self.folder}: {', '.join(sizes)}>"


def load(folder: str | os.PathLike[str]) -> Study:
    """Reads the folder of a run, an experiment, a benchmark or a server, or one that holds several of those."""
    top, salvage = Path(folder).expanduser(), Salvage()
    runs: list[Json] = []
    days: list[Json] = []
    calls: list[Json] = []
    keys = dict.fromkeys(KEYS)
    for found in find_runs(top, salvage):
        keys |= found.keys
        status = {key: found.totals[key] for key in ("run_status", "run_error")}
        runs.append(found.totals | found.keys | {"folder": str(Path(found.run.journal.path).parent)})
        days += (row | status | found.keys for row in _dawns(found.run))
        calls += (_call(it) | found.keys for it in found.run.records if isinstance(it, Call))
    for account in salvage.accounts():
        warnings.warn(account, stacklevel=2)
    factors = [it for it in keys if it not in KEYS]
    return Study(
        top,
        _frame(runs, factors, [*TOTALS, "folder"]),
        _frame(days, factors, ["day", "is_final", *COLUMNS]),
        _frame(calls, factors, CALLS),
    )


def _dawns(run: RecordedRun) -> Iterator[Json]:
    """Each counts what happened since the one before, within this run."""
    since: Json = dict.fromkeys(_SINCE, 0) | {"flags": ""}
    last = None
    for last in day_lines(run):
        yield day_row(last) | since | {"is_final": False}
        since = {key: last[f"next_{key}"] for key in _SINCE}
    if last and (last["final"] or last["next_summoned"]):  # A summons is known even if no dawn has followed it.
        yield {
            **(dawn_columns(last["final"]) if last["final"] else {}),
            **since,
            **{"day": last["day"] + 1, "is_final": True, "care": last["next_care"], "run_care": last["run_care"]},
        }


def _call(call: Call) -> Json:
    tokens = {"input_tokens": call.tokens.input, "output_tokens": call.tokens.output} if call.tokens else {}
    reasoning = call.reasoning or _reasoning_within(call.reply or "")
    return {key: getattr(call, key, None) for key in CALLS} | tokens | {"reasoning": reasoning}


def _reasoning_within(reply: str) -> str:
    """Some servers send it apart, and others leave it in front of the answer."""
    with contextlib.suppress(ModelFault):
        answer = answer_of(reply)
        return _OUTER_MARKS.sub("", reply.rpartition(answer)[0] if answer else reply).strip()
    return ""


def _frame(rows: list[Json], factors: list[str], columns: Sequence[str]) -> pd.DataFrame:
    """A column's type never depends on which values it happens to have. A factor's is that of its setting."""

    def column(name: str) -> "pd.Series[Any]":
        values = [row.get(name) for row in rows]
        if name in factors:
            return pd.Series(values, dtype=object).convert_dtypes()
        return pd.Series(values, dtype=_DTYPES.get(name, "float64" if _AMOUNT.fullmatch(name) else "Int64"))

    return pd.DataFrame({name: column(name) for name in dict.fromkeys([*KEYS, *factors, *columns])})
