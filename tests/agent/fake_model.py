"""A loopback model server that plays back a script. It runs on both interpreters."""

from __future__ import absolute_import, division, print_function, unicode_literals

import json
import threading
import time

from loopback import serve

_NO_RETRY = {"x-should-retry": "false"}


def completion(text, finish_reason="stop"):
    choice = {"message": {"role": "assistant", "content": text}, "finish_reason": finish_reason}
    return {"body": {"choices": [choice], "usage": {"prompt_tokens": 100, "completion_tokens": 20}}}


def commands(*texts):
    return json.dumps({"description": "As planned.", "commands": list(texts)})


def actions(*items):
    return json.dumps({"description": "As planned.", "actions": list(items)})


class FakeModel(object):
    """Each step of the script is a reply's text, a dict, or a function from the request's body to either.

    A dict has `body`, and any of `status`, `headers`, `delay`, `drip`, a `length` to claim, and seconds to `linger`.
    One with no `headers` asks not to be retried, so that a fault takes one step of the script.
    """

    def __init__(self, *script, **options):
        self.script = list(script)
        self.requests = []
        self.headers = []
        self._closing = threading.Event()
        self._hurried = threading.Event()
        is_secure = options.get("is_secure", False)
        port, self._stop = serve(self._answer, is_secure)
        self.url = "%s://127.0.0.1:%d" % ("https" if is_secure else "http", port)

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

    def _answer(self, path, headers, text, start, write):
        self.requests.append({"path": path, "authorization": headers.get("authorization"), "body": json.loads(text)})
        self.headers.append(headers)
        step = self.script.pop(0) if self.script else {"status": 500, "body": {"error": "the script has run out"}}
        step = step(json.loads(text)) if callable(step) else step
        step = step if isinstance(step, dict) else completion(step)
        body = step["body"]
        if not isinstance(body, bytes):
            body = (body if isinstance(body, type("")) else json.dumps(body)).encode("utf-8")
        self._hurried.wait(step.get("delay", 0))
        start(step.get("status", 200), step.get("headers", _NO_RETRY), step.get("length", len(body)))
        for piece in [body[index : index + 1] for index in range(len(body))] if "drip" in step else [body]:
            if self._closing.is_set():
                return
            write(piece)
            time.sleep(step.get("drip", 0))
        self._closing.wait(step.get("linger", 0))
