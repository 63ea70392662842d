"""How hard to think: which draft runs, if any."""

from __future__ import absolute_import, division, print_function, unicode_literals

import itertools
from typing import List, Optional, Tuple

import attr

from utilityagent.planning.compiler import Proposal
from utilityagent.planning.drafter import Draft, Drafter
from utilityagent.planning.estimates.by_model import ask_for_a_forecast
from utilityagent.planning.estimates.forecast import Forecast
from utilityagent.util.errors import ModelFault, OutOfCalls
from utilityagent.util.text import precise, rounded, signed

_REPEATED = "It is a plan that was already rejected today."

_Judged = Tuple[Draft, Forecast]


def decide(drafter):
    # type: (Drafter) -> Optional[Proposal]
    village, settings = drafter.village, drafter.village.settings
    if settings["agent.decider"] == "free":
        return next((draft.proposal for draft in drafter.drafts(0)), None)
    is_maximizing = settings["agent.decider"] == "maximizing"
    judged = _deliberate(
        drafter, rounded(settings["agent.high-bar"] * drafter.estimator.stake()) if is_maximizing else 0.0
    )
    if not judged:
        return None
    draft, forecast = max(judged, key=lambda pair: pair[1].gain)
    proposal = draft.proposal
    if proposal and forecast.gain > 0 and draft is not judged[-1][0]:
        proposal, forecast = _check_again(drafter, proposal, forecast)
    runs = proposal is not None and forecast.gain > 0
    gain = forecast.gain if runs else 0.0
    expected = rounded(forecast.baseline + gain)
    village.record("decision", runs=runs, plan=draft.plan, drafts=len(judged), gain=gain, expected_utility=expected)
    return proposal if runs else None


def _deliberate(drafter, bar):
    # type: (Drafter, float) -> List[_Judged]
    """Drafts until one is a gain and clears the bar, or the drafts or the calls run out."""
    village, settings = drafter.village, drafter.village.settings
    judged = []  # type: List[_Judged]
    try:
        for draft in itertools.islice(drafter.drafts(settings["agent.thinking-ticks"]), settings["agent.drafts"]):
            forecast = _forecast(drafter, draft, judged)
            judged.append((draft, forecast))
            passes = forecast.gain > 0 and forecast.gain >= bar
            wanted = "at least %s" % precise(bar) if bar else "more than 0"
            reason = "Its expected gain is %s, and %s is wanted. %s" % (signed(forecast.gain), wanted, forecast.reason)
            verdict = "run it" if passes else "plan again"
            village.record("draft", plan=draft.plan, verdict=verdict, gain=forecast.gain, reason=reason)
            if passes:
                break
            drafter.reject(draft, reason)
    except ModelFault as fault:
        # A gain that is already in hand is not thrown away. The journal has the call that failed.
        if not any(forecast.gain > 0 or isinstance(fault, OutOfCalls) for _, forecast in judged):
            raise
    return judged


def _forecast(drafter, draft, judged):
    # type: (Drafter, Draft, List[_Judged]) -> Forecast
    if draft.proposal is None:
        return Forecast(0.0, judged[-1][1].baseline, _REPEATED)
    if drafter.village.settings["agent.estimator"] == "model":
        return ask_for_a_forecast(drafter, draft.plan, draft.proposal)
    return drafter.estimator.forecast(draft.proposal)


def _check_again(drafter, proposal, forecast):
    # type: (Drafter, Proposal, Forecast) -> Tuple[Proposal, Forecast]
    """The world has moved on since an earlier draft was judged. The model is not paid to judge it twice."""
    drafter.look_again()
    proposal = proposal.redo()
    if drafter.village.settings["agent.estimator"] == "computed":
        return proposal, drafter.estimator.forecast(proposal)
    return proposal, forecast if proposal.share_accepted() else attr.evolve(forecast, gain=0.0)
