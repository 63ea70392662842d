"""One call to the model, with each way of failing turned into a sentence that names the setting to look at."""

from __future__ import absolute_import, division, print_function, unicode_literals

import json
import re
import sys
import time
from typing import Callable, Optional, Tuple

import requests
import urllib3

from utilityagent.errors import BadInput, ModelFault, ProviderFault
from utilityagent.model.providers import Json, Reply, choose_provider, error_text
from utilityagent.replies import parse_json
from utilityagent.settings import Settings
from utilityagent.text import number, plain

LARGEST_RESPONSE = 4 * 1024 * 1024

_LOOPBACK = re.compile(r"https?://(localhost|127[.][0-9.]+|\[::1\])[:/]")
_ADVICE = {
    401: " Check model.api-key.",
    403: " Check model.api-key.",
    404: " Check model.name and model.url.",
}


def check_model(settings):
    # type: (Settings) -> None
    """Raises `BadInput` for whatever can be seen to be wrong without a call."""
    choose_provider(settings)
    if not re.match(r"[!-~]*\Z", settings["model.api-key"]):
        raise BadInput("model.api-key has a space or an unusual character in it. Copy it again.")


class Model(object):
    def __init__(self, settings, job, is_stopped):
        # type: (Settings, str, Callable[[], bool]) -> None
        """The job is `plan` or `compile`."""
        self.name = settings["model.name"]  # type: str
        self.max_output_tokens = settings["model.max-output-tokens"]  # type: int
        self.input_price = settings["model.input-price"]  # type: float
        self.output_price = settings["model.output-price"]  # type: float
        self._settings = settings
        self._provider, self._url = choose_provider(settings)
        self._key = settings["model.api-key"]
        check_model(settings)
        self._session = requests.Session()
        # A proxy from the environment cannot reach this machine's own servers.
        self._session.trust_env = not _LOOPBACK.match(self._url)
        if sys.version_info[0] == 2:
            from utilityagent.model.java_http import JavaAdapter

            self._session.trust_env = False
            adapter = JavaAdapter(is_stopped)
            for scheme in ("http://", "https://"):
                self._session.mount(scheme, adapter)

    def send(self, prompt, schema=None):
        # type: (str, Optional[Json]) -> Reply
        body = self._provider.request(self._settings, prompt, schema if self._settings["model.send-schema"] else None)
        body.update({"model": self._settings["model.name"], "messages": [{"role": "user", "content": prompt}]})
        try:
            return self._read(*self._post(body))
        except ModelFault as fault:
            # Some servers echo the key. It goes before the text is cut short, which could leave half of it.
            message = "%s" % fault
            raise ProviderFault(plain(message.replace(self._key, "[key]") if self._key else message, 400))

    def _post(self, body):
        # type: (Json) -> Tuple[int, str]
        seconds = self._settings["model.timeout-seconds"]
        deadline = time.time() + seconds
        too_slow = ModelFault("The model did not answer within %s s (model.timeout-seconds)." % number(seconds))
        headers = {"Content-Type": "application/json", "Accept-Encoding": "identity"}
        if self._key:
            headers["Authorization"] = "Bearer " + self._key
        data = json.dumps(body).encode("ascii")
        received = bytearray()
        try:
            # Following a redirect could hand the key to another host.
            with self._session.post(
                self._url, data, headers=headers, timeout=seconds, allow_redirects=False, stream=True
            ) as response:
                # CPython's timeout is for each read, so a reply that drips in is watched as it comes.
                for chunk in iter(lambda: response.raw.read1(65536), b""):
                    received += chunk
                    if time.time() > deadline:
                        raise too_slow
                    if len(received) > LARGEST_RESPONSE:
                        raise ModelFault("The model's response is over 4 MB.")
                return response.status_code, received.decode("utf-8", "replace")
        except requests.exceptions.SSLError:
            raise ModelFault("The certificate of %s is not trusted, or it does not speak HTTPS." % self._origin())
        except (requests.RequestException, urllib3.exceptions.HTTPError) as error:
            if isinstance(error, requests.Timeout) or time.time() >= deadline:
                raise too_slow
            raise ModelFault("Cannot reach the model at %s. Is it running? Check model.url." % self._origin())

    def _read(self, status, text):
        # type: (int, str) -> Reply
        try:
            body = parse_json(text)
        except ValueError:
            body = None
        if status != 200 or error_text(body):
            explanation = error_text(body) or "no explanation"
            raise ModelFault(
                "The model's server answered %d.%s It said: %s" % (status, _ADVICE.get(status, ""), explanation)
            )
        try:
            return self._provider.reply(body)
        except (AttributeError, LookupError, TypeError, ValueError):
            raise ModelFault(
                "%s did not answer as a model server does. Check model.url and model.provider." % self._origin()
            )

    def _origin(self):
        # type: () -> str
        return self._url.partition("?")[0]
