"""The upper reference: a planner that sees what each action would really do."""

from __future__ import absolute_import, division, print_function, unicode_literals

import math
from typing import Iterator, List, Tuple

from utilityagent.actions.offer import Item
from utilityagent.planning.planners.definition import Planner
from utilityagent.planning.planners.situation import Situation

NEEDS_THE_SANDBOX = (
    "agent.planner: lookahead plays each action on copies of the world, and a server's world cannot be copied. "
    "It runs in the lab, without --jar. Here, choose model or rules."
)

_HEATS = ((2, 3), (6, 3))
"""In each, the futures that have been played by its end, and how many actions go on."""

_Entry = Tuple[Item, List[float]]


def _ideas(situation):
    # type: (Situation) -> Iterator[Item]
    """One future is too much luck, and six for every action too slow. So the worse ones drop out early."""
    waiting = ({}, [])  # type: _Entry
    field = [(item, []) for item in _forms(situation) if situation.can_run(item)]  # type: List[_Entry]
    for futures, places in _HEATS if field else ():
        for item, utilities in [waiting] + field:
            utilities += [situation.play_out(item, future) for future in range(len(utilities), futures)]
        # One that changed nothing in any future is no better than waiting.
        field = sorted((it for it in field if it[1] != waiting[1]), key=lambda it: -math.fsum(it[1]))[:places]
        if not field:
            return
    for item, utilities in field:
        if math.fsum(utilities) > math.fsum(waiting[1]):
            yield item


def _forms(situation):
    # type: (Situation) -> List[Item]
    """Each action with each of its options, in the smallest amount and the largest."""
    offers = [it for it in situation.offers if it.name != "wait"]
    return [it.sized(item, size) for it in offers for item in it.variants() for size in sorted({1, it.largest})]


lookahead = Planner("lookahead", _ideas, needs_forks=True)
