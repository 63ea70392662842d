"""The estimate that only the sandbox can give: a plan is played out on a fork of the world."""

from __future__ import absolute_import, division, print_function, unicode_literals

import math
from typing import List

import attr

from utilityagent.agent.village import Village
from utilityagent.observation.conditions import with_crowding
from utilityagent.util.dice import Dice
from utilityagent.util.text import rounded

DAYS_AHEAD = 3


def play_out(village, steps, future):
    # type: (Village, List[str], int) -> float
    """The mean utility at the coming dawns, if nothing more is done. Each numbered future has its own luck.

    That luck is the same for every plan, and is never the real future's.
    """
    host, roster = village.host, village.memory.state.roster
    luck = Dice("foresight %d %d %d" % (village.settings["agent.seed"], host.clock()["game_time"], future))
    summoned, dawns = host.foresee(steps, DAYS_AHEAD, luck.below(2**48))
    roster = attr.evolve(roster, made=roster.made.union(summoned))
    counted = [roster.counted(entities, host.box) for entities in dawns]
    if village.ethics.minds_conditions:
        counted = [with_crowding(creatures) for creatures in counted]
    return rounded(math.fsum(map(village.ethics.utility, counted)) / len(counted))
