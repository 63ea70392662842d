"""The page as one file that opens offline, for a server that has no port to spare."""

from __future__ import absolute_import, division, print_function, unicode_literals

import os
import time
from typing import List, Tuple

from utilityagent.page.assets import offline_policy, text_of
from utilityagent.page.excerpt import excerpt, fitted
from utilityagent.util.codec import Json, to_json
from utilityagent.util.errors import BadInput
from utilityagent.util.files import make_folder, replace_text

BYTES = 7000000
"""For all of the villages, once they are packed."""
MOST_DAYS = 600
MOST_DAYS_OF_A_VILLAGE = 200

_TREND_DAYS = 24


def write_report(villages, path):
    # type: (List[Tuple[str, str]], str) -> None
    """Each village is its name and its folder. A failure leaves the earlier file whole, and raises `BadInput`."""
    days = max(1, min(MOST_DAYS_OF_A_VILLAGE, MOST_DAYS // max(1, len(villages))))
    try:
        entries = [_entry(name, folder, days, BYTES // len(villages)) for name, folder in villages]
        make_folder(os.path.dirname(os.path.abspath(path)))
        replace_text(path, _html({"time": int(time.time()), "villages": entries}))
    except EnvironmentError as error:
        raise BadInput("Cannot write %s: %s." % (path, error.strerror))


def _entry(name, folder, days, room):
    # type: (str, str, int, int) -> Json
    page = excerpt(folder, days)
    trend = [it["utility"] for it in page["rows"][-_TREND_DAYS:] if "utility" in it]
    return {"name": name, "trend": trend, "packed": fitted(page, room)}


def _html(snapshot):
    # type: (Json) -> str
    """The served page, with its style, its data and its script in place of the links to them."""
    script = text_of("page.js")
    head = '<meta http-equiv="Content-Security-Policy" content="%s">\n<style>%s</style>'
    foot = '<script type="application/json" id="snapshot">%s</script>\n<script type="module">%s</script>'
    top, _, rest = text_of("index.html").partition('<link rel="stylesheet" href="page.css">')
    middle, _, bottom = rest.partition('<script type="module" src="page.js"></script>')
    data = to_json(snapshot).replace("<", "\\u003c")
    return "".join([top, head % (offline_policy(script), text_of("page.css")), middle, foot % (data, script), bottom])
