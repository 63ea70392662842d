"""The verbs by which an admin oversees what the agent does."""

from __future__ import absolute_import, division, print_function, unicode_literals

from typing import List, Tuple

from utilityagent.agent import day as cycle
from utilityagent.agent.why import explain
from utilityagent.messages import chat
from utilityagent.messages.colors import WARNING, colored
from utilityagent.server import jobs, undoing
from utilityagent.server.adopted import AdoptedVillage
from utilityagent.server.approval import plan_code
from utilityagent.server.bridge import READING
from utilityagent.server.players import words as said
from utilityagent.server.players.showing import draw_outline
from utilityagent.server.verbs.request import Request
from utilityagent.server.verbs.start import village_to_preview
from utilityagent.server.verbs.verb import verb
from utilityagent.util.errors import BadInput
from utilityagent.util.geometry import Position, block_of
from utilityagent.util.text import lowered

_LONGEST_WISH = 240


@verb("preview", "[<world> <x> <y> <z>] [near] [<village>]", "Plan a day, and run nothing. It works before start too.")
def preview(request):
    # type: (Request) -> List[str]
    adopted = request.require_idle(village_to_preview(request))
    request.reply(chat.PREVIEWING % adopted.name)
    request.workers.hand_over(
        adopted, lambda: jobs.show_preview(adopted), request.caller, request.caller, will_plan=True
    )
    return []


@verb("show", "[off | day <number>] [<village>]", "Outline the waiting plan in the world, for you alone.")
def show(request):
    # type: (Request) -> List[str]
    caller, eye = request.caller, request.event.position
    if [lowered(word) for word in request.words[:1]] == ["off"]:
        return [said.OUTLINE_ENDED if eye and request.workers.server.players.end_outline(caller) else said.NO_OUTLINE]
    adopted, day = _waiting(request)
    request.workers.show_plan(adopted, caller)
    if not eye or request.event.world != adopted.world_id:
        return [colored(WARNING, said.OUTLINE_NEEDS_A_PLAYER % adopted.world_name)]
    request.workers.hand_over(adopted, lambda: draw_outline(adopted, day, caller, eye), caller, caller)
    return []


@verb("approve", "[day <number>] [<village>]", "Run the plan that you were shown.")
def approve(request):
    # type: (Request) -> List[str]
    adopted, day = _waiting(request)
    if not (request.event.is_beside_plan or adopted.viewers.had_seen(request.caller, day, request.event.at)):
        request.reply(colored(WARNING, chat.UNSEEN % (day, adopted.name)))
        return request.workers.show_plan(adopted, request.caller)
    return request.queue(adopted, lambda: jobs.decide(adopted, cycle.approve, day))


@verb("reject", "[day <number>] [<village>]", "Drop the plan that is waiting.")
def reject(request):
    # type: (Request) -> List[str]
    adopted, day = _waiting(request)
    return request.queue(adopted, lambda: jobs.decide(adopted, cycle.reject, day))


def _waiting(request):
    # type: (Request) -> Tuple[AdoptedVillage, int]
    """Never by where the caller stands, which says nothing of the plan that they read."""
    words, number = request.words, None
    if len(words) == 1 and words[0].startswith("#"):
        return _of_a_button(request.registry.villages, lowered(words[0]))
    if len(words) > 1 and lowered(words[0]) == "day":
        request.words = words[:2]
        number, request.words = request.day_or_count(1)[0], words[2:]
    villages = [request.running_village()] if request.words else request.registry.villages
    waiting = [(it, day.number) for it in villages for day in [it.waiting_day] if day]
    meant = [pair for pair in waiting if number in (None, pair[1])]
    if len(meant) == 1:
        return meant[0]
    choices = " or ".join("day %d %s" % (day, it.name) for it, day in meant or waiting)
    if meant:
        raise BadInput(chat.WHICH_PLAN % choices)
    is_planning = any(it.is_watched and it.village.activity for it in villages)
    hint = chat.BUT_WAITING % choices if choices else chat.STILL_PLANNING * is_planning
    raise BadInput((chat.NOT_THAT_DAY % number if number else chat.NONE_WAITING) + hint)


def _of_a_button(villages, code):
    # type: (List[AdoptedVillage], str) -> Tuple[AdoptedVillage, int]
    meant = [
        (it, day.number) for it in villages for day in [it.waiting_day] if day and plan_code(it.world_id, day) == code
    ]
    if not meant:
        raise BadInput(chat.OLD_BUTTON)
    return meant[0]


@verb(
    "undo",
    "[<count> | day <number> | all | pressure] [<village>]",
    "Take back the last day that changed something, or more.",
)
def undo(request):
    # type: (Request) -> List[str]
    adopted, words = request.village(takes_words=True), [lowered(word) for word in request.words]
    if words == ["pressure"]:
        return request.queue(adopted, lambda: undoing.lift_pressure(adopted))
    if words == ["all"]:
        return request.queue(adopted, lambda: undoing.undo_everything(adopted))
    day, count = request.day_or_count(1)
    return request.queue(adopted, lambda: undoing.undo_days(adopted, day, count))


@verb("why", "[<x> <y> <z>] [<village>]", "Show which day and plan changed the block that you look at.")
def why(request):
    # type: (Request) -> List[str]
    named = request.registry.named(request.words[-1]) if request.words else None
    words = request.words[:-1] if named else request.words
    if not words and not request.event.looking_at:
        raise BadInput(chat.LOOK_AT_A_BLOCK)
    position = request.position(words) if words else block_of(request.event.looking_at or ())
    for adopted in (
        [named] if named else request.registry.around(request.event.world, position) or [request.obvious_village()]
    ):
        _explain(request, adopted, position)
    return []


def _explain(request, adopted, position):
    # type: (Request, AdoptedVillage, Position) -> None
    workers, caller = request.workers, request.caller
    if adopted.is_watched:
        workers.send_to(READING, lambda: explain(adopted.village, position), caller, adopted)
    else:
        workers.hand_over(adopted, lambda: explain(adopted.village, position), caller, caller)


@verb("suggest", "[<village>] <text>", "Make a wish for the next plan.")
def suggest(request):
    # type: (Request) -> List[str]
    named = request.registry.named(request.words[0]) if request.words else None
    request.words = request.words[1:] if named else request.words
    wish = request.wish(_LONGEST_WISH)
    if not wish:
        raise request.misuse()
    adopted = named or request.obvious_village()
    planner = request.workers.setup_for(adopted.names, will_plan=False).planner
    if not planner.uses_model:
        raise BadInput(chat.WISH_UNHEARD % (adopted.name, planner.name))
    replaced, adopted.wish = adopted.wish, wish
    adopted.save()
    return [chat.WISH_NOTED % (adopted.name, wish)] + [chat.WISH_REPLACES] * bool(replaced)


VERBS = [preview, show, approve, reject, undo, why, suggest]
