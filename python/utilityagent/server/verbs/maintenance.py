"""`reload`, and `doctor`, which has a lane of its own because it waits for the model."""

from __future__ import absolute_import, division, print_function, unicode_literals

import sys
from typing import Iterator, List, Optional, Tuple

from utilityagent import __version__
from utilityagent.agent.doctor import Finding, check_setup, line
from utilityagent.messages import chat
from utilityagent.messages.colors import BAD, GOOD, HEADING, WARNING, colored
from utilityagent.server.adopted import AdoptedVillage
from utilityagent.server.notices import ServerInfo, WorldInfo
from utilityagent.server.paper_checks import PaperChecks, column_at
from utilityagent.server.refresh import put_in_force
from utilityagent.server.verbs.control import try_again
from utilityagent.server.verbs.request import Request
from utilityagent.server.verbs.verb import verb
from utilityagent.util.errors import BadInput
from utilityagent.util.geometry import Position, block_of
from utilityagent.util.text import counted

_COLORS = {True: None, False: BAD, None: WARNING}


@verb("reload", "", "Read the settings, prompts and extensions again.")
def reload_all(request):
    # type: (Request) -> List[str]
    registry = request.registry
    if request.words:
        raise request.misuse()
    registry.config.update(registry.check)
    if registry.config.fault:
        raise BadInput(chat.NOT_RELOADED % registry.config.fault)
    notes, villages = put_in_force(request.workers), [adopted for adopted in registry.villages if adopted.is_watched]
    request.reply(colored(GOOD, chat.RELOADED % counted(len(villages), "running village")), *notes)
    try_again(request, villages)
    return []


@verb("doctor", "[<village>]", "Check the settings, the model and the server.")
def doctor(request):
    # type: (Request) -> List[str]
    workers = request.workers
    running = [adopted for adopted in request.registry.villages if adopted.running]
    adopted = request.village() if request.words else running[0] if len(running) == 1 else None
    if workers.is_checking:
        raise BadInput(chat.STILL_CHECKING)
    request.reply(chat.CHECKING)
    workers.is_checking = True
    workers.send_to("doctor", lambda: _report(request, adopted), request.caller)
    return []


def _report(request, adopted):
    # type: (Request, Optional[AdoptedVillage]) -> List[str]
    """It is told in one piece, so that nothing else comes between its lines."""
    server = request.workers.server
    try:
        about = server.describe()
        findings = list(_findings(request, adopted, about))
    finally:
        request.workers.is_checking = False
    jython = "%d.%d.%d" % sys.version_info[:3]
    versions = chat.VERSIONS % (__version__, about.server, about.version, about.platform, jython)
    failed = sum(finding.passed is False for finding in findings)
    verdict = colored(BAD, chat.SOME_FAILED % counted(failed, "check")) if failed else colored(GOOD, chat.ALL_PASSED)
    lines = [colored(HEADING, versions)] + [colored(_COLORS[it.passed], line(it)) for it in findings] + [verdict]
    server.tell(request.caller, lines)
    server.tell("console", lines if request.caller != "console" else [])
    return []


def _findings(request, adopted, about):
    # type: (Request, Optional[AdoptedVillage], ServerInfo) -> Iterator[Finding]
    server, registry = request.workers.server, request.registry
    world_id, place = _place(request, adopted, about.worlds)
    host = server.open("doctor", world_id, column_at(place))
    try:
        for finding in check_setup(
            lambda: registry.config.read().settings(adopted.names if adopted else []),
            about.version,
            server.folder,
            registry.ledger,
            host.is_stopped,
            can_fork=False,
        ):
            yield finding
        for finding in PaperChecks(server, host).findings():
            yield finding
    finally:
        host.close()


def _place(request, adopted, worlds):
    # type: (Request, Optional[AdoptedVillage], List[WorldInfo]) -> Tuple[str, Position]
    """In a world that has dawns: the village, or where the player stands, or else the spawn."""
    worlds = [world for world in worlds if not world.fixed_time] or worlds
    places = [(adopted.world_id, adopted.center)] if adopted else []
    places += (
        [(request.event.world, block_of(request.event.position))]
        if request.event.world and request.event.position
        else []
    )
    places += [(world.id, block_of(world.spawn)) for world in worlds]
    return next(place for place in places if place[0] in [world.id for world in worlds])


VERBS = [reload_all, doctor]
