"""One run's folder, and the answers to what its worker asks."""

import hashlib
from collections.abc import Callable
from pathlib import Path

from utilityagent.journal.file import JOURNAL
from utilityagent.journal.jsonl import JsonLines, parsed
from utilityagent.llm.metering import Model
from utilityagent.observation.baseline import BASELINE
from utilityagent.util.codec import Json, Malformed, encode, to_json
from utilityagent.util.errors import ModelFault, OverBudget, ProviderFault
from utilityagent.util.files import replace_json, write_durably
from utilityagent_lab.experiments.replies import Answer
from utilityagent_lab.experiments.stored import FORMAT, STATUS

_PAID_FOR = "replies.jsonl"
"""The replies of the day in progress. If that day is lost, it is run again with these, and they are not paid twice."""


class RunStore:
    """It stays with the command, so that a worker needs neither a disk nor a key."""

    def __init__(self, folder: Path, model: Model, on_day: Callable[[], None]) -> None:
        self.has_ended = False
        self._folder = folder
        self._model = model
        self._on_day = on_day
        self._unused: list[Answer] = []

    def answer(self, question: Json) -> Json:
        match question["type"]:
            case "begin":
                return self._begin()
            case "call":
                return {"answer": encode(self._call(question["stage"], question["prompt"], question["schema"]))}
            case "day":
                write_durably(str(self._folder / JOURNAL), question["journal"], "ab")
                (self._folder / _PAID_FOR).unlink(missing_ok=True)
                self._unused = []
                self._on_day()
            case "end":
                if "journal" in question:
                    write_durably(str(self._folder / JOURNAL), question["journal"], "ab")
                    write_durably(str(self._folder / BASELINE), question["baseline"], "wb")
                self.end(question["status"], question.get("error"))
        return {}

    def end(self, status: str, error: str | None) -> None:
        replace_json(str(self._folder / STATUS), {"format": FORMAT, "status": status, "error": error})
        self.has_ended = True

    def _begin(self) -> Json:
        """A worker that takes over from one that died begins again too."""
        (self._folder / STATUS).unlink(missing_ok=True)
        days = finished_days(self._folder)
        if (self._folder / JOURNAL).exists():
            with (self._folder / JOURNAL).open("r+b") as journal:
                journal.truncate(sum(map(len, days)))
        self._unused = list(self._paid_for().read())
        return {"journal": b"".join(days).decode()}

    def _call(self, stage: str, prompt: str, schema: Json | None) -> Answer:
        request = hashlib.sha256(to_json([stage, prompt, schema]).encode()).hexdigest()
        if known := next((it for it in self._unused if it.request == request), None):
            self._unused.remove(known)
            return known
        try:
            answer = Answer(request, self._model.send(stage, prompt, schema))
        except (OverBudget, ProviderFault) as fault:
            return Answer.of_fault(request, fault)
        except ModelFault as fault:
            answer = Answer.of_fault(request, fault)
        self._paid_for().append(answer)
        return answer

    def _paid_for(self) -> JsonLines[Answer]:
        return JsonLines(str(self._folder / _PAID_FOR), {"answer": Answer})


def finished_days(folder: Path) -> list[bytes]:
    """The journal's text, cut after each day's end. What follows the last is a day that a crash tore."""
    path, days, lines = folder / JOURNAL, [], []
    for line in path.read_bytes().splitlines(keepends=True) if path.exists() else ():
        lines.append(line)
        if line.endswith(b"\n") and _is_end(line):
            days.append(b"".join(lines))
            lines = []
    return days


def _is_end(line: bytes) -> bool:
    try:
        return b'"end"' in line and parsed(line)["type"] == "end"
    except Malformed:
        return False
