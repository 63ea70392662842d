"""The caps on one day's work, and what the agent can afford."""

from __future__ import absolute_import, division, print_function, unicode_literals

import copy
from typing import Dict, List

from utilityagent.config import Settings
from utilityagent.guard.costs import Prices
from utilityagent.guard.step import Step
from utilityagent.util.errors import Refusal
from utilityagent.util.text import number, rounded


class Limits(object):
    """What has been used of them today."""

    def __init__(self, settings, balance=0.0):
        # type: (Settings, float) -> None
        self.prices = Prices(settings)
        self.paid = 0.0
        self._balance = balance
        self._caps = settings.guard
        self._spent = {"commands": 0, "blocks": 0, "summons": 0}

    def copy(self):
        # type: () -> Limits
        other = copy.copy(self)
        other._spent = dict(self._spent)
        return other

    def quote(self, steps):
        # type: (List[Step]) -> float
        return rounded(sum(self.prices.quote(step.command.verb, len(step.writes), step.summons) for step in steps))

    def most_summons(self, population):
        # type: (int) -> int
        room = self._caps.population - population
        most = min(room, self._caps.summons_per_day - self._spent["summons"])  # type: int
        price = self.prices.quote("summon", 0, 1)
        return max(0, min(most, int(rounded((self._balance - self.paid) / price))) if price else most)

    def require(self, steps, population):
        # type: (List[Step], int) -> None
        """Raises `Refusal` unless all of the steps fit."""
        wanted = _amounts(steps)
        for name in sorted(wanted):
            key, limit = "guard.%s-per-day" % name, getattr(self._caps, name + "_per_day")
            if self._spent[name] + wanted[name] > limit:
                total = self._spent[name] + wanted[name]
                raise Refusal("That would make %d %s today, and the limit is %d (%s)." % (total, name, limit, key))
        limit = self._caps.population
        if wanted["summons"] and population + wanted["summons"] > limit:
            raise Refusal("The village has %d creatures, and the limit is %d (guard.population)." % (population, limit))
        if self.quote(steps) and rounded(self.paid + self.quote(steps)) > self._balance:
            raise Refusal("It costs more than the balance of %s points (costs.enabled)." % number(self._balance))

    def spend(self, steps, cost):
        # type: (List[Step], float) -> None
        self.paid = rounded(self.paid + cost)
        for name, amount in _amounts(steps).items():
            self._spent[name] += amount


def _amounts(steps):
    # type: (List[Step]) -> Dict[str, int]
    blocks, summons = sum(len(step.writes) for step in steps), sum(step.summons for step in steps)
    return {"commands": len(steps), "blocks": blocks, "summons": summons}
