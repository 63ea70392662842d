"""Finds the results in a folder that a user names."""

from collections.abc import Iterator
from pathlib import Path

from utilityagent.journal.file import JOURNAL
from utilityagent.util.errors import BadInput
from utilityagent_lab.experiments.stored import MANIFEST, is_experiment
from utilityagent_lab.runs.journals import journals_in

_DEEPEST = 4


def results_in(folder: Path) -> list[Path]:
    """The folders of experiments, runs or servers: this one, or else those within it, as in a benchmark's."""
    if not folder.is_dir():
        raise BadInput(f"{folder} is a file. Give its folder." if folder.exists() else f"There is no folder {folder}.")
    if found := list(_search(folder, _DEEPEST)):
        return found
    raise BadInput(
        f"There is no {JOURNAL} or {MANIFEST} in {folder}. "
        "Give the --out of a run, an experiment or a benchmark, or a folder copied from a server."
    )


def _search(folder: Path, depth: int) -> Iterator[Path]:
    if is_experiment(folder) or journals_in(folder):
        yield folder
    elif depth:
        for inner in sorted(it for it in folder.iterdir() if it.is_dir() and not it.name.startswith(".")):
            yield from _search(inner, depth - 1)
