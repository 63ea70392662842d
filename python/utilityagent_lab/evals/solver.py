"""A sample's run, from its first dawn to its debrief."""

import shutil
import tempfile
from collections.abc import Callable
from functools import partial
from io import StringIO
from itertools import count
from pathlib import Path
from textwrap import indent

from anyio import to_thread
from inspect_ai.log import transcript
from inspect_ai.solver import Generate, Solver, TaskState, solver
from inspect_ai.util import span
from rich.console import Console

from utilityagent.agent.village import Village
from utilityagent.config import Settings
from utilityagent.journal.file import JOURNAL
from utilityagent.journal.journal import StoredJournal
from utilityagent_lab.cli.summary import show_summary
from utilityagent_lab.display import show_day
from utilityagent_lab.evals.models import ask
from utilityagent_lab.evals.naming import ours
from utilityagent_lab.evals.relay import Relay
from utilityagent_lab.evals.samples import spec_of
from utilityagent_lab.runs.days import run_here, take_final_reading
from utilityagent_lab.runs.journals import records_in
from utilityagent_lab.runs.summary import summarize

STORED_JOURNAL = "journal"
"""The key, in a sample's store, of the text of its journal.jsonl."""


@solver
@ours
def agent(out: str | None = None) -> Solver:
    """Runs the village of the sample's metadata. A finished run is copied to a folder in `out`."""

    async def solve(state: TaskState, generate: Generate) -> TaskState:
        state.messages.clear()  # The input says what the sample is, and is no prompt.
        with tempfile.TemporaryDirectory(prefix="utilityagent-") as scratch:
            folder = Path(scratch, "run")
            try:
                await _live(state, folder, Path(scratch, "home"))
            finally:
                if (folder / JOURNAL).is_file():
                    state.store.set(STORED_JOURNAL, (folder / JOURNAL).read_text(encoding="utf-8"))
            if out:
                name = f"{state.model.name.replace('/', '-').replace(':', '-')}-{state.sample_id}-epoch-{state.epoch}"
                state.store.set("folder", str(_keep(folder, Path(out).expanduser(), name)))
        return state

    return solve


async def _live(state: TaskState, folder: Path, home: Path) -> None:
    spec = await to_thread.run_sync(spec_of, state.metadata, str(state.model))
    relay = Relay(partial(ask, state, Settings(spec.settings).model.send_schema))
    host, setup = await relay.run(partial(spec.open, home))
    spec.save(folder, setup)
    village = Village(host, setup, StoredJournal(str(folder)), relay)
    days = run_here(village, host.world, state.metadata["days"])
    for number in range(1, state.metadata["days"] + 1):
        async with span(f"Day {number}", type="village"):
            _tell(partial(show_day, await relay.run(days.__next__)))
    async with span("Final reading and debrief", type="village"):
        await relay.run(partial(take_final_reading, village, host.world))
        _tell(partial(show_summary, await relay.run(lambda: summarize(records_in(folder)))))


def _tell(show: Callable[..., None]) -> None:
    """As the command line prints it. The viewer reads Markdown, so a model's words are set in a block of code."""
    text = StringIO()
    plainly = Console(
        file=text, width=110, force_terminal=True, force_jupyter=False, color_system=None, markup=False, emoji=False
    )
    show(console=plainly)
    transcript().info(indent(text.getvalue(), "    "), source="village")


def _keep(folder: Path, out: Path, name: str) -> Path:
    """Never over an earlier run. As in an experiment, there is no undo data."""
    places = (out / (f"{name}-{again}" if again > 1 else name) for again in count(1))
    kept = next(it for it in places if not it.exists())
    return shutil.copytree(folder, kept.resolve(), ignore=shutil.ignore_patterns("undo"))
