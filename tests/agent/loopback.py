"""An HTTP or HTTPS server on a free loopback port. Jython has no usable `ssl`, so there it is Java's."""

from __future__ import absolute_import, division, print_function, unicode_literals

import base64
import contextlib
import io
import os
import sys
import threading

from samples import ROOT

CERTIFICATE = os.path.join(ROOT, "tests", "data", "loopback.pem")
IS_JYTHON = sys.version_info[0] == 2


def serve(answer, is_secure):
    """Calls `answer(path, headers, text, start, write)` for each POST. Returns the port, and a function that stops."""
    return (_serve_on_jython if IS_JYTHON else _serve_on_cpython)(answer, is_secure)


def refuse_once():
    """Answers one connection as a plain HTTP server answers a TLS handshake. Returns the port."""
    refusal = b"HTTP/1.1 400 Bad Request\r\nContent-Length: 0\r\n\r\n"
    if IS_JYTHON:
        from java.net import InetAddress, ServerSocket

        listener = ServerSocket(0, 1, InetAddress.getByName("127.0.0.1"))
    else:
        import socket

        listener = socket.create_server(("127.0.0.1", 0))

    def refuse():
        with contextlib.closing(listener):
            connection = listener.accept() if IS_JYTHON else listener.accept()[0]
        (connection.getOutputStream().write if IS_JYTHON else connection.sendall)(refusal)
        threading.Timer(1, connection.close).start()

    port = listener.getLocalPort() if IS_JYTHON else listener.getsockname()[1]
    threading.Thread(target=refuse).start()
    return port


@contextlib.contextmanager
def trusting_our_certificate(monkeypatch):
    """As an admin would: by an environment variable for the lab, and in the JVM's trust store for the plugin."""
    if not IS_JYTHON:
        monkeypatch.setenv("REQUESTS_CA_BUNDLE", CERTIFICATE)
        yield
        return
    from javax.net.ssl import SSLContext

    usual = SSLContext.getDefault()
    SSLContext.setDefault(_java_context())
    try:
        yield
    finally:
        SSLContext.setDefault(usual)


def _serve_on_cpython(answer, is_secure):
    import ssl
    from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

    class Handler(BaseHTTPRequestHandler):
        def do_POST(self):
            text = self.rfile.read(int(self.headers["Content-Length"])).decode("utf-8")
            headers = {name.lower(): value for name, value in self.headers.items()}
            try:
                answer(self.path, headers, text, self.start, self.wfile.write)
            except ConnectionError:
                pass  # The client gave up.

        def start(self, status, headers, length):
            self.send_response(status)
            for name, value in dict(headers, **{"Content-Length": str(length)}).items():
                self.send_header(name, value)
            self.end_headers()

        def log_message(self, *arguments):
            pass

    class Server(ThreadingHTTPServer):
        request_queue_size = 64

    server = Server(("127.0.0.1", 0), Handler)
    if is_secure:
        context = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
        context.load_cert_chain(CERTIFICATE)
        server.socket = context.wrap_socket(server.socket, server_side=True)
    threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
    return server.server_port, lambda: (server.shutdown(), server.server_close())


def _serve_on_jython(answer, is_secure):
    from com.sun.net.httpserver import HttpsConfigurator, HttpServer, HttpsServer
    from java.net import InetSocketAddress
    from java.util.concurrent import Executors

    def handle(exchange):
        def start(status, headers, length):
            for name, value in headers.items():
                exchange.getResponseHeaders().add(name, value)
            exchange.sendResponseHeaders(status, length)

        def write(piece):
            exchange.getResponseBody().write(piece)
            exchange.getResponseBody().flush()

        text = exchange.getRequestBody().readAllBytes().tostring().decode("utf-8")
        headers = {it.getKey().lower(): it.getValue()[0] for it in exchange.getRequestHeaders().entrySet()}
        try:
            answer(exchange.getRequestURI().toString(), headers, text, start, write)
        finally:
            exchange.close()

    server = (HttpsServer if is_secure else HttpServer).create(InetSocketAddress("127.0.0.1", 0), 0)
    if is_secure:
        server.setHttpsConfigurator(HttpsConfigurator(_java_context()))
    threads = Executors.newCachedThreadPool()
    server.setExecutor(threads)
    server.createContext("/", handle)
    server.start()
    return server.getAddress().getPort(), lambda: (server.stop(0), threads.shutdown())


def _java_context():
    """It both presents our certificate and trusts it."""
    from java.io import ByteArrayInputStream
    from java.security import KeyFactory, KeyStore
    from java.security.cert import CertificateFactory
    from java.security.spec import PKCS8EncodedKeySpec
    from javax.net.ssl import KeyManagerFactory, SSLContext, TrustManagerFactory

    with io.open(CERTIFICATE, "rb") as stream:
        key, certificate = map(base64.b64decode, stream.read().split(b"-----")[2::4])
    chain = [CertificateFactory.getInstance("X.509").generateCertificate(ByteArrayInputStream(certificate))]
    store, password = KeyStore.getInstance("PKCS12"), list("unused")
    store.load(None, None)
    store.setKeyEntry("ours", KeyFactory.getInstance("EC").generatePrivate(PKCS8EncodedKeySpec(key)), password, chain)
    keys, trust = KeyManagerFactory.getInstance("SunX509"), TrustManagerFactory.getInstance("SunX509")
    keys.init(store, password)
    trust.init(store)
    context = SSLContext.getInstance("TLS")
    context.init(keys.getKeyManagers(), trust.getTrustManagers(), None)
    return context
