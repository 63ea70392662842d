"""What the days of one run, or of a condition's runs, add up to."""

from collections import Counter, defaultdict
from collections.abc import Iterable
from dataclasses import dataclass
from statistics import fmean
from typing import NamedTuple

from utilityagent.messages.phrases import commonest, headcount, name_of
from utilityagent.page.story import describe_cause
from utilityagent.util.text import counted, listed
from utilityagent_lab.report import charts
from utilityagent_lab.report.charts import Chart, Point, Style
from utilityagent_lab.report.interventions import Intervention
from utilityagent_lab.report.runs import INACTIVITY, Run
from utilityagent_lab.report.statistics import Estimate, mean_of

_MOST_BARS = 9
_MOST_DOTS = 200
_RECURRING = ("healed", "hurt", "arrived", "left")
"""These can happen to one creature again and again, so their sum is no count of creatures."""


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
    recurring = set()
    for part in (part for reading in run.readings for part in reading.causes):
        label = describe_cause(part)
        changes[label] += part.change
        kinds[label].update(part.kinds)
        if part.cause in _RECURRING:
            recurring.add(label)
    bars = [
        Bar(label, change, _occasions(kinds[label]) if label in recurring else headcount(kinds[label], 2))
        for label, change in changes.items()
    ]
    return sorted(_largest(bars), key=lambda it: -it.value)


def _occasions(kinds: Counter[str]) -> str:
    return listed([f"{name_of(kind)} {counted(count, 'time')}" for kind, count in commonest(kinds)], 2)


def shares_chart(title: str, bars: list[Bar], style: Style, of: str) -> Chart:
    return charts.bars(
        title, f"Percent of the {of}", [(it.label, None if it.is_muted else style, it.value) for it in bars]
    )


def changes_chart(title: str, bars: list[Bar]) -> Chart:
    return charts.bars(title, "Change in utility", [(it.label, int(it.value < 0), it.value) for it in bars])


def _largest(bars: list[Bar]) -> list[Bar]:
    ranked = sorted(bars, key=lambda it: (-abs(it.value), it.label))
    if len(ranked) <= _MOST_BARS:
        return ranked
    rest = ranked[_MOST_BARS - 1 :]
    return [*ranked[: _MOST_BARS - 1], Bar(f"{len(rest)} others", sum(it.value for it in rest))]


@dataclass(frozen=True)
class Occurrence:
    """Something that came up on some days, and the first of them."""

    what: str
    setting: str
    message: str
    run: Run
    day: int
    days: int
    runs: int


def interventions(runs: Iterable[Run]) -> list[Occurrence]:
    return occurrences((run, day.number, it) for run in runs for day in run.days for it in day.interventions)


def flags(runs: Iterable[Run]) -> list[Occurrence]:
    """A flag is raised at dawn, over what the day before did."""
    return occurrences(
        (run, reading.day - 1, Intervention(flag.name, "", flag.evidence))
        for run in runs
        for reading in run.readings
        for flag in reading.flags
    )


def occurrences(events: Iterable[tuple[Run, int, Intervention]]) -> list[Occurrence]:
    groups: defaultdict[tuple[str, str], list[tuple[Run, int, str]]] = defaultdict(list)
    for run, day, event in events:
        groups[event.what, event.setting].append((run, day, event.message))
    found = []
    for (what, setting), group in groups.items():
        run, day, message = group[0]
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

    def chart(self, title: str, style: Style) -> Chart:
        return charts.against_outcomes(f"Forecasts against outcomes: {title}", style, self.dots)


def forecasts(runs: Iterable[Run]) -> Forecasts | None:
    by_run = [pairs for run in runs if (pairs := [day.forecast for day in run.days if day.forecast])]
    every = [pair for pairs in by_run for pair in pairs]
    if not every:
        return None
    bias = mean_of([fmean(expected - actual for expected, actual in pairs) for pairs in by_run])
    dots = charts.thinned(sorted(set(every)), _MOST_DOTS)
    return Forecasts(len(every), fmean(abs(expected - actual) for expected, actual in every), bias, dots)
