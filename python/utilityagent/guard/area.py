"""Where something may be, when its place depends on which entity a selector finds."""

from __future__ import absolute_import, division, print_function, unicode_literals

from typing import Sequence

import attr

from utilityagent.util.errors import Refusal
from utilityagent.util.geometry import Box, Point, block_of

_JUST_UNDER_ONE = 1 - 1e-6


class Outside(Refusal):
    """The overshoot says how far past the bounds it reaches, in blocks."""

    def __init__(self, what, bounds, overshoot):
        # type: (str, Box, int) -> None
        Refusal.__init__(self, "%s is outside the village (%s)." % (what, bounds.describe()))
        self.overshoot = overshoot


@attr.s(frozen=True)
class Area(object):
    """All points from one corner to the other. A place that is known exactly has both corners the same."""

    low = attr.ib()  # type: Sequence[float]
    high = attr.ib()  # type: Sequence[float]

    @staticmethod
    def of(box):
        # type: (Box) -> Area
        return Area(box.low, tuple(value + _JUST_UNDER_ONE for value in box.high))

    @property
    def is_exact(self):
        # type: () -> bool
        return tuple(self.low) == tuple(self.high)

    @property
    def blocks(self):
        # type: () -> Box
        return Box(*(block_of(self.low) + block_of(self.high)))

    def grown(self, reach):
        # type: (float) -> Area
        return Area(tuple(value - reach for value in self.low), tuple(value + reach for value in self.high))

    def room_in(self, box):
        # type: (Box) -> float
        """How far it can grow and stay inside."""
        walls = Area.of(box)
        gaps = [a - b for a, b in zip(self.low, walls.low)] + [a - b for a, b in zip(walls.high, self.high)]
        return min(gaps)


def aligned(point, axes):
    # type: (Sequence[float], str) -> Point
    """Where `execute align` moves a point."""
    x, y, z = (value // 1 if axis in axes else value for axis, value in zip("xyz", point))
    return x, y, z


def require_inside(box, bounds, what):
    # type: (Box, Box, str) -> None
    if not bounds.encloses(box):
        raise Outside(what, bounds, int(-(Area.of(box).room_in(bounds) // 1)))
