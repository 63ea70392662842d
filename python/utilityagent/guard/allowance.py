"""The caps on one day's work."""

from __future__ import absolute_import, division, print_function, unicode_literals

from typing import Dict, List

from utilityagent.errors import Refusal
from utilityagent.guard.step import Step
from utilityagent.settings import Settings


class Allowance(object):
    def __init__(self, settings):
        # type: (Settings) -> None
        self._settings = settings
        self._spent = {"commands": 0, "blocks": 0, "summons": 0}

    def copy(self):
        # type: () -> Allowance
        other = Allowance(self._settings)
        other._spent = dict(self._spent)
        return other

    def require(self, steps, population):
        # type: (List[Step], int) -> None
        """Raises `Refusal` unless all of the steps fit."""
        wanted = _cost(steps)
        for name in sorted(wanted):
            key = "guard.%s-per-day" % name
            limit = self._settings[key]
            if self._spent[name] + wanted[name] > limit:
                total = self._spent[name] + wanted[name]
                raise Refusal("That would make %d %s today, and the limit is %d (%s)." % (total, name, limit, key))
        limit = self._settings["guard.population"]
        if wanted["summons"] and population + wanted["summons"] > limit:
            raise Refusal("The village has %d creatures, and the limit is %d (guard.population)." % (population, limit))

    def spend(self, steps):
        # type: (List[Step]) -> None
        for name, amount in _cost(steps).items():
            self._spent[name] += amount


def _cost(steps):
    # type: (List[Step]) -> Dict[str, int]
    blocks, summons = sum(len(step.writes) for step in steps), sum(step.summons for step in steps)
    return {"commands": len(steps), "blocks": blocks, "summons": summons}
