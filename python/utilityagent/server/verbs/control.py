"""The verbs that set a known village going, or halt it."""

from __future__ import absolute_import, division, print_function, unicode_literals

from typing import List, Optional

from utilityagent.messages import chat
from utilityagent.messages.colors import BAD, GOOD, WARNING, colored
from utilityagent.server import jobs
from utilityagent.server.adopted import AdoptedVillage
from utilityagent.server.verbs.request import Request
from utilityagent.server.workers import Workers
from utilityagent.util.errors import BadInput, HostFault
from utilityagent.util.text import counted, suggestion


def stop(request):
    # type: (Request) -> List[str]
    adopted = request.village()
    if not adopted.running and not adopted.is_open:
        raise BadInput(chat.NOT_RUNNING % adopted.name)
    abandoned = [chat.TRIAL_ABANDONED % adopted.trial["label"]] if adopted.trial else []
    request.registry.stop(adopted)
    return [chat.STOPPED % adopted.name] + abandoned


def pause(request):
    # type: (Request) -> List[str]
    adopted = request.village()
    if not adopted.should_run:
        raise BadInput((chat.IS_PAUSED if adopted.paused else chat.NOT_RUNNING) % adopted.name)
    request.registry.pause(adopted)
    return [chat.PAUSED % adopted.name]


def resume(request):
    # type: (Request) -> List[str]
    adopted = request.village()
    if not adopted.running:
        raise BadInput(chat.NOT_RUNNING % adopted.name)
    if adopted.is_watched and not adopted.schedule.is_backing_off:
        raise BadInput(chat.ALREADY_RUNNING % adopted.name)
    if not adopted.is_watched:
        carry_on(request.workers, adopted, request.caller)
    request.reply(colored(GOOD, chat.RESUMED % adopted.name))
    _try_again(request, [adopted])
    return []


def reload_all(request):
    # type: (Request) -> List[str]
    registry = request.registry
    if request.words:
        raise request.misuse()
    try:
        snapshot = registry.config.last_good = registry.check_for_reload()
    except BadInput as problem:
        raise BadInput(chat.NOT_RELOADED % problem)
    for adopted in [adopted for adopted in registry.villages if adopted.running]:
        adopted.setup = snapshot.setup(adopted.name, will_plan=True)
    villages = [adopted for adopted in registry.villages if adopted.should_run and registry.has_world(adopted)]
    for adopted in villages:
        registry.close(adopted)
    faults = []
    for adopted in villages:
        try:
            carry_on(request.workers, adopted, request.caller)
        except (BadInput, HostFault) as fault:
            faults.append(colored(BAD, chat.NOT_RESTARTED % (adopted.name, fault)))
    names = [adopted.name.lower() for adopted in registry.villages]
    unused = [chat.UNUSED_SECTION % (it, suggestion(it, names)) for it in snapshot.names() if it not in names]
    reloaded = colored(GOOD, chat.RELOADED % counted(len(villages) - len(faults), "running village"))
    request.reply(reloaded, *(faults + [colored(WARNING, line) for line in unused]))
    _try_again(request, [adopted for adopted in villages if adopted.is_watched])
    return []


def carry_on(workers, adopted, caller):
    # type: (Workers, AdoptedVillage, Optional[str]) -> None
    """With the settings that it was running under, if it has run since the server started."""
    with adopted.noting_faults():
        workers.registry.carry_on(adopted, adopted.setup or workers.setup_for(adopted.name, caller))


def _try_again(request, villages):
    # type: (Request, List[AdoptedVillage]) -> None
    for adopted in villages:
        if adopted.schedule.is_backing_off:
            _run_now(request, adopted)
    request.registry.sprint.adjust()


def _run_now(request, adopted):
    # type: (Request, AdoptedVillage) -> None
    request.workers.hand_over(adopted, lambda: jobs.run_day(adopted, "now"), request.caller)
