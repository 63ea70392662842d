"""`utilityagent experiment`, from a checked design to the exported results."""

import contextlib
import os
from collections.abc import Callable
from pathlib import Path

from utilityagent.llm.spending import Ledger
from utilityagent.util.errors import BadInput
from utilityagent_lab.display import note
from utilityagent_lab.experiments.coordinator import Coordinator, work_left
from utilityagent_lab.experiments.design import Design
from utilityagent_lab.experiments.export import export
from utilityagent_lab.experiments.manifest import require_the_same, write_manifest
from utilityagent_lab.experiments.pool import LocalPool, Pool
from utilityagent_lab.experiments.progress import Progress, forecast, tell_the_ending
from utilityagent_lab.experiments.stored import RUN_AGAIN, StoredExperiment, StoredRun
from utilityagent_lab.experiments.totals import write_totals
from utilityagent_lab.runs.journals import Salvage
from utilityagent_lab.runs.out_folder import locked, stopping_when_full


def announce(design: Design, out: Path) -> None:
    require_the_same(design, out)
    for line in forecast(design, work_left(design, out), out):
        note(line)


def conduct(design: Design, out: Path, jobs: int | None, scheduler: str | None) -> bool:
    """Whether every run finished."""
    salvage = carry_out(design, out, jobs, scheduler, Ledger(str(out)))
    runs = StoredExperiment.load(out).runs()
    tell_the_ending(runs, work_left(design, out), out)
    note(f"Each run is in {out / 'runs.csv'}, and each day in days.csv and days.jsonl.")
    note(f"Next: utilityagent report {out} --out {out / 'report.html'}")
    salvage.conclude(note, RUN_AGAIN)
    return all(run.status == "finished" for run in runs)


def carry_out(
    design: Design,
    out: Path,
    jobs: int | None,
    scheduler: str | None,
    ledger: Ledger,
    on_end: Callable[[StoredRun], None] = lambda _: None,
) -> Salvage:
    """Makes the runs that are left, and writes the tables. `on_end` is given each run, and may raise to stop there."""
    with contextlib.closing(_pool(design, jobs, scheduler)) as pool, stopping_when_full(out), locked(out):
        require_the_same(design, out)  # Again, now that nobody else can change it.
        write_manifest(design, out)
        left = work_left(design, out)
        progress = Progress(left, on_end)
        try:
            with progress.bar:
                Coordinator(design, out, pool, progress, ledger).run(list(left))
        except KeyboardInterrupt:
            note("Stopped. Finished days and paid replies are kept, and the same command carries on.")
            raise
        salvage = Salvage()
        for name in ("days.csv", "days.jsonl"):
            export(out, out / name, salvage)
        write_totals(StoredExperiment.load(out), out / "runs.csv", salvage)
    return salvage


def _pool(design: Design, jobs: int | None, scheduler: str | None) -> Pool:
    if not scheduler:
        # A local model wants the cores for itself, and a hosted one has rate limits.
        return LocalPool(
            jobs or (1 if any(it.needs_model for it in design.conditions.values()) else os.cpu_count() or 1)
        )
    try:
        from utilityagent_lab.experiments.cluster import ClusterPool
    except ImportError:
        raise BadInput("--scheduler needs the extra called cluster: pip install 'utilityagent[cluster]'") from None
    return ClusterPool(scheduler)
