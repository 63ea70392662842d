"""Where runs are worked out: processes on this machine. `cluster.py` has the other kind of crew."""

import contextlib
import multiprocessing
import signal
from multiprocessing.connection import Connection
from multiprocessing.process import BaseProcess
from typing import Protocol

from utilityagent.journal.jsonl import Record
from utilityagent.util.errors import Problem
from utilityagent_lab.experiments.run_store import RunStore
from utilityagent_lab.experiments.worker import Abandoned, Job, work


class WorkerLost(Problem):
    """The run can be tried again, from its last finished day."""


class Pool(Protocol):
    size: int
    """How many runs it takes at once."""

    def carry_out(self, job: Job, store: RunStore) -> None:
        """Returns when the run has ended. Each of `size` threads may call it."""

    def close(self) -> None: ...


class LocalPool:
    def __init__(self, size: int) -> None:
        self.size = size
        self._idle: list[Connection] = []
        self._processes: list[BaseProcess] = []

    def carry_out(self, job: Job, store: RunStore) -> None:
        try:
            pipe = self._idle.pop()
        except IndexError:
            pipe = self._hire()
        _send(pipe, job)
        while not store.has_ended:
            try:
                question = pipe.recv()
            except (EOFError, OSError):
                raise WorkerLost("Its worker process died.") from None
            _send(pipe, store.answer(question))
        self._idle.append(pipe)

    def close(self) -> None:
        for process in self._processes:
            process.terminate()
        for process in self._processes:
            process.join()

    def _hire(self) -> Connection:
        context = multiprocessing.get_context("spawn")
        ours, theirs = context.Pipe()
        process = context.Process(target=_serve, args=(theirs,), daemon=True)
        process.start()
        theirs.close()
        self._processes.append(process)
        return ours


def _send(pipe: Connection, message: object) -> None:
    with contextlib.suppress(OSError):  # The next read finds that the other end has gone.
        pipe.send(message)


def _serve(pipe: Connection) -> None:
    def abandon(*_: object) -> None:
        raise Abandoned

    def ask(question: Record) -> Record:
        _send(pipe, question)
        try:
            answer: Record = pipe.recv()
        except (EOFError, OSError):
            raise Abandoned from None
        return answer

    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C is for the command, which then ends us.
    signal.signal(signal.SIGTERM, abandon)
    with contextlib.suppress(Abandoned, EOFError, OSError):
        while True:
            work(pipe.recv(), ask)
