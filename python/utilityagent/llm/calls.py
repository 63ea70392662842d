"""One day's calls to the model: tried again where that can help, counted against the cap, and all recorded."""

from __future__ import absolute_import, division, print_function, unicode_literals

import time
from typing import Callable, Optional, Sequence, Union

import attr

from utilityagent.config import Settings
from utilityagent.journal.parts import Tokens
from utilityagent.journal.records import Call
from utilityagent.llm import Reply
from utilityagent.llm.metering import Model
from utilityagent.llm.replies import LARGEST_REPLY
from utilityagent.llm.wording import Wording
from utilityagent.util.codec import Json
from utilityagent.util.errors import CapReached, FailedCall, ModelFault, OutOfCalls, Problem, ProviderFault, Stopped
from utilityagent.util.text import number, rounded

_LONGEST_WAIT = 120
"""A server that asks for longer is left alone until the next dawn."""
_LONGEST_BACKOFF = 30
_POLL_SECONDS = 0.05


class Calls(object):
    """Each call is handed to `record`, whether or not it brought a reply."""

    def __init__(self, model, settings, record, is_stopped):
        # type: (Model, Settings, Callable[[Call], None], Callable[[], bool]) -> None
        self._model = model
        self._limit = settings.limits.calls_per_day
        self._retries = settings.model.retries
        self._wording = Wording(settings.agent.wording)
        self._is_stopped = is_stopped
        self._record = record
        self._made = 0

    def ask(self, stage, prompt, schema=None, problems=()):
        # type: (str, str, Optional[Json], Sequence[str]) -> Reply
        """The record has what the model really read and wrote. The caller deals in the game's words."""
        prompt, schema = self._wording.outward(prompt), self._wording.outward_schema(schema)
        if self._made >= self._limit:
            used_up = "No call was made: today's limit of %d model calls is used up (limits.calls-per-day)."
            raise CapReached(used_up % self._limit)
        call, retries, wait = Call(stage, prompt, 0.0, problems=list(problems)), 0, 0.0
        while True:
            self._wait(wait)
            self._made += 1
            started = time.time()
            try:
                reply = self._model.send(stage, prompt, schema)
            except OutOfCalls:
                raise
            except (ModelFault, Stopped) as fault:
                next_wait = self._next_wait(fault, retries) if isinstance(fault, ProviderFault) else None
                failed = attr.evolve(call, error="%s" % fault, retried=next_wait is not None)
                self._record(_finished(failed, started, fault))
                if next_wait is None:
                    raise
                retries, wait = retries + (1 if next_wait else 0), next_wait
            else:
                answered = attr.evolve(call, reply=reply.text[:LARGEST_REPLY], finish_reason=reply.finish_reason)
                self._record(_finished(answered, started, reply))
                return attr.evolve(reply, text=self._wording.inward(reply.text))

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


def _finished(call, started, answer):
    # type: (Call, float, Union[Reply, Problem]) -> Call
    call = attr.evolve(call, seconds=rounded(time.time() - started))
    if isinstance(answer, (Reply, FailedCall)):
        call = attr.evolve(call, reasoning=answer.reasoning[:LARGEST_REPLY])
    if isinstance(answer, FailedCall) and answer.refusal is not None:
        call = attr.evolve(call, refusal=answer.refusal[:LARGEST_REPLY])
    if isinstance(answer, Reply) or (isinstance(answer, FailedCall) and (answer.input_tokens or answer.output_tokens)):
        tokens = Tokens(answer.input_tokens, answer.output_tokens)
        return attr.evolve(call, model=answer.model, tokens=tokens, money=answer.money)
    return call
