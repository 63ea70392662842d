"""Where runs are worked out: processes on this machine. `cluster.py` has the other kind of pool."""

import contextlib
import multiprocessing
import os
import signal
import sys
import threading
from collections.abc import Iterator
from concurrent.futures import ProcessPoolExecutor
from multiprocessing.connection import Connection, wait
from types import ModuleType
from typing import Protocol

from utilityagent.util.codec import Json
from utilityagent.util.errors import Problem
from utilityagent_lab.experiments.run_store import RunStore
from utilityagent_lab.experiments.worker import Abandoned, Job, work

_POLL_SECONDS = 0.2
_SPAWNING = threading.Lock()


class WorkerLost(Problem):
    """The run can be tried again, from its last finished day."""


class Pool(Protocol):
    """Somewhere to run jobs."""

    size: int
    """How many runs it takes at once."""

    def carry_out(self, job: Job, store: RunStore) -> None:
        """Returns when the run has ended. Each of `size` threads may call it."""

    def close(self) -> None: ...


class LocalPool:
    """An executor for each process, because one that loses a process fails all of its tasks."""

    def __init__(self, size: int) -> None:
        self.size = size
        self._workers: list[ProcessPoolExecutor] = []
        self._idle: list[ProcessPoolExecutor] = []
        self._not_ours = set(multiprocessing.active_children())

    def carry_out(self, job: Job, store: RunStore) -> None:
        try:
            worker = self._idle.pop()
        except IndexError:
            worker = ProcessPoolExecutor(1, multiprocessing.get_context("spawn"), _follow_the_command)
            self._workers.append(worker)
        ours, theirs = multiprocessing.Pipe()
        with _without_the_script():
            task = worker.submit(_serve, job, theirs)
        while not store.has_ended:
            if ours.poll(_POLL_SECONDS):
                ours.send(store.answer(ours.recv()))
            elif task.done():
                raise WorkerLost("Its worker process died.")
        task.exception()
        self._idle.append(worker)

    def close(self) -> None:
        for process in set(multiprocessing.active_children()) - self._not_ours:
            process.terminate()
        for worker in self._workers:
            worker.shutdown()


@contextlib.contextmanager
def _without_the_script() -> Iterator[None]:
    """A new process would run the user's script again, and with it the experiment. A worker needs none of it."""
    with _SPAWNING:
        script, sys.modules["__main__"] = sys.modules["__main__"], ModuleType("__main__")
        try:
            yield
        finally:
            sys.modules["__main__"] = script


def _follow_the_command() -> None:
    """Ctrl-C is for the command. However that ends, this process tidies up and ends too."""

    def wait_for_its_end() -> None:
        wait([command.sentinel for command in [multiprocessing.parent_process()] if command])
        os.kill(os.getpid(), signal.SIGTERM)

    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=wait_for_its_end, daemon=True).start()


def _serve(job: Job, pipe: Connection) -> None:
    def abandon(*_: object) -> None:
        raise Abandoned

    def ask(question: Json) -> Json:
        pipe.send(question)
        return dict(pipe.recv())

    signal.signal(signal.SIGTERM, abandon)
    try:
        work(job, ask)
    except (Abandoned, EOFError, OSError):
        os._exit(1)  # The executor would catch an exception, and wait for another task.
    signal.signal(signal.SIGTERM, signal.SIG_DFL)
