"""The one road to a model: each request is checked against the caps, and charged to the ledger."""

from __future__ import absolute_import, division, print_function, unicode_literals

from typing import Callable, List, Optional

from utilityagent.config import Settings
from utilityagent.llm.client import Client, Reply
from utilityagent.llm.spending import Cap, Ledger, Spend
from utilityagent.util.codec import Json, to_json
from utilityagent.util.errors import FailedCall, ProviderFault

_FRAMING_TOKENS = 400
"""For the chat template and any system prompt that the server adds."""


class Model(object):
    """What a day is given to ask. A replay's answers from a journal, and an experiment's asks its coordinator."""

    def send(self, stage, prompt, schema):
        # type: (str, str, Optional[Json]) -> Reply
        """Makes one request. The stages `compile` and `repair` are the compile model's, and the rest the planner's."""
        raise NotImplementedError


class MeteredModel(Model):
    """The models of the settings. Nothing of them is read before the first call, since a planner may need none."""

    def __init__(self, settings, ledger, caps, is_stopped):
        # type: (Settings, Ledger, List[Cap], Callable[[], bool]) -> None
        self._settings = settings
        self._ledger = ledger
        self._caps = caps
        self._is_stopped = is_stopped
        self._clients = []  # type: List[Client]

    def clients(self):
        # type: () -> List[Client]
        """For planning, and then any other for compiling. One for both learns only once what its server rejects."""
        if not self._clients:
            planning, compiling = (
                Client(self._settings, job, self._is_stopped, self._ledger.folder) for job in ("plan", "compile")
            )
            self._clients = [planning] if compiling.profile.is_like(planning.profile) else [planning, compiling]
        return self._clients

    def send(self, stage, prompt, schema):
        # type: (str, str, Optional[Json]) -> Reply
        client = self.clients()[-1 if stage in ("compile", "repair") else 0]
        # No tokenizer makes more tokens than there are bytes.
        most_input = len((prompt + (to_json(schema) if schema else "")).encode("utf-8")) + _FRAMING_TOKENS
        worst = client.price_of(most_input, client.max_output_tokens)
        settle = self._ledger.reserve(Spend(1, most_input + client.max_output_tokens, worst), self._caps)
        try:
            reply = client.send(prompt, schema)
        except FailedCall as fault:
            if isinstance(fault, ProviderFault) and fault.may_be_billed:  # Nobody knows for how much.
                fault.input_tokens, fault.output_tokens, fault.money = most_input, client.max_output_tokens, worst
            fault.model = fault.model or client.name
            settle(Spend(1, fault.input_tokens + fault.output_tokens, fault.money))
            raise
        settle(Spend(1, reply.input_tokens + reply.output_tokens, reply.money))
        return reply
