"""What the ethical module expects of a plan."""

from __future__ import absolute_import, division, print_function, unicode_literals

import attr


@attr.s(frozen=True)
class Forecast(object):
    gain = attr.ib()  # type: float
    """At the next dawn, over doing nothing."""
    baseline = attr.ib()  # type: float
    """The utility at the next dawn if nothing is done."""
    reason = attr.ib()  # type: str
