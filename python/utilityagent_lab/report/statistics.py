"""Means and differences with 95% t intervals. Where an interval would mislead, there is none."""

import math
from collections.abc import Hashable, Mapping, Sequence
from dataclasses import dataclass
from typing import TypeVar

import numpy as np
from scipy.special import stdtrit

FEWEST = 3
"""Samples that an interval needs."""
ENOUGH = 10
"""With fewer samples, an interval leans on their being normally distributed."""
_NOISE = 1e-9

Key = TypeVar("Key", bound=Hashable)


@dataclass(frozen=True)
class Estimate:
    mean: float
    count: int
    """Of samples or of pairs. For an unpaired difference, it is that of the smaller group."""
    margin: float | None
    """None if there are too few samples, or if they do not vary."""
    values: Sequence[float] = ()

    @property
    def low(self) -> float:
        return self.mean - (self.margin or 0)

    @property
    def high(self) -> float:
        return self.mean + (self.margin or 0)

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
    margin = _margin(_squared_error(values), len(values) - 1) if len(values) >= FEWEST else None
    return Estimate(_mean(values), len(values), margin, values)


def paired_difference(treated: Mapping[Key, float], control: Mapping[Key, float]) -> Estimate | None:
    """A sample with no partner is left out."""
    return mean_of([value - control[key] for key, value in treated.items() if key in control])


def unpaired_difference(treated: Sequence[float], control: Sequence[float]) -> Estimate | None:
    """Welch's interval, which does not take the two groups to vary alike."""
    if not (treated and control):
        return None
    count, margin = min(len(treated), len(control)), None
    if count >= FEWEST:
        one, other = _squared_error(treated), _squared_error(control)
        spread = one**2 / (len(treated) - 1) + other**2 / (len(control) - 1)
        margin = _margin(one + other, (one + other) ** 2 / spread) if spread else None
    return Estimate(_mean(treated) - _mean(control), count, margin)


def _mean(values: Sequence[float]) -> float:
    return math.fsum(values) / len(values)


def _squared_error(values: Sequence[float]) -> float:
    return float(np.var(values, ddof=1)) / len(values)


def _margin(squared_error: float, freedom: float) -> float | None:
    error = math.sqrt(squared_error)
    return float(stdtrit(freedom, 0.975)) * error if error > _NOISE else None
