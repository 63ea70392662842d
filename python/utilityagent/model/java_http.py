"""Sends requests' requests through the JVM's HTTP client. Jython only.

Jython's own sockets bring a trust store from 2021, add a security provider to the whole server, and never time out on
a reply that drips in.
"""

from __future__ import absolute_import, division, print_function, unicode_literals

import io
import time
from typing import Any, Callable

import requests
from java.lang import IllegalArgumentException
from java.net import URI
from java.net.http import HttpClient, HttpRequest, HttpResponse
from java.nio.charset import StandardCharsets
from java.util.concurrent import ExecutionException, TimeoutException, TimeUnit
from javax.net.ssl import SSLException

from utilityagent.errors import Stopped

_SET_BY_JAVA = ("accept-encoding", "connection", "content-length", "expect", "host", "upgrade")
_POLL_MILLIS = 50


class JavaAdapter(requests.adapters.BaseAdapter):
    def __init__(self, is_stopped):
        # type: (Callable[[], bool]) -> None
        requests.adapters.BaseAdapter.__init__(self)
        self._is_stopped = is_stopped
        # Over plain HTTP, Java's attempt to upgrade to HTTP/2 makes LM Studio hang and vLLM lose the body.
        self._client = HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1).build()

    def send(self, request, stream=False, timeout=None, verify=True, cert=None, proxies=None):
        # type: (Any, Any, Any, Any, Any, Any) -> requests.Response
        try:
            builder = HttpRequest.newBuilder(URI.create(request.url))
            for name, value in request.headers.items():
                if name.lower() not in _SET_BY_JAVA:
                    builder.header(name, value)
            body = HttpRequest.BodyPublishers.ofString(request.body or b"", StandardCharsets.ISO_8859_1)
            sent = builder.method(request.method, body).build()
            reply = self._wait(self._client.sendAsync(sent, HttpResponse.BodyHandlers.ofByteArray()), timeout)
        except ExecutionException as error:
            insecure = isinstance(error.getCause(), SSLException)
            raise (requests.exceptions.SSLError if insecure else requests.ConnectionError)(request=request)
        except IllegalArgumentException:
            raise requests.ConnectionError(request=request)
        response = requests.Response()
        response.status_code = reply.statusCode()
        response.raw = io.BytesIO(reply.body().tostring())
        response.url = request.url
        response.request = request
        return response

    def close(self):
        # type: () -> None
        """Java's client ends its threads once it is unreachable."""

    def _wait(self, future, seconds):
        # type: (Any, float) -> Any
        deadline = time.time() + seconds
        try:
            while not self._is_stopped():
                try:
                    return future.get(_POLL_MILLIS, TimeUnit.MILLISECONDS)
                except TimeoutException:
                    if time.time() >= deadline:
                        raise requests.Timeout()
            raise Stopped()
        finally:
            future.cancel(True)
