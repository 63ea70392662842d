"""The geometry of charts, in percent, so that one drawing fits any width and its text keeps its size."""

import math
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from statistics import fmean
from typing import NamedTuple, Self, TypeVar

MOST_POINTS = 400
_MARKS_ON_A_LINE = 5

Item = TypeVar("Item")
Point = tuple[float, float]


@dataclass(frozen=True)
class Axis:
    """A range of values, with its ticks."""

    low: float
    high: float
    ticks: list[float]

    @classmethod
    def holding(cls, values: Iterable[float], steps: int = 4, is_whole: bool = False) -> Self:
        """It begins and ends on round numbers."""
        known = list(values) or [0]
        low, high = min(known), max(known)
        if high - low < 1e-6:
            low, high = (0, 1) if abs(low) < 1e-6 else (low - 1, high + 1)
        step = _round_step((high - low) / steps, is_whole)
        first, last = math.floor(low / step + 1e-9), math.ceil(high / step - 1e-9)
        return cls(first * step, last * step, [index * step for index in range(first, last + 1)])

    @classmethod
    def hugging(cls, values: Iterable[float], steps: int = 5) -> Self:
        """It reaches only a little past the values."""
        known = list(values)
        wide = cls.holding(known, steps)
        if len(known) < 2 or max(known) - min(known) < 1e-6:
            return wide
        slack = 0.05 * (max(known) - min(known))
        low, high = min(known) - slack, max(known) + slack
        return cls(low, high, [it for it in wide.ticks if low <= it <= high])

    @classmethod
    def of_days(cls, first: int, last: int, steps: int = 6) -> Self:
        last = max(last, first + 1)
        step = int(_round_step((last - first) / steps, is_whole=True))
        later = [day for day in range(first // step * step, last + 1, step) if day - first >= 0.5 * step]
        return cls(first, last, [first, *later])

    def at(self, value: float) -> float:
        return round(100 * (value - self.low) / (self.high - self.low), 2)

    def down(self, value: float) -> float:
        return round(100 - self.at(value), 2)


def _round_step(least: float, is_whole: bool) -> float:
    power = 10.0 ** math.floor(math.log10(least))
    step = next(power * factor for factor in (1, 2, 5, 10) if power * factor >= least * (1 - 1e-9))
    return max(step, 1) if is_whole else step


class Series(NamedTuple):
    """One line of a chart."""

    name: str
    style: int | None
    """Which color, shape and dash. None is the control's."""
    points: list[Point]
    band: Sequence[tuple[float, float, float]] = ()
    """An x, with the low and the high there."""


@dataclass(frozen=True)
class LineChart:
    """Several lines on one pair of axes."""

    title: str
    series: list[Series]
    x: Axis
    y: Axis

    def line(self, series: Series) -> str:
        return self._polyline(series.points)

    def band(self, series: Series) -> str:
        return self._polyline([(x, low) for x, low, _ in series.band] + [(x, high) for x, _, high in series.band][::-1])

    def marks(self, series: Series) -> list[Point]:
        """Each line has its marks on other days, so that lines which lie on one another can be told apart."""
        gap = max(1, len(series.points) // _MARKS_ON_A_LINE)
        chosen = series.points[::-1][self.series.index(series) % gap :: gap]
        return [(self.x.at(x), self.y.down(y)) for x, y in chosen]

    def _polyline(self, points: list[Point]) -> str:
        return " ".join(f"{self.x.at(x):g},{self.y.down(y):g}" for x, y in points)


def smoothed(points: list[Point]) -> list[Point]:
    """Means of neighbors, where there are more points than a chart can show."""
    size = math.ceil(len(points) / MOST_POINTS)
    if size <= 1:
        return points
    groups = (points[start : start + size] for start in range(0, len(points), size))
    return [(fmean(x for x, _ in group), fmean(y for _, y in group)) for group in groups]


def thinned(items: Sequence[Item], most: int) -> list[Item]:
    """Evenly spaced, with the first and the last."""
    if len(items) <= most:
        return list(items)
    return [items[round(index * (len(items) - 1) / (most - 1))] for index in range(most)]
