"""The estimate that asks the model."""

from __future__ import absolute_import, division, print_function, unicode_literals

from typing import Dict

from utilityagent.config.templates import render
from utilityagent.llm.calls import Calls
from utilityagent.llm.replies import read_object, require_whole
from utilityagent.llm.schemas import closed_object
from utilityagent.planning.compiler import Proposal
from utilityagent.planning.estimates.forecast import Forecast
from utilityagent.util.errors import ModelFault
from utilityagent.util.text import listed, plain, rounded

_SCHEMA = closed_object([("reason", {"type": "string"}), ("gain", {"type": "number"})])
_LARGEST = 1e9


def ask_for_a_forecast(calls, template, fields, proposal, baseline):
    # type: (Calls, str, Dict[str, str], Proposal, float) -> Forecast
    """The model is asked for the change from today, so today's utility is its baseline."""
    if not proposal.share_accepted():
        return Forecast.of_refusal(baseline, proposal.problems())
    orders = listed([plain(order.label, 120) for order in proposal.orders if not order.refusal], 12, "\n")
    reply = calls.ask("estimate", render(template, dict(fields, orders=orders)), _SCHEMA)
    require_whole(reply.finish_reason)
    answer = read_object(reply.text, "gain") or {}
    try:
        gain = float("%s" % answer["gain"])
    except (KeyError, ValueError):
        gain = _LARGEST
    if not abs(gain) < _LARGEST:
        raise ModelFault('The estimate has no JSON object with a number as its "gain".')
    return Forecast(rounded(gain), baseline, plain("%s" % (answer.get("reason") or "",), 200))
