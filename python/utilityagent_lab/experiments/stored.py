"""An experiment's folder, as everything that reads results sees it. docs/development/formats.md describes the files."""

from dataclasses import dataclass
from itertools import product
from pathlib import Path
from typing import Any, Literal, NamedTuple, Self

from utilityagent.util.files import read_json

FORMAT = 1
MANIFEST = "experiment.json"
STATUS = "status.json"
RUN_AGAIN = "Delete that run's folder, and the experiment's command runs it again."

Status = Literal["finished", "failed", "capped", "unfinished"]


class Cell(NamedTuple):
    """One run's place in the design."""

    village: str
    condition: str
    seed: int

    def folder(self, out: Path) -> Path:
        return out / "runs" / self.village / self.condition / f"seed-{self.seed}"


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

    @classmethod
    def load(cls, folder: Path) -> Self:
        saved = read_json(str(folder / MANIFEST), FORMAT)
        plain = {key: saved[key] for key in ("name", "question", "days", "seeds", "villages", "control", "versions")}
        return cls(folder, conditions=dict(saved["conditions"]), **plain)

    def runs(self) -> list[StoredRun]:
        cells = product(self.villages, self.conditions, self.seeds)
        return [StoredRun.load(self.folder, Cell(*cell)) for cell in cells]


def is_experiment(folder: Path) -> bool:
    return (folder / MANIFEST).is_file()
