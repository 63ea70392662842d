"""Which dawns a village sits out, and why."""

from __future__ import absolute_import, division, print_function, unicode_literals

from typing import Optional

import attr

from utilityagent.config import Settings
from utilityagent.util.codec import OPTIONAL
from utilityagent.world.host import Clock

BACKING_OFF, BETWEEN_TURNS, RESTING = "backing off", "between turns", "resting"
QUIET, OUTRANKED = "quiet", "outranked"
"""For a village that `adopt` took in: it needed nothing, or the budget ran out before its turn."""

_MOST_DOUBLINGS = 5


@attr.s
class Schedule(object):
    """It is saved with its village."""

    failures = attr.ib(type=int, default=0, metadata=OPTIONAL)
    """Failed days in a row."""
    last_error = attr.ib(type=str, default="", metadata=OPTIONAL)
    dawns_off = attr.ib(type=int, default=0, metadata=OPTIONAL)
    """How many more it will skip because of them."""
    dawns_skipped = attr.ib(type=int, default=0, metadata=OPTIONAL)
    """Since the last day, for any reason."""
    excuse = attr.ib(type=Optional[str], default=None, metadata=OPTIONAL)
    clock = attr.ib(type=Optional[Clock], default=None, metadata=OPTIONAL)
    """Both are of the last dawn, if it was skipped. The clock keeps a restart from counting it again."""

    def skips(self, settings, is_empty, clock):
        # type: (Settings, bool, Clock) -> bool
        """Call it once for each dawn."""
        if self.dawns_off:
            self.excuse, self.dawns_off = BACKING_OFF, self.dawns_off - 1
        elif self.turns_to_wait(settings):
            self.excuse = BETWEEN_TURNS
        elif is_empty and settings.schedule.rest_when_empty:
            self.excuse = RESTING
        else:
            return False
        self.dawns_skipped, self.clock = self.dawns_skipped + 1, clock
        return True

    def sit_out(self, excuse, clock):
        # type: (str, Clock) -> None
        """In place of the day that was due."""
        self.dawns_skipped, self.excuse, self.clock = 0, excuse, clock

    def forgive(self):
        # type: () -> None
        self.failures, self.last_error, self.dawns_off = 0, "", 0

    def turns_to_wait(self, settings):
        # type: (Settings) -> int
        return max(0, int(settings.schedule.every_nth_dawn) - 1 - self.dawns_skipped)

    def begin_day(self):
        # type: () -> None
        self.dawns_off, self.dawns_skipped, self.excuse, self.clock = 0, 0, None, None

    def end_day(self, settings, failure):
        # type: (Settings, Optional[str]) -> None
        self.failures, self.last_error = self.failures + 1 if failure else 0, failure or ""
        patience = settings.schedule.back_off_after
        self.dawns_off = 2 ** min(self.failures - patience, _MOST_DOUBLINGS) if 0 < patience <= self.failures else 0

    @property
    def is_backing_off(self):
        # type: () -> bool
        return bool(self.dawns_off) or self.excuse == BACKING_OFF
