"""One request to a model, from the prompt to a reply or a fault."""

from __future__ import absolute_import, division, print_function, unicode_literals

import json
import math
from typing import Callable, Optional, Tuple

import attr

from utilityagent.config import Settings
from utilityagent.llm.adaptations import Adaptations
from utilityagent.llm.fallbacks import NO_SCHEMA, OTHER_API
from utilityagent.llm.faults import Faults, ServerError, carries_an_error
from utilityagent.llm.masking import Mask
from utilityagent.llm.profile import Profile, profile_for
from utilityagent.llm.providers import Answer, Request, provider_for
from utilityagent.llm.replies import answer_of, is_cut_off
from utilityagent.llm.response import NoResponse, Response
from utilityagent.llm.streams import documents_in
from utilityagent.llm.transport import Transport
from utilityagent.util.codec import SPARSE, Json
from utilityagent.util.errors import FailedCall, ModelFault, NoAnswer
from utilityagent.util.text import plain

_CACHE_WRITE_SURCHARGE = 0.25
"""OpenAI and Anthropic both add this share of the input price."""
_SCHEMA_MISHANDLED = "The server took the schema but gave no answer, so it is asked as if {send-schema} were false."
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
    reasoning = attr.ib(default="", metadata=SPARSE)  # type: str
    """What came apart from the text. It is only ever recorded."""


class _Route(object):
    """One endpoint, and the API that is spoken there."""

    def __init__(self, profile, mask, is_stopped):
        # type: (Profile, Mask, Callable[[], bool]) -> None
        self.profile = profile
        self.provider = provider_for(profile)
        self.transport = Transport(profile.address, profile.settings.timeout_seconds, is_stopped)
        self.faults = Faults(profile, mask)


