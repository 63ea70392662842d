"""Puts the outline of a waiting plan on an admin's screen, and says how to read it."""

from __future__ import absolute_import, division, print_function, unicode_literals

from typing import List, Sequence

from utilityagent.messages import chat
from utilityagent.messages.colors import QUIET, WARNING, button, colored, joined
from utilityagent.server.adopted import AdoptedVillage
from utilityagent.server.bridge import MINUTE_TICKS
from utilityagent.server.players import words
from utilityagent.server.players.outline import outline_of
from utilityagent.util.errors import BadInput
from utilityagent.util.geometry import direction, distance
from utilityagent.util.text import counted

PERMISSION = "utilityagent.show"
_MINUTES = 2


def draw_outline(adopted, day, viewer, eye):
    # type: (AdoptedVillage, int, str, Sequence[float]) -> List[str]
    """On the village's worker, where no decision can come between the look at the plan and its outline."""
    if not adopted.waiting_day or adopted.waiting_day.number != day:
        raise BadInput(chat.NOT_THAT_DAY % day)
    outline = outline_of(adopted.village, eye)
    places = outline.blocks[:1] + [it.position for it in outline.creatures[:1]]  # type: List[Sequence[float]]
    if not places:
        return [colored(WARNING, words.NOTHING_TO_OUTLINE)]
    marks = {"ghosts": outline.ghosts, "dots": outline.dots, "ticks": _MINUTES * MINUTE_TICKS}
    adopted.host.outline(viewer, dict(marks, world=adopted.world_id, permission=PERMISSION))

    counts = [(len(outline.blocks), "block"), (len({it.id for it in outline.creatures}), "creature")]
    what = " and ".join(counted(count, noun) for count, noun in counts if count)
    nearest = min(places, key=lambda it: distance(it, eye))
    where = "%s %s of you" % (counted(int(distance(nearest, eye)), "block"), direction(eye, nearest))
    notes = [words.KEY_TO_BLOCKS] * bool(outline.blocks) + [words.KEY_TO_CREATURES] * bool(outline.creatures)
    if len(outline.ghosts) < len(outline.blocks):
        notes.append(words.ONLY_THE_NEAREST % counted(len(outline.ghosts), "block"))
    headline = joined(words.OUTLINED % (what, _MINUTES, where), button(QUIET, "Hide", "show off"))
    return [headline] + [colored(QUIET, it) for it in notes]
