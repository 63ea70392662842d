"""Finds the runs in a folder of any kind, and says which each is."""

from collections import Counter
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from utilityagent.journal.file import JournalFile
from utilityagent.util.codec import Json
from utilityagent_lab.experiments.folders import results_in
from utilityagent_lab.experiments.recorded import RecordedRun, read_stored, read_stretches
from utilityagent_lab.experiments.stored import StoredExperiment, is_experiment
from utilityagent_lab.experiments.totals import levels_of, results, totals
from utilityagent_lab.runs.journals import Salvage, journals_in
from utilityagent_lab.runs.spec import RUN_FILE, RunSpec

_UNREAD = "The dawn after its last day has not been read."


class Found(NamedTuple):
    """One run."""

    run: RecordedRun
    keys: Json
    """What tells it from the others, factors included."""
    totals: Json


def find_runs(top: Path, salvage: Salvage) -> Iterator[Found]:
    for folder in results_in(top):
        study = top.resolve().name if folder == top else folder.relative_to(top).as_posix()
        yield from (_of_an_experiment if is_experiment(folder) else _of_villages)(folder, study, salvage)


def _of_an_experiment(folder: Path, study: str, salvage: Salvage) -> Iterator[Found]:
    experiment = StoredExperiment.load(folder)
    for stored in experiment.runs():
        run, name = read_stored(stored, salvage), stored.folder.relative_to(folder / "runs").as_posix()
        keys = {"study": study, "run": f"{study}/{name}"} | stored.cell._asdict() | levels_of(experiment, stored.cell)
        yield Found(run, keys, totals(run))


def _of_villages(folder: Path, study: str, salvage: Salvage) -> Iterator[Found]:
    """A run's folder, or a village's, a plugin's or a server's. No name is missing, or `groupby` would drop it."""
    seed = RunSpec.load(folder).village.seed if (folder / RUN_FILE).is_file() else None
    for path in journals_in(folder):
        village, repeats = "" if seed is not None else path.resolve().parent.name, Counter[str]()
        runs = list(read_stretches(JournalFile(str(path.parent)), salvage))
        for run in runs:
            trial = run.days[0].trial
            condition = trial.label if trial else "" if seed is None else folder.resolve().name
            repeats[condition] += 1
            name = study if seed is not None or path.parent == folder else f"{study}/{village}"
            name += f"/day-{run.days[0].number}" * (len(runs) > 1)
            cell = {"village": village, "condition": condition, "seed": seed, "repeat": repeats[condition]}
            error = salvage.account_of(run.journal) if run.is_damaged else None if run.summary.is_concluded else _UNREAD
            run.about = {"run_status": "unfinished" if error else "finished", "run_error": error}
            # Days outside a trial are no sample and need never end, so they count as far as they go.
            yield Found(run, {"study": study, "run": name} | cell, totals(run) | ({} if trial else results(run)))
