"""`doctor` and `selftest`. They have a lane of their own, because they wait for the model and for the world."""

from __future__ import absolute_import, division, print_function, unicode_literals

from contextlib import closing
from typing import Callable, Iterator, List, Optional, Tuple

from utilityagent.agent.doctor import Finding, check_setup, line
from utilityagent.messages import chat
from utilityagent.messages import diagnostics as said
from utilityagent.messages.colors import BAD, GOOD, HEADING, WARNING, colored
from utilityagent.server.adopted import AdoptedVillage
from utilityagent.server.bridge import CHECKING, CONSOLE
from utilityagent.server.notices import ServerInfo, WorldInfo
from utilityagent.server.paper_checks import COLORS, PaperChecks, column_at, versions
from utilityagent.server.selftest.finding import find_space, obstacle_in
from utilityagent.server.selftest.litter import Space
from utilityagent.server.selftest.report import Report
from utilityagent.server.verbs.request import Request
from utilityagent.server.verbs.verb import verb
from utilityagent.util.errors import BadInput, Problem, Stopped
from utilityagent.util.geometry import Position, block_of
from utilityagent.util.text import counted, lowered


@verb("doctor", "[<village>]", "Check the settings, the model and the server.")
def doctor(request):
    # type: (Request) -> List[str]
    running = [adopted for adopted in request.registry.villages if adopted.running]
    adopted = request.village() if request.words else running[0] if len(running) == 1 else None
    if request.workers.is_checking:
        raise BadInput(chat.STILL_CHECKING)
    request.reply(chat.CHECKING)
    return _hand_over(request, lambda: _examine(request, adopted))


@verb("selftest", "[confirm]", "Prove that the plugin works on this server, in a small empty space.")
def selftest(request):
    # type: (Request) -> List[str]
    if [lowered(word) for word in request.words] not in ([], ["confirm"]):
        raise request.misuse()
    if request.workers.is_checking:
        raise BadInput(said.SELFTEST_FAILED + chat.STILL_CHECKING)
    return _hand_over(request, lambda: _prove(request) if request.words else _offer(request))


def _hand_over(request, work):
    # type: (Request, Callable[[], List[str]]) -> List[str]
    """The work gives its last lines, so that whoever has read those can check again at once."""
    workers = request.workers

    def alone():
        # type: () -> List[str]
        try:
            return work()
        finally:
            workers.is_checking = False

    workers.is_checking = True
    workers.send_to(CHECKING, alone, request.caller)
    return []


def _examine(request, adopted):
    # type: (Request, Optional[AdoptedVillage]) -> List[str]
    """It is told in one piece, so that nothing else comes between its lines."""
    server = request.workers.server
    about = server.describe()
    findings = list(_findings(request, adopted, about))
    failed = sum(finding.passed is False for finding in findings)
    verdict = colored(BAD, chat.SOME_FAILED % counted(failed, "check")) if failed else colored(GOOD, chat.ALL_PASSED)
    lines = [colored(HEADING, versions(about))] + [colored(COLORS[it.passed], line(it)) for it in findings] + [verdict]
    server.tell(CONSOLE, lines if request.caller != CONSOLE else [])
    return lines


def _findings(request, adopted, about):
    # type: (Request, Optional[AdoptedVillage], ServerInfo) -> Iterator[Finding]
    server, registry = request.workers.server, request.registry
    world, place = _place(request, adopted, about.worlds)
    with closing(server.open("doctor", world.id, column_at(place))) as host:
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


def _offer(request):
    # type: (Request) -> List[str]
    try:
        space = request.workers.selftest.offered[request.caller] = _find_space(request)
    except Stopped:
        raise
    except Problem as problem:
        raise BadInput("%s%s" % (said.SELFTEST_FAILED, problem))
    return [said.OFFER % space.describe(), said.WHAT_IT_DOES, colored(WARNING, said.TO_CONFIRM)]


def _prove(request):
    # type: (Request) -> List[str]
    server, test = request.workers.server, request.workers.selftest
    report = Report(server.folder, request.reply)
    try:
        report.heading(versions(server.describe()))
        offered = test.offered.pop(request.caller, None)
        obstacle = offered and obstacle_in(request.registry, offered)
        if obstacle:
            raise BadInput(said.NO_LONGER_EMPTY % obstacle)
        space = offered or _find_space(request)
        report.heading(said.TESTING_IN % space.describe())
        test.run(space, report)
    except Problem as problem:
        return [report.give_up(said.CUT_SHORT if isinstance(problem, Stopped) else "%s" % problem)]
    return [report.conclude()]


def _find_space(request):
    # type: (Request) -> Space
    return find_space(request.registry, *_place(request, None, request.workers.server.describe().worlds))


def _place(request, adopted, worlds):
    # type: (Request, Optional[AdoptedVillage], List[WorldInfo]) -> Tuple[WorldInfo, Position]
    """In a world that has dawns: the village, or where the player stands, or else the spawn."""
    worlds, event = [world for world in worlds if not world.fixed_time] or worlds, request.event
    places = [(adopted.world_id, adopted.center)] if adopted else []
    places += [(event.world, block_of(event.position))] if event.world and event.position else []
    places += [(world.id, block_of(world.spawn)) for world in worlds]
    return next((world, place) for world_id, place in places for world in worlds if world.id == world_id)


VERBS = [doctor, selftest]