class Client(object):
    """One model at one URL. Several threads may send at once."""

    def __init__(self, settings, job, is_stopped, folder=None):
        # type: (Settings, str, Callable[[], bool], Optional[str]) -> None
        """The job is `plan` or `compile`. Raises `BadInput` for whatever can be seen to be wrong without a call."""
        self.profile = profile = profile_for(settings, job)
        self._mask = Mask(profile)
        self.name = self._mask.reply(profile.settings.name)
        self.max_output_tokens = profile.settings.max_output_tokens  # type: int
        self.input_price = profile.settings.input_price  # type: float
        self.output_price = profile.settings.output_price  # type: float
        self.adaptations = Adaptations(profile, folder)
        self._signs_against_the_schema = 0
        addresses = (profile.address, profile.address.second_guess)
        self._routes = [_Route(profile.at(it), self._mask, is_stopped) for it in addresses if it]

    def api(self):
        # type: () -> str
        """The one that the next request will speak."""
        return self._routes[-1 if OTHER_API in self.adaptations.in_force() else 0].profile.address.provider

    def price_of(self, input_tokens, output_tokens):
        # type: (float, float) -> float
        return float("%.9f" % (math.fsum([input_tokens * self.input_price, output_tokens * self.output_price]) / 1e6))

    def send(self, prompt, schema=None):
        # type: (str, Optional[Json]) -> Reply
        """Makes exactly one request. Raises `ProviderFault`, `NoAnswer` or `Stopped`."""
        schema = schema if self.profile.settings.send_schema else None
        request = Request(self.profile, prompt, schema, self.adaptations.in_force())
        route = self._routes[-1 if self._routes[1:] and not request.unless(OTHER_API) else 0]
        route.provider.fill(request)
        try:
            response = route.transport.post(route.provider.headers, json.dumps(request.body).encode("ascii"))
        except NoResponse as failure:
            raise route.faults.of_no_response(failure.cause)
        answer, model = self._read(response, request, route)
        reply = self._reply(answer, prompt, model)
        fault = self._fault_of(answer, request, route.faults)
        if fault:
            fault.input_tokens, fault.output_tokens = reply.input_tokens, reply.output_tokens
            fault.model, fault.money = reply.model, reply.money
            fault.reasoning = reply.reasoning + reply.text.strip()  # Text that is no answer is recorded nowhere else.
            fault.refusal = self._mask.reply(answer.refusal or "") if answer.is_declined else None
            raise fault
        self._learn_from_success(request)
        return reply

    def _read(self, response, request, route):
        # type: (Response, Request, _Route) -> Tuple[Answer, str]
        """With the server's name for the model."""
        documents, rest = documents_in(response.text)
        errors = [it for it in documents if carries_an_error(it)]
        if response.status != 200 or errors:
            body = (errors or documents or [None])[0]
            raise self._fault_in(ServerError(response, body), request, route.faults)
        if not documents:
            raise route.faults.of_no_document(ServerError(response, None), rest)
        try:
            whole = route.provider.join(documents)
            if whole is None:
                raise route.faults.of_no_response("unfinished")
            return route.provider.read(whole, request.prompt), "%s" % (whole.get("model") or self.name,)
        except (AttributeError, LookupError, TypeError, ValueError):
            raise route.faults.of_no_response("unfinished") if rest[:1] == "{" else route.faults.of_a_stranger()

    def _learn_from_success(self, request):
        # type: (Request) -> None
        if NO_SCHEMA in request.possible_changes:
            self._signs_against_the_schema = 0
        elif self._signs_against_the_schema == 1:  # One empty answer can be chance.
            self.adaptations.give_up(NO_SCHEMA)
        self.adaptations.keep(request.changes_made)

    def _fault_in(self, error, request, faults):
        # type: (ServerError, Request, Faults) -> FailedCall
        change = error.change_called_for(request.possible_changes)
        if change:
            self._signs_against_the_schema = 0
            self.adaptations.try_out(change)
            return faults.of_a_change("The server rejected the request, so from now on %s." % change.told, error)
        if error.is_nothing_there():
            self.adaptations.give_up(OTHER_API)
        # Another server may have taken the place of the one that called for them.
        if (
            error.is_about_the_request() or error.is_nothing_there()
        ) and request.changes_made & self.adaptations.kept():
            self.adaptations.forget()
            return faults.of_a_change("The server rejected what used to work, so the request is made afresh.", error)
        return faults.of_an_error(error)

    def _fault_of(self, answer, request, faults):
        # type: (Answer, Request, Faults) -> Optional[FailedCall]
        if answer.has_failed:
            return faults.of_a_failure(answer)
        try:
            problem = faults.of_an_answer(answer, answer_of(answer.text))
        except ModelFault as too_large:
            return NoAnswer("%s" % too_large)
        if problem and _could_be_the_schemas_doing(answer):
            if NO_SCHEMA in request.possible_changes:
                self._signs_against_the_schema += 2 if answer.reasoning.lstrip().startswith("{") else 1
                self.adaptations.try_out(NO_SCHEMA)
                return faults.of_a_change(_SCHEMA_MISHANDLED)
            if NO_SCHEMA in request.changes_made:
                self._signs_against_the_schema = 0
                self.adaptations.give_up(NO_SCHEMA)
        return NoAnswer(problem) if problem else None

    def _reply(self, answer, prompt, model):
        # type: (Answer, str, str) -> Reply
        taken = answer.input_tokens or _estimate(prompt)
        given = answer.output_tokens or min(_estimate(answer.reasoning + answer.text), self.max_output_tokens)
        return Reply(
            self._mask.reply(answer.text),
            plain(self._mask.reply(answer.finish_reason), 40),
            taken,
            given,
            plain(self._mask.reply(model), 120),
            self.price_of(taken + _CACHE_WRITE_SURCHARGE * answer.cache_writes, given),
            self._mask.reply(answer.reasoning),
        )


def _could_be_the_schemas_doing(answer):
    # type: (Answer) -> bool
    """Some servers hold the reasoning to the schema, which ends the reply. Others let blank space run to the limit."""
    is_all_blank = bool(answer.text) and not (answer.text.strip() or answer.reasoning)
    was_free_to_answer = answer.refusal is None and not answer.was_prompt_cut
    return was_free_to_answer and (is_all_blank or not is_cut_off(answer.finish_reason))


def _estimate(text):
    # type: (str) -> int
    return -(-len(text.encode("utf-8")) // _BYTES_PER_TOKEN)
