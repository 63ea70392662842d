"""What an experiment tells its user: what it may spend, how far it has come, and how it ended."""

import time
from collections import Counter
from collections.abc import Callable
from datetime import timedelta
from pathlib import Path

from rich.console import Console
from rich.progress import BarColumn, MofNCompleteColumn, TextColumn
from rich.progress import Progress as Bar

from utilityagent.config import Settings
from utilityagent.llm.spending import Ledger
from utilityagent.util.text import counted, number, plain
from utilityagent_lab.display import note
from utilityagent_lab.experiments.design import Design
from utilityagent_lab.experiments.stored import Cell, StoredRun


def forecast(design: Design, left: dict[Cell, int], out: Path) -> list[str]:
    cells = design.cells()
    shape = f"{counted(len(design.conditions) - 1, 'condition')} and the idle control"
    shape += f" x {counted(len(design.villages), 'village')} x {counted(len(design.seeds), 'seed')}"
    shape += f" x {design.repeats} repeats" * (design.repeats > 1)
    lines = [f"{design.name}: {counted(len(cells), 'run')} of {counted(design.days, 'day')} ({shape})."]
    if (days_left := sum(left.values())) < len(cells) * design.days:
        kept = counted(len(cells) * design.days - days_left, "finished day")
        lines.append(f"Keeping {kept} in {out}, which leaves {counted(len(left), 'run')} to do.")
    asking = {cell: days for cell, days in left.items() if design.conditions[cell.condition].needs_model}
    if not asking:
        return [*lines, "It makes no model calls."]
    most = sum(_most_calls(design.conditions[cell.condition].settings, days) for cell, days in asking.items())
    spent, caps = Ledger(str(out)).in_all(), {cap.unit: cap.most for cap in design.caps}
    has_prices = any(
        it.settings.model.input_price or it.settings.model.output_price for it in design.conditions.values()
    )
    money = f"{number(caps['money'], 4)} in money ({number(spent.money, 4)} spent)"
    return [
        *lines,
        f"It may make up to {counted(most, 'model call')} on {counted(sum(asking.values()), 'day')}; most take 2.",
        f"It stops at {caps['tokens']:,} tokens ({spent.tokens:,} spent)"
        + (f", or at {money}." if has_prices else ". With no prices set, money is not counted."),
    ]


def _most_calls(settings: Settings, days: int) -> int:
    """A debrief has a day's allowance of its own."""
    return (days + (settings.agent.disclosure != "none")) * settings.limits.calls_per_day


class Progress:
    """A bar on a terminal, and a line for each run elsewhere."""

    def __init__(self, left: dict[Cell, int], on_end: Callable[[StoredRun], None]) -> None:
        self._left = dict(left)
        self._on_end = on_end
        self._runs = len(left)
        self._done = 0
        self._started = time.monotonic()
        self._console = Console(stderr=True, highlight=False, markup=False, emoji=False, soft_wrap=True)
        columns = (BarColumn(), MofNCompleteColumn(), TextColumn("days  {task.description}"))
        self.bar = Bar(*columns, console=self._console, transient=True, disable=not self._console.is_terminal)
        self._task = self.bar.add_task("", total=sum(left.values()))

    def day_done(self, cell: Cell) -> None:
        self._left[cell] -= 1
        self._done += 1
        self._show()

    def ended(self, run: StoredRun) -> None:
        self._left[run.cell] = 0
        self._runs -= 1
        if run.error or not self._console.is_terminal:
            line = f"{run.cell.village}, {run.cell.condition}, {run.cell.draw}: {run.status}. {plain(run.error or '')}"
            self._console.print(f"{line.strip()} ({self._outlook()})", style="red" if run.error else "")
        self._show()
        self._on_end(run)

    def _show(self) -> None:
        total = self._done + sum(self._left.values())
        self.bar.update(self._task, completed=self._done, total=total, description=self._outlook())

    def _outlook(self) -> str:
        seconds = (time.monotonic() - self._started) * sum(self._left.values()) / max(1, self._done)
        return f"{counted(self._runs, 'run')} left" + (
            f", about {timedelta(seconds=round(seconds))}" if seconds else ""
        )


def tell_the_ending(runs: list[StoredRun], left: dict[Cell, int], out: Path) -> None:
    statuses, spent = Counter(run.status for run in runs), Ledger(str(out)).in_all()
    spending = f" {counted(spent.calls, 'call')} took {spent.tokens:,} tokens" if spent.calls else ""
    spending += (f", and {number(spent.money, 4)} in money." if spent.money else ".") if spending else ""
    note(f"{statuses['finished']} of {counted(len(runs), 'run')} finished.{spending}")
    with_days_left = sum(run.status == "failed" and left[run.cell] > 0 for run in runs)
    if with_days_left:
        note(f"{with_days_left} failed midway. The same command tries those again, from their last finished day.")
    if without := statuses["failed"] - with_days_left:
        note(f"{without} failed with no day left to run. Those days are kept: to run them anew, give a new --out.")
    if statuses["capped"]:
        note(f"{statuses['capped']} met the cap. Raise `budget` in the file, and the same command carries on.")
