"""One HTTP request and its reply, as plain data."""

from __future__ import absolute_import, division, print_function, unicode_literals

from typing import Any, Dict, Optional

import attr

from utilityagent.util.codec import OPTIONAL, to_json
from utilityagent.util.errors import Problem

JSON = "application/json"


@attr.s(frozen=True)
class HttpRequest(object):
    """The names of its headers are in lower case. It has no body if that was too large to be read."""

    method = attr.ib(type=str)
    path = attr.ib(type=str)
    headers = attr.ib(type=Dict[str, str])
    peer = attr.ib(type=str)
    query = attr.ib(type=str, default="", metadata=OPTIONAL)
    body = attr.ib(type=Optional[str], default=None, metadata=OPTIONAL)


@attr.s(frozen=True)
class HttpReply(object):
    """The headers that every reply has are added as it is sent."""

    status = attr.ib()  # type: int
    headers = attr.ib()  # type: Dict[str, str]
    body = attr.ib(default=b"")  # type: bytes


def json_reply(value, status=200):
    # type: (Any, int) -> HttpReply
    return HttpReply(status, {"Content-Type": JSON}, to_json(value).encode("utf-8"))


class Refused(Problem):
    """The page shows its sentence."""

    def __init__(self, status, sentence, headers=None):
        # type: (int, str, Optional[Dict[str, str]]) -> None
        Problem.__init__(self, sentence)
        self.reply = json_reply({"error": sentence}, status)
        self.reply.headers.update(headers or {})
