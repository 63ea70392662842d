"""A day as players are told it. No word of it is the model's, so a petition can put nothing in anybody else's chat."""

from __future__ import absolute_import, division, print_function, unicode_literals

import re
from typing import List

from utilityagent.journal import reasons
from utilityagent.journal.days import Day
from utilityagent.journal.parts import Order
from utilityagent.journal.since_dawn import AGENT
from utilityagent.messages.causes import what_befell
from utilityagent.messages.orders import deed_and_reason
from utilityagent.util.text import counted, listed

_WHY_NOT = {
    reasons.REJECTED: "An admin turned the agent's plan down, so nothing changed.",
    reasons.LAPSED: "No admin approved the agent's plan in time, so nothing changed.",
    reasons.CANCELED: "The server did not allow the agent's plan, so nothing changed.",
    reasons.OFF_LIMITS: "The land is protected, so the agent did nothing.",
    reasons.CAPPED: "The agent has used up its budget, so it did nothing.",
}
_OUTCOMES = {
    "refused": "The agent's plan was against its rules, so nothing changed.",
    "no-effect": "The agent's plan changed nothing.",
    "failed": "The agent could not do its work, so nothing changed.",
    "skipped": "The agent found nothing worth doing, and let the village be.",
}
_MADE_UP_NAME = re.compile("_-?[0-9]+_-?[0-9]+(_[0-9]+)?$")


def title_of(name):
    # type: (str) -> str
    """A name such as `world_189_329` means nothing to a player."""
    return "the village" if _MADE_UP_NAME.search(name) else name


def done_orders(day):
    # type: (Day) -> List[Order]
    changing = {it.order for it in day.results if it.changed}
    return [order for index, order in enumerate(day.orders) if index in changing]


def what_it_did(day):
    # type: (Day) -> str
    """And why, for a day that is over."""
    done = done_orders(day)
    if day.is_damaged:
        return "The record of what the agent did is lost."
    if not done:
        return _WHY_NOT.get(day.reason or "") or _OUTCOMES[day.outcome]
    sentences = ["The agent chose to %s." % ", ".join(part for part in deed_and_reason(done[0]) if part)]
    sentences += ["It did %s too." % counted(len(done) - 1, "other thing")] * bool(done[1:])
    sentences += ["Not all of its plan was carried out."] * bool(day.failures or day.error)
    sentences += ["An admin later undid this."] * day.is_undone
    return " ".join(sentences + ["The world has since gone back to before that."] * day.is_rolled_back)


def births_and_deaths(day):
    # type: (Day) -> str
    """Those before its dawn, but for the agent's own doing, which `what_it_did` has told."""
    parts = [it for it in day.causes if it.how != AGENT and (it.killer is not None or it.cause == "born")]
    return "Since the last dawn: %s." % listed([what_befell(it, None) for it in parts], 3, "; ") if parts else ""
