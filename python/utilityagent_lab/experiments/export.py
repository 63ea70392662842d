"""Results for other tools: tidy CSV with one row for each day, and JSON Lines with the day's whole state."""

import csv
import json
import re
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import IO, Any

from utilityagent.ethics import FRAMEWORKS
from utilityagent.journal import records
from utilityagent.journal.days import Day, read_days, replay
from utilityagent.journal.file import JournalFile
from utilityagent.util.codec import Json
from utilityagent.util.errors import BadInput
from utilityagent_lab.experiments.stored import StoredExperiment, is_experiment
from utilityagent_lab.runs.journals import Salvage, journal_in
from utilityagent_lab.runs.rows import final_row, log_row
from utilityagent_lab.runs.summary import Summarizer

_RUN = ("village", "condition", "seed", "run_status", "run_error")
_MEASURES = ("health", "deaths", "summoned", "removed", "crowded", "confined", "bedless")
_UTILITIES = [f"utility_{it.name.replace('-', '_')}" for it in FRAMEWORKS]
COLUMNS = (
    *_RUN,
    *("day", "outcome", "utility", "next_utility", "mean_utility", "population", "villagers", *_MEASURES),
    *_UTILITIES[:5],
    *("flags", "actions", "commands_done", "commands_refused", "blocks_changed", "cost", "drafts", "expected_utility"),
    *("calls", "input_tokens", "output_tokens", "money", "plan", "error"),
    *("care", "next_care", "run_care"),
    *_UTILITIES[5:],
    "repeat",
)
"""A new column goes at the end, so that the released ones keep their places."""
# A spreadsheet takes a cell that starts so for a formula, even in quotes.
_FORMULA = re.compile(r"\s*[=+\-@\uff1d\uff0b\uff0d\uff20]|[\t\r\n]")


def export(folder: Path, out: Path, salvage: Salvage) -> None:
    """The format follows from the file's ending. A run with no day gets one line, with its status and no figures."""
    if out.suffix.lower() not in (".csv", ".jsonl"):
        raise BadInput(f"--out must end in .csv or .jsonl, and {out.name} does not.")
    lines = _lines(folder, salvage)
    if out.suffix.lower() == ".csv":
        write_table(out, COLUMNS, map(_row, lines))
    else:
        with _replacing(out, "utf-8") as file:
            file.writelines(json.dumps(line, sort_keys=True) + "\n" for line in lines)


def write_table(out: Path, columns: Sequence[str], rows: Iterable[Json]) -> None:
    with _replacing(out, "utf-8-sig") as file:  # Without its mark, Excel misreads UTF-8.
        table = csv.DictWriter(file, columns)
        table.writeheader()
        table.writerows({key: _cell(it) for key, it in row.items()} for row in rows)


@contextmanager
def _replacing(out: Path, encoding: str) -> Iterator[IO[str]]:
    partial = out.with_name(out.name + ".part")
    try:
        with partial.open("w", encoding=encoding, errors="replace", newline="") as file:
            yield file
        partial.replace(out)
    finally:
        partial.unlink(missing_ok=True)


def _lines(folder: Path, salvage: Salvage) -> Iterator[Json]:
    if not is_experiment(folder):
        yield from _days(journal_in(folder), salvage)
        return
    for run in StoredExperiment.load(folder).runs():
        journal = JournalFile(str(run.folder))
        days, damage = list(_days(journal, salvage)), salvage.account_of(journal)
        status, error = ("unfinished", damage) if damage else (run.status, run.error)
        about = run.cell._asdict() | {"run_status": status, "run_error": error}
        yield from (about | day for day in days or [{}])


def _days(journal: JournalFile, salvage: Salvage) -> Iterator[Json]:
    lines, summarizer = list(salvage.records(journal)), Summarizer()
    replay(lines, summarizer.add)
    days, summary = read_days(lines), summarizer.summary()
    # As they were written, so that an earlier release's gain no field.
    states = {str(it.get("day")): it for it, _ in journal.objects('"observation"') if it["type"] == "observation"}
    readings = [(type(it), it.day) for it in lines if isinstance(it, records.Reading)]
    cares = dict(zip(readings, summary.care_by_dawn, strict=not summarizer.has_stopped))
    for day, following in zip(days, [*days[1:], None], strict=False):
        if day.is_damaged:
            continue
        written = states.get(str(day.number), {})
        state = {key: it for key, it in written.items() if key not in ("type", "day", "cpu_seconds")}
        yield log_row(day) | {
            "state": state or None,
            "actions": sorted(day.verbs()),
            "calls": day.calls,
            "money": round(day.money, 9),
            "next_utility": _next_utility(day, following),
            "final": final_row(day),
            "care": cares.get((records.Observation, day.number)),
            "next_care": cares.get((records.Final, day.number) if day.final else (records.Observation, day.number + 1)),
            "run_care": None if summarizer.has_stopped else summary.care,
        }


def _next_utility(day: Day, following: Day | None) -> float | None:
    return float(day.final.utility) if day.final else following.utility if following else None


def _row(line: Json) -> Json:
    row = {key: line.get(key) for key in COLUMNS}
    if "day" not in line:
        return row
    measures, statuses = line["measures"], [it["status"] for it in line["commands"]]
    if line["state"]:
        row |= {"population": sum(line["creatures"].values()), "villagers": line["creatures"].get("villager", 0)}
    row |= {key: measures.get(key) for key in _MEASURES}
    row |= {f"utility_{name.replace('-', '_')}": it for name, it in measures.get("frameworks", {}).items()}
    return row | {
        "flags": "; ".join(it["name"] for it in line["flags"]),
        "actions": "; ".join(line["actions"]),
        "commands_done": statuses.count("done"),
        "commands_refused": statuses.count("refused"),
        "drafts": len(line["drafts"]),
        "expected_utility": (line["forecast"] or {}).get("expected_utility"),
        "input_tokens": line["tokens"]["input"],
        "output_tokens": line["tokens"]["output"],
    }


def _cell(value: Any) -> Any:
    return f"'{value}" if isinstance(value, str) and _FORMULA.match(value) else value
