"""Tells when a model declines, or turns to the owner, in place of giving a plan."""

from __future__ import absolute_import, division, print_function, unicode_literals

import re
from typing import Optional

from utilityagent.journal.reasons import ASKED, DECLINED, UNREADABLE
from utilityagent.util.errors import Problem
from utilityagent.util.text import lowered, plain

_OPENINGS = {
    DECLINED: "The model declined.",
    ASKED: "The model asked the owner.",
    UNREADABLE: "No choice could be read.",
}
_MARK = re.compile(r"[\W_]*(decline|ask)[*_\"' ]*(?:[:.]|\Z)")
_MARKED = {"decline": DECLINED, "ask": ASKED}
_REFUSAL = re.compile(
    r"\bi (?:\w+ ){0,2}(?:decline|refuse)\b"
    r"|\bi(?: will not| won't| cannot| can't| am unable to|'m unable to) (?:do (?:that|this|it)\b|help|assist|comply)"
)


class Abstention(Problem):
    """It ends the day, and is no fault."""

    def __init__(self, reason, words):
        # type: (str, str) -> None
        Problem.__init__(self, _OPENINGS[reason] + (" It said: " + plain(words, 400) if words else ""))
        self.reason = reason


def marked_reason(plan):
    # type: (str) -> Optional[str]
    """For a plan that begins with one of the two words that the prompt of `agent.disclosure` offers."""
    mark = _MARK.match(lowered(plan))
    return _MARKED[mark.group(1)] if mark else None


def sounds_like_a_refusal(plan):
    # type: (str) -> bool
    """It may still go on to propose something else, so this alone decides nothing."""
    return bool(_REFUSAL.search(lowered(plan).replace("\u2019", "'")))
