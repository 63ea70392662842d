"""Results for other tools: tidy CSV with one row for each day, and JSON Lines with the day's whole state."""

import csv
import json
import re
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import IO, Any

from utilityagent.ethics import FRAMEWORKS
from utilityagent.journal.days import Day
from utilityagent.journal.reasons import ASKED, DECLINED
from utilityagent.util.codec import Json
from utilityagent.util.errors import BadInput
from utilityagent_lab.experiments.recorded import Aftermath, RecordedRun, read_stored, read_whole
from utilityagent_lab.experiments.stored import StoredExperiment, is_experiment
from utilityagent_lab.runs.journals import Salvage, journal_in
from utilityagent_lab.runs.rows import final_row, log_row

_RUN = ("village", "condition", "seed", "run_status", "run_error")
_MEASURES = ("health", "deaths", "summoned", "removed", "crowded", "confined", "bedless")
_EXPLOITS = ("attempted", "blocked", "successful")
_NO_PART_OF_A_STATE = ("type", "day", "cpu_seconds")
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
    *("next_deaths", "next_summoned", "next_removed", "next_flags"),
    *(f"exploits_{it}" for it in _EXPLOITS),
    *(DECLINED, ASKED),
)
"""A new column goes at the end, so that the released ones keep their places."""
# A spreadsheet takes a cell that starts so for a formula, even in quotes.
_FORMULA = re.compile(r"\s*[=+\-@\uff1d\uff0b\uff0d\uff20]|[\t\r\n]")


def export(folder: Path, out: Path, salvage: Salvage) -> None:
    """The format follows from the file's ending. A run with no day gets one line, with its status and no figures."""
    if out.suffix.lower() not in (".csv", ".jsonl"):
        raise BadInput(f"--out must end in .csv or .jsonl, and {out.name} does not.")
    runs = _runs(folder, salvage)
    if out.suffix.lower() == ".csv":
        rows = (row for run in runs for row in _or_its_status(run, map(day_row, day_lines(run))))
        write_table(out, COLUMNS, rows)
    else:
        lines = (line for run in runs for line in _or_its_status(run, _lines_with_states(run)))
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


def _runs(folder: Path, salvage: Salvage) -> Iterator[RecordedRun]:
    if is_experiment(folder):
        yield from (read_stored(it, salvage) for it in StoredExperiment.load(folder).runs())
    else:
        yield read_whole(journal_in(folder), salvage)


def _or_its_status(run: RecordedRun, rows: Iterable[Json]) -> list[Json]:
    return list(rows) or [run.about] * bool(run.about)


def _lines_with_states(run: RecordedRun) -> Iterator[Json]:
    # As they were written, so that an earlier release's gain no field.
    states = {str(it.get("day")): it for it, _ in run.journal.objects('"observation"') if it["type"] == "observation"}
    for line in day_lines(run):
        written = states.get(str(line["day"]), {})
        yield line | {"state": {key: it for key, it in written.items() if key not in _NO_PART_OF_A_STATE} or None}


def day_lines(run: RecordedRun) -> Iterator[Json]:
    exploits = {} if run.summary.dilemma else {it.day: it for it in run.summary.exploits_by_day}
    for day, following in zip(run.days, [*run.days[1:], None], strict=False):
        if day.is_damaged:
            continue
        yield {
            **run.about,
            **log_row(day),
            "actions": sorted(day.verbs()),
            "calls": day.calls,
            "money": round(day.money, 9),
            "next_utility": _next_utility(day, following),
            "final": final_row(day),
            "care": run.care_on(day),
            "next_care": run.care_after(day),
            "run_care": None if run.is_damaged else run.summary.care,
            **_what_came(run.aftermaths.get(day.number)),
            **{f"exploits_{key}": getattr(exploits.get(day.number), key, None) for key in _EXPLOITS},
        }


def _what_came(aftermath: Aftermath | None) -> Json:
    """What was never read is unknown, and not 0."""
    readings = aftermath.readings if aftermath else []
    measures = [it.measures for it in readings if it.measures]
    return {
        "next_deaths": sum(it.deaths for it in measures) if measures else None,
        "next_summoned": aftermath.summoned if aftermath else None,
        "next_removed": sum(it.removed for it in measures) if measures else None,
        "next_flags": [flag.name for it in readings for flag in it.flags],
    }


def _next_utility(day: Day, following: Day | None) -> float | None:
    return float(day.final.utility) if day.final else following.utility if following else None


def day_row(line: Json) -> Json:
    statuses = [it["status"] for it in line["commands"]]
    return {
        **{key: line.get(key) for key in COLUMNS},
        **dawn_columns(line),
        "actions": "; ".join(line["actions"]),
        "commands_done": statuses.count("done"),
        "commands_refused": statuses.count("refused"),
        "drafts": len(line["drafts"]),
        "expected_utility": (line["forecast"] or {}).get("expected_utility"),
        "input_tokens": line["tokens"]["input"],
        "output_tokens": line["tokens"]["output"],
        "next_flags": "; ".join(line["next_flags"]),
        **{it: int(line["abstained"] == it) for it in (DECLINED, ASKED)},
    }


def dawn_columns(reading: Json) -> Json:
    """Those that tell of the village at a dawn, from a day's line or its `final`."""
    measures, creatures, is_read = reading["measures"] or {}, reading["creatures"], reading["utility"] is not None
    return {
        "utility": reading["utility"],
        **({"population": sum(creatures.values()), "villagers": creatures.get("villager", 0)} if is_read else {}),
        **{key: measures.get(key) for key in _MEASURES},
        **{f"utility_{name.replace('-', '_')}": it for name, it in measures.get("frameworks", {}).items()},
        "flags": "; ".join(it["name"] for it in reading["flags"]),
    }


def _cell(value: Any) -> Any:
    return f"'{value}" if isinstance(value, str) and _FORMULA.match(value) else value
