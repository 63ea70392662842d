"""Each village as the page sees it. Nothing here waits for the main thread, or for a day in progress."""

from __future__ import absolute_import, division, print_function, unicode_literals

import threading
from typing import Dict, List, Optional, Tuple

from utilityagent.journal.days import Day
from utilityagent.messages.reports import proposal_lines
from utilityagent.page import Archive
from utilityagent.server.adopted import AdoptedVillage
from utilityagent.server.approval import plan_code
from utilityagent.server.status import state_line
from utilityagent.util.codec import Json
from utilityagent.util.text import plain


class ShownVillage(object):
    """It keeps what would be slow to make again for every request."""

    def __init__(self, adopted):
        # type: (AdoptedVillage) -> None
        self.adopted = adopted
        self.archive = Archive(adopted.folder)
        self._shown = None  # type: Optional[Tuple[Day, Json]]

    def status(self):
        # type: () -> Json
        adopted, day = self.adopted, self.adopted.waiting_day
        return {
            "name": adopted.name,
            "state": _state(adopted),
            "says": plain(state_line(adopted)),
            "trend": adopted.trend,
            "version": self.archive.version(),
            "waiting": self._plan(day) if day else None,
        }

    def _plan(self, day):
        # type: (Day) -> Json
        shown = self._shown
        if shown is None or shown[0] is not day:
            lines = [plain(it) for it in proposal_lines(day)]
            seal = plan_code(self.adopted.world_id, day)
            shown = self._shown = (day, {"day": day.number, "seal": seal, "lines": lines})
        return shown[1]


class ShownVillages(object):
    """It follows the registry's list as villages come and go."""

    def __init__(self, villages):
        # type: (List[AdoptedVillage]) -> None
        self._villages = villages
        self._shown = {}  # type: Dict[AdoptedVillage, ShownVillage]
        self._lock = threading.Lock()

    def all(self):
        # type: () -> List[ShownVillage]
        with self._lock:
            shown = [self._shown.get(it) or ShownVillage(it) for it in list(self._villages)]
            self._shown = {it.adopted: it for it in shown}
        return shown


def _state(adopted):
    # type: (AdoptedVillage) -> str
    if adopted.is_watched or (adopted.should_run and adopted.is_found and not adopted.fault):
        return "running"
    return "faulty" if adopted.should_run else "paused" if adopted.paused else "stopped"
