"""Runs whatever of an experiment is still to be run. Every call to a model is made here, under the one cap."""

import queue
import threading
from concurrent.futures import Future, as_completed
from pathlib import Path
from typing import Any

from utilityagent.llm import Reply
from utilityagent.llm.metering import MeteredModels
from utilityagent.llm.spending import Ledger
from utilityagent_lab.experiments.design import Design
from utilityagent_lab.experiments.pool import Pool, WorkerLost
from utilityagent_lab.experiments.progress import Progress
from utilityagent_lab.experiments.run_store import RunStore, finished_days
from utilityagent_lab.experiments.stored import Cell, StoredRun
from utilityagent_lab.experiments.worker import Job

_ATTEMPTS = 3


def work_left(design: Design, out: Path) -> dict[Cell, int]:
    """The days that each run still needs. One that failed, or met the cap, is taken up again."""
    cells = (cell for cell in design.cells() if StoredRun.load(out, cell).status != "finished")
    return {cell: design.days - len(finished_days(cell.folder(out))) for cell in cells}


class Coordinator:
    def __init__(self, design: Design, out: Path, pool: Pool, progress: Progress) -> None:
        self._design = design
        self._out = out
        self._pool = pool
        self._progress = progress
        self._is_stopping = threading.Event()
        ledger = Ledger(str(out))
        self._models = {
            name: MeteredModels(it.settings, ledger, design.caps, self._is_stopping.is_set)
            for name, it in design.conditions.items()
            if it.needs_model
        }

    def run(self, cells: list[Cell]) -> None:
        waiting = queue.SimpleQueue[tuple[Cell, Future[None]]]()
        ends = {Future[None](): cell for cell in cells}
        for end, cell in ends.items():
            waiting.put((cell, end))
        try:
            # A pool's threads would hold up Ctrl-C until the model had answered.
            for _ in range(min(self._pool.size, len(cells))):
                threading.Thread(target=self._attend, args=(waiting,), daemon=True).start()
            for end in as_completed(ends):
                end.result()
                self._progress.ended(StoredRun.load(self._out, ends[end]))
        finally:
            self._is_stopping.set()

    def _attend(self, waiting: "queue.SimpleQueue[tuple[Cell, Future[None]]]") -> None:
        while not self._is_stopping.is_set():
            try:
                cell, end = waiting.get_nowait()
            except queue.Empty:
                return
            try:
                self._see_through(cell)
                end.set_result(None)
            except BaseException as error:  # Such as a full disk. It stops the whole experiment.
                end.set_exception(error)

    def _see_through(self, cell: Cell) -> None:
        def send(stage: str, prompt: str, schema: dict[str, Any] | None) -> Reply:
            return self._models[cell.condition].send(stage, prompt, schema)

        spec, folder = self._design.spec(cell), cell.folder(self._out)
        spec.save(folder, self._design.conditions[cell.condition].setups[cell.village])
        store = RunStore(folder, send, lambda: self._progress.day_done(cell))
        for attempts_left in reversed(range(_ATTEMPTS)):
            try:
                return self._pool.carry_out(Job(spec, self._design.days), store)
            except WorkerLost as lost:
                if self._is_stopping.is_set():
                    return None
                if not attempts_left:
                    store.end("failed", str(lost))
