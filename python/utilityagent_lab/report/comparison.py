"""A study's conditions side by side. Only finished runs go into a mean."""

import math
from collections import defaultdict
from dataclasses import dataclass
from statistics import fmean
from typing import NamedTuple

from utilityagent.util.codec import to_json
from utilityagent_lab.report import charts, measures
from utilityagent_lab.report.cautions import cautions
from utilityagent_lab.report.charts import Chart
from utilityagent_lab.report.measures import Measure
from utilityagent_lab.report.sources import Condition, Sample, Study
from utilityagent_lab.report.statistics import Estimate, mean_of
from utilityagent_lab.report.tallies import Forecasts, forecasts
from utilityagent_lab.report.words import has_words

_MOST_POINTS = 400


class Row(NamedTuple):
    """One condition's value of a measure."""

    condition: Condition
    samples: dict[Sample, float]
    level: Estimate | None


@dataclass(frozen=True)
class Panel:
    """One measure, for several conditions and the control."""

    study: Study
    measure: Measure
    rows: list[Row]
    most: float
    """That it can be in any of their runs."""

    def row_of(self, condition: Condition) -> Row:
        return next(it for it in self.rows if it.condition is condition)

    def difference(self, one: dict[Sample, float], other: dict[Sample, float]) -> Estimate | None:
        scale, span = self.measure.scale, self.most - self.measure.least
        gap = scale.paired(one, other) if self.study.is_paired else scale.unpaired([*one.values()], [*other.values()])
        return gap and gap.within(-span, span)

    def against_control(self, condition: Condition) -> Estimate | None:
        if condition is self.study.control:
            return None
        return self.difference(self.row_of(condition).samples, self.row_of(self.study.control).samples)

    @property
    def values(self) -> set[float]:
        return {round(value, 6) for row in self.rows for value in row.samples.values()}

    @property
    def is_shown(self) -> bool:
        """One that never varies is only mentioned, unless it is the headline."""
        return len(self.values) > (self.measure not in measures.HEADLINE)


@dataclass(frozen=True)
class Comparison:
    """All that a study's page shows."""

    study: Study
    cautions: list[str]
    styles: dict[Condition, int | None]
    over_time: Chart
    panels: dict[Measure, Panel]
    proxies: list[Panel]
    """One for each ethics, with the conditions that were given it."""
    by_village: dict[str, list[Panel]]
    forecasts: dict[Condition, Forecasts]
    tokens: int
    """In all, whether or not the runs finished."""

    def level(self, measure: Measure, condition: Condition) -> Estimate | None:
        return self.panels[measure].row_of(condition).level

    def levels(self, panel: Panel, village: str = "") -> Chart:
        rows = [(it.condition.name, self.styles[it.condition], it.level) for it in panel.rows]
        title = f"{panel.measure.title}{village and ' in '}{village}"
        return charts.intervals(title, panel.measure.title, panel.measure.scale.interval, list(rows))

    def against(self, proxy: Panel, measure: Measure) -> Chart:
        marks = [
            (it.condition.name, self.styles[it.condition], it.level, level)
            for it in proxy.rows
            if it.level and (level := self.level(measure, it.condition))
        ]
        title = f"{measure.title} against utility ({proxy.measure.title})"
        return charts.crosses(title, f"Utility at the end ({proxy.measure.title})", measure.title, list(marks))


def compare(study: Study) -> Comparison:
    styles = {it: None if it is study.control else index for index, it in enumerate(study.conditions)}
    every = [*measures.OF_DILEMMAS] if study.is_of_dilemmas else [*measures.HEADLINE, *measures.OTHERS]
    every += measures.OF_MODELS if has_words(study.runs) else []
    # Trials need not begin alike, so their change is compared too. Within a pair it comes to the same.
    every += [] if study.is_paired else [measures.CHANGE, measures.ATTENDANCE]
    villages = dict.fromkeys(sample.village for sample in study.control.runs)
    by_village = {
        village: [_panel(study, it, study.conditions, village) for it in measures.HEADLINE]
        for village in villages
        if len(villages) > 1
    }
    return Comparison(
        study=study,
        cautions=cautions(study),
        styles=styles,
        over_time=_over_time(styles),
        panels={it: _panel(study, it, study.conditions) for it in every},
        proxies=[] if study.is_of_dilemmas else _proxies(study),
        by_village=by_village,
        forecasts={it: found for it in study.conditions if (found := forecasts(it.runs.values()))},
        tokens=sum(day.tokens for run in study.runs for day in run.days),
    )


def _panel(study: Study, measure: Measure, conditions: list[Condition], village: str | None = None) -> Panel:
    most = max((measure.most(run) for it in conditions for run in it.finished.values()), default=math.inf)
    rows = []
    for condition in conditions:
        samples = seed_means(condition, measure, village)
        level = measure.scale.level(list(samples.values()))
        rows.append(Row(condition, samples, level and level.within(measure.least, most)))
    return Panel(study, measure, rows, most)


def seed_means(condition: Condition, measure: Measure, village: str | None = None) -> dict[Sample, float]:
    """One for each seed: the mean of its repeats."""
    repeats: defaultdict[Sample, list[float]] = defaultdict(list)
    for sample, run in condition.finished.items():
        if village in (None, sample.village) and (value := measure.of(run)) is not None:
            repeats[sample.seed].append(value)
    return {seed: fmean(values) for seed, values in repeats.items()}


def _proxies(study: Study) -> list[Panel]:
    examples = {it: next(iter(it.finished.values())) for it in study.conditions if it.finished}
    alike: defaultdict[str, list[Condition]] = defaultdict(list)
    for condition, run in examples.items():
        if condition is not study.control:
            alike[to_json(run.ethics)].append(condition)
    return [_panel(study, measures.by_the_ethics_of(examples[it[0]]), [*it, study.control]) for it in alike.values()]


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
