"""Stage 2: the village's utility."""

from __future__ import absolute_import, division, print_function, unicode_literals

import math

from utilityagent.observe import Observation
from utilityagent.text import rounded


def utility(observation):
    # type: (Observation) -> float
    """The sum of health / maximum health over the living creatures that are not hostile."""
    return rounded(math.fsum(creature.health / creature.max_health for creature in observation.friends()))
