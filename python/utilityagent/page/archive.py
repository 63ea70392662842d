"""Answers the live page's questions about one village's folder, each in a fraction of a second."""

from __future__ import absolute_import, division, print_function, unicode_literals

import os
import re
import threading
import time
from typing import Dict, List, Optional, Tuple

from utilityagent.journal.file import JournalFile
from utilityagent.observation.baseline import BASELINE
from utilityagent.page.history import Stretch, newest_stretch, samples
from utilityagent.page.land import land_of
from utilityagent.page.story import stories
from utilityagent.util.codec import to_json
from utilityagent.util.errors import BadInput

_SECONDS_OF_SKIMMING = 0.3
_LONGEST_ANSWER = 1 << 20


class Archive(object):
    """It writes nothing, and any thread may ask it while the agent appends to the journal."""

    def __init__(self, folder):
        # type: (str) -> None
        self._folder = folder
        self._journal = JournalFile(folder)
        self._lock = threading.Lock()
        self._size = 0
        self._whole = {}  # type: Dict[int, str]
        """The rows of each stretch that will never change, as text, which takes a tenth of the memory."""
        self._land = ("", "")

    def version(self):
        # type: () -> str
        """It changes whenever an answer may."""
        return "%s-%s" % (_stamp(self._journal.path), _stamp(os.path.join(self._folder, BASELINE)))

    def answer(self, part, query):
        # type: (str, Dict[str, str]) -> str
        """As JSON. Raises `BadInput`."""
        try:
            if part == "history":
                return self._history(_number(query, "before") if "before" in query else None)
            if part == "samples":
                return to_json(samples(self._journal.path))
            if part == "day":
                return self._day(_number(query, "number"))
            if part == "land":
                return self._latest_land()
        except EnvironmentError as error:
            raise BadInput("This village's files cannot be read: %s." % error.strerror)
        raise BadInput("A village has only history, samples, day and land.")

    def _history(self, before):
        # type: (Optional[int]) -> str
        """The latest days, or else some of those `before`. It gives the `before` to ask for next, until that is 0."""
        texts = []  # type: List[str]
        with self._lock:
            self._forget_if_replaced()
            index, deadline = newest_stretch(self._journal.path) + 1, time.time() + _SECONDS_OF_SKIMMING
            index = index if before is None else min(index, before)
            while index > 0:
                index -= 1
                texts += filter(None, [self._rows(index)])
                if texts and (before is None or time.time() > deadline or sum(map(len, texts)) > _LONGEST_ANSWER):
                    break
        return '{"before":%d,"rows":[%s]}' % (index, ",".join(reversed(texts)))

    def _rows(self, index):
        # type: (int) -> str
        if index in self._whole:
            return self._whole[index]
        stretch = Stretch(self._journal.path, index)
        text = to_json(stretch.rows)[1:-1]
        if stretch.is_whole:
            self._whole[index] = text
        return text

    def _forget_if_replaced(self):
        # type: () -> None
        """A journal only grows, unless a backup is put in its place."""
        size, _ = _size_and_time(self._journal.path)
        if size < self._size:
            self._whole.clear()
        self._size = size

    def _day(self, number):
        # type: (int) -> str
        for story in stories(self._journal, number, number):
            return to_json(story)
        raise BadInput("There is no day %d in this village's journal." % number)

    def _latest_land(self):
        # type: () -> str
        stamp, land = _stamp(os.path.join(self._folder, BASELINE)), self._land
        if stamp != land[0]:
            land = self._land = stamp, to_json(land_of(self._folder))
        return land[1]


def _number(query, key):
    # type: (Dict[str, str], str) -> int
    if not re.match(r"[1-9][0-9]{0,8}\Z", query.get(key, "")):
        raise BadInput("`%s` must be a whole number from 1 up." % key)
    return int(query[key])


def _size_and_time(path):
    # type: (str) -> Tuple[int, float]
    return (os.path.getsize(path), os.path.getmtime(path)) if os.path.isfile(path) else (0, 0)


def _stamp(path):
    # type: (str) -> str
    return "%d.%.3f" % _size_and_time(path)
