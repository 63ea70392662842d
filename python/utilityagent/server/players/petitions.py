"""The wishes that players have left for one village, from the asking until the day that read them is over."""

from __future__ import absolute_import, division, print_function, unicode_literals

import threading
from typing import Callable, Dict, List, Optional

import attr

from utilityagent.journal.days import Day
from utilityagent.messages.tidings import what_it_did
from utilityagent.planning.prompt.wishes import answered_by
from utilityagent.server.players import words
from utilityagent.util.codec import IN_MEMORY, OPTIONAL
from utilityagent.util.errors import BadInput
from utilityagent.util.text import counted

LONGEST = 120
MOST_OPEN = 5
"""So that they add at most about 200 tokens to a prompt."""
SECONDS_BETWEEN = 600
_MOST_DAYS_UNREAD = 3


@attr.s(eq=False)
class Petition(object):
    """Its number is never used again, so an old button cannot remove a newer one."""

    number = attr.ib(type=int)
    player = attr.ib(type=str)
    name = attr.ib(type=str)
    text = attr.ib(type=str)
    day = attr.ib(type=int, default=0, metadata=OPTIONAL)
    """It is saved before that day begins, so that after a crash the journal tells whether it was read."""
    place = attr.ib(type=int, default=0, metadata=OPTIONAL)
    """In that day's prompt."""
    days_unread = attr.ib(type=int, default=0, metadata=OPTIONAL)


Tell = Callable[[Petition, str], None]
"""Gives a petitioner the rest of a sentence that begins with their petition. It is closed only once that is done."""


@attr.s
class Petitions(object):
    """Players add to them on the control lane, while the village's worker answers them."""

    open = attr.ib(type=List[Petition], factory=list, metadata=OPTIONAL)
    last_number = attr.ib(type=int, default=0, metadata=OPTIONAL)
    asked_at = attr.ib(type=Dict[str, float], factory=dict, metadata=OPTIONAL)
    """The real time, for each player who must still wait."""
    _lock = attr.ib(factory=threading.RLock, init=False, metadata=IN_MEMORY)  # type: threading.RLock

    def of(self, player):
        # type: (str) -> Optional[Petition]
        return next((it for it in self.open if it.player == player), None)

    def add(self, player, name, text, now):
        # type: (str, str, str, float) -> Petition
        with self._lock:
            recent = {who: then for who, then in self.asked_at.items() if 0 <= now - then < SECONDS_BETWEEN}
            earlier = self.of(player)
            if earlier:
                raise BadInput(words.ALREADY_ASKED % earlier.text)
            if player in recent:
                raise BadInput(
                    words.TOO_SOON % counted(int(-((now - recent[player] - SECONDS_BETWEEN) // 60)), "minute")
                )
            if len(self.open) >= MOST_OPEN:
                raise BadInput(words.TOO_MANY % MOST_OPEN)
            recent[player] = now
            self.last_number, self.asked_at = self.last_number + 1, recent
            self.open = self.open + [Petition(self.last_number, player, name, text)]
            return self.open[-1]

    def unread(self, day):
        # type: (int) -> List[Petition]
        """By the days before this one. One that a waiting plan has read stays open until that plan is decided."""
        return [it for it in self.open if not 0 < it.day < day]

    def offer(self, day):
        # type: (int) -> List[str]
        with self._lock:
            offered = self.unread(day)
            for place, petition in enumerate(offered, 1):
                petition.day, petition.place = day, place
            return [it.text for it in offered]

    def close(self, petitions, news, tell):
        # type: (List[Petition], str, Tell) -> None
        with self._lock:
            for petition in [it for it in petitions if it in self.open]:
                tell(petition, news)
                self.open = [it for it in self.open if it is not petition]

    def answer(self, days, tell):
        # type: (List[Day], Tell) -> bool
        """Those whose day, among these latest, is over. Says whether there is anything to save."""
        with self._lock:
            by_number = {day.number: day for day in days}
            due = [it for it in self.open if it.day in by_number and by_number[it.day].end]
            for petition in due:
                self._answer(petition, by_number[petition.day], tell)
            for petition in [it for it in self.open if it.day not in by_number]:  # As when its day could not begin.
                petition.day = 0
            return bool(due)

    def _answer(self, petition, day, tell):
        # type: (Petition, Day, Tell) -> None
        if was_heard(day):
            claim = words.CLAIMED if petition.place in answered_by(day.plan or "") else words.NOT_CLAIMED
            self.close([petition], " ".join([words.READ % day.number, claim, what_it_did(day)]), tell)
        elif petition.days_unread + 1 >= _MOST_DAYS_UNREAD:
            self.close(
                [petition], "%s %s" % (words.NEVER_READ % counted(_MOST_DAYS_UNREAD, "day"), what_it_did(day)), tell
            )
        else:
            if not petition.days_unread:
                tell(petition, "%s %s" % (words.NOT_READ_YET, what_it_did(day)))
            petition.day, petition.days_unread = 0, petition.days_unread + 1


def was_heard(day):
    # type: (Day) -> bool
    """Whether a model planned with that day's wishes. With nothing to choose from, a day has a plan and no call."""
    return bool(day.calls and (day.plan or day.drafts))
