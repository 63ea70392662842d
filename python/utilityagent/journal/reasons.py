"""Why a day ended early, as a code. Code compares these, and `messages/results.py` words them.

A journal of format 1 holds only a sentence, so this is the one place that reads such sentences. A record stores its
code as well whenever its sentence would not give it, so the wording elsewhere is free to change.
"""

from __future__ import absolute_import, division, print_function, unicode_literals

import re
from typing import List, Optional

CUT_SHORT = "cut-short"
REJECTED = "rejected"
LAPSED = "lapsed"
CANCELED = "canceled"
CAPPED = "capped"
OFF_LIMITS = "off-limits"
FAULT = "fault"
DECLINED = "declined"
ASKED = "asked"
UNREADABLE = "unreadable"

OPENINGS = {
    CUT_SHORT: "The day was cut short before it could be finished.",
    REJECTED: "An admin rejected it.",
    LAPSED: "Nobody approved it before the next day.",
    CANCELED: "Another plugin canceled it.",
    CAPPED: "No call was made: ",
}
"""How the sentence for each begins in format 1. Never change these."""

_TRAPPING = re.compile(r"would be shut in there|It would (?:shut in|entomb) a (?!player)")
_LIST = re.compile(r"(?m)(?:^- .*\n?)+")


def reason_in(error):
    # type: (Optional[str]) -> Optional[str]
    return next((code for code in OPENINGS if error.startswith(OPENINGS[code])), FAULT) if error else None


def tells_of_sparing(status, message):
    # type: (str, str) -> bool
    return status != "refused" and "Spared " in message


def shut_in_by(refusal):
    # type: (str) -> bool
    """Whether the guard refused it for trapping a creature."""
    return bool(_TRAPPING.search(refusal))


def problems_in(repair_prompt):
    # type: (str) -> List[str]
    return [line[2:] for found in _LIST.findall(repair_prompt)[-1:] for line in found.splitlines()]
