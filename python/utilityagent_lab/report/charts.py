"""Charts as plain data. `charts.js`, among the page's files, says what each field means, and draws them."""

from collections.abc import Sequence
from typing import Any, TypeVar

from utilityagent_lab.report.statistics import Estimate

_MOST_DOTS = 40

Item = TypeVar("Item")
Point = tuple[float, float]
Chart = dict[str, Any]
Style = int | str | None


def series(name: str, style: Style, points: Sequence[Point], **more: Any) -> Chart:
    return {"name": name, "style": style, "points": [(round(x, 4), round(y, 4)) for x, y in points], **more}


def by_day(title: str, measure: str, lines: list[Chart], **more: Any) -> Chart:
    is_whole = all(y == int(y) for line in lines for _, y in line["points"])
    return {
        "kind": "lines",
        "title": title,
        "x": "Day",
        "y": measure,
        "series": lines,
        "isByDay": True,
        "isWhole": is_whole,
    } | more


def intervals(title: str, measure: str, interval: str, rows: list[tuple[str, Style, Estimate | None]]) -> Chart:
    return {
        "kind": "intervals",
        "title": title,
        "note": f"A mark for the mean, and a bar for its 95% {interval} interval",
        "x": measure,
        "rows": [{"name": name, "style": style} | (_interval(it) if it else {}) for name, style, it in rows],
    }


def _interval(estimate: Estimate) -> Chart:
    ends = {"low": estimate.low, "high": estimate.high} if estimate.ends else {}
    return {
        "mean": estimate.mean,
        "values": [round(it, 4) for it in thinned(sorted(estimate.values), _MOST_DOTS)],
    } | ends


def crosses(title: str, across: str, up: str, marks: list[tuple[str, Style, Estimate, Estimate]]) -> Chart:
    lines = []
    for name, style, x, y in marks:
        lines.append(series(name, style, [(x.mean, y.mean)], look="mean"))
        for ends in ([(x.low, y.mean), (x.high, y.mean)], [(x.mean, y.low), (x.mean, y.high)]):
            lines.append(series("", style, ends, look="interval"))
    note = "A mark for each mean, and bars for its 95% intervals"
    return {"kind": "lines", "title": title, "note": note, "x": across, "y": up, "series": lines}


def bars(title: str, measure: str, rows: list[tuple[str, Style, float]]) -> Chart:
    return {
        "kind": "bars",
        "title": title,
        "x": measure,
        "rows": [dict(zip(("name", "style", "value"), it, strict=True)) for it in rows],
    }


def against_outcomes(title: str, style: Style, dots: list[Point]) -> Chart:
    ends = [(it, it) for it in (min(0, *map(min, dots)), max(0, *map(max, dots)))]
    lines = [series("Forecasts", style, dots, look="dots"), series("As expected", None, ends, look="guide")]
    return {"kind": "lines", "title": title, "x": "Expected change", "y": "Actual change", "series": lines}


def thinned(items: Sequence[Item], most: int) -> list[Item]:
    """Evenly spaced, with the first and the last."""
    if len(items) <= most:
        return list(items)
    return [items[round(index * (len(items) - 1) / (most - 1))] for index in range(most)]
