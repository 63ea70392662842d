"""What comes of an HTTP request, on either interpreter."""

from __future__ import absolute_import, division, print_function, unicode_literals

from typing import Mapping, NamedTuple

LARGEST_RESPONSE = 4 * 1024 * 1024
POLL_SECONDS = 0.05

Response = NamedTuple("Response", [("status", int), ("headers", Mapping[str, str]), ("text", str)])


class NoResponse(Exception):
    """The cause, such as `unreachable` or `slow`, is one that `faults.py` has words for."""

    def __init__(self, cause):
        # type: (str) -> None
        Exception.__init__(self, cause)
        self.cause = cause
