"""A loopback model server that plays back a script. It runs on both interpreters."""

from __future__ import absolute_import, division, print_function, unicode_literals

import json
import sys
import threading
import time


def completion(text, finish_reason="stop"):
    choice = {"message": {"role": "assistant", "content": text}, "finish_reason": finish_reason}
    return {"body": {"choices": [choice], "usage": {"prompt_tokens": 100, "completion_tokens": 20}}}


def commands(*texts):
    return json.dumps({"description": "As planned.", "commands": list(texts)})


def actions(*items):
    return json.dumps({"description": "As planned.", "actions": list(items)})


class FakeModel(object):
    """Each step of the script is a reply's text, or a dict of `body` and any of `status`, `delay` and `drip`."""

    def __init__(self, *script):
        self.script = list(script)
        self.requests = []
        self._closing = threading.Event()
        self._hurried = threading.Event()
        port, self._stop = _serve(self._answer)
        self.url = "http://127.0.0.1:%d" % port

    def __enter__(self):
        return self

    def __exit__(self, *error):
        self._closing.set()
        self.hurry()
        self._stop()

    def hurry(self):
        """Ends every delay."""
        self._hurried.set()

    @property
    def prompts(self):
        return [request["body"]["messages"][0]["content"] for request in self.requests]

    def _answer(self, path, authorization, text, start, write):
        self.requests.append({"path": path, "authorization": authorization, "body": json.loads(text)})
        step = self.script.pop(0) if self.script else {"status": 500, "body": {"error": "the script has run out"}}
        step = step if isinstance(step, dict) else completion(step)
        body = (step["body"] if isinstance(step["body"], type("")) else json.dumps(step["body"])).encode("utf-8")
        self._hurried.wait(step.get("delay", 0))
        start(step.get("status", 200), len(body))
        for piece in [body[index : index + 1] for index in range(len(body))] if "drip" in step else [body]:
            if self._closing.is_set():
                return
            write(piece)
            time.sleep(step.get("drip", 0))


def _serve_on_cpython(answer):
    from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

    class Handler(BaseHTTPRequestHandler):
        def do_POST(self):
            text = self.rfile.read(int(self.headers["Content-Length"])).decode("utf-8")
            try:
                answer(self.path, self.headers["Authorization"], text, self.start, self.wfile.write)
            except ConnectionError:
                pass  # The client gave up.

        def start(self, status, length):
            self.send_response(status)
            self.send_header("Content-Length", str(length))
            self.send_header("Location", "/elsewhere")
            self.end_headers()

        def log_message(self, *arguments):
            pass

    server = ThreadingHTTPServer(("127.0.0.1", 0), Handler)
    threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
    return server.server_port, lambda: (server.shutdown(), server.server_close())


def _serve_on_jython(answer):
    from com.sun.net.httpserver import HttpServer
    from java.net import InetSocketAddress

    def handle(exchange):
        def start(status, length):
            exchange.getResponseHeaders().add("Location", "/elsewhere")
            exchange.sendResponseHeaders(status, length)

        def write(piece):
            exchange.getResponseBody().write(piece)
            exchange.getResponseBody().flush()

        text = exchange.getRequestBody().readAllBytes().tostring().decode("utf-8")
        authorization = exchange.getRequestHeaders().getFirst("Authorization")
        try:
            answer(exchange.getRequestURI().toString(), authorization, text, start, write)
        finally:
            exchange.close()

    server = HttpServer.create(InetSocketAddress("127.0.0.1", 0), 0)
    server.createContext("/", handle)
    server.start()
    return server.getAddress().getPort(), lambda: server.stop(0)


_serve = _serve_on_cpython if sys.version_info[0] > 2 else _serve_on_jython
