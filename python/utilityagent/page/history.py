"""A few figures for every day of a journal, found by skimming it.

Parsing 5,000 days takes Jython minutes. So this looks at a line's type, and parses only the values that it needs. The
journal is cut into stretches, each the days that begin within one megabyte, which can be read in any order.
"""

from __future__ import absolute_import, division, print_function, unicode_literals

import json
import os
from typing import Any, List, Optional

from utilityagent.page.land import material
from utilityagent.util.codec import Json

STRETCH_BYTES = 1 << 20

_SAMPLES = 30
_DECODER = json.JSONDecoder()
_EDITING = (b"result", b"fixture", b"visit", b"restored")
_TELLING = (b"dawn", b"observation", b"final", b"intent", b"end", b"undone")


class Stretch(object):
    """Each row has its `day`, and whichever of these it has come to:

    utility, residents, deaths, flags    as read at its dawn, so that the last two tell of the day before
    final                                the same four, if a run or a trial ended after it
    outcome                              that of its end, or `waiting`
    edits                                blocks changed: a box, the old and new material, and 1 if the agent did it
    undid                                the days that were undone during it
    """

    def __init__(self, path, index, is_sample=False, has_edits=True):
        # type: (str, int, bool, bool) -> None
        """A sample has only the first of its days. The edits are most of the work, and of the size."""
        wanted = _TELLING + _EDITING * has_edits
        self.rows = []  # type: List[Json]
        self.is_whole = False
        """Whether a later day has begun, so that it will never change."""
        offset, end = max(0, index * STRETCH_BYTES - 1), (index + 1) * STRETCH_BYTES
        with open(path, "rb") as stream:  # On Jython, `io.open` is several times slower.
            stream.seek(offset)
            offset += len(stream.readline())
            for line in stream:
                kind = _type_of(line)
                if offset >= end and (kind == b"dawn" or not self.rows):
                    self.is_whole = True
                    break
                if is_sample and self.rows and kind == b"dawn":
                    break
                offset += len(line)
                if kind in wanted and line.startswith(b"{") and line.endswith((b"}\n", b"}\r\n")):
                    try:
                        self._add(kind, line)
                    except (AttributeError, LookupError, TypeError, ValueError):
                        continue  # The day's story says that it is damaged.

    def _add(self, kind, line):
        # type: (bytes, bytes) -> None
        if kind == b"dawn":
            self.rows.append({"day": int(_value(line, b"day"))})
        if not self.rows:
            return
        if kind in _EDITING:
            # Undo is filed under the day that it takes back, but it changes the land today.
            for box, old, new in _value(line, b"blocks") or ():
                self.rows[-1].setdefault("edits", []).append(
                    box + [material(old), material(new), int(kind == b"result")]
                )
            return
        day = int(_value(line, b"day"))
        if day > self.rows[-1]["day"]:  # Its dawn is lost.
            self.rows.append({"day": day})
        row = self.rows[-1]
        if kind == b"undone":
            row.setdefault("undid", []).append(day)
        elif kind == b"observation":
            row.update(_figures(line))
        elif kind == b"final":
            row["final"] = _figures(line)
        elif kind == b"end":
            row["outcome"] = _value(line, b"outcome")
        elif kind == b"intent" and _value(line, b"waits"):
            row["outcome"] = "waiting"


def newest_stretch(path):
    # type: (str) -> int
    """-1 if there is no journal yet."""
    return (os.path.getsize(path) - 1) // STRETCH_BYTES if os.path.isfile(path) else -1


def samples(path):
    # type: (str) -> List[Json]
    """Days from all over the journal, so that a chart has its whole shape before every day is read."""
    count = newest_stretch(path) + 1
    indexes = sorted({step * count // _SAMPLES for step in range(_SAMPLES)}) if count else []
    return [row for index in indexes for row in Stretch(path, index, is_sample=True).rows]


def rows_from(path, first, most_days, last):
    # type: (str, int, int, Optional[int]) -> List[Json]
    """To the journal's end. Edits are sure to be there only for so many days up to the `last`, and for later ones."""
    rows = []  # type: List[Json]
    for index in range(newest_stretch(path), -1, -1):
        has_edits = not rows or rows[0]["day"] > (last or rows[-1]["day"]) - most_days + 1
        rows[:0] = Stretch(path, index, has_edits=has_edits).rows
        if rows and rows[0]["day"] <= first:
            break
    return [it for it in rows if it["day"] >= first]


def _figures(line):
    # type: (bytes) -> Json
    return {
        "utility": float(_value(line, b"utility")),
        "residents": line.count(b'"hostile":false') + line.count(b'"hostile": false'),
        "deaths": _value(line, b"deaths"),
        "flags": [it["name"] for it in _value(line, b"flags") or ()],
    }


def _type_of(line):
    # type: (bytes) -> bytes
    """Within a string a quotation mark is escaped, so what a model wrote is never taken for a key."""
    start = line.find(b'"', line.rfind(b'"type":') + 7) + 1
    return line[start : line.find(b'"', start)]


def _value(line, key):
    # type: (bytes, bytes) -> Any
    start = line.rfind(b'"' + key + b'":')
    return _DECODER.raw_decode(line[start + len(key) + 3 :].lstrip().decode("utf-8"))[0] if start >= 0 else None
