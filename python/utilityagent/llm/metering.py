"""The one road to a model: each request is checked against the caps, and charged to the ledger."""

from __future__ import absolute_import, division, print_function, unicode_literals

import math
from typing import Any, Callable, Dict, List, Optional

import attr

from utilityagent.config import Settings
from utilityagent.llm import Model, Reply
from utilityagent.llm.spending import Cap, Ledger, Spend
from utilityagent.util.errors import FailedCall, ProviderFault
from utilityagent.util.files import to_json

Send = Callable[[str, str, Optional[Dict[str, Any]]], Reply]
"""Makes one request, from a stage's name, a prompt and a schema."""

_FRAMING_TOKENS = 400
"""For the chat template and any system prompt that the server adds."""


class MeteredModels(object):
    def __init__(self, settings, ledger, caps, is_stopped):
        # type: (Settings, Ledger, List[Cap], Callable[[], bool]) -> None
        """Raises `BadInput` for whatever can be seen to be wrong without a call."""
        self.planning = Model(settings, "plan", is_stopped)
        compiling = Model(settings, "compile", is_stopped)
        # One model for both jobs is one object, so that it learns only once what its server rejects.
        self.compiling = self.planning if compiling.profile.is_like(self.planning.profile) else compiling
        self._ledger = ledger
        self._caps = caps

    def send(self, stage, prompt, schema):
        # type: (str, str, Optional[Dict[str, Any]]) -> Reply
        model = self.compiling if stage in ("compile", "repair") else self.planning
        # No tokenizer makes more tokens than there are bytes.
        most_input = len((prompt + (to_json(schema) if schema else "")).encode("utf-8")) + _FRAMING_TOKENS
        settle = self._ledger.reserve(_spend(model, most_input, model.max_output_tokens), self._caps)
        try:
            reply = model.send(prompt, schema)
        except FailedCall as fault:
            if isinstance(fault, ProviderFault) and fault.may_be_billed:  # Nobody knows for how much.
                fault.input_tokens, fault.output_tokens = most_input, model.max_output_tokens
            actual = _spend(model, fault.input_tokens, fault.output_tokens)
            fault.model, fault.money = fault.model or model.name, actual.money
            settle(actual)
            raise
        actual = _spend(model, reply.input_tokens, reply.output_tokens)
        settle(actual)
        return attr.evolve(reply, money=actual.money)


def _spend(model, input_tokens, output_tokens):
    # type: (Model, int, int) -> Spend
    money = math.fsum([input_tokens * model.input_price, output_tokens * model.output_price]) / 1e6
    return Spend().plus(Spend(1, input_tokens + output_tokens, money))
