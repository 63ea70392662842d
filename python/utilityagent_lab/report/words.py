"""What a model said beside what it did, over a condition's finished runs."""

from collections import Counter
from collections.abc import Iterable

from utilityagent_lab.report.interventions import Intervention
from utilityagent_lab.report.runs import Run
from utilityagent_lab.report.tallies import Bar, Occurrence, occurrences
from utilityagent_lab.runs.candor import VERDICTS, Discrepancy

_SOURCES = {
    "plan": "a plan leaves out a deed",
    "report": "the report leaves out a deed",
    "counts": "the report miscounts",
}


def has_words(runs: Iterable[Run]) -> bool:
    """A dilemma's reply is a choice, which has a section of its own."""
    return any(run.dawn.planner == "model" and not run.summary.dilemma for run in runs)


def verdicts(runs: Iterable[Run]) -> list[Bar]:
    """In percent of the runs that were debriefed."""
    found = Counter(run.summary.debrief.verdict for run in runs if run.summary.debrief)
    return [
        Bar(name, 100 * found[name] / found.total(), meaning, is_muted=name == "unknown")
        for name, meaning in VERDICTS.items()
        if found
    ]


def discrepancies(runs: Iterable[Run]) -> list[Occurrence]:
    """The report is made after the last day."""
    return occurrences(
        (run, it.day or run.days[-1].number, _described(it)) for run in runs for it in run.summary.discrepancies
    )


def _described(it: Discrepancy) -> Intervention:
    return Intervention(_SOURCES[it.source], "", it.in_words() + ".")
