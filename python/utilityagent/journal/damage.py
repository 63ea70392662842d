"""What stands in a journal's records for a line that cannot be used, so that the other lines keep their meaning."""

from __future__ import absolute_import, division, print_function, unicode_literals

from typing import List, Optional

import attr

from utilityagent.journal import records
from utilityagent.util.codec import Malformed
from utilityagent.util.geometry import Box
from utilityagent.world.host import Clock

LOST = "#lost"
"""A person writes it at the start of a damaged line, to go on without that line and any damaged ones right after it."""
WAY_FORWARD = "Put back a good copy of the file, or write %s at the start of that line to go on without it." % LOST

NO_DAWN = records.Dawn("", "", Clock(0, 0), Box(0, 0, 0, 0, 0, 0), settings={}, about={})
_MOST_DAYS_LOST = 10000


@attr.s(frozen=True)
class Gap(records.Record):
    """Something of this day may be missing. It is never stored."""

    line = attr.ib(type=int)
    why = attr.ib(type=str)
    is_accepted = attr.ib(type=bool)
    """Whether a person has marked the line as lost."""
    spoils_day = attr.ib(type=bool, default=False)
    """Whether it came between the day's dawn and its end."""


class Sequencer(object):
    """Follows the records in order. It tells which are out of place, and which days a gap touches."""

    def __init__(self, is_at_start, needs_readings):
        # type: (bool, bool) -> None
        """Anywhere but at the start, the first record is a dawn."""
        self._dawn = NO_DAWN if is_at_start else None  # type: Optional[records.Dawn]
        self._needs_readings = needs_readings
        self._gap = None  # type: Optional[Gap]
        """The latest since that dawn."""
        self._orders, self._is_read, self._has_ended = 0, False, False

    def admit(self, record):
        # type: (records.Record) -> List[records.Record]
        """The record, after a stand-in for each dawn that a gap has swallowed. Raises `Malformed`."""
        is_dawn = isinstance(record, records.Dawn)
        today = self._dawn.day if self._dawn else record.day - 1
        lost = record.day - today - is_dawn
        if (is_dawn and lost < 0) or lost > (_MOST_DAYS_LOST if self._gap else 0):
            raise Malformed("it is of day %d, and does not fit those before it" % record.day)
        if isinstance(record, records.Reading) and any(it.max_health <= 0 for it in record.creatures):
            raise Malformed("a creature has no maximum health")
        found, gap = [], self._gap  # type: List[records.Record], Optional[Gap]
        if gap:
            for day in range(today + 1, today + 1 + lost):
                found += [self._begin(attr.evolve(self._dawn or NO_DAWN, day=day))] + self.skip(gap)
        if isinstance(record, records.Dawn):
            self._begin(record)
        elif lost >= 0:
            self._follow(record)
        return found + [record]

    def skip(self, gap):
        # type: (Gap) -> List[records.Record]
        """Until a dawn's reading, the lines may also be yesterday's."""
        self._gap, today = gap, self._dawn.day if self._dawn else 0
        yesterday = []  # type: List[records.Record]
        if today > 1 and not self._is_read:
            yesterday = [attr.evolve(gap, day=today - 1)]
        return yesterday + [attr.evolve(gap, day=today, spoils_day=bool(today) and not self._has_ended)]

    def _begin(self, dawn):
        # type: (records.Dawn) -> records.Record
        self._dawn, self._gap = dawn, None
        self._orders, self._is_read, self._has_ended = 0, False, False
        return dawn

    def _follow(self, record):
        # type: (records.Record) -> None
        is_planned = isinstance(record, records.Intent) or (isinstance(record, records.End) and not record.error)
        if is_planned and self._needs_readings and not (self._is_read or self._gap):
            raise Malformed("its day's observation is missing")
        if isinstance(record, records.Result) and not (0 <= record.order < self._orders or self._gap):
            raise Malformed("its order is missing")
        if isinstance(record, records.Reading):
            self._is_read = True
        elif isinstance(record, records.Intent):
            self._orders = len(record.orders)
        elif isinstance(record, records.End):
            self._has_ended = True
