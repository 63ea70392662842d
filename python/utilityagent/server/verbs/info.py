"""The verbs that only tell. None of them waits for a day in progress."""

from __future__ import absolute_import, division, print_function, unicode_literals

import os
from typing import List, Optional

from utilityagent.journal.checkpoint import remember
from utilityagent.journal.days import read_days
from utilityagent.journal.jsonl import JOURNAL, Journal
from utilityagent.messages import chat
from utilityagent.messages.reports import day_report, history_line
from utilityagent.messages.why import explain
from utilityagent.server.adopted import AdoptedVillage
from utilityagent.server.status import spending_line, state_line, status_lines
from utilityagent.server.verbs.request import Request
from utilityagent.util.errors import BadInput
from utilityagent.util.geometry import block_of

_READING = "reading"
"""The lane for whatever reads a journal."""
_USUAL_DAYS, _MOST_DAYS = 7, 100


def status(request):
    # type: (Request) -> List[str]
    registry = request.registry
    if request.words or not registry.villages:
        villages = [request.village()]
    else:
        villages = [adopted for adopted in registry.villages if adopted.running] or registry.villages
    is_empty = not request.workers.server.describe()["online"]
    return [line for adopted in villages for line in status_lines(adopted, is_empty)] + [spending_line(registry.ledger)]


def list_villages(request):
    # type: (Request) -> List[str]
    if request.words:
        raise request.misuse()
    return [state_line(adopted) for adopted in request.registry.villages] or [chat.NO_VILLAGE]


def history(request):
    # type: (Request) -> List[str]
    adopted = request.village(takes_words=True)
    day, count = request.day_or_count(_USUAL_DAYS)
    request.workers.send_to(_READING, lambda: _history(adopted, day, min(count, _MOST_DAYS)), request.caller, adopted)
    return []


def _history(adopted, day, count):
    # type: (AdoptedVillage, Optional[int], int) -> List[str]
    journal = Journal(os.path.join(adopted.folder, JOURNAL))
    latest = remember(journal).day_count
    if not latest or (day or 0) > latest:
        raise BadInput(chat.NO_SUCH_DAY % day if day else chat.NO_HISTORY % adopted.name)
    last = day or latest
    first = max(1, last - count)  # One more, for the change in utility.
    days = read_days(it for it in journal.read(from_day=first) if first <= it["day"] <= last)[-count:]
    return day_report(days[0]) if day else [history_line(it) for it in days]


def why(request):
    # type: (Request) -> List[str]
    adopted, workers, caller = request.village(takes_words=True), request.workers, request.caller
    if not request.words and "looking_at" not in request.event:
        raise BadInput(chat.LOOK_AT_A_BLOCK)
    position = request.position(request.words) if request.words else block_of(request.event["looking_at"])
    if adopted.is_watched:
        workers.send_to(_READING, lambda: explain(adopted.village, position), caller, adopted)
    else:
        workers.hand_over(adopted, lambda: explain(adopted.village, position), caller, caller)
    return []
