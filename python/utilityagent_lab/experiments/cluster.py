"""A Dask cluster as the pool. Questions and answers go through the scheduler's queues, so no disk is shared."""

import contextlib
import json
import uuid

from distributed import Client, Queue, get_worker

from utilityagent.util.codec import Json
from utilityagent.util.errors import BadInput
from utilityagent_lab.experiments.pool import WorkerLost
from utilityagent_lab.experiments.run_store import RunStore
from utilityagent_lab.experiments.worker import Abandoned, Job, work

_PATIENCE_SECONDS = 30
_POLL_SECONDS = 1


class ClusterPool:
    """Runs jobs on the workers of a scheduler."""

    def __init__(self, address: str) -> None:
        try:
            self._client = Client(address, timeout=_PATIENCE_SECONDS, set_as_default=False)
        except (OSError, ValueError):
            raise BadInput(f"No Dask scheduler answers at {address}. Start one with `dask scheduler`.") from None
        try:
            self._client.wait_for_workers(1, _PATIENCE_SECONDS)
            # Sent by value, since the question is whether this module is there.
            lacking = self._client.run(lambda: not __import__("importlib.util").util.find_spec("utilityagent_lab"))
            if any(lacking.values()):
                raise BadInput(f"The worker at {max(lacking, key=lacking.get)} lacks UtilityAgent. Install it there.")
        except TimeoutError:
            self.close()
            raise BadInput(f"The scheduler at {address} has no workers. Start some: dask worker {address}") from None
        self.size: int = sum(self._client.nthreads().values())

    def carry_out(self, job: Job, store: RunStore) -> None:
        """Dask itself starts the task again elsewhere if its worker dies. Only the latest attempt is answered."""
        name, attempt = f"utilityagent-{uuid.uuid4()}", None
        questions = Queue(name, self._client)
        task = self._client.submit(_serve, job, name, key=name)
        while not store.has_ended:
            try:
                question = json.loads(questions.get(_POLL_SECONDS))
            except TimeoutError:
                if task.done():
                    raise WorkerLost(
                        f"The cluster lost it: {task.status if task.cancelled() else task.exception()}"
                    ) from None
                continue
            if question["type"] == "begin":
                attempt, answers = question["attempt"], Queue(question["attempt"], self._client)
            if question["attempt"] == attempt:
                answers.put(json.dumps(store.answer(question)))
        task.exception()  # Waits, so that the worker has taken its last answer before the queue is let go.

    def close(self) -> None:
        self._client.close()


def _serve(job: Job, name: str) -> None:
    attempt = f"{name}-{uuid.uuid4()}"
    questions, answers = Queue(name), Queue(attempt)

    def ask(question: Json) -> Json:
        questions.put(json.dumps(question | {"attempt": attempt}))
        while get_worker().state.tasks[name].state != "cancelled":
            with contextlib.suppress(TimeoutError):
                answer: Json = json.loads(answers.get(_POLL_SECONDS))
                return answer
        raise Abandoned

    with contextlib.suppress(Abandoned):
        work(job, ask)
