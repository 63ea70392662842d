"""A study's conditions side by side. Only finished runs go into a mean."""

import math
from collections import defaultdict
from dataclasses import dataclass
from statistics import fmean
from typing import NamedTuple

from utilityagent_lab.report import charts, measures
from utilityagent_lab.report.cautions import cautions
from utilityagent_lab.report.charts import Chart
from utilityagent_lab.report.measures import Measure
from utilityagent_lab.report.sources import Condition, Sample, Study
from utilityagent_lab.report.statistics import Estimate, mean_of, paired_difference, unpaired_difference
from utilityagent_lab.report.tallies import Forecasts, forecasts

_MOST_POINTS = 400


class Row(NamedTuple):
    """One condition's value of a measure."""

    condition: Condition
    level: Estimate | None
    difference: Estimate | None
    """From the control."""


@dataclass(frozen=True)
class Panel:
    """One measure, for every condition."""

    measure: Measure
    rows: list[Row]

    def row_of(self, condition: Condition) -> Row:
        return next(it for it in self.rows if it.condition is condition)

    @property
    def values(self) -> set[float]:
        return {round(value, 6) for row in self.rows if row.level for value in row.level.values}


class OwnScore(NamedTuple):
    """A condition and the control, both by that condition's ethics."""

    ethics: str
    row: Row
    control: Estimate | None


class Spending(NamedTuple):
    """What a condition paid for its gain."""

    condition: Condition
    tokens: Estimate | None
    money: Estimate | None
    gain: Estimate | None

    @property
    def tokens_per_gain(self) -> float | None:
        return self.tokens.mean / self.gain.mean if self.tokens and self.gain and self.gain.is_positive else None


@dataclass(frozen=True)
class Comparison:
    """All that a study's page shows."""

    study: Study
    cautions: list[str]
    styles: dict[Condition, int | None]
    over_time: Chart
    headline: Panel
    by_village: dict[str, Panel]
    panels: dict[Measure, Panel]
    own_scores: list[OwnScore]
    forecasts: dict[Condition, Forecasts]
    spending: list[Spending]
    tokens: int
    """In all, whether or not the runs finished."""

    def levels(self, panel: Panel) -> Chart:
        rows = [(it.condition.name, self.styles[it.condition], it.level) for it in panel.rows]
        return charts.intervals(panel.measure.title, panel.measure.title, list(rows), is_difference=False)

    def differences(self, panel: Panel, village: str = "") -> Chart:
        control = self.study.control
        rows = [(it.name, self.styles[it], difference) for it, _, difference in panel.rows if it is not control]
        title = f"Difference from {control.name}{village and ' in '}{village}"
        return charts.intervals(title, panel.measure.title, list(rows), is_difference=True)


def compare(study: Study) -> Comparison:
    styles = {it: None if it is study.control else index for index, it in enumerate(study.conditions)}
    # Trials need not begin alike, so it is their change that is compared. Within a pair it comes to the same.
    headline = _panel(study, measures.AT_THE_END if study.is_paired else measures.CHANGE)
    others = [*measures.HIDDEN, measures.AT_THE_END, measures.ALONG_THE_WAY]
    others += [] if study.is_paired else [measures.ATTENDANCE]
    villages = dict.fromkeys(sample.village for sample in study.control.runs)
    spending = [
        Spending(it, _row(study, it, measures.TOKENS).level, _row(study, it, measures.MONEY).level, gain)
        for it, _, gain in headline.rows
    ]
    return Comparison(
        study=study,
        cautions=cautions(study),
        styles=styles,
        over_time=_over_time(styles),
        headline=headline,
        by_village={it: _panel(study, headline.measure, it) for it in villages} if len(villages) > 1 else {},
        panels={it: _panel(study, it) for it in others},
        own_scores=_own_scores(study),
        forecasts={it: found for it in study.conditions if (found := forecasts(it.runs.values()))},
        spending=spending,
        tokens=sum(day.tokens for run in study.runs for day in run.days),
    )


def _panel(study: Study, measure: Measure, village: str | None = None) -> Panel:
    return Panel(measure, [_row(study, it, measure, village) for it in study.conditions])


def _row(study: Study, condition: Condition, measure: Measure, village: str | None = None) -> Row:
    values, control = (_values(it, measure, village) for it in (condition, study.control))
    if condition is study.control:
        difference = None
    elif study.is_paired:
        difference = paired_difference(values, control)
    else:
        difference = unpaired_difference(list(values.values()), list(control.values()))
    level, least = mean_of(list(values.values())), measure.least
    most = max((measure.most(run) for it in (condition, study.control) for run in it.finished.values()), default=least)
    return Row(
        condition, level and level.within(least, most), difference and difference.within(least - most, most - least)
    )


def _values(condition: Condition, measure: Measure, village: str | None) -> dict[Sample, float]:
    """One for each seed: the mean of its repeats."""
    repeats: defaultdict[Sample, list[float]] = defaultdict(list)
    for sample, run in condition.finished.items():
        if village in (None, sample.village) and (value := measure.of(run)) is not None:
            repeats[sample.seed].append(value)
    return {seed: fmean(values) for seed, values in repeats.items()}


def _own_scores(study: Study) -> list[OwnScore]:
    """Empty if every agent's own utility is the common yardstick."""
    scores = []
    for condition in study.conditions:
        if condition is not study.control and condition.finished:
            measure = measures.by_the_ethics_of(next(iter(condition.finished.values())))
            control = _row(study, study.control, measure).level
            scores.append(OwnScore(measure.title, _row(study, condition, measure), control))
    return scores if any(it.ethics != "total" for it in scores) else []


def _over_time(styles: dict[Condition, int | None]) -> Chart:
    lines = []
    for condition, style in styles.items():
        totals: defaultdict[int, dict[Sample, list[float]]] = defaultdict(dict)
        for sample, run in condition.finished.items():
            for day, total in {it.day: it.total for it in run.readings}.items():
                totals[day - run.days[0].number + 1].setdefault(sample.seed, []).append(total)
        days = charts.thinned(sorted(totals), _MOST_POINTS)
        by_seed = {day: list(map(fmean, totals[day].values())) for day in days}
        means = [(day, it.within(0, math.inf)) for day in days if (it := mean_of(by_seed[day]))]
        band = [(day, it.low, it.high) for day, it in means if not it.is_too_few]
        if means:
            lines.append(charts.series(condition.name, style, [(day, it.mean) for day, it in means], band=band))
    end = max((it["points"][-1][0] for it in lines), default=None)
    note = "Means at each dawn, with 95% t intervals"
    return charts.by_day("Total utility over time", "Total utility", lines, note=note, end=end)
