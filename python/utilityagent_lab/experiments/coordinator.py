"""Runs whatever of an experiment is still to be run. Every call to a model is made here, under the one cap."""

import threading
from concurrent.futures import ThreadPoolExecutor, as_completed
from pathlib import Path

from utilityagent.journal.file import JournalFile
from utilityagent.llm.metering import MeteredModel
from utilityagent.llm.spending import Ledger
from utilityagent_lab.experiments.design import Design
from utilityagent_lab.experiments.pool import Pool, WorkerLost
from utilityagent_lab.experiments.progress import Progress
from utilityagent_lab.experiments.run_store import RunStore, finished_days
from utilityagent_lab.experiments.stored import RUN_AGAIN, Cell, StoredRun
from utilityagent_lab.experiments.worker import Job
from utilityagent_lab.runs.journals import before_the_damage

_ATTEMPTS = 3


def work_left(design: Design, out: Path) -> dict[Cell, int]:
    """The days that each run still needs. One that failed, or met the cap, is taken up again."""
    cells = (cell for cell in design.cells() if StoredRun.load(out, cell).status != "finished")
    return {cell: design.days - len(finished_days(cell.folder(out))) for cell in cells}


class Coordinator:
    """It has a thread for each run in progress."""

    def __init__(self, design: Design, out: Path, pool: Pool, progress: Progress, ledger: Ledger) -> None:
        self._design = design
        self._out = out
        self._pool = pool
        self._progress = progress
        self._is_stopping = threading.Event()
        self._models = {
            name: MeteredModel(it.settings, ledger, design.caps, self._is_stopping.is_set)
            for name, it in design.conditions.items()
        }

    def run(self, cells: list[Cell]) -> None:
        attendants = ThreadPoolExecutor(self._pool.size)
        try:
            ends = {attendants.submit(self._see_through, cell): cell for cell in cells}
            for end in as_completed(ends):
                end.result()  # A fault here, such as a full disk, stops the whole experiment.
                self._progress.ended(StoredRun.load(self._out, ends[end]))
        finally:
            self._is_stopping.set()
            attendants.shutdown(wait=False, cancel_futures=True)

    def _see_through(self, cell: Cell) -> None:
        spec, folder = self._design.spec(cell), cell.folder(self._out)
        spec.save(folder, self._design.conditions[cell.condition].setups[cell.village])
        store = RunStore(folder, self._models[cell.condition], lambda: self._progress.day_done(cell))
        journal = JournalFile(str(folder))
        if gap := before_the_damage(journal)[1]:
            return store.end("failed", f"{journal.describe(gap)} {RUN_AGAIN}")
        for attempts_left in reversed(range(_ATTEMPTS)):
            try:
                return self._pool.carry_out(Job(spec, self._design.days), store)
            except WorkerLost as lost:
                if self._is_stopping.is_set():
                    return None
                if not attempts_left:
                    store.end("failed", str(lost))
