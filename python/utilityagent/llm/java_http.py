"""Sends requests' requests through the JVM's HTTP client. Jython only.

Jython's own sockets bring a trust store from 2021, add a security provider to the whole server, and never time out on
a reply that drips in.
"""

from __future__ import absolute_import, division, print_function, unicode_literals

import io
import time
from typing import Any, Callable

import requests
from java.io import ByteArrayOutputStream
from java.lang import IllegalArgumentException
from java.net import URI, ConnectException
from java.net.http import HttpClient, HttpConnectTimeoutException, HttpRequest, HttpResponse
from java.nio.channels import UnresolvedAddressException
from java.nio.charset import StandardCharsets
from java.security.cert import CertificateException
from java.time import Duration
from java.util.concurrent import ExecutionException, TimeoutException, TimeUnit
from java.util.function import Consumer
from javax.net.ssl import SSLException

from utilityagent.llm.response import LARGEST_RESPONSE, POLL_SECONDS, NoResponse
from utilityagent.util.errors import Stopped
from utilityagent.util.text import lowered

_SET_BY_JAVA = ("connection", "content-length", "expect", "host", "upgrade")
_CAUSES = [
    (CertificateException, "certificate"),
    (SSLException, "not https"),
    (UnresolvedAddressException, "unknown host"),
    ((ConnectException, HttpConnectTimeoutException), "unreachable"),
]


class _CappedBody(Consumer):  # type: ignore[misc]
    """Collects a response, up to the size limit."""

    def __init__(self):
        # type: () -> None
        self.received = ByteArrayOutputStream()

    def is_too_large(self):
        # type: () -> bool
        return bool(self.received.size() > LARGEST_RESPONSE)

    def accept(self, piece):
        # type: (Any) -> None
        if piece.isPresent() and not self.is_too_large():
            self.received.writeBytes(piece.get())


class JavaAdapter(requests.adapters.BaseAdapter):
    """A transport for a `requests` session."""

    def __init__(self, is_stopped, connect_seconds):
        # type: (Callable[[], bool], int) -> None
        requests.adapters.BaseAdapter.__init__(self)
        self._is_stopped = is_stopped
        # Over plain HTTP, Java's attempt to upgrade to HTTP/2 makes LM Studio hang and vLLM lose the body.
        builder = HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1)
        self._client = builder.connectTimeout(Duration.ofSeconds(connect_seconds)).build()

    def send(self, request, stream=False, timeout=None, verify=True, cert=None, proxies=None):
        # type: (Any, Any, Any, Any, Any, Any) -> requests.Response
        body = _CappedBody()
        try:
            builder = HttpRequest.newBuilder(URI.create(request.url))
            for name, value in request.headers.items():
                if lowered(name) not in _SET_BY_JAVA:
                    builder.header(name, value)
            data = HttpRequest.BodyPublishers.ofString(request.body or b"", StandardCharsets.ISO_8859_1)
            sent = builder.method(request.method, data).build()
            future = self._client.sendAsync(sent, HttpResponse.BodyHandlers.ofByteArrayConsumer(body))
            reply = self._wait(future, body, timeout[1])
        except ExecutionException as error:
            raise NoResponse(_cause_of(error))
        except IllegalArgumentException:
            raise NoResponse("not for java")
        response = requests.Response()
        response.status_code = reply.statusCode()
        response.headers.update((name, values[0]) for name, values in reply.headers().map().items())
        response.raw = io.BytesIO(body.received.toByteArray().tostring())
        response.url = request.url
        response.request = request
        return response

    def close(self):
        # type: () -> None
        """Java's client ends its threads once it is unreachable."""

    def _wait(self, future, body, seconds):
        # type: (Any, _CappedBody, float) -> Any
        deadline = time.time() + seconds
        try:
            while not self._is_stopped():
                if body.is_too_large():
                    raise NoResponse("large")
                try:
                    return future.get(int(POLL_SECONDS * 1000), TimeUnit.MILLISECONDS)
                except TimeoutException:
                    if time.time() >= deadline:
                        raise NoResponse("slow")
            raise Stopped()
        finally:
            future.cancel(True)


def _cause_of(error):
    # type: (Any) -> str
    chain = [error]
    while chain[-1].getCause():
        chain.append(chain[-1].getCause())
    return next((cause for kinds, cause in _CAUSES if any(isinstance(it, kinds) for it in chain)), "broken")
