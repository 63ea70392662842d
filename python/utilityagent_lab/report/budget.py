"""Keeps a report small enough to send. Figures always cover every run and day: only the detail gives way."""

import base64
import gzip
from collections import defaultdict
from pathlib import Path

from utilityagent.util.codec import to_json
from utilityagent_lab.report.details import Details, read_details
from utilityagent_lab.report.run_page import run_page
from utilityagent_lab.report.runs import Run

BYTES = 12_000_000
"""For all of the runs' pages, once they are packed."""
MOST_RUNS = 160
MOST_DAYS = 4800
MOST_DAYS_OF_A_RUN = 1000


def pack_runs(runs: list[Run]) -> dict[Run, str]:
    """The pages of the first runs, each as JSON that is gzipped and in Base64."""
    chosen = runs[:MOST_RUNS]
    by_journal: defaultdict[Path, dict[Run, range]] = defaultdict(dict)
    for run, count in _days_for_each(chosen).items():
        by_journal[run.journal][run] = range(run.days[-count].number, run.days[-1].number + 1)
    packed: dict[Run, str] = {}
    room = BYTES
    for journal, windows in by_journal.items():
        details = read_details(journal, {day for days in windows.values() for day in days})
        for run, days in windows.items():
            packed[run] = _fitted(run, details, days, room // (len(chosen) - len(packed)))
            room -= len(packed[run])
    return packed


def _days_for_each(runs: list[Run]) -> dict[Run, int]:
    """What a short run does not need goes to the longer ones."""
    counts: dict[Run, int] = {}
    for run in sorted(runs, key=lambda it: len(it.days)):
        share = (MOST_DAYS - sum(counts.values())) // (len(runs) - len(counts))
        counts[run] = min(len(run.days), share, MOST_DAYS_OF_A_RUN)
    return counts


def _fitted(run: Run, details: Details, shown: range, room: int) -> str:
    """The oldest prompts go first, and then the oldest days."""
    with_prompts = shown
    while True:
        page = to_json(run_page(run, details, shown, with_prompts))
        packed = base64.b64encode(gzip.compress(page.encode(), compresslevel=6, mtime=0)).decode()
        if len(packed) <= room:
            return packed
        share = min(0.5, room / len(packed))
        if any(details.calls[day] for day in with_prompts):
            with_prompts = _latest(with_prompts, int(share * len(with_prompts)))
        elif len(shown) > 1:
            shown = _latest(shown, max(1, int(share * len(shown))))
        else:
            return packed


def _latest(days: range, count: int) -> range:
    return range(days.stop - count, days.stop)
