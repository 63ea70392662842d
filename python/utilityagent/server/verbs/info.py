"""The verbs that only tell. None of them waits for a day in progress."""

from __future__ import absolute_import, division, print_function, unicode_literals

from typing import List, Optional

from utilityagent.journal.checkpoint import remember
from utilityagent.journal.file import JournalFile
from utilityagent.messages import chat
from utilityagent.messages.reports import day_report, history_line, proposal_lines
from utilityagent.server.adopted import AdoptedVillage
from utilityagent.server.bridge import READING
from utilityagent.server.status import spending_line, state_line, status_lines
from utilityagent.server.verbs.adopt import adoption_line
from utilityagent.server.verbs.request import Request
from utilityagent.server.verbs.verb import verb
from utilityagent.util.errors import BadInput

_USUAL_DAYS, _MOST_DAYS = 7, 100


@verb("status", "[<village>]", "Show what the agent is doing, what it spends, and its last day.")
def status(request):
    # type: (Request) -> List[str]
    registry = request.registry
    if request.words or not registry.villages:
        villages = [request.village()]
    else:
        villages = [adopted for adopted in registry.villages if adopted.running] or registry.villages
        if any(it.is_found for it in villages):  # There may be dozens, so only the one that the caller stands in.
            here = registry.around(request.event.world, request.event.position) if request.event.position else []
            villages = [it for it in villages if not it.is_found or it in here]
            request.reply(adoption_line(registry))
    is_empty = not request.workers.server.describe().online
    for adopted in villages:
        request.reply(*status_lines(adopted, is_empty))
        request.workers.show_plan(adopted, request.caller)
    return [spending_line(registry.ledger)]


@verb("list", "", "List the villages.")
def list_villages(request):
    # type: (Request) -> List[str]
    if request.words:
        raise request.misuse()
    return [state_line(adopted) for adopted in request.registry.villages] or [chat.NO_VILLAGE]


@verb("history", "[<count> | day <number>] [<village>]", "Show the last days, or one in full.")
def history(request):
    # type: (Request) -> List[str]
    adopted = request.village(takes_words=True)
    day, count = request.day_or_count(_USUAL_DAYS)
    request.workers.send_to(READING, lambda: _history(adopted, day, min(count, _MOST_DAYS)), request.caller, adopted)
    return []


def _history(adopted, day, count):
    # type: (AdoptedVillage, Optional[int], int) -> List[str]
    journal = JournalFile(adopted.folder)
    latest = remember(journal).day_count
    if not latest or (day or 0) > latest:
        raise BadInput(chat.NO_SUCH_DAY % day if day else chat.NO_HISTORY % adopted.name)
    last = day or latest
    days = journal.days(last - count, last)[-count:]  # One more is read, for the change in utility.
    if not day:
        return [history_line(it) for it in days]
    return day_report(days[0]) + (proposal_lines(days[0]) if days[0].is_waiting else [])


VERBS = [status, list_villages, history]
