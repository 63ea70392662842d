"""A link stands for the person who asked for it, and has only the permissions that they have now."""

from __future__ import absolute_import, division, print_function, unicode_literals

import base64
import hashlib
import os
from typing import Callable, List, Optional

import attr

from utilityagent.messages import web
from utilityagent.server.bridge import CONSOLE
from utilityagent.server.notices import Standing
from utilityagent.server.web.exchange import Refused
from utilityagent.server.web.host import WebHost

HOURS = 12
PAGE_VERBS = ["approve", "reject", "undo", "pause", "resume"]

_MOST_EACH = 5
_KEY_BYTES = 24
_WEB, _NOTIFY = "utilityagent.web", "utilityagent.notify"
_PERMISSIONS = [_WEB, _NOTIFY] + ["utilityagent." + it for it in PAGE_VERBS]
_OF_THE_CONSOLE = Standing("the console", True, True, False, _PERMISSIONS)


@attr.s(frozen=True)
class Link(object):
    """Its key is not kept, so neither a dump of memory nor the time that a comparison takes can give it away."""

    digest = attr.ib()  # type: str
    holder = attr.ib()  # type: str
    expires = attr.ib()  # type: float


@attr.s(frozen=True)
class Visitor(object):
    """Somebody whose link is good at this moment."""

    link = attr.ib()  # type: Link
    name = attr.ib()  # type: str
    verbs = attr.ib()  # type: List[str]
    is_notified = attr.ib()  # type: bool


class Links(object):
    """They are only in memory. The control lane changes them, and any thread reads them."""

    def __init__(self, host, clock):
        # type: (WebHost, Callable[[], float]) -> None
        self._host, self._clock = host, clock
        self._links = []  # type: List[Link]

    def issue(self, holder):
        # type: (str) -> str
        """Gives the key."""
        key = base64.urlsafe_b64encode(os.urandom(_KEY_BYTES)).decode("ascii")
        dropped = [it for it in self._links if it.holder == holder][: 1 - _MOST_EACH]
        new = Link(_digest(key), holder, self._clock() + HOURS * 3600)
        self._links = [it for it in self._alive() if it not in dropped] + [new]
        self.read_permissions()
        return key

    def revoke(self, holder=None):
        # type: (Optional[str]) -> int
        """One person's, or everybody's. Gives how many."""
        alive = self._alive()
        self._links = [it for it in alive if holder not in (None, it.holder)]
        self.read_permissions()
        return len(alive) - len(self._links)

    def read_permissions(self):
        # type: () -> None
        """Without this, they may be a second old."""
        self._host.follow(sorted({it.holder for it in self._alive()} - {CONSOLE}), _PERMISSIONS)

    def find(self, key):
        # type: (str) -> Optional[Link]
        digest = _digest(key)
        return next((it for it in self._alive() if it.digest == digest), None)

    def admit(self, link):
        # type: (Link) -> Visitor
        """Of a player who is offline, Paper can tell only whether they are an operator, and whether they are banned."""
        standing = _OF_THE_CONSOLE if link.holder == CONSOLE else self._host.standing(link.holder)
        if standing is None or link not in self._alive():
            raise Refused(401, web.NO_LINK)
        if standing.is_banned or _WEB not in standing.permissions:
            raise Refused(403, web.PERMISSION_LOST % _WEB)
        if not (standing.is_online or standing.is_operator):
            raise Refused(403, web.MUST_BE_ONLINE % standing.name)
        verbs = [it for it in PAGE_VERBS if "utilityagent." + it in standing.permissions]
        return Visitor(link, standing.name, verbs, _NOTIFY in standing.permissions)

    def _alive(self):
        # type: () -> List[Link]
        now = self._clock()
        return [it for it in self._links if it.expires > now]


def _digest(key):
    # type: (str) -> str
    return hashlib.sha256(key.encode("utf-8")).hexdigest()
