"""What a single file holds of a village. The charts cover every day: only the detail gives way, to keep it small."""

from __future__ import absolute_import, division, print_function, unicode_literals

from typing import List, Optional

from utilityagent.journal.file import JournalFile
from utilityagent.page.history import rows_from
from utilityagent.page.land import land_of, packed
from utilityagent.page.story import stories
from utilityagent.util.codec import Json, to_json

_DAYS_AT_A_TIME = 20
"""So many days' records are held at once."""


def excerpt(folder, most_days, first=1, last=None):
    # type: (str, int, int, Optional[int]) -> Json
    """Of all its days, or of those from `first` to `last`. Only the latest `most_days` have their stories."""
    journal = JournalFile(folder)
    rows = rows_from(journal.path, first, most_days, last)
    last = last or (rows[-1]["day"] if rows else 0)
    starts = range(max(first, last - most_days + 1), last + 1, _DAYS_AT_A_TIME)
    told = [it for start in starts for it in stories(journal, start, min(last, start + _DAYS_AT_A_TIME - 1))]
    # Later days count only for what they did to the land, and for what the next dawn says of the last day.
    rows = [it for it in rows if it["day"] <= last + 1 or "edits" in it or "undid" in it]
    return {"first": first, "last": last, "rows": rows, "stories": told, "land": land_of(folder)}


def fitted(page, room):
    # type: (Json, int) -> str
    """An excerpt, packed. To fit that many bytes, the oldest prompts go first, and then the oldest days."""
    told = page["stories"]  # type: List[Json]
    while True:
        since = told[0]["day"] if told else 0
        rows = [it if it["day"] >= since else dict(it, edits=[]) for it in page["rows"]]  # type: List[Json]
        text = packed(to_json(dict(page, stories=told, rows=rows)))
        share, prompted = min(0.5, room / len(text)), [it["day"] for it in told if it["calls"]]
        if len(text) <= room or not (prompted or told[1:]):
            return text
        if prompted:
            dropped = prompted[len(prompted) - int(share * len(prompted)) - 1]
            told = [it if it["day"] > dropped else dict(it, calls=[]) for it in told]
        else:
            told = told[-max(1, int(share * len(told))) :]
