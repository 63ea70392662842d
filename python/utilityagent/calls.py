"""One day's calls to the model: counted against the cap, and recorded whether or not they succeed."""

from __future__ import absolute_import, division, print_function, unicode_literals

import time
from typing import Any, Callable, Dict, Optional

from utilityagent.errors import ModelFault, OutOfCalls
from utilityagent.metering import Send
from utilityagent.model import Reply
from utilityagent.replies import LARGEST_REPLY
from utilityagent.settings import Settings
from utilityagent.text import rounded


class Calls(object):
    def __init__(self, send, settings, record, is_stopped):
        # type: (Send, Settings, Callable[..., None], Callable[[], bool]) -> None
        self._send = send
        self._limit = settings["limits.calls-per-day"]
        self._is_stopped = is_stopped
        self._record = record
        self._made = 0

    def ask(self, stage, prompt, schema=None):
        # type: (str, str, Optional[Dict[str, Any]]) -> Reply
        if self._made >= self._limit:
            raise OutOfCalls("Today's limit of %d model calls is used up (limits.calls-per-day)." % self._limit)
        self._made += 1
        started = time.time()
        try:
            reply = self._send(stage, prompt, schema)
        except OutOfCalls:
            raise
        except ModelFault as fault:
            self._record("call", stage=stage, prompt=prompt, error="%s" % fault, seconds=rounded(time.time() - started))
            raise
        self._record(
            "call",
            stage=stage,
            prompt=prompt,
            reply=reply.text[:LARGEST_REPLY],
            model=reply.model,
            money=reply.money,
            finish_reason=reply.finish_reason,
            tokens={"input": reply.input_tokens, "output": reply.output_tokens},
            seconds=rounded(time.time() - started),
        )
        return reply
