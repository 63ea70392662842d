"""Why utility moved, in words."""

from __future__ import absolute_import, division, print_function, unicode_literals

from typing import List, Optional

from utilityagent.ethics.causes import CONDITIONS
from utilityagent.journal.parts import Cause
from utilityagent.messages.phrases import bearing, commonest, harm, headcount, name_of
from utilityagent.minecraft.creatures import census
from utilityagent.util.geometry import Position, direction
from utilityagent.util.text import listed, signed


def cause_line(part, center):
    # type: (Cause, Optional[Position]) -> str
    story = "living conditions changed" if part.cause == CONDITIONS else what_befell(part, center)
    return "%s (%s)" % (story, signed(part.change))


def what_befell(part, center):
    # type: (Cause, Optional[Position]) -> str
    """Who, how and where."""
    cause, how = part.cause, part.how
    if cause == "converted":
        deed = "converted %s%s" % (name_of(how), " by a zombie's bite" if part.killer else "")
    elif cause == "died":
        deed = "killed by " + harm(how)
    else:
        deed = cause + (" by " + harm(how) if how else "")
    places = _places(part.places, center) if center else ""
    return "%s %s%s" % (headcount(part.kinds, 2), deed, places and ", " + places)


def _places(positions, center):
    # type: (List[Position], Position) -> str
    """One for each direction."""
    by_direction = {direction(center, it): it for it in positions}
    ranked = commonest(census(direction(center, it) for it in positions))
    return listed(
        [bearing(by_direction[name], center) for name, _ in ranked[:2]] + ["elsewhere"] * len(ranked[2:3]), 3, " and "
    )
