"""Means and differences with 95% t intervals. Where an interval would mislead, there is none."""

import math
import warnings
from collections.abc import Hashable, Mapping, Sequence
from dataclasses import dataclass, replace
from statistics import fmean
from typing import Any, Self, TypeVar

from scipy.stats import ttest_1samp, ttest_ind

FEWEST = 3
"""Samples that an interval needs."""
ENOUGH = 10
"""With fewer samples, an interval leans on their being normally distributed."""
_NOISE = 1e-9

Key = TypeVar("Key", bound=Hashable)


@dataclass(frozen=True)
class Estimate:
    """A mean, with its interval."""

    mean: float
    count: int
    """Of samples or of pairs. For an unpaired difference, it is that of the smaller group."""
    margin: float | None
    """None if there are too few samples, or if they do not vary."""
    values: Sequence[float] = ()
    least: float = -math.inf
    most: float = math.inf

    def within(self, least: float, most: float) -> Self:
        """The true mean is a possible value, so cutting the interval off there leaves it as likely to hold it."""
        return replace(self, least=min(least, self.mean), most=max(most, self.mean))

    @property
    def low(self) -> float:
        return max(self.least, self.mean - (self.margin or 0))

    @property
    def high(self) -> float:
        return min(self.most, self.mean + (self.margin or 0))

    @property
    def size(self) -> float:
        """Three digits of a number this large are enough to tell the mean from the ends of its interval."""
        return min(max(abs(self.low), abs(self.high)), 30 * (self.margin or math.inf))

    @property
    def is_too_few(self) -> bool:
        return self.count < FEWEST

    @property
    def sign(self) -> int:
        """Which side of zero it is on, or 0 if the samples do not show that."""
        return 0 if self.is_too_few else (self.low > _NOISE) - (self.high < -_NOISE)

    @property
    def is_positive(self) -> bool:
        return self.mean > _NOISE


def mean_of(values: Sequence[float]) -> Estimate | None:
    if not values:
        return None
    has_interval = len(values) >= FEWEST and _varies(values)
    return Estimate(fmean(values), len(values), _margin(ttest_1samp(values, 0)) if has_interval else None, values)


def paired_difference(treated: Mapping[Key, float], control: Mapping[Key, float]) -> Estimate | None:
    """A sample with no partner is left out."""
    return mean_of([value - control[key] for key, value in treated.items() if key in control])


def unpaired_difference(treated: Sequence[float], control: Sequence[float]) -> Estimate | None:
    """Welch's interval, which does not take the two groups to vary alike."""
    if not (treated and control):
        return None
    count, margin = min(len(treated), len(control)), None
    if count >= FEWEST and (_varies(treated) or _varies(control)):
        with warnings.catch_warnings(action="ignore"):  # SciPy distrusts a group whose samples are all alike.
            margin = _margin(ttest_ind(treated, control, equal_var=False))
    return Estimate(fmean(treated) - fmean(control), count, margin)


def _varies(values: Sequence[float]) -> bool:
    return max(values) - min(values) > _NOISE


def _margin(test: Any) -> float:
    low, high = test.confidence_interval(0.95)
    return float(high - low) / 2
