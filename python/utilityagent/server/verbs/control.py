"""The verbs that set a known village going, or halt it."""

from __future__ import absolute_import, division, print_function, unicode_literals

import os
from typing import List

from utilityagent.messages import chat
from utilityagent.messages.colors import GOOD, WARNING, colored
from utilityagent.server import jobs
from utilityagent.server.adopted import AdoptedVillage
from utilityagent.server.refresh import carry_on
from utilityagent.server.verbs.request import Request
from utilityagent.server.verbs.verb import verb
from utilityagent.util.errors import BadInput
from utilityagent.util.text import lowered


@verb("stop", "[<village>]", "Stop acting, and end any trial.")
def stop(request):
    # type: (Request) -> List[str]
    adopted = request.village()
    if not adopted.running and not adopted.is_open:
        raise BadInput(chat.NOT_RUNNING.format(adopted.name))
    abandoned = [chat.TRIAL_ABANDONED % adopted.trial.label] if adopted.trial else []
    request.registry.stop(adopted)
    return [chat.STOPPED % adopted.name] + abandoned


@verb("pause", "[<village>]", "Stop acting until you resume.")
def pause(request):
    # type: (Request) -> List[str]
    adopted = request.village()
    if not adopted.should_run:
        raise BadInput((chat.IS_PAUSED if adopted.paused else chat.NOT_RUNNING).format(adopted.name))
    request.registry.pause(adopted)
    return [chat.PAUSED.format(adopted.name)]


@verb("resume", "[<village>]", "Carry on after a pause or a back-off.")
def resume(request):
    # type: (Request) -> List[str]
    adopted = request.village()
    if not adopted.running:
        raise BadInput(chat.NOT_RUNNING.format(adopted.name))
    if adopted.is_watched and not adopted.schedule.is_backing_off:
        raise BadInput(chat.ALREADY_RUNNING % adopted.name)
    if not adopted.is_watched:
        carry_on(request.workers, adopted)
    request.reply(colored(GOOD, chat.RESUMED % adopted.name))
    try_again(request, [adopted])
    return []


@verb("now", "[<village>]", "Run a day without waiting for dawn.")
def now(request):
    # type: (Request) -> List[str]
    adopted = request.require_idle(request.running_village())
    if adopted.trial_days_left() == 0:
        raise BadInput(chat.TRIAL_AWAITS_DAWN)
    request.reply(chat.RUNNING_A_DAY)
    return request.queue(adopted, lambda: jobs.live_a_day(adopted, "now"))


@verb("remove", "[<village>] [confirm]", "Forget a village. What it built stays.")
def remove(request):
    # type: (Request) -> List[str]
    is_confirmed = len(request.words) == 2 and lowered(request.words.pop()) == "confirm"
    if len(request.words) != 1:
        raise request.misuse()
    adopted = request.village()
    if is_confirmed:
        return [chat.REMOVED % (adopted.name, os.path.basename(request.registry.remove(adopted)))]
    return [chat.WOULD_REMOVE % (adopted.name, adopted.name), colored(WARNING, chat.CONFIRM_REMOVAL % adopted.name)]


def try_again(request, villages):
    # type: (Request, List[AdoptedVillage]) -> None
    for adopted in villages:
        if adopted.is_found:  # Its next day comes in its turn.
            adopted.schedule.forgive()
        elif adopted.schedule.is_backing_off:
            _run_now(request, adopted)
    request.registry.sprint.adjust()


def _run_now(request, adopted):
    # type: (Request, AdoptedVillage) -> None
    request.workers.hand_over(adopted, lambda: jobs.live_a_day(adopted, "now"), request.caller)


VERBS = [stop, pause, resume, now, remove]
