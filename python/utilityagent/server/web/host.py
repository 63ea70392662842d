"""The Java host's listener, in the agent's records."""

from __future__ import absolute_import, division, print_function, unicode_literals

import json
from typing import Any, Callable, List, Optional

from utilityagent.server.bridge import call
from utilityagent.server.notices import Standing
from utilityagent.server.web.exchange import HttpReply, HttpRequest
from utilityagent.server.web.gate import MOST_BODY_BYTES
from utilityagent.util.codec import decode, to_json


class WebHost(object):
    """`org.utilityagent.api.WebHost` describes each method."""

    def __init__(self, host, enter_thread):
        # type: (Any, Callable[[], Any]) -> None
        self._host, self._enter_thread = host, enter_thread

    def listen(self, address, port, answer):
        # type: (str, int, Callable[[HttpRequest], HttpReply]) -> int
        def site(text):
            # type: (str) -> List[Any]
            self._enter_thread()
            reply = answer(decode(HttpRequest, json.loads(text)))
            return [to_json({"status": reply.status, "headers": reply.headers}), reply.body]

        return int(call(self._host.listen, address, port, MOST_BODY_BYTES, site))

    def close(self):
        # type: () -> None
        call(self._host.close)

    def follow(self, players, permissions):
        # type: (List[str], List[str]) -> None
        call(self._host.follow, players, permissions)

    def standing(self, player):
        # type: (str) -> Optional[Standing]
        text = call(self._host.standing, player)
        return decode(Standing, json.loads(text)) if text else None
