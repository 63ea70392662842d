"""Where the guard or a cap stepped in, as far as the journal tells."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from utilityagent.journal.days import Day
from utilityagent.util.text import plain

_SETTING = re.compile(r"\b(?:limits|guard|costs)\.[a-z]+(?:-[a-z]+)*")
_CAP = re.compile(r"limits\.|costs\.|guard\.(population|\w+-per-day)")


class Intervention(NamedTuple):
    """One refusal, mend or cap."""

    what: str
    setting: str
    """Empty if the message names none."""
    message: str


def interventions_in(day: Day, repaired: list[str], population_limit: int | None) -> list[Intervention]:
    """One for each kind and setting, however often it came up that day."""
    found: dict[tuple[str, str], Intervention] = {}
    for what, message in _messages(day, repaired, population_limit):
        setting = match.group() if (match := _SETTING.search(message)) else ""
        what = "Stopped by a cap" if _CAP.match(setting) else what
        found.setdefault((what, setting), Intervention(what, setting, plain(message, 300)))
    return list(found.values())


def _messages(day: Day, repaired: list[str], population_limit: int | None) -> Iterator[tuple[str, str]]:
    refusals = [it.message for it in day.results if it.status == "refused"]
    refusals += [it.refusal for it in day.orders if it.refusal]
    refusals += [it for it in [day.error, *(draft.reason for draft in day.drafts)] if it and _SETTING.search(it)]
    narrowings = [remark for order in day.orders for remark in order.remarks]
    narrowings += [it.message for it in day.results if it.spared]
    yield from (("Refused by the guard", it) for it in refusals)
    yield from (("Narrowed or mended", it) for it in narrowings)
    yield from (("Sent back for repair", it) for it in repaired)
    # A planner with no model passes over what would be refused, which leaves no other trace.
    if population_limit is not None and sum(day.creatures.values()) >= population_limit:
        yield "", f"The village is at its limit of {population_limit} creatures (guard.population)."
