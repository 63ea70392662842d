"""The answer to each request. It runs on the listener's threads, several at once."""

from __future__ import absolute_import, division, print_function, unicode_literals

import hashlib
import json
import re
import threading
import traceback
from typing import Callable, Dict, List, Optional, Tuple

import attr
from requests.utils import unquote  # type: ignore[attr-defined]

from utilityagent import page
from utilityagent.messages import chat, web
from utilityagent.server.adopted import AdoptedVillage
from utilityagent.server.bridge import CONSOLE, CONTROL, ServerHost
from utilityagent.server.notices import Notice
from utilityagent.server.web.exchange import JSON, HttpReply, HttpRequest, Refused, json_reply
from utilityagent.server.web.feed import page_caller
from utilityagent.server.web.gate import Gate
from utilityagent.server.web.links import Link, Links, Visitor
from utilityagent.server.web.rates import RateLimit
from utilityagent.server.web.villages import ShownVillage, ShownVillages
from utilityagent.util.codec import OPTIONAL, decode
from utilityagent.util.errors import BadInput, Problem, Stopped
from utilityagent.util.text import lowered, plain

_ALWAYS = {
    "Cache-Control": "no-store",
    "Content-Security-Policy": page.POLICY,
    "Cross-Origin-Opener-Policy": "same-origin",
    "Cross-Origin-Resource-Policy": "same-origin",
    "Referrer-Policy": "same-origin",
    "Vary": "Accept-Encoding",
    "X-Content-Type-Options": "nosniff",
    "X-Frame-Options": "DENY",
}
_DATA = re.compile(r"/api/data/([^/]+)/([^/]+)\Z")
_OF_A_PLAN = ("approve", "reject")
_SEAL = re.compile(r"#[0-9a-f]{1,64}\Z")
_MOST_READERS = 6
"""As many as one browser asks for at once."""


@attr.s(frozen=True)
class Click(object):
    """A verb, as the page posts it. The seal is the code of the plan that was on the screen."""

    verb = attr.ib(type=str)
    village = attr.ib(type=str)
    day = attr.ib(type=Optional[int], default=None, metadata=OPTIONAL)
    seal = attr.ib(type=Optional[str], default=None, metadata=OPTIONAL)


