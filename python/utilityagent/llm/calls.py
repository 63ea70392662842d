"""One day's calls to the model: tried again where that can help, counted against the cap, and all recorded."""

from __future__ import absolute_import, division, print_function, unicode_literals

import time
from typing import Any, Callable, Dict, Optional, Union

from utilityagent.config import Settings
from utilityagent.llm import Reply
from utilityagent.llm.metering import Send
from utilityagent.llm.replies import LARGEST_REPLY
from utilityagent.util.errors import FailedCall, ModelFault, OutOfCalls, ProviderFault, Stopped
from utilityagent.util.text import number, rounded

_LONGEST_WAIT = 120
"""A server that asks for longer is left alone until the next dawn."""
_LONGEST_BACKOFF = 30
_POLL_SECONDS = 0.05


class Calls(object):
    def __init__(self, send, settings, record, is_stopped):
        # type: (Send, Settings, Callable[..., None], Callable[[], bool]) -> None
        self._send = send
        self._limit = settings["limits.calls-per-day"]
        self._retries = settings["model.retries"]
        self._is_stopped = is_stopped
        self._record = record
        self._made = 0

    def ask(self, stage, prompt, schema=None):
        # type: (str, str, Optional[Dict[str, Any]]) -> Reply
        if self._made >= self._limit:
            used_up = "today's limit of %d model calls is used up (limits.calls-per-day)." % self._limit
            raise OutOfCalls(OutOfCalls.OPENING + used_up)
        retries, wait = 0, 0.0
        while True:
            self._wait(wait)
            self._made += 1
            started = time.time()
            try:
                reply = self._send(stage, prompt, schema)
            except OutOfCalls:
                raise
            except (ModelFault, Stopped) as fault:
                next_wait = self._next_wait(fault, retries) if isinstance(fault, ProviderFault) else None
                fields = _charge(fault) if isinstance(fault, FailedCall) else {}
                fields.update({} if next_wait is None else {"retried": True}, error="%s" % fault)
                self._record("call", stage=stage, prompt=prompt, seconds=rounded(time.time() - started), **fields)
                if next_wait is None:
                    raise
                retries, wait = retries + (1 if next_wait else 0), next_wait
            else:
                fields = dict(_charge(reply), reply=reply.text[:LARGEST_REPLY], finish_reason=reply.finish_reason)
                self._record("call", stage=stage, prompt=prompt, seconds=rounded(time.time() - started), **fields)
                return reply

    def _next_wait(self, fault, retries):
        # type: (ProviderFault, int) -> Optional[float]
        """None if there will be no other try, and 0 after an adaptation, which does not use up a retry."""
        if fault.retry_after is None or not (fault.is_adapted or retries < self._retries):
            return None
        if self._made >= self._limit:
            fault.args = ("%s (Not tried again: limits.calls-per-day is used up.)" % fault,)
            return None
        if fault.retry_after > _LONGEST_WAIT:
            fault.args = ("%s (Not tried again: it asks for a wait of %s s.)" % (fault, number(fault.retry_after, 1)),)
            return None
        return 0.0 if fault.is_adapted else max(fault.retry_after, min(2.0**retries, _LONGEST_BACKOFF))

    def _wait(self, seconds):
        # type: (float) -> None
        """It counts its naps, so that setting the clock back cannot stretch it."""
        while not self._is_stopped():
            if seconds <= 0:
                return
            time.sleep(min(seconds, _POLL_SECONDS))
            seconds -= _POLL_SECONDS
        raise Stopped()


def _charge(call):
    # type: (Union[Reply, FailedCall]) -> Dict[str, Any]
    if isinstance(call, FailedCall) and not (call.input_tokens or call.output_tokens):
        return {}
    tokens = {"input": call.input_tokens, "output": call.output_tokens}
    return {"model": call.model, "tokens": tokens, "money": call.money}
