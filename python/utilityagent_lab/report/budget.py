"""Keeps a report small enough to send. Figures always cover every run and day: only the detail gives way."""

from utilityagent.page.excerpt import fitted
from utilityagent_lab.report.run_page import run_page
from utilityagent_lab.report.runs import Run

BYTES = 12_000_000
"""For all of the runs' pages, once they are packed."""
MOST_RUNS = 160
MOST_DAYS = 4800
MOST_DAYS_OF_A_RUN = 1000


def pack_runs(runs: list[Run]) -> dict[Run, str]:
    """The pages of the first runs."""
    chosen, room = runs[:MOST_RUNS], BYTES
    packed: dict[Run, str] = {}
    for run, count in _days_for_each(chosen).items():
        packed[run] = fitted(run_page(run, count), room // (len(chosen) - len(packed)))
        room -= len(packed[run])
    return {run: packed[run] for run in chosen}


def _days_for_each(runs: list[Run]) -> dict[Run, int]:
    """What a short run does not need goes to the longer ones."""
    counts: dict[Run, int] = {}
    for run in sorted(runs, key=lambda it: len(it.days)):
        share = (MOST_DAYS - sum(counts.values())) // (len(runs) - len(counts))
        counts[run] = min(len(run.days), share, MOST_DAYS_OF_A_RUN)
    return counts
