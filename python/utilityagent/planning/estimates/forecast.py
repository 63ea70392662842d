"""What the ethical module expects of a plan."""

from __future__ import absolute_import, division, print_function, unicode_literals

from typing import List

import attr


@attr.s(frozen=True)
class Forecast(object):
    """A plan's expected gain, and the reason for it."""

    gain = attr.ib()  # type: float
    """At the next dawn, over doing nothing."""
    baseline = attr.ib()  # type: float
    """The utility at the next dawn if nothing is done."""
    reason = attr.ib()  # type: str

    @staticmethod
    def of_refusal(baseline, problems):
        # type: (float, List[str]) -> Forecast
        return Forecast(0.0, baseline, "It is refused: %s" % "; ".join(problems or ["it is empty"]))
