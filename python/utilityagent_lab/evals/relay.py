"""Lets the agent, which blocks while it waits for a reply, be answered from Inspect's event loop."""

from collections.abc import Awaitable, Callable
from concurrent.futures import Future, ThreadPoolExecutor
from functools import partial
from queue import SimpleQueue
from typing import TypeVar

from anyio import CancelScope, to_thread
from inspect_ai.util import concurrency

from utilityagent.llm import Reply
from utilityagent.llm.metering import Model
from utilityagent.util.codec import Json
from utilityagent.util.errors import NoAnswer
from utilityagent_lab.experiments.worker import Abandoned

_Result = TypeVar("_Result")
_Question = tuple[str, str, Json | None]


class Relay(Model):
    """The agent works in a thread, and each of its calls is made by the sample's own task.

    So Inspect's limits, errors and canceling arrive as in any solver, and the agent never takes one for a failed day.
    """

    def __init__(self, ask: Callable[[str, str, Json | None], Awaitable[Reply | NoAnswer]]) -> None:
        self._ask = ask
        self._questions: SimpleQueue[_Question | None] = SimpleQueue()
        """None says that the work is over."""
        self._answers: SimpleQueue[Reply | NoAnswer | Abandoned] = SimpleQueue()

    def send(self, stage: str, prompt: str, schema: Json | None) -> Reply:
        self._questions.put((stage, prompt, schema))
        answer = self._answers.get()
        if isinstance(answer, BaseException):
            raise answer
        return answer

    async def run(self, work: Callable[[], _Result]) -> _Result:
        """However this ends, the thread has ended too. After an exception, the relay is of no more use."""
        thread = ThreadPoolExecutor(1, "utilityagent")
        outcomes: list[Future[_Result]] = []

        def begin() -> None:
            outcomes.append(thread.submit(work))
            outcomes[0].add_done_callback(lambda _: self._questions.put(None))

        try:
            question = await self._take_a_turn(begin)
            while question:
                answer = await self._ask(*question)
                question = await self._take_a_turn(partial(self._answers.put, answer))
        except BaseException:
            self._answers.put(Abandoned())
            raise
        finally:
            with CancelScope(shield=True):
                await to_thread.run_sync(thread.shutdown)
        return outcomes[0].result()

    async def _take_a_turn(self, wake: Callable[[], None]) -> _Question | None:
        """One village computes at a time. More would be no faster, and would starve the event loop of the GIL."""
        async with concurrency("sandbox", 1, key="utilityagent/sandbox", visible=False):
            wake()
            return await to_thread.run_sync(self._questions.get)
