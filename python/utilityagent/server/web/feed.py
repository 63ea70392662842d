"""What chat would have told the person at a page: the receipts of their own verbs, and what all admins are told."""

from __future__ import absolute_import, division, print_function, unicode_literals

import threading
import time
from collections import deque
from typing import Deque, List, Optional, Tuple

from utilityagent.messages.colors import BAD, GOOD, QUIET, WARNING, colors_in, without_buttons
from utilityagent.util.codec import Json

_ON_A_PAGE = "page of "
_MOST_LINES = 200
_TONES = ((BAD, "bad"), (WARNING, "warning"), (GOOD, "good"))


def page_caller(holder):
    # type: (str) -> str
    return _ON_A_PAGE + holder


def is_on_a_page(caller):
    # type: (str) -> bool
    return caller.startswith(_ON_A_PAGE)


class Feed(object):
    """The latest lines, numbered."""

    def __init__(self):
        # type: () -> None
        self._lines = deque(maxlen=_MOST_LINES)  # type: Deque[Tuple[int, Optional[str], str]]
        self._last = int(time.time() * 1000)  # So that the numbers still rise for a page that is open over a restart.
        self._lock = threading.Lock()

    def add(self, caller, lines):
        # type: (Optional[str], List[str]) -> None
        """With no caller, they are for all admins."""
        with self._lock:
            for line in lines:
                self._last += 1
                self._lines.append((self._last, caller, line))

    def since(self, after, audiences):
        # type: (Optional[int], List[Optional[str]]) -> Tuple[List[Json], int]
        """Also gives the number to ask after next time. A page that has just opened is told nothing old."""
        with self._lock:
            lines, last = list(self._lines), self._last
        new = [it for it in lines if after is not None and it[0] > after and it[1] in audiences]
        return [{"id": number, "tone": _tone(line), "text": without_buttons(line)} for number, _, line in new], last


def _tone(line):
    # type: (str) -> str
    colors = colors_in(line)
    return next((tone for color, tone in _TONES if color in colors), "quiet" if colors == {QUIET} else "plain")
