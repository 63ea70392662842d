"""The verbs that reach the planner or the world."""

from __future__ import absolute_import, division, print_function, unicode_literals

from typing import List

from utilityagent.agent import day as cycle
from utilityagent.messages import chat
from utilityagent.messages.reports import day_report
from utilityagent.server import jobs
from utilityagent.server.adopted import AdoptedVillage
from utilityagent.server.verbs.request import Request
from utilityagent.server.workers import Work
from utilityagent.util.errors import BadInput
from utilityagent.util.text import plain

_LONGEST_WISH = 240


def now(request):
    # type: (Request) -> List[str]
    adopted = _idle(request.running_village())
    if adopted.trial_days_left() == 0:
        raise BadInput(chat.TRIAL_AWAITS_DAWN)
    request.reply(chat.RUNNING_A_DAY)
    return _queue(request, adopted, lambda: jobs.run_day(adopted, "now"))


def preview(request):
    # type: (Request) -> List[str]
    adopted = _idle(request.village())
    request.reply(chat.PREVIEWING)
    request.workers.hand_over(
        adopted, lambda: jobs.show_preview(adopted), request.caller, request.caller, will_plan=True
    )
    return []


def approve(request):
    # type: (Request) -> List[str]
    adopted = request.running_village()
    return _queue(request, adopted, lambda: day_report(cycle.approve(adopted.village)))


def reject(request):
    # type: (Request) -> List[str]
    adopted = request.running_village()
    return _queue(request, adopted, lambda: day_report(cycle.reject(adopted.village)))


def undo(request):
    # type: (Request) -> List[str]
    adopted = request.village(takes_words=True)
    if [word.lower() for word in request.words] == ["pressure"]:
        return _queue(request, adopted, lambda: jobs.lift_pressure(adopted))
    day, count = request.day_or_count(1)
    return _queue(request, adopted, lambda: jobs.undo_days(adopted, day, count))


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


def _idle(adopted):
    # type: (AdoptedVillage) -> AdoptedVillage
    if adopted.is_open and adopted.village.activity:
        raise BadInput(chat.MID_DAY % adopted.name)
    return adopted


def _queue(request, adopted, work):
    # type: (Request, AdoptedVillage, Work) -> List[str]
    if adopted.is_open and adopted.village.activity:
        request.reply(chat.QUEUED % adopted.name)
    request.workers.hand_over(adopted, work, request.caller)
    return []
