"""An approval belongs to one plan, which was shown to whoever approves it before they typed."""

from __future__ import absolute_import, division, print_function, unicode_literals

import hashlib
import threading
from typing import Dict, List, Optional

import attr

from utilityagent.journal.days import Day
from utilityagent.server.bridge import ServerHost
from utilityagent.util.codec import IN_MEMORY, to_json


def plan_code(world_id, day):
    # type: (str, Day) -> str
    """For a button. A day's number and a village's name can both come again, after `remove` or a change of name."""
    plan = to_json([world_id, day.center, day.number, day.clock, day.orders])
    return "#" + hashlib.sha256(plan.encode("utf-8")).hexdigest()[:10]


@attr.s
class Viewers(object):
    """Those who have been shown one day's plan. It is saved, so that a plan can be approved after a restart."""

    day = attr.ib(type=int, default=0)
    callers = attr.ib(type=List[str], factory=list)
    _moments = attr.ib(factory=dict, init=False, metadata=IN_MEMORY)  # type: Dict[str, int]
    _lock = attr.ib(factory=threading.Lock, init=False, metadata=IN_MEMORY)  # type: threading.Lock

    def show(self, server, caller, day, lines):
        # type: (ServerHost, Optional[str], int, List[str]) -> None
        """To one caller, or else to all admins."""
        with self._lock:  # So that an answer in the very next tick finds them noted.
            showing = server.show(caller, lines)
            if day != self.day:
                self.day, self.callers, self._moments = day, [], {}
            new = [it for it in showing.to if it not in self.callers]
            self.callers = self.callers + new
            self._moments.update((it, showing.at) for it in new)

    def had_seen(self, caller, day, moment):
        # type: (str, int, int) -> bool
        with self._lock:
            return day == self.day and caller in self.callers and self._moments.get(caller, 0) < moment
