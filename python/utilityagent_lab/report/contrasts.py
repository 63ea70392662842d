"""Every two conditions of an experiment, seed by seed, as data. `contrast.js` shows the two that the reader picks."""

from itertools import combinations
from typing import Any

from utilityagent_lab.report.comparison import Comparison, Panel
from utilityagent_lab.report.sources import Sample
from utilityagent_lab.report.statistics import FEWEST, Estimate

_PLACES = 4


def contrasts(comparison: Comparison) -> dict[str, Any]:
    seeds = list(dict.fromkeys(sample.seed for it in comparison.study.conditions for sample in it.finished))
    return {
        "fewest": FEWEST,
        "conditions": [{"name": it.name, "style": style} for it, style in comparison.styles.items()],
        "seeds": [f"{it.village}, {it.name}" for it in seeds],
        "measures": [_measure(panel, seeds) for panel in comparison.panels.values() if panel.is_shown],
    }


def _measure(panel: Panel, seeds: list[Sample]) -> dict[str, Any]:
    """A pair is given once, as the earlier condition less the later."""
    return {
        "title": panel.measure.title,
        "values": [[_short(row.samples.get(seed)) for seed in seeds] for row in panel.rows],
        "gaps": {
            f"{one} {other}": _gap(gap)
            for one, other in combinations(range(len(panel.rows)), 2)
            if (gap := panel.difference(panel.rows[one].samples, panel.rows[other].samples))
        },
    }


def _gap(it: Estimate) -> list[float | None]:
    return [it.sign, *map(_short, (it.mean, *(it.ends or ())))]


def _short(value: float | None) -> float | None:
    return None if value is None else round(value, _PLACES)
