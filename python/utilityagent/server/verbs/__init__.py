"""The verbs of /utilityagent, each declared once. They run on the control lane, and hand over anything slow."""

from __future__ import absolute_import, division, print_function, unicode_literals

from typing import List

from utilityagent.messages import chat
from utilityagent.messages.colors import HEADING, QUIET, colored, joined
from utilityagent.server.adopted import AdoptedVillage
from utilityagent.server.bridge import ServerHost
from utilityagent.server.notices import Notice, WorldInfo
from utilityagent.server.refresh import refresh
from utilityagent.server.verbs import adopt, control, info, maintenance, players, review, start
from utilityagent.server.verbs.request import Request
from utilityagent.server.verbs.verb import verb
from utilityagent.server.workers import Workers
from utilityagent.util.errors import BadInput
from utilityagent.util.text import lowered, plain, suggestion


@verb("help", "[<verb>]", "List the verbs that you may use, or explain one.")
def _help(request):
    # type: (Request) -> List[str]
    verbs = [it for it in VERBS if it.name in request.event.permitted]
    verbs = [it for it in verbs if [it.name] == [lowered(word) for word in request.words]] or verbs
    lines = [joined(colored(HEADING, "/ua " + it.name), colored(QUIET, it.arguments), "-", it.summary) for it in verbs]
    return lines + [colored(QUIET, chat.HELP_FOOTER)] * request.is_from_staff


VERBS = (
    start.VERBS + adopt.VERBS + control.VERBS + info.VERBS + review.VERBS + players.VERBS + maintenance.VERBS + [_help]
)


def declare_verbs(server, villages, worlds):
    # type: (ServerHost, List[AdoptedVillage], List[WorldInfo]) -> None
    """Call it whenever a village or a world comes or goes. Tab completion knows only what it was last told."""
    values = {
        "<village>": [adopted.name for adopted in villages],
        "<world>": [it.name for it in worlds if not it.fixed_time],
    }
    server.declare([it.declaration(values) for it in VERBS])


def run_verb(workers, event):
    # type: (Workers, Notice) -> None
    words = [word for word in event.words if word] or ["help"]
    chosen = next((it for it in VERBS if it.name == lowered(words[0])), None)
    if chosen is None:
        raise BadInput(chat.NO_SUCH_VERB % (plain(words[0], 40), suggestion(lowered(words[0]), event.permitted)))
    if chosen.name not in event.permitted:
        raise BadInput(chat.NOT_PERMITTED % chosen.permission)
    is_staff = any(it.name in event.permitted for it in VERBS if not (it.is_for_players or it is _help))
    if chosen.name not in ("help", "reload"):
        refresh(workers, event.caller if is_staff else None)
    names = [adopted.name for adopted in workers.registry.villages]
    request = Request(workers, event, words[1:], chosen.usage, is_staff)
    try:
        request.reply(*chosen.run(request))
    finally:
        if names != [adopted.name for adopted in workers.registry.villages]:
            workers.placeholders.publish()
            declare_verbs(workers.server, workers.registry.villages, workers.server.describe().worlds)
