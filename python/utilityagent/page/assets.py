"""The page's own files, which hold no data."""

from __future__ import absolute_import, division, print_function, unicode_literals

import base64
import hashlib
from typing import Optional, Tuple

from utilityagent.util.files import bundled

POLICY = (
    "default-src 'none'; script-src 'self'; style-src 'self'; img-src data:; connect-src 'self'; "
    "base-uri 'none'; form-action 'none'; frame-ancestors 'none'"
)
"""The content security policy that it is served with."""

# The scripts share one scope, so that a file which opens offline can hold them as one. The build fetches the first.
_VIEWER_SCRIPTS = (
    "lib/chart.js dom.js symbols.js charts.js land.js map.js story.js history.js days.js sources.js village.js"
)
_VIEWER_STYLES = "page.css village.css"
_SERVED = {
    "index.html": ("text/html", "index.html"),
    "page.css": ("text/css", _VIEWER_STYLES + " app.css"),
    "page.js": ("text/javascript", _VIEWER_SCRIPTS + " controls.js app.js"),
}


def static(name):
    # type: (str) -> Optional[Tuple[str, bytes]]
    """Its content type, and its bytes."""
    return ("%s; charset=utf-8" % _SERVED[name][0], text_of(name).encode("utf-8")) if name in _SERVED else None


def text_of(name):
    # type: (str) -> str
    return _joined(_SERVED[name][1])


def viewer():
    # type: () -> Tuple[str, str]
    """The style and the script that draw a village and a chart, without the server's page around them."""
    return _joined(_VIEWER_STYLES), _joined(_VIEWER_SCRIPTS)


def offline_policy(script):
    # type: (str) -> str
    """For a single file: it may run that script alone, and make no request."""
    digest = base64.b64encode(hashlib.sha256(script.encode("utf-8")).digest()).decode("ascii")
    rules = "default-src 'none'; script-src 'sha256-%s'; style-src 'unsafe-inline'; img-src data:; " % digest
    return rules + "base-uri 'none'; form-action 'none'"


def _joined(names):
    # type: (str) -> str
    return "\n".join(bundled("page/static/" + name) for name in names.split())
