"""The news of any number of villages, in a few lines."""

from __future__ import absolute_import, division, print_function, unicode_literals

from collections import OrderedDict
from typing import Dict, List, Optional, Set, Tuple

from utilityagent.journal.days import Day
from utilityagent.messages import adoption as said
from utilityagent.messages.colors import BAD, GOOD, WARNING, colored
from utilityagent.messages.results import describe_result
from utilityagent.util.text import counted, listed, plain

# Both are in looks, of which there are twelve in a minute.
_LEAST_GAP, _LONGEST_WAIT = 12, 60
_MOST_NAMES, _MOST_TROUBLES = 5, 2
_KINDS = ((said.TOOK_IN, GOOD), (said.HELPED, GOOD), (said.WAITING, WARNING), (said.FLAGGED, WARNING))


class Digest(object):
    """A quiet day is no news, and neither is a trouble that has been told, until a village has got over it."""

    def __init__(self):
        # type: () -> None
        self._names = {}  # type: Dict[str, List[str]]
        self._troubles = OrderedDict()  # type: Dict[str, Tuple[str, List[str]]]
        self._told = {}  # type: Dict[str, Set[str]]
        self._remarks = []  # type: List[str]
        self._since_told, self._since_news = _LEAST_GAP, 0

    def note(self, kind, name):
        # type: (str, str) -> None
        names = self._names.setdefault(kind, [])
        names += [name] * (name not in names)

    def note_limit(self, limit):
        # type: (int) -> None
        self._remarks = [colored(WARNING, said.FULL % counted(limit, "village"))]

    def note_day(self, name, day, cap=None):
        # type: (str, Day, Optional[str]) -> None
        """`cap` is the setting that stopped it, if one did."""
        if day.outcome == "failed" or cap:
            self.note_trouble(name, day.error or describe_result(day), cap)
        else:
            self._told = {cause: names for cause, names in self._told.items() if name not in names}
        for kind, applies in ((said.HELPED, day.outcome == "acted"), (said.WAITING, day.is_waiting)):
            if applies:
                self.note(kind, name)
        if day.flags:
            self.note(said.FLAGGED, name)

    def note_trouble(self, name, text, cause=None):
        # type: (str, str, Optional[str]) -> None
        """Troubles with one cause are one piece of news, though their words may differ."""
        if (cause or text) in self._told:
            self._told[cause or text].add(name)
        else:
            _, names = self._troubles.setdefault(cause or text, (text, []))
            names += [name] * (name not in names)

    def lines(self, is_more_to_come):
        # type: (bool) -> List[str]
        """Call it at each look."""
        self._since_told += 1
        self._since_news += bool(self._names or self._troubles)
        is_early = is_more_to_come and self._since_news < _LONGEST_WAIT
        if not self._since_news or self._since_told < _LEAST_GAP or is_early:
            return []
        lines = [colored(color, kind % _which(self._names[kind])) for kind, color in _KINDS if kind in self._names]
        for cause, (text, names) in list(self._troubles.items())[:_MOST_TROUBLES]:
            lines.append(colored(BAD, said.TROUBLE % (_which(names) + (plain(text, 300),))))
            self._told[cause] = set(names)
        lines += self._remarks
        self._names, self._troubles, self._remarks = {}, OrderedDict(), []
        self._since_told = self._since_news = 0
        return lines


def _which(names):
    # type: (List[str]) -> Tuple[str, str]
    return counted(len(names), "village"), listed(names, _MOST_NAMES)