class Site(object):
    """The page's own files hold no data, so anybody may have them. All that is under /api/ needs a link."""

    def __init__(self, server, gate, links, villages, on_command, clock):
        # type: (ServerHost, Gate, Links, List[AdoptedVillage], Callable[[Notice], None], Callable[[], float]) -> None
        self.gate = gate
        self._server, self._links, self._on_command = server, links, on_command
        self._villages = ShownVillages(villages)
        self._files = {}  # type: Dict[str, HttpReply]
        self._readers = threading.BoundedSemaphore(_MOST_READERS)
        # Behind a proxy all have one address, so those with links are counted apart, and a stranger cannot use that up.
        self._by_address = RateLimit(100, 10, clock)
        self._by_holder = RateLimit(200, 40, clock)
        self._verbs_by_holder = RateLimit(10, 0.5, clock)

    def answer(self, request):
        # type: (HttpRequest) -> HttpReply
        try:
            reply = self._route(request)
        except Refused as refusal:
            reply = refusal.reply
        except Problem as problem:
            sentence = ("%s" % problem).replace(self._server.folder, "plugins/UtilityAgent")
            reply = json_reply({"error": sentence}, 400 if isinstance(problem, BadInput) else 503)
        except Exception:
            self._server.warn(traceback.format_exc())
            reply = json_reply({"error": chat.BUG}, 500)
        return attr.evolve(reply, headers=dict(_ALWAYS, **reply.headers))

    def _route(self, request):
        # type: (HttpRequest) -> HttpReply
        self.gate.check(request)
        scheme, _, key = request.headers.get("authorization", "").partition(" ")
        link = self._links.find(key) if lowered(scheme) == "bearer" else None
        if link:
            self._by_holder.spend(link.holder)
        else:
            self._by_address.spend(request.peer)
        allowed = ["POST"] if request.path == "/api/verb" else ["GET", "HEAD"]
        if request.method not in allowed:
            raise Refused(405, web.WRONG_METHOD, {"Allow": ", ".join(allowed)})
        if not request.path.startswith("/api/"):
            return self._file(request)
        if not link:
            raise Refused(401, web.NO_LINK)
        visitor, data = self._links.admit(link), _DATA.match(request.path)
        if request.path == "/api/live":
            return self._live(visitor, _query(request).get("after", ""))
        if request.path == "/api/verb":
            return self._verb(visitor, _click(request))
        if data:
            return self._data(self._village(data.group(1)), data.group(2), _query(request))
        raise Refused(404, web.NOT_FOUND)

    def _file(self, request):
        # type: (HttpRequest) -> HttpReply
        name = request.path[1:] or "index.html"
        if name not in self._files:
            found = page.static(name)  # type: Optional[Tuple[str, bytes]]
            if not found:
                raise Refused(404, web.NOT_FOUND)
            tag = 'W/"%s"' % hashlib.sha256(found[1]).hexdigest()[:20]
            headers = {"Content-Type": found[0], "Cache-Control": "no-cache", "ETag": tag}
            self._files[name] = HttpReply(200, headers, found[1])
        reply = self._files[name]
        return HttpReply(304, reply.headers) if request.headers.get("if-none-match") == reply.headers["ETag"] else reply

    def _live(self, visitor, after):
        # type: (Visitor, str) -> HttpReply
        audiences = [page_caller(visitor.link.holder)] + [None] * visitor.is_notified
        messages, last = self._server.feed.since(int(after) if re.match(r"[0-9]{1,18}\Z", after) else None, audiences)
        villages = [it.status() for it in self._villages.all()]
        return json_reply(
            {"you": visitor.name, "may": visitor.verbs, "villages": villages, "messages": messages, "last": last}
        )

    def _data(self, village, part, query):
        # type: (ShownVillage, str, Dict[str, str]) -> HttpReply
        if not self._readers.acquire(False):
            raise Refused(503, web.BUSY, {"Retry-After": "1"})
        try:
            return HttpReply(200, {"Content-Type": JSON}, village.archive.answer(part, query).encode("utf-8"))
        finally:
            self._readers.release()

    def _verb(self, visitor, click):
        # type: (Visitor, Click) -> HttpReply
        self._verbs_by_holder.spend(visitor.link.holder)
        village = self._village(click.village).adopted.name
        if click.verb in _OF_A_PLAN and _SEAL.match(click.seal or ""):
            words = [click.verb, "%s" % click.seal]
        elif click.verb == "undo" and type(click.day) is int:
            words = [click.verb, "day", "%d" % click.day, village]
        elif click.verb in ("pause", "resume"):
            words = [click.verb, village]
        else:
            raise Refused(400, web.BAD_CLICK)
        self._server.submit(CONTROL, lambda: self._type(visitor.link, words))
        return json_reply({}, 202)

    def _type(self, link, words):
        # type: (Link, List[str]) -> None
        """On the control lane. As in chat, permissions are read when the command's turn comes."""
        self._server.enter_thread()
        try:
            self._links.read_permissions()
            visitor = self._links.admit(link)
        except (Refused, Stopped):
            return  # The page's next request fails too, and it tells why.
        self._server.tell(CONSOLE, [web.CLICKED % (visitor.name, " ".join(words))])
        caller, is_beside_plan = page_caller(link.holder), words[0] in _OF_A_PLAN
        self._on_command(
            Notice("command", caller=caller, words=words, permitted=visitor.verbs, is_beside_plan=is_beside_plan)
        )

    def _village(self, name):
        # type: (str) -> ShownVillage
        found = next((it for it in self._villages.all() if it.adopted.name == name), None)
        if not found:
            raise Refused(404, chat.NO_SUCH_VILLAGE % (plain(name, 40), ""))
        return found


def _query(request):
    # type: (HttpRequest) -> Dict[str, str]
    pairs = [pair.partition("=") for pair in request.query.split("&") if pair]
    return {unquote(name): unquote(value) for name, _, value in pairs}


def _click(request):
    # type: (HttpRequest) -> Click
    """Another site's form cannot send JSON's type."""
    if lowered(request.headers.get("content-type", "")).partition(";")[0].strip() != JSON:
        raise Refused(415, web.BAD_CLICK)
    try:
        return decode(Click, json.loads(request.body or ""))
    except (RuntimeError, ValueError):  # The first is for nesting with no end.
        raise Refused(400, web.BAD_CLICK)
