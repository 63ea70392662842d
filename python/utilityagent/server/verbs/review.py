"""The verbs by which an admin oversees what the agent does."""

from __future__ import absolute_import, division, print_function, unicode_literals

from typing import List

from utilityagent.agent import day as cycle
from utilityagent.agent.why import explain
from utilityagent.messages import chat
from utilityagent.messages.reports import day_report
from utilityagent.server import jobs
from utilityagent.server.bridge import READING
from utilityagent.server.verbs.request import Request
from utilityagent.server.verbs.verb import verb
from utilityagent.util.errors import BadInput
from utilityagent.util.geometry import block_of
from utilityagent.util.text import lowered, plain

_LONGEST_WISH = 240


@verb("preview", "[<village>]", "Plan a day, and run nothing.")
def preview(request):
    # type: (Request) -> List[str]
    adopted = request.require_idle(request.village())
    request.reply(chat.PREVIEWING)
    request.workers.hand_over(
        adopted, lambda: jobs.show_preview(adopted), request.caller, request.caller, will_plan=True
    )
    return []


@verb("approve", "[<village>]", "Run the day that is waiting.")
def approve(request):
    # type: (Request) -> List[str]
    adopted = request.running_village()
    return request.queue(adopted, lambda: day_report(cycle.approve(adopted.village)))


@verb("reject", "[<village>]", "Drop the day that is waiting.")
def reject(request):
    # type: (Request) -> List[str]
    adopted = request.running_village()
    return request.queue(adopted, lambda: day_report(cycle.reject(adopted.village)))


@verb("undo", "[<count> | day <number> | pressure] [<village>]", "Take back the last day, the last few, or one.")
def undo(request):
    # type: (Request) -> List[str]
    adopted = request.village(takes_words=True)
    if [lowered(word) for word in request.words] == ["pressure"]:
        return request.queue(adopted, lambda: jobs.lift_pressure(adopted))
    day, count = request.day_or_count(1)
    return request.queue(adopted, lambda: jobs.undo_days(adopted, day, count))


@verb("why", "[<x> <y> <z>] [<village>]", "Show which day and plan changed the block that you look at.")
def why(request):
    # type: (Request) -> List[str]
    adopted, workers, caller = request.village(takes_words=True), request.workers, request.caller
    if not request.words and not request.event.looking_at:
        raise BadInput(chat.LOOK_AT_A_BLOCK)
    position = request.position(request.words) if request.words else block_of(request.event.looking_at or ())
    if adopted.is_watched:
        workers.send_to(READING, lambda: explain(adopted.village, position), caller, adopted)
    else:
        workers.hand_over(adopted, lambda: explain(adopted.village, position), caller, caller)
    return []


@verb("suggest", "[<village>] <text>", "Make a wish for the next plan.")
def suggest(request):
    # type: (Request) -> List[str]
    named = request.registry.named(request.words[0]) if request.words else None
    wish = plain(" ".join(request.words[1:] if named else request.words))
    if not wish:
        raise request.misuse()
    if len(wish) > _LONGEST_WISH:
        raise BadInput(chat.WISH_TOO_LONG % (_LONGEST_WISH, len(wish)))
    adopted = named or request.obvious_village()
    setup = (
        adopted.village.setup if adopted.is_watched else request.workers.setup_for(adopted.name, request.caller, False)
    )
    planner = setup.planner
    if not planner.uses_model:
        raise BadInput(chat.WISH_UNHEARD % (adopted.name, planner.name))
    replaced, adopted.wish = adopted.wish, wish
    adopted.save()
    return [chat.WISH_NOTED % (adopted.name, wish)] + [chat.WISH_REPLACES] * bool(replaced)


VERBS = [preview, approve, reject, undo, why, suggest]
