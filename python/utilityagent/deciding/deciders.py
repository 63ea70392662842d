"""How hard to think: which draft runs, if any."""

from __future__ import absolute_import, division, print_function, unicode_literals

import itertools
from typing import List, Optional, Tuple

import attr

from utilityagent.compiling.compiler import Proposal
from utilityagent.deciding.asked import ask_for_a_forecast
from utilityagent.deciding.drafting import Desk, Draft
from utilityagent.deciding.forecast import Forecast
from utilityagent.errors import ModelFault, OutOfCalls
from utilityagent.text import precise, rounded, signed

_REPEATED = "It is a plan that was already rejected today."

_Judged = Tuple[Draft, Forecast]


def decide(desk):
    # type: (Desk) -> Optional[Proposal]
    village, settings = desk.village, desk.village.settings
    if settings["agent.decider"] == "free":
        return next((draft.proposal for draft in desk.drafts(0)), None)
    is_maximizing = settings["agent.decider"] == "maximizing"
    judged = _deliberate(desk, rounded(settings["agent.high-bar"] * desk.estimator.stake()) if is_maximizing else 0.0)
    if not judged:
        return None
    draft, forecast = max(judged, key=lambda pair: pair[1].gain)
    proposal = draft.proposal
    if proposal and forecast.gain > 0 and draft is not judged[-1][0]:
        proposal, forecast = _check_again(desk, proposal, forecast)
    runs = proposal is not None and forecast.gain > 0
    gain = forecast.gain if runs else 0.0
    expected = rounded(forecast.baseline + gain)
    village.record("decision", runs=runs, plan=draft.plan, drafts=len(judged), gain=gain, expected_utility=expected)
    return proposal if runs else None


def _deliberate(desk, bar):
    # type: (Desk, float) -> List[_Judged]
    """Drafts until one is a gain and clears the bar, or the drafts or the calls run out."""
    village, settings = desk.village, desk.village.settings
    judged = []  # type: List[_Judged]
    try:
        for draft in itertools.islice(desk.drafts(settings["agent.thinking-ticks"]), settings["agent.drafts"]):
            forecast = _forecast(desk, draft, judged)
            judged.append((draft, forecast))
            passes = forecast.gain > 0 and forecast.gain >= bar
            wanted = "at least %s" % precise(bar) if bar else "more than 0"
            reason = "Its expected gain is %s, and %s is wanted. %s" % (signed(forecast.gain), wanted, forecast.reason)
            verdict = "run it" if passes else "plan again"
            village.record("draft", plan=draft.plan, verdict=verdict, gain=forecast.gain, reason=reason)
            if passes:
                break
            desk.reject(draft, reason)
    except ModelFault as fault:
        # A gain that is already in hand is not thrown away. The journal has the call that failed.
        if not any(forecast.gain > 0 or isinstance(fault, OutOfCalls) for _, forecast in judged):
            raise
    return judged


def _forecast(desk, draft, judged):
    # type: (Desk, Draft, List[_Judged]) -> Forecast
    if draft.proposal is None:
        return Forecast(0.0, judged[-1][1].baseline, _REPEATED)
    if desk.village.settings["agent.estimator"] == "model":
        return ask_for_a_forecast(desk, draft.plan, draft.proposal)
    return desk.estimator.forecast(draft.proposal)


def _check_again(desk, proposal, forecast):
    # type: (Desk, Proposal, Forecast) -> Tuple[Proposal, Forecast]
    """The world has moved on since an earlier draft was judged. The model is not paid to judge it twice."""
    desk.look_again()
    proposal = proposal.redo()
    if desk.village.settings["agent.estimator"] == "computed":
        return proposal, desk.estimator.forecast(proposal)
    return proposal, forecast if proposal.share_accepted() else attr.evolve(forecast, gain=0.0)
