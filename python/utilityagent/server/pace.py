"""For trials: keeps an empty server awake, and sprints it to the next dawn while no day is being worked out."""

from __future__ import absolute_import, division, print_function, unicode_literals

import contextlib
import threading
from typing import Iterator, List

from utilityagent.errors import HostFault, Stopped
from utilityagent.server.bridge import Server
from utilityagent.server.post import Post


class Pace(object):
    def __init__(self, server, posts):
        # type: (Server, List[Post]) -> None
        self._server = server
        self._posts = posts
        self._lock = threading.Lock()
        self._holds = 0
        self._is_awake = False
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

    def adjust(self, more_holds=0):
        # type: (int) -> None
        with self._lock:
            self._holds += more_holds
            trials = [post for post in self._posts if post.is_watched and post.trial]
            if bool(trials) != self._is_awake:
                self._is_awake = bool(trials)
                self._server.keep_awake(self._is_awake)
            ticks = 0 if self._holds or self._is_awaiting_approval() else _ticks_to_sprint(trials)
            if ticks or self._may_be_sprinting:
                self._may_be_sprinting = bool(ticks)
                self._server.sprint(ticks)

    def _is_awaiting_approval(self):
        # type: () -> bool
        villages = [post.village for post in self._posts if post.is_watched]
        return any(village.memory.recent and village.today.is_waiting for village in villages)


def _ticks_to_sprint(trials):
    # type: (List[Post]) -> int
    eager = [post for post in trials if post.village.settings["schedule.sprint"] and _is_between_dawns(post)]
    try:
        return min([post.site.ticks_to_dawn() for post in eager] or [0])
    except (HostFault, Stopped):  # One is closing, and the pace will be adjusted again when it has.
        return 0


def _is_between_dawns(post):
    # type: (Post) -> bool
    """Not before the trial's first day, nor after its last reading."""
    recent = post.village.memory.recent
    return bool(recent) and recent[-1].trial == post.trial and not recent[-1].final
