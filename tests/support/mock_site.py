"""A web API on a free loopback port, which answers from a table and keeps what it was asked."""

import email.policy
import json
import threading
from http.server import BaseHTTPRequestHandler, HTTPServer
from typing import NamedTuple


class Reply(NamedTuple):
    body: object
    """Bytes go as they are, and anything else as JSON."""
    status: int = 200
    headers: tuple = ()


class Request(NamedTuple):
    line: str
    headers: object
    body: bytes

    def parts(self):
        """Those of a multipart form, by name and in order."""
        head = f"Content-Type: {self.headers['Content-Type']}\r\n\r\n".encode()
        form = email.message_from_bytes(head + self.body, policy=email.policy.HTTP)
        return {part.get_param("name", header="Content-Disposition"): part for part in form.iter_parts()}


class MockSite(HTTPServer):
    def __init__(self):
        super().__init__(("127.0.0.1", 0), _Handler)
        self.url = f"http://127.0.0.1:{self.server_port}"
        self.replies = {}
        """By method and path, as in `GET /index`."""
        self.requests = []
        threading.Thread(target=self.serve_forever, args=(0.01,), daemon=True).start()

    def __exit__(self, *error):
        self.shutdown()
        self.server_close()


class _Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        line = f"{self.command} {self.path}"
        sent = self.rfile.read(int(self.headers.get("Content-Length", 0)))
        self.server.requests.append(Request(line, self.headers, sent))
        reply = self.server.replies.get(line, Reply(b"", 404))
        body = reply.body if isinstance(reply.body, bytes) else json.dumps(reply.body).encode()
        self.send_response(reply.status)
        for name, value in ({"Content-Length": str(len(body))} | dict(reply.headers)).items():
            self.send_header(name, value)
        self.end_headers()
        self.wfile.write(body)

    do_POST = do_GET

    def log_message(self, *arguments):
        pass
