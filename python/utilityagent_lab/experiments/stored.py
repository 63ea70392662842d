"""An experiment's folder, as everything that reads results sees it. docs/development/formats.md describes the files."""

from dataclasses import dataclass
from itertools import product
from pathlib import Path
from typing import Any, Literal, NamedTuple, Self

from utilityagent.util.errors import BadInput
from utilityagent.util.files import read_json

FORMAT = 1
MANIFEST = "experiment.json"
STATUS = "status.json"
RUN_AGAIN = "Delete that run's folder, and the experiment's command runs it again."
EVERY_DAY_FAILED = "Every day failed."
CUT_SHORT = "It is marked as finished, but its journal is missing or stops early."
_PLAIN = ("name", "question", "days", "seeds", "villages", "control", "versions")

Status = Literal["finished", "failed", "capped", "unfinished"]


class Cell(NamedTuple):
    """One run's place in the design."""

    village: str
    condition: str
    seed: int
    repeat: int = 1

    @property
    def draw(self) -> str:
        """Such as "seed 3", or "seed 3 repeat 2"."""
        return f"seed {self.seed}" + f" repeat {self.repeat}" * (self.repeat > 1)

    def folder(self, out: Path) -> Path:
        return out / "runs" / self.village / self.condition / self.draw.replace(" ", "-")


@dataclass(frozen=True)
class StoredRun:
    """One run's folder, and how it ended."""

    cell: Cell
    folder: Path
    status: Status
    """Only a finished run has all its days, and a `final` reading after the last. The others may have none."""
    error: str | None

    @classmethod
    def load(cls, out: Path, cell: Cell) -> Self:
        path = cell.folder(out) / STATUS
        saved = read_json(str(path), FORMAT) if path.is_file() else {}
        return cls(cell, cell.folder(out), saved.get("status", "unfinished"), saved.get("error"))


@dataclass(frozen=True)
class StoredExperiment:
    """What `experiment.json` says."""

    folder: Path
    name: str
    question: str
    days: int
    seeds: list[int]
    villages: list[str]
    conditions: dict[str, dict[str, Any]]
    """In the file's order and with the control last: the settings that each changes."""
    control: str
    versions: dict[str, str]
    factors: list[str]
    """The keys of the settings that are crossed."""
    repeats: int

    @classmethod
    def load(cls, folder: Path) -> Self:
        saved = read_json(str(folder / MANIFEST), FORMAT)
        try:
            plain = {key: saved[key] for key in _PLAIN}
            factors, repeats = saved.get("factors", []), saved.get("repeats", 1)
            return cls(folder, conditions=dict(saved["conditions"]), factors=factors, repeats=repeats, **plain)
        except (LookupError, TypeError, ValueError):
            raise BadInput(f"{folder / MANIFEST} is damaged: a field is missing or wrong.") from None

    def runs(self) -> list[StoredRun]:
        cells = product(self.villages, self.conditions, self.seeds, range(1, self.repeats + 1))
        return [StoredRun.load(self.folder, Cell(*cell)) for cell in cells]


def is_experiment(folder: Path) -> bool:
    return (folder / MANIFEST).is_file()
