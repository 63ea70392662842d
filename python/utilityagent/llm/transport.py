"""One HTTP request. The deadline and the size cap cover the whole response, and a stop ends the wait."""

from __future__ import absolute_import, division, print_function, unicode_literals

import io
import sys
import threading
import time
from typing import Any, Callable, Dict, Iterable, List

import requests
import urllib3

from utilityagent.llm.address import Address
from utilityagent.llm.response import LARGEST_RESPONSE, POLL_SECONDS, NoResponse, Response
from utilityagent.util.errors import Stopped

_CONNECT_SECONDS = 15
_IS_JYTHON = sys.version_info[0] == 2


class _Session(requests.Session):
    """Otherwise requests reads the whole body of a redirect, even one that it will not follow."""

    def get_redirect_target(self, resp):
        # type: (requests.Response) -> None
        return None


class Transport(object):
    """Posts to one address."""

    def __init__(self, address, seconds, is_stopped):
        # type: (Address, float, Callable[[], bool]) -> None
        self._address = address
        self._seconds = seconds
        self._is_stopped = is_stopped
        if _IS_JYTHON:
            from utilityagent.llm.java_http import JavaAdapter

            self._adapter = JavaAdapter(is_stopped, _CONNECT_SECONDS)

    def post(self, headers, data):
        # type: (Dict[str, str], bytes) -> Response
        """Raises `NoResponse` or `Stopped`."""
        abandoned = threading.Event()
        if _IS_JYTHON:  # Its adapter does the watching.
            return self._exchange(headers, data, abandoned)
        try:
            return self._watch(lambda: self._exchange(headers, data, abandoned))
        finally:
            abandoned.set()

    def _watch(self, exchange):
        # type: (Callable[[], Response]) -> Response
        """CPython's timeout is for each read, so it never fires on a response that drips in."""
        outcome = []  # type: List[Any]

        def run():
            # type: () -> None
            try:
                outcome.append(exchange())
            except Exception as error:
                outcome.append(error)

        deadline = time.time() + self._seconds
        thread = threading.Thread(target=run, daemon=True)
        thread.start()
        while not outcome:
            if self._is_stopped():
                raise Stopped()
            if time.time() >= deadline:
                raise NoResponse("slow")
            thread.join(POLL_SECONDS)
        if isinstance(outcome[0], Response):
            return outcome[0]
        raise outcome[0]

    def _exchange(self, headers, data, abandoned):
        # type: (Dict[str, str], bytes, threading.Event) -> Response
        try:
            with self._session() as session, session.post(
                self._address.url,
                data,
                headers=dict(headers, **{"Content-Type": "application/json", "Accept-Encoding": "identity"}),
                auth=lambda request: request,  # Or else a .netrc file would replace the key.
                # A proxy from the environment cannot reach this machine's own servers.
                proxies={"no_proxy": self._address.host.strip("[]")} if self._address.is_loopback else {},
                timeout=(_CONNECT_SECONDS, self._seconds),
                allow_redirects=False,  # Following one could hand the key to another host.
                stream=True,
            ) as response:
                received = _capped(iter(lambda: b"" if abandoned.is_set() else response.raw.read1(65536), b""))
                body = _capped(_unpacked(received, response.headers.get("content-encoding", "")))
                return Response(response.status_code, response.headers, body.decode("utf-8-sig", "replace"))
        except (EnvironmentError, urllib3.exceptions.HTTPError) as error:
            cause = _cause_of(error)
        raise NoResponse(cause)  # Outside the handler, so that no traceback shows the URL's query.

    def _session(self):
        # type: () -> requests.Session
        """A new one for each request, since sessions are not safe across threads."""
        session = _Session()
        if _IS_JYTHON:
            session.trust_env = False
            for scheme in ("http://", "https://"):
                session.mount(scheme, self._adapter)
        return session


def _capped(chunks):
    # type: (Iterable[bytes]) -> bytes
    kept = io.BytesIO()
    for chunk in chunks:
        kept.write(chunk)
        if kept.tell() > LARGEST_RESPONSE:
            raise NoResponse("large")
    return kept.getvalue()


def _unpacked(body, encoding):
    # type: (bytes, str) -> Iterable[bytes]
    """Some gateways compress whatever they are asked. Each piece is small, since it can grow a thousandfold."""
    return urllib3.HTTPResponse(io.BytesIO(body), {"content-encoding": encoding}, preload_content=False).stream(
        4096, True
    )


def _cause_of(error):
    # type: (Exception) -> str
    inner = error.args[0] if error.args else None
    if isinstance(error, requests.exceptions.SSLError):
        return "certificate" if "CERTIFICATE" in "%s" % error else "not https"
    if isinstance(error, (requests.ReadTimeout, urllib3.exceptions.ReadTimeoutError)):
        return "slow"
    if isinstance(error, urllib3.exceptions.HTTPError) or isinstance(inner, urllib3.exceptions.ProtocolError):
        return "broken"
    return "unknown host" if "NameResolutionError" in "%s" % error else "unreachable"
