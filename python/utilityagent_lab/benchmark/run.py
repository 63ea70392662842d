"""Carries out a benchmark's experiments, each in a folder of its own and all under one budget."""

from dataclasses import asdict, dataclass
from pathlib import Path

from utilityagent.llm.spending import Ledger
from utilityagent.util.errors import BadInput, Problem
from utilityagent.util.files import read_json, replace_json
from utilityagent_lab.benchmark.row import Row, is_result, row_of
from utilityagent_lab.benchmark.suite import CANARY, VERSION
from utilityagent_lab.display import note
from utilityagent_lab.experiments.design import CONTROL, Design
from utilityagent_lab.experiments.manifest import require_the_same
from utilityagent_lab.experiments.run import carry_out
from utilityagent_lab.experiments.stored import RUN_AGAIN, StoredRun
from utilityagent_lab.runs.out_folder import holds, locked, stopping_when_full

FORMAT = 1
MARKER = "benchmark.json"
ROW = "row.json"

_PATIENCE = 3
"""Runs in a row that could not be finished. Hundreds more would only fail the same way."""
_CARRY_ON = "There is no row until every run is done. The same command carries on."


def require_the_same_suite(form: str, parts: list[Design], out: Path) -> None:
    if not holds(out, MARKER):
        return
    saved = read_json(str(out / MARKER), FORMAT)
    if (saved.get("suite"), saved.get("form")) != (VERSION, form):
        raise BadInput(
            f"{out} holds the {saved.get('form')} form of suite {saved.get('suite')}, and this is the {form} form of "
            f"suite {VERSION}. It was left as it is. Choose a new --out."
        )
    for part in parts:
        require_the_same(part, out / part.name)


def run_suite(form: str, parts: list[Design], out: Path, jobs: int | None, scheduler: str | None) -> Row:
    with stopping_when_full(out), locked(out):
        require_the_same_suite(form, parts, out)  # Again, now that nobody else can change it.
        replace_json(str(out / MARKER), {"format": FORMAT, "suite": VERSION, "form": form, "canary": CANARY})
        (out / ROW).unlink(missing_ok=True)  # Seeds may have been added since.
        ledger, watch = Ledger(str(out)), _Watch()
        for part in parts:
            note(f"Running {part.name}...")
            carry_out(part, out / part.name, jobs, scheduler, ledger, watch.ended).conclude(note, RUN_AGAIN)
        row = row_of(form, parts, out)
        replace_json(str(out / ROW), {"format": FORMAT} | asdict(row))
    return row


@dataclass
class _Watch:
    """Stops the suite once it is plain that it cannot be finished today."""

    failures: int = 0

    def ended(self, run: StoredRun) -> None:
        if run.status == "capped":
            raise Problem(f"The budget is spent. {run.error} {_CARRY_ON}")
        if run.cell.condition != CONTROL:
            self.failures = 0 if is_result(run) else self.failures + 1
        if self.failures >= _PATIENCE:
            raise Problem(f"{_PATIENCE} runs in a row could not be finished. The last: {run.error} {_CARRY_ON}")
