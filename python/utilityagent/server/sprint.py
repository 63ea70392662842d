"""For trials: keeps an empty server awake, and sprints it to the next dawn while no day is being worked out."""

from __future__ import absolute_import, division, print_function, unicode_literals

import contextlib
import threading
from typing import Iterator, List

from utilityagent.server.adopted import AdoptedVillage
from utilityagent.server.bridge import ServerHost
from utilityagent.util.errors import HostFault, Stopped


class Sprint(object):
    """One for the whole server."""

    def __init__(self, server, villages):
        # type: (ServerHost, List[AdoptedVillage]) -> None
        self._server = server
        self._villages = villages
        self._lock = threading.Lock()
        self._holds = 0
        self._is_awake = False
        self._is_wanted_awake = False
        self._may_be_sprinting = False

    @contextlib.contextmanager
    def held(self):
        # type: () -> Iterator[None]
        """A sprint is for the whole server, so work in any village holds it."""
        try:
            self.adjust(1)
            yield
        finally:
            self.adjust(-1)

    @contextlib.contextmanager
    def awake(self):
        # type: () -> Iterator[None]
        """Neither sprinting nor paused."""
        self._is_wanted_awake = True
        with self.held():
            try:
                yield
            finally:
                self._is_wanted_awake = False

    def adjust(self, more_holds=0):
        # type: (int) -> None
        with self._lock:
            self._holds += more_holds
            trials = [adopted for adopted in self._villages if adopted.is_watched and adopted.trial]
            if (bool(trials) or self._is_wanted_awake) != self._is_awake:
                self._is_awake = not self._is_awake
                self._server.keep_awake(self._is_awake)
            ticks = 0 if self._holds or self._is_awaiting_approval() else _ticks_to_sprint(trials)
            if ticks or self._may_be_sprinting:
                self._may_be_sprinting = bool(ticks)
                self._server.sprint(ticks)

    def _is_awaiting_approval(self):
        # type: () -> bool
        return any(adopted.waiting_day for adopted in self._villages)


def _ticks_to_sprint(trials):
    # type: (List[AdoptedVillage]) -> int
    eager = [adopted for adopted in trials if adopted.village.settings.schedule.sprint and _is_between_dawns(adopted)]
    try:
        return min([adopted.host.ticks_to_dawn() for adopted in eager] or [0])
    except (HostFault, Stopped):  # One is closing, and the pace will be adjusted again when it has.
        return 0


def _is_between_dawns(adopted):
    # type: (AdoptedVillage) -> bool
    """Not before the trial's first day, nor after its last reading."""
    recent = adopted.village.memory.recent
    return bool(recent) and recent[-1].trial == adopted.trial and not recent[-1].final
