"""The verbs of /utilityagent, each declared once. They run on the control lane, and hand over anything slow."""

from __future__ import absolute_import, division, print_function, unicode_literals

from typing import List

from utilityagent.messages import chat
from utilityagent.messages.colors import HEADING, QUIET, colored, joined
from utilityagent.server.adopted import AdoptedVillage
from utilityagent.server.bridge import ServerHost
from utilityagent.server.notices import Notice, WorldInfo
from utilityagent.server.refresh import refresh
from utilityagent.server.verbs import adopt, checking, control, info, maintenance, players, review, start, web
from utilityagent.server.verbs.request import Request
from utilityagent.server.verbs.verb import verb
from utilityagent.server.workers import Workers
from utilityagent.util.errors import BadInput
from utilityagent.util.text import lowered, plain, suggestion


@verb("help", "[<verb>]", "List the verbs that you may use, or explain one.")
def _help(request):
    # type: (Request) -> List[str]
    hidden = [] if request.is_from_staff else _switched_off(request.registry.villages)
    verbs = [it for it in VERBS if it.name in request.event.permitted and it.name not in hidden]
    verbs = [it for it in verbs if [it.name] == [lowered(word) for word in request.words]] or verbs
    lines = [joined(colored(HEADING, "/ua " + it.name), colored(QUIET, it.arguments), "-", it.summary) for it in verbs]
    return lines + [colored(QUIET, chat.HELP_FOOTER)] * request.is_from_staff


VERBS = (
    start.VERBS
    + adopt.VERBS
    + control.VERBS
    + info.VERBS
    + review.VERBS
    + web.VERBS
    + players.VERBS
    + maintenance.VERBS
    + checking.VERBS
    + [_help]
)


def declare_verbs(server, villages, worlds):
    # type: (ServerHost, List[AdoptedVillage], List[WorldInfo]) -> None
    """Call it when villages, worlds or settings change. Tab completion knows only what it was last told."""
    values = {
        "<village>": [adopted.name for adopted in villages],
        "<world>": [it.name for it in worlds if not it.fixed_time],
    }
    off = _switched_off(villages)
    server.declare([it.declaration(values, it.name in off) for it in VERBS])


def _switched_off(villages):
    # type: (List[AdoptedVillage]) -> List[str]
    """The players' verbs that no village has turned on."""
    settings = [adopted.setup.settings.by_key for adopted in villages if adopted.setup]
    return [it.name for it in VERBS if it.switch and not any(values[it.switch] for values in settings)]


def _declared(villages):
    # type: (List[AdoptedVillage]) -> List[List[str]]
    return [[adopted.name for adopted in villages], _switched_off(villages)]


def run_verb(workers, event):
    # type: (Workers, Notice) -> None
    words = [word for word in event.words if word] or ["help"]
    chosen = next((it for it in VERBS if it.name == lowered(words[0])), None)
    if chosen is None:
        raise BadInput(chat.NO_SUCH_VERB % (plain(words[0], 40), suggestion(lowered(words[0]), event.permitted)))
    if chosen.name not in event.permitted:
        raise BadInput(chat.NOT_PERMITTED % chosen.permission)
    is_staff = any(it.name in event.permitted for it in VERBS if not (it.is_for_players or it is _help))
    before = _declared(workers.registry.villages)
    if chosen.name not in ("help", "reload"):
        refresh(workers, event.caller if is_staff else None)
    request = Request(workers, event, words[1:], chosen.usage, is_staff)
    try:
        request.reply(*chosen.run(request))
    finally:
        if before != _declared(workers.registry.villages):
            workers.placeholders.publish()
            declare_verbs(workers.server, workers.registry.villages, workers.server.describe().worlds)
