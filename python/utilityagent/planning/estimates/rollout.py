"""The estimate that only the sandbox can give: a plan is played out on a fork of the world."""

from __future__ import absolute_import, division, print_function, unicode_literals

import math
from typing import List

import attr

from utilityagent.observation.conditions import with_crowding
from utilityagent.planning.setup import Setup
from utilityagent.util.dice import Dice
from utilityagent.util.text import rounded
from utilityagent.world.host import VillageHost
from utilityagent.world.view import Roster

DAYS_AHEAD = 3


def play_out(steps, future, host, setup, roster):
    # type: (List[str], int, VillageHost, Setup, Roster) -> float
    """The mean utility at the coming dawns, if nothing more is done. Each numbered future has its own luck.

    That luck is the same for every plan, and is never the real future's.
    """
    luck = Dice("foresight %d %d %d" % (setup.settings.agent.seed, host.clock().game_time, future))
    summoned, dawns = host.foresee(steps, DAYS_AHEAD, luck.below(2**48))
    roster = attr.evolve(roster, made=roster.made.union(summoned))
    counted = [roster.counted(entities, host.box) for entities in dawns]
    if setup.ethics.minds_conditions:
        counted = [with_crowding(creatures) for creatures in counted]
    return rounded(math.fsum(map(setup.ethics.utility, counted)) / len(counted))
