"""The verbs of /utilityagent, each declared once. They run on the control lane, and hand over anything slow."""

from __future__ import absolute_import, division, print_function, unicode_literals

from typing import List

from utilityagent.errors import BadInput
from utilityagent.server import messages
from utilityagent.server.bridge import Json, Server
from utilityagent.server.crew import Crew
from utilityagent.server.post import Post
from utilityagent.server.verbs import acting, checking, looking, running, starting
from utilityagent.server.verbs.request import Request
from utilityagent.server.verbs.verb import Verb
from utilityagent.telling.tints import HEADING, QUIET, joined, tinted
from utilityagent.text import plain, suggestion


def _help(request):
    # type: (Request) -> List[str]
    verbs = [verb for verb in VERBS if verb.name in request.event["permitted"]]
    lines = [
        joined(tinted(HEADING, "/ua " + verb.name), tinted(QUIET, verb.arguments), "-", verb.summary) for verb in verbs
    ]
    return lines + [tinted(QUIET, messages.HELP_FOOTER)]


VERBS = (
    Verb(
        "start",
        "[<world> <x> <y> <z>] [near] [name <village>] [days <number>] [label <word>]",
        "Adopt the village here, and run a day.",
        starting.start,
    ),
    Verb("stop", "[<village>]", "Stop acting, and end any trial.", running.stop),
    Verb("pause", "[<village>]", "Stop acting until you resume.", running.pause),
    Verb("resume", "[<village>]", "Carry on after a pause or a back-off.", running.resume),
    Verb("now", "[<village>]", "Run a day without waiting for dawn.", acting.now),
    Verb("status", "[<village>]", "Show what the agent is doing, what it spends, and its last day.", looking.status),
    Verb("list", "", "List the villages.", looking.list_villages),
    Verb("history", "[<count> | day <number>] [<village>]", "Show the last days, or one in full.", looking.history),
    Verb("preview", "[<village>]", "Plan a day, and run nothing.", acting.preview),
    Verb("approve", "[<village>]", "Run the day that is waiting.", acting.approve),
    Verb("reject", "[<village>]", "Drop the day that is waiting.", acting.reject),
    Verb(
        "undo",
        "[<count> | day <number> | pressure] [<village>]",
        "Take back the last day, the last few, or one.",
        acting.undo,
    ),
    Verb(
        "why", "[<x> <y> <z>] [<village>]", "Show which day and plan changed the block that you look at.", looking.why
    ),
    Verb("suggest", "[<village>] <text>", "Make a wish for the next plan.", acting.suggest),
    Verb("reload", "", "Read the settings, prompts and extensions again.", running.reload_all),
    Verb("doctor", "[<village>]", "Check the settings, the model and the server.", checking.doctor),
    Verb("help", "", "List the verbs that you may use.", _help),
)


def declare_verbs(server, posts, worlds):
    # type: (Server, List[Post], List[Json]) -> None
    """Call it whenever a village or a world comes or goes. Tab completion knows only what it was last told."""
    values = {
        "<village>": [post.name for post in posts],
        "<world>": [it["name"] for it in worlds if not it["fixed_time"]],
    }
    server.declare([verb.declaration(values) for verb in VERBS])


def run_verb(crew, event):
    # type: (Crew, Json) -> None
    words = [word for word in event["words"] if word] or ["help"]
    verb = next((verb for verb in VERBS if verb.name == words[0].lower()), None)
    if verb is None:
        raise BadInput(messages.NO_SUCH_VERB % (plain(words[0], 40), suggestion(words[0].lower(), event["permitted"])))
    if verb.name not in event["permitted"]:
        raise BadInput(messages.NOT_PERMITTED % verb.permission)
    names = [post.name for post in crew.keeper.posts]
    request = Request(crew, event, words[1:], verb.usage)
    try:
        request.reply(*verb.run(request))
    finally:
        if names != [post.name for post in crew.keeper.posts]:
            declare_verbs(crew.server, crew.keeper.posts, crew.server.worlds())
