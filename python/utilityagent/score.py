"""Stage 2: the village's utility."""

from __future__ import absolute_import, division, print_function, unicode_literals

import math
from typing import Iterable

from utilityagent.host import Entity
from utilityagent.text import rounded


def utility(creatures):
    # type: (Iterable[Entity]) -> float
    """The sum of health / maximum health over the living creatures that are not hostile.

    Health is taken as the journal has it, so that a day can be scored again from there.
    """
    return rounded(math.fsum(rounded(it.health) / rounded(it.max_health) for it in creatures if it.is_friendly))
