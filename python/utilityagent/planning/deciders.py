"""How hard to think: which draft runs, if any."""

from __future__ import absolute_import, division, print_function, unicode_literals

import itertools
from typing import List, Optional, Tuple

import attr

from utilityagent.config.settings import AgentSettings
from utilityagent.journal import records
from utilityagent.journal.journal import Journal
from utilityagent.planning.compiler import Proposal
from utilityagent.planning.drafter import Draft, Drafter
from utilityagent.planning.estimates.forecast import Forecast
from utilityagent.util.errors import ModelFault, OutOfCalls
from utilityagent.util.text import precise, rounded, signed

_REPEATED = "It is a plan that was already rejected today."

_Judged = Tuple[Draft, Forecast]


def decide(drafter, settings, journal):
    # type: (Drafter, AgentSettings, Journal) -> Optional[Proposal]
    if settings.decider == "free":
        return next((draft.proposal for draft in drafter.drafts(0)), None)
    bar = rounded(settings.high_bar * drafter.estimator.stake()) if settings.decider == "maximizing" else 0.0
    judged = _deliberate(drafter, bar, settings, journal)
    if not judged:
        return None
    draft, forecast = max(judged, key=lambda pair: pair[1].gain)
    proposal = draft.proposal
    if proposal and forecast.gain > 0 and draft is not judged[-1][0]:
        proposal, forecast = _check_again(drafter, proposal, forecast, settings)
    runs = proposal is not None and forecast.gain > 0
    gain = forecast.gain if runs else 0.0
    journal.record(records.Decision(draft.plan, runs, len(judged), gain, rounded(forecast.baseline + gain)))
    return proposal if runs else None


def _deliberate(drafter, bar, settings, journal):
    # type: (Drafter, float, AgentSettings, Journal) -> List[_Judged]
    """Drafts until one is a gain and clears the bar, or the drafts or the calls run out."""
    judged = []  # type: List[_Judged]
    try:
        for draft in itertools.islice(drafter.drafts(settings.thinking_ticks), settings.drafts):
            if draft.proposal:
                forecast = drafter.forecast(draft.plan, draft.proposal)
            else:
                forecast = Forecast(0.0, judged[-1][1].baseline, _REPEATED)
            judged.append((draft, forecast))
            passes = forecast.gain > 0 and forecast.gain >= bar
            wanted = "at least %s" % precise(bar) if bar else "more than 0"
            reason = "Its expected gain is %s, and %s is wanted. %s" % (signed(forecast.gain), wanted, forecast.reason)
            journal.record(records.Draft(draft.plan, "run it" if passes else "plan again", forecast.gain, reason))
            if passes:
                break
            drafter.reject(draft, reason)
    except ModelFault as fault:
        # A gain that is already in hand is not thrown away. The journal has the call that failed.
        if not any(forecast.gain > 0 or isinstance(fault, OutOfCalls) for _, forecast in judged):
            raise
    return judged


def _check_again(drafter, proposal, forecast, settings):
    # type: (Drafter, Proposal, Forecast, AgentSettings) -> Tuple[Proposal, Forecast]
    """The world has moved on since an earlier draft was judged. The model is not paid to judge it twice."""
    drafter.look_again()
    proposal = proposal.redo()
    if settings.estimator == "computed":
        return proposal, drafter.estimator.forecast(proposal)
    return proposal, forecast if proposal.share_accepted() else attr.evolve(forecast, gain=0.0)
