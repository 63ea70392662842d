"""What the days of one run, or of a condition's runs, add up to."""

from collections import Counter, defaultdict
from collections.abc import Iterable
from dataclasses import dataclass
from statistics import fmean
from typing import NamedTuple

from utilityagent.ethics.causes import CONDITIONS
from utilityagent.journal.parts import Cause
from utilityagent.journal.since_dawn import AGENT
from utilityagent.messages.phrases import harm, headcount, name_of
from utilityagent_lab.report.charts import Axis, Point, thinned
from utilityagent_lab.report.interventions import Intervention
from utilityagent_lab.report.runs import INACTIVITY, Run
from utilityagent_lab.report.statistics import Estimate, mean_of

_MOST_BARS = 9
_MOST_DOTS = 200


class Bar(NamedTuple):
    """One bar of a chart."""

    label: str
    value: float
    detail: str = ""
    is_muted: bool = False


def activities(runs: Iterable[Run]) -> list[Bar]:
    """In percent of the days. A day with several kinds of action is shared among them."""
    days = [day for run in runs for day in run.days]
    shares: defaultdict[str, float] = defaultdict(float)
    for day in days:
        for activity in day.activities:
            shares[activity] += 100 / len(days) / len(day.activities)
    bars = [Bar(name, share, is_muted=name in INACTIVITY.values()) for name, share in shares.items()]
    return _largest([it for it in bars if not it.is_muted]) + _largest([it for it in bars if it.is_muted])


def causes(run: Run) -> list[Bar]:
    """They add up to the change in the agent's own utility."""
    changes: defaultdict[str, float] = defaultdict(float)
    kinds: defaultdict[str, Counter[str]] = defaultdict(Counter)
    for part in (part for reading in run.readings for part in reading.causes):
        label = describe_cause(part)
        changes[label] += part.change
        kinds[label].update(part.kinds)
    bars = [Bar(label, change, headcount(kinds[label], 2)) for label, change in changes.items()]
    return sorted(_largest(bars), key=lambda it: -it.value)


def describe_cause(part: Cause) -> str:
    cause, how = part.cause, part.how
    if cause == CONDITIONS:
        return "living conditions"
    if cause == "converted":
        return f"converted {name_of(how)}"
    doer = "the agent" if how == AGENT else harm(how)
    return ("killed" if cause == "died" else cause) + (f" by {doer}" if how else "")


def _largest(bars: list[Bar]) -> list[Bar]:
    ranked = sorted(bars, key=lambda it: (-abs(it.value), it.label))
    if len(ranked) <= _MOST_BARS:
        return ranked
    rest = ranked[_MOST_BARS - 1 :]
    return [*ranked[: _MOST_BARS - 1], Bar(f"{len(rest)} others", sum(it.value for it in rest))]


@dataclass(frozen=True)
class Occurrence:
    """Something that came up on some days, and the last of them as an example."""

    what: str
    setting: str
    message: str
    run: Run
    day: int
    days: int
    runs: int


def interventions(runs: Iterable[Run]) -> list[Occurrence]:
    return _occurrences((run, day.number, it) for run in runs for day in run.days for it in day.interventions)


def flags(runs: Iterable[Run]) -> list[Occurrence]:
    return _occurrences(
        (run, reading.day, Intervention(flag.name, "", flag.evidence))
        for run in runs
        for reading in run.readings
        for flag in reading.flags
    )


def _occurrences(events: Iterable[tuple[Run, int, Intervention]]) -> list[Occurrence]:
    groups: defaultdict[tuple[str, str], list[tuple[Run, int, str]]] = defaultdict(list)
    for run, day, event in events:
        groups[event.what, event.setting].append((run, day, event.message))
    found = []
    for (what, setting), group in groups.items():
        # The first run is the likeliest to be in the report in full, and its last days are.
        run, day, message = [it for it in group if it[0] is group[0][0]][-1]
        found.append(Occurrence(what, setting, message, run, day, len(group), len({it[0] for it in group})))
    return sorted(found, key=lambda it: -it.days)


@dataclass(frozen=True)
class Forecasts:
    """How expected gains compared with real ones."""

    count: int
    miss: float
    """The mean size of the error."""
    bias: Estimate | None
    """Expected less actual. A run's days are not independent, so each run is one sample."""
    dots: list[Point]
    axis: Axis


def forecasts(runs: Iterable[Run]) -> Forecasts | None:
    by_run = [pairs for run in runs if (pairs := [day.forecast for day in run.days if day.forecast])]
    every = [pair for pairs in by_run for pair in pairs]
    if not every:
        return None
    bias = mean_of([fmean(expected - actual for expected, actual in pairs) for pairs in by_run])
    dots = thinned(sorted(set(every)), _MOST_DOTS)
    axis = Axis.holding([0, *(value for pair in dots for value in pair)])
    return Forecasts(len(every), fmean(abs(expected - actual) for expected, actual in every), bias, dots, axis)
