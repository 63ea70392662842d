"""`doctor`, which has a lane of its own because it waits for the model."""

from __future__ import absolute_import, division, print_function, unicode_literals

import sys
from typing import Iterator, List, Optional, Tuple

from utilityagent import __version__
from utilityagent.doctor import Finding, check_setup, line
from utilityagent.errors import BadInput
from utilityagent.geometry import Position, block_of
from utilityagent.server import messages
from utilityagent.server.assumptions import Examination, column_at
from utilityagent.server.bridge import Json
from utilityagent.server.post import Post
from utilityagent.server.verbs.request import Request
from utilityagent.telling.tints import BAD, GOOD, HEADING, WARNING, tinted
from utilityagent.text import counted

_TINTS = {True: None, False: BAD, None: WARNING}


def doctor(request):
    # type: (Request) -> List[str]
    crew = request.crew
    running = [post for post in request.keeper.posts if post.running]
    post = request.post() if request.words else running[0] if len(running) == 1 else None
    if crew.is_checking:
        raise BadInput(messages.STILL_CHECKING)
    request.reply(messages.CHECKING)
    crew.is_checking = True
    crew.send_to("doctor", lambda: _report(request, post), request.caller)
    return []


def _report(request, post):
    # type: (Request, Optional[Post]) -> List[str]
    """It is told in one piece, so that nothing else comes between its lines."""
    server = request.crew.server
    try:
        about = server.describe()
        findings = list(_findings(request, post, about))
    finally:
        request.crew.is_checking = False
    jython = "%d.%d.%d" % sys.version_info[:3]
    versions = messages.VERSIONS % (__version__, about["server"], about["version"], about["platform"], jython)
    failed = sum(finding.passed is False for finding in findings)
    verdict = (
        tinted(BAD, messages.SOME_FAILED % counted(failed, "check")) if failed else tinted(GOOD, messages.ALL_PASSED)
    )
    lines = [tinted(HEADING, versions)] + [tinted(_TINTS[it.passed], line(it)) for it in findings] + [verdict]
    server.tell(request.caller, lines)
    server.tell("console", lines if request.caller != "console" else [])
    return []


def _findings(request, post, about):
    # type: (Request, Optional[Post], Json) -> Iterator[Finding]
    server, keeper = request.crew.server, request.keeper
    world_id, place = _place(request, post, about["worlds"])
    site = server.open("doctor", world_id, column_at(place))
    try:
        for finding in check_setup(
            lambda: keeper.config.read().settings(post.name if post else ""),
            about["version"],
            server.folder,
            keeper.ledger,
            site.is_stopped,
            can_fork=False,
        ):
            yield finding
        for finding in Examination(server, site).findings():
            yield finding
    finally:
        site.close()


def _place(request, post, worlds):
    # type: (Request, Optional[Post], List[Json]) -> Tuple[str, Position]
    """In a world that has dawns: the village, or where the player stands, or else the spawn."""
    worlds = [world for world in worlds if not world["fixed_time"]] or worlds
    places = [(post.world_id, post.center)] if post else []
    places += [(request.event["world"], block_of(request.event["position"]))] if "world" in request.event else []
    places += [(world["id"], block_of(world["spawn"])) for world in worlds]
    return next(place for place in places if place[0] in [world["id"] for world in worlds])
