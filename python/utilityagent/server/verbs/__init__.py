"""The verbs of /utilityagent, each declared once. They run on the control lane, and hand over anything slow."""

from __future__ import absolute_import, division, print_function, unicode_literals

from typing import List

from utilityagent.messages import chat
from utilityagent.messages.colors import HEADING, QUIET, colored, joined
from utilityagent.server.adopted import AdoptedVillage
from utilityagent.server.bridge import Json, ServerHost
from utilityagent.server.verbs import control as running
from utilityagent.server.verbs import info as looking
from utilityagent.server.verbs import maintenance as checking
from utilityagent.server.verbs import review as acting
from utilityagent.server.verbs import start as starting
from utilityagent.server.verbs.request import Request
from utilityagent.server.verbs.verb import Verb
from utilityagent.server.workers import Workers
from utilityagent.util.errors import BadInput
from utilityagent.util.text import plain, suggestion


def _help(request):
    # type: (Request) -> List[str]
    verbs = [verb for verb in VERBS if verb.name in request.event["permitted"]]
    lines = [
        joined(colored(HEADING, "/ua " + verb.name), colored(QUIET, verb.arguments), "-", verb.summary)
        for verb in verbs
    ]
    return lines + [colored(QUIET, chat.HELP_FOOTER)]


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


def declare_verbs(server, villages, worlds):
    # type: (ServerHost, List[AdoptedVillage], List[Json]) -> None
    """Call it whenever a village or a world comes or goes. Tab completion knows only what it was last told."""
    values = {
        "<village>": [adopted.name for adopted in villages],
        "<world>": [it["name"] for it in worlds if not it["fixed_time"]],
    }
    server.declare([verb.declaration(values) for verb in VERBS])


def run_verb(workers, event):
    # type: (Workers, Json) -> None
    words = [word for word in event["words"] if word] or ["help"]
    verb = next((verb for verb in VERBS if verb.name == words[0].lower()), None)
    if verb is None:
        raise BadInput(chat.NO_SUCH_VERB % (plain(words[0], 40), suggestion(words[0].lower(), event["permitted"])))
    if verb.name not in event["permitted"]:
        raise BadInput(chat.NOT_PERMITTED % verb.permission)
    names = [adopted.name for adopted in workers.registry.villages]
    request = Request(workers, event, words[1:], verb.usage)
    try:
        request.reply(*verb.run(request))
    finally:
        if names != [adopted.name for adopted in workers.registry.villages]:
            declare_verbs(workers.server, workers.registry.villages, workers.server.worlds())
