"""One run, wherever it is worked out. A worker holds no key, calls no model and keeps nothing: it asks for all that.

begin   gives the journal's finished days
call    gives what came of one request to the model
day     hands over a finished day
end     hands over the last reading, and says how the run ended
"""

import os
import tempfile
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

from utilityagent import __version__
from utilityagent.agent.village import Village
from utilityagent.journal.file import JOURNAL
from utilityagent.journal.journal import StoredJournal
from utilityagent.llm import Reply
from utilityagent.llm.metering import Model
from utilityagent.observation.baseline import BASELINE
from utilityagent.util.codec import Json, decode
from utilityagent.util.errors import OverBudget, Problem, ProviderFault
from utilityagent.util.files import require_room
from utilityagent_lab.experiments.replies import Answer
from utilityagent_lab.experiments.stored import EVERY_DAY_FAILED
from utilityagent_lab.runs.days import run_here, take_final_reading
from utilityagent_lab.runs.rebuild import rebuild
from utilityagent_lab.runs.spec import RunSpec
from utilityagent_lab.sandbox.rules import RULES

Ask = Callable[[Json], Json]

# The journal waits for the disk after each record, which a worker's own copy has no need of.
_IN_MEMORY = "/dev/shm" if os.access("/dev/shm", os.W_OK) else None


class Abandoned(BaseException):
    """The command that wanted this run has gone. It is no `Exception`, so that nothing takes it for a failed day."""


@dataclass(frozen=True)
class Job:
    """A run for a worker, and the versions that it must have."""

    spec: RunSpec
    days: int
    version: str = __version__
    rules: int = RULES


def work(job: Job, ask: Ask) -> None:
    with tempfile.TemporaryDirectory(prefix="utilityagent-", dir=_IN_MEMORY) as scratch:
        try:
            ending = _Run(job, ask, Path(scratch)).finish()
        except Exception as error:  # Even a bug is one run's failure, and must not stop the others.
            ending = {"status": "failed", "error": str(error) if isinstance(error, Problem) else f"A bug: {error!r}"}
    ask({"type": "end"} | ending)


class _CoordinatorsModel(Model):
    """Asks the command that holds the keys and the cap."""

    def __init__(self, ask: Ask) -> None:
        self._ask = ask
        self._obstacles: dict[str, OverBudget | ProviderFault] = {}
        """By stage, until a later try at it gets through."""

    def hindrance(self) -> Json | None:
        """How the run ends, if an outage or the cap has kept a call from the model."""
        for obstacle in self._obstacles.values():
            return {"status": "capped" if isinstance(obstacle, OverBudget) else "failed", "error": str(obstacle)}
        return None

    def send(self, stage: str, prompt: str, schema: Json | None) -> Reply:
        self._obstacles.pop(stage, None)
        question = {"type": "call", "stage": stage, "prompt": prompt, "schema": schema}
        try:
            return decode(Answer, self._ask(question)["answer"]).unwrap()
        except (OverBudget, ProviderFault) as fault:
            self._obstacles[stage] = fault
            raise


class _Run:
    """A job in progress, in a scratch folder."""

    def __init__(self, job: Job, ask: Ask, scratch: Path) -> None:
        self._days = job.days
        self._ask = ask
        self._folder = scratch
        self._handed_over = (scratch / JOURNAL).write_bytes(ask({"type": "begin"})["journal"].encode())
        if job.version != __version__:
            raise Problem(f"A worker has UtilityAgent {__version__}, and this command {job.version}. Install the same.")
        if job.rules != RULES:
            raise Problem(f"A worker has sandbox rules {RULES}, and this command {job.rules}. Install the same.")
        self._model, (self._host, setup) = _CoordinatorsModel(ask), job.spec.open(scratch / "home")
        self._village = Village(self._host, setup, StoredJournal(str(scratch)), self._model)

    def finish(self) -> Json:
        village, world = self._village, self._host.world
        rebuild(self._host, village.journal.file.read(), self._folder)
        for _ in run_here(village, world, self._days):
            # An outage or the cap says nothing about the agent, so that day is dropped, and is run another time.
            if ending := self._model.hindrance():
                return ending
            require_room(str(self._folder))  # Nor does a disk that filled up during the day.
            self._ask({"type": "day", "journal": self._news()})
        if all(day.outcome == "failed" for day in village.journal.file.days(1, self._days)):
            return {"status": "failed", "error": f"{EVERY_DAY_FAILED} The last: {village.today.error}"}
        take_final_reading(village, world)
        if ending := self._model.hindrance():  # It was the debrief's.
            return ending
        return {"status": "finished", "journal": self._news(), "baseline": (self._folder / BASELINE).read_text()}

    def _news(self) -> str:
        with (self._folder / JOURNAL).open("rb") as journal:
            journal.seek(self._handed_over)
            news = journal.read()
        self._handed_over += len(news)
        return news.decode()
