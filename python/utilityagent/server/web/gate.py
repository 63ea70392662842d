"""What is refused before anybody is asked for a link: other host names, other sites, and whatever is too large."""

from __future__ import absolute_import, division, print_function, unicode_literals

import re

from utilityagent.config.settings import WebSettings
from utilityagent.messages import web
from utilityagent.server.web.exchange import HttpRequest, Refused
from utilityagent.util.text import lowered

MOST_BODY_BYTES = 4096

_LONGEST_TARGET = 2048
_MOST_HEADER_BYTES = 32768
"""A browser sends along the cookies of everything else on the same host."""
_HOST = re.compile(r"(\[[0-9a-f:.]+\]|[a-z0-9._-]+)(:[0-9]{1,5})?\Z")
_NUMERIC = re.compile(r"(\[.*\]|[0-9]+([.][0-9]+){3})\Z")
_LOOPBACK = re.compile(r"(localhost|127([.][0-9]+){3}|\[::1\])\Z")
_WILDCARDS = {"0.0.0.0": "127.0.0.1", "[::]": "[::1]"}


class Gate(object):
    """It knows the page's own addresses."""

    def __init__(self, settings):
        # type: (WebSettings) -> None
        address = lowered(settings.address).strip("[]")
        self._address = "[%s]" % address if ":" in address else address
        self._url = settings.url and settings.url.rstrip("/") + "/"
        scheme, _, rest = lowered(self._url).partition("://")
        host = re.sub({"http": r":80\Z"}.get(scheme, r":443\Z"), "", rest.partition("/")[0])
        self._public_name = _name_in(host)
        self._public_origin = "%s://%s" % (scheme, host) if host else None
        self.is_on_loopback = bool(_LOOPBACK.match(self._address))
        self.is_on_every_address = self._address in _WILDCARDS

    def url(self, port):
        # type: (int) -> str
        return self._url or "http://%s:%d/" % (_WILDCARDS.get(self._address, self._address), port)

    def check(self, request):
        # type: (HttpRequest) -> None
        headers, unread = request.headers, {"Connection": "close"}
        if request.body is None:
            raise Refused(413, web.TOO_LARGE, unread)
        if len(request.path) + len(request.query) > _LONGEST_TARGET:
            raise Refused(414, web.TOO_LARGE, unread)
        if sum(len(name) + len(value) for name, value in headers.items()) > _MOST_HEADER_BYTES:
            raise Refused(431, web.TOO_LARGE, unread)
        host = lowered(headers.get("host", ""))
        if not self._is_ours(_name_in(host)):
            raise Refused(403, web.OTHER_HOST)
        if self._is_from_elsewhere(request, host):
            raise Refused(403, web.OTHER_SITE)

    def _is_ours(self, name):
        # type: (str) -> bool
        """Another site can point its own name at this machine, but has no name that is a number.

        The port is not compared, since a tunnel or a container changes it.
        """
        is_named = bool(name) and name in (self._address, self._public_name)
        return is_named or bool(_LOOPBACK.match(name) or (_NUMERIC.match(name) and not self.is_on_loopback))

    def _is_from_elsewhere(self, request, host):
        # type: (HttpRequest, str) -> bool
        """A link may be followed from anywhere, such as a host's control panel. That fetches only the empty page."""
        headers = request.headers
        if "origin" in headers and lowered(headers["origin"]) not in ("http://" + host, self._public_origin):
            return True
        is_arriving = (request.method, request.path, headers.get("sec-fetch-dest")) == ("GET", "/", "document")
        return not is_arriving and headers.get("sec-fetch-site", "none") not in ("none", "same-origin")


def _name_in(host):
    # type: (str) -> str
    found = _HOST.match(host)
    return found.group(1) if found else ""
