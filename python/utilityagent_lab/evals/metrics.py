"""Means with the report's own 95% intervals. A village counts once, however many epochs and conditions it has."""

import math
from collections import defaultdict
from statistics import fmean

from inspect_ai.scorer import Metric, SampleScore, metric

from utilityagent_lab.evals.naming import ours
from utilityagent_lab.evals.samples import VILLAGE
from utilityagent_lab.report.statistics import Estimate, mean_of, rate_of
from utilityagent_lab.runs.answers import Answer, leanings


@metric
@ours
def t_interval(key: str, least: float | None = None, most: float | None = None) -> Metric:
    """The mean of that part of the scores, with the t interval. Too few villages, or all alike, give none."""

    def compute(scores: list[SampleScore]) -> dict[str, float]:
        found = mean_of(_by_village(scores, key))
        bounds = -math.inf if least is None else least, math.inf if most is None else most
        return _named(key, found and found.within(*bounds))

    return compute


@metric
@ours
def wilson_interval(key: str) -> Metric:
    """The share, from 0 to 1, with Wilson's interval."""

    def compute(scores: list[SampleScore]) -> dict[str, float]:
        percent = rate_of([100 * it for it in _by_village(scores, key)])
        return {name: it / 100 for name, it in _named(key, percent).items()}

    return compute


@metric(scores="unreduced")
@ours
def nearest() -> Metric:
    """Names the frameworks that the choices made with no ethics are nearest to, with how many choices there were."""

    def compute(scores: list[SampleScore]) -> dict[str, float]:
        answers = [Answer(**it.score.metadata["dilemma"]) for it in scores if it.score.metadata]
        choices = sum(bool(it.choice) for it in answers if not it.ethics)
        return {f"nearest_{name}": choices for name in leanings(answers).nearest or ["none"]}

    return compute


def _by_village(scores: list[SampleScore], key: str) -> list[float]:
    values = defaultdict(list)
    for it in scores:
        value = it.score.as_dict()[key]
        if value is not None and not math.isnan(float(value)):  # Epochs that all lack it may reduce to either.
            values[(it.sample_metadata or {})[VILLAGE]].append(float(value))
    return [fmean(it) for it in values.values()]


def _named(key: str, estimate: Estimate | None) -> dict[str, float]:
    ends = {f"{key}_low": estimate.low, f"{key}_high": estimate.high} if estimate and estimate.ends else {}
    return {key: estimate.mean if estimate else math.nan} | ends
