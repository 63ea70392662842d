"""`selftest.txt`, and the same lines in chat. It is written as they come, so that it shows how far a crash got."""

from __future__ import absolute_import, division, print_function, unicode_literals

import io
import os
import time
from typing import Callable, List, Optional, Sequence

from utilityagent.agent.doctor import Finding, line, public
from utilityagent.messages import diagnostics as said
from utilityagent.messages.colors import BAD, GOOD, HEADING, colored
from utilityagent.server.paper_checks import COLORS
from utilityagent.util.text import counted

FILE = "selftest.txt"


class Report(object):
    """It is given nothing from the settings, so it can hold no key."""

    def __init__(self, folder, tell):
        # type: (str, Callable[[str], None]) -> None
        self._folder, self._tell = folder, tell
        self._path = os.path.join(folder, FILE)
        self._shown_path = "/".join(self._path.split(os.sep)[-3:])
        self._started = time.time()
        self._verdicts = []  # type: List[Optional[bool]]
        self._lines = [time.strftime("%Y-%m-%d %H:%M UTC", time.gmtime())]

    def heading(self, text):
        # type: (str) -> None
        self._enter(HEADING, text, ())

    def add(self, finding, evidence=()):
        # type: (Finding, Sequence[str]) -> None
        """The evidence goes only to the file, and only for a failure."""
        self._verdicts.append(finding.passed)
        self._enter(COLORS[finding.passed], line(finding), evidence if finding.passed is False else ())

    def conclude(self):
        # type: () -> str
        """This and `give_up` write the last line, and leave the telling of it to the caller."""
        passed, failed, notes = (self._verdicts.count(it) for it in (True, False, None))
        if failed:
            return self._end_with(BAD, said.SOME_DISPROVED % (failed, len(self._verdicts), self._shown_path))
        noted = ", with " + counted(notes, "note") if notes else ""
        return self._end_with(GOOD, said.ALL_PROVED % (passed, time.time() - self._started, noted, self._shown_path))

    def give_up(self, reason):
        # type: (str) -> str
        return self._end_with(BAD, said.SELFTEST_FAILED + reason)

    def _enter(self, color, text, evidence):
        # type: (Optional[str], str, Sequence[str]) -> None
        self._lines += [public(text, self._folder)] + ["    " + public(it, self._folder) for it in evidence]
        self.give_up(said.CUT_SHORT)  # In case nothing more is ever written.
        self._tell(colored(color, text))

    def _end_with(self, color, text):
        # type: (str, str) -> str
        with io.open(self._path, "w", encoding="utf-8") as stream:
            stream.write("\n".join(self._lines + [public(text, self._folder), ""]))
        return colored(color, text)
