"""One request to a model, from the prompt to a reply or a fault."""

from __future__ import absolute_import, division, print_function, unicode_literals

import json
from typing import Any, Callable, Optional, Set

import attr

from utilityagent.config import Settings
from utilityagent.llm.fallbacks import Change
from utilityagent.llm.faults import Faults, ServerError, carries_an_error
from utilityagent.llm.masking import Mask
from utilityagent.llm.profile import profile_for
from utilityagent.llm.providers import Answer, Request, provider_for
from utilityagent.llm.replies import answer_of, parse_json
from utilityagent.llm.response import NoResponse, Response
from utilityagent.llm.transport import Transport
from utilityagent.util.codec import Json
from utilityagent.util.errors import FailedCall, ModelFault, NoAnswer
from utilityagent.util.text import plain

_BYTES_PER_TOKEN = 3
"""For a server that gives no counts. English is nearer 4, so this errs toward the caps."""


@attr.s(frozen=True)
class Reply(object):
    """What a model said, and what it cost."""

    text = attr.ib()  # type: str
    finish_reason = attr.ib()  # type: str
    input_tokens = attr.ib()  # type: int
    output_tokens = attr.ib()  # type: int
    model = attr.ib(default="")  # type: str
    """The one that answered, by the server's own name for it."""
    money = attr.ib(default=0.0)  # type: float


class Client(object):
    """One model at one URL. Several threads may send at once."""

    def __init__(self, settings, job, is_stopped):
        # type: (Settings, str, Callable[[], bool]) -> None
        """The job is `plan` or `compile`. Raises `BadInput` for whatever can be seen to be wrong without a call."""
        self.profile = profile = profile_for(settings, job)
        self._mask = Mask(profile)
        self.name = self._mask.reply(profile.settings.name)
        self.max_output_tokens = profile.settings.max_output_tokens  # type: int
        self.input_price = profile.settings.input_price  # type: float
        self.output_price = profile.settings.output_price  # type: float
        self._provider = provider_for(profile)
        self._transport = Transport(profile.address, profile.settings.timeout_seconds, is_stopped)
        self._faults = Faults(profile, self._mask)
        self._changes = set()  # type: Set[Change]

    def send(self, prompt, schema=None):
        # type: (str, Optional[Json]) -> Reply
        """Makes exactly one request. Raises `ProviderFault`, `NoAnswer` or `Stopped`."""
        request = Request(
            self.profile, prompt, schema if self.profile.settings.send_schema else None, self._changes.copy()
        )
        self._provider.fill(request)
        try:
            response = self._transport.post(self._provider.headers, json.dumps(request.body).encode("ascii"))
        except NoResponse as failure:
            raise self._faults.of_no_response(failure.cause)
        try:
            body = parse_json(response.text)
        except ValueError:
            body = None
        if response.status != 200 or body is None or carries_an_error(body):
            raise self._fault_in(response, body, request)
        try:
            answer = self._provider.read(body, prompt)
        except (AttributeError, LookupError, TypeError, ValueError):
            raise self._faults.of_a_stranger()
        return self._reply(answer, prompt, "%s" % (body.get("model") or self.name,))

    def _fault_in(self, response, body, request):
        # type: (Response, Any, Request) -> FailedCall
        error = ServerError(response, body)
        if response.status == 200 and body is None and not error.is_page:
            return self._faults.of_a_stranger()
        change = error.change_called_for(request.possible_changes)
        if not change:
            return self._faults.of_an_error(error)
        self._changes.add(change)
        return self._faults.of_a_change(error, change)

    def _reply(self, answer, prompt, model):
        # type: (Answer, str, str) -> Reply
        reply = Reply(
            self._mask.reply(answer.text),
            plain(self._mask.reply(answer.finish_reason), 40),
            answer.input_tokens or _estimate(prompt),
            answer.output_tokens or min(_estimate(answer.reasoning + answer.text), self.max_output_tokens),
            plain(self._mask.reply(model), 120),
        )
        try:
            problem = self._faults.of_an_answer(answer, answer_of(answer.text))
        except ModelFault as too_large:
            problem = "%s" % too_large
        if not problem:
            return reply
        fault = NoAnswer(problem, reply.input_tokens, reply.output_tokens)
        fault.model = reply.model
        raise fault


def _estimate(text):
    # type: (str) -> int
    return -(-len(text.encode("utf-8")) // _BYTES_PER_TOKEN)
