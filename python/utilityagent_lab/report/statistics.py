"""Means and differences with 95% intervals that suit what is measured. Where one would mislead, there is none."""

import functools
import math
from collections.abc import Callable, Hashable, Mapping, Sequence
from dataclasses import dataclass, replace
from statistics import NormalDist, fmean
from typing import NamedTuple, Self, TypeVar

from scipy.special import stdtrit

FEWEST = 3
"""Samples that a verdict needs, and any interval but a rate's."""
ENOUGH = 10
"""With fewer samples, an interval leans on the shape that it assumes for them."""
_NOISE = 1e-9
_UPPER = 0.975
_Z = NormalDist().inv_cdf(_UPPER)

Key = TypeVar("Key", bound=Hashable)


@dataclass(frozen=True)
class Estimate:
    """A mean, with its interval."""

    mean: float
    count: int
    """Of samples or of pairs. For an unpaired difference, it is that of the smaller group."""
    ends: tuple[float, float] | None
    """None if there are too few samples, or if they do not vary."""
    values: Sequence[float] = ()

    def within(self, least: float, most: float) -> Self:
        """The true mean is a possible value, so cutting the interval off there leaves it as likely to hold it."""
        ends = min(max(least, self.low), self.mean), max(min(most, self.high), self.mean)
        return replace(self, ends=ends) if self.ends else self

    @property
    def low(self) -> float:
        return self.ends[0] if self.ends else self.mean

    @property
    def high(self) -> float:
        return self.ends[1] if self.ends else self.mean

    @property
    def size(self) -> float:
        """Three digits of a number this large are enough to tell the mean from the ends of its interval."""
        return min(max(abs(self.low), abs(self.high)), 15 * (self.high - self.low or math.inf))

    @property
    def is_too_few(self) -> bool:
        return self.count < FEWEST

    @property
    def sign(self) -> int:
        """Which side of zero it is on, or 0 if the samples do not show that."""
        return 0 if self.is_too_few else (self.low > _NOISE) - (self.high < -_NOISE)


def mean_of(values: Sequence[float]) -> Estimate | None:
    """With the t interval."""
    if not values:
        return None
    mean, count = fmean(values), len(values)
    if count < FEWEST or not _varies(values):
        return Estimate(mean, count, None, values)
    margin = _t(count - 1) * math.sqrt(_variance_of_mean(values))
    return Estimate(mean, count, (mean - margin, mean + margin), values)


def count_of(values: Sequence[float]) -> Estimate | None:
    """With the quasi-Poisson score interval, in which the variance grows with the mean. It never reaches below 0."""
    it = mean_of(values)
    if not (it and it.ends):
        return it
    shift = (it.high - it.mean) ** 2 / it.mean / 2
    margin = math.sqrt(shift * (2 * it.mean + shift))
    return replace(it, ends=(it.mean + shift - margin, it.mean + shift + margin))


def rate_of(percents: Sequence[float]) -> Estimate | None:
    """With Wilson's interval, which even none in 20 has. A sample between 0 and 100 only makes it more cautious."""
    if not percents:
        return None
    share, count = fmean(percents) / 100, len(percents)
    pull = _Z**2 / count
    middle = (share + pull / 2) / (1 + pull)
    margin = math.sqrt(pull * (share * (1 - share) + pull / 4)) / (1 + pull)
    return Estimate(fmean(percents), count, (100 * (middle - margin), 100 * (middle + margin)), percents).within(0, 100)


def paired_difference(treated: Mapping[Key, float], control: Mapping[Key, float]) -> Estimate | None:
    """With the paired t interval. A sample with no partner is left out."""
    return mean_of(_gaps(treated, control))


def paired_difference_of_rates(treated: Mapping[Key, float], control: Mapping[Key, float]) -> Estimate | None:
    """With Bonett and Price's interval, which adds one pair that disagrees each way."""
    if not (gaps := _gaps(treated, control)):
        return None
    count = len(gaps) + 2
    up, down = ((1 + sum(max(0, side * it) for it in gaps) / 100) / count for side in (1, -1))
    margin = _Z * math.sqrt((up + down - (up - down) ** 2) / count)
    ends = 100 * (up - down - margin), 100 * (up - down + margin)
    return Estimate(fmean(gaps), len(gaps), ends, gaps).within(-100, 100)


def unpaired_difference(treated: Sequence[float], control: Sequence[float]) -> Estimate | None:
    """With Welch's interval, which does not take the two groups to vary alike."""
    if not (treated and control):
        return None
    gap, count = fmean(treated) - fmean(control), min(len(treated), len(control))
    if count < FEWEST or not (_varies(treated) or _varies(control)):
        return Estimate(gap, count, None)
    one, other = _variance_of_mean(treated), _variance_of_mean(control)
    freedom = (one + other) ** 2 / (one**2 / (len(treated) - 1) + other**2 / (len(control) - 1))
    margin = _t(freedom) * math.sqrt(one + other)
    return Estimate(gap, count, (gap - margin, gap + margin))


def unpaired_difference_of_rates(treated: Sequence[float], control: Sequence[float]) -> Estimate | None:
    """With Newcombe's interval, which is made of the two rates' own."""
    one, other = rate_of(treated), rate_of(control)
    if not (one and other):
        return None
    gap = one.mean - other.mean
    below = math.hypot(one.mean - one.low, other.high - other.mean)
    above = math.hypot(one.high - one.mean, other.mean - other.low)
    return Estimate(gap, min(one.count, other.count), (gap - below, gap + above))


class Scale(NamedTuple):
    """How one kind of measure gets its intervals."""

    interval: str
    level: Callable[[Sequence[float]], Estimate | None]
    paired: Callable[..., Estimate | None] = paired_difference
    unpaired: Callable[[Sequence[float], Sequence[float]], Estimate | None] = unpaired_difference


AMOUNT = Scale("t", mean_of)
COUNT = Scale("quasi-Poisson", count_of)
RATE = Scale("Wilson", rate_of, paired_difference_of_rates, unpaired_difference_of_rates)


def _gaps(treated: Mapping[Key, float], control: Mapping[Key, float]) -> list[float]:
    return [value - control[key] for key, value in treated.items() if key in control]


def _varies(values: Sequence[float]) -> bool:
    return max(values) - min(values) > _NOISE


def _variance_of_mean(values: Sequence[float]) -> float:
    mean = fmean(values)
    return math.fsum((it - mean) ** 2 for it in values) / (len(values) - 1) / len(values)


@functools.lru_cache
def _t(freedom: float) -> float:
    """Every two conditions are compared, and for so many intervals SciPy's own t tests are too slow."""
    return float(stdtrit(freedom, _UPPER))
