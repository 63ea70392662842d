"""What steps cost. Prices are put on the parsed commands, so it makes no difference how the model wrote them."""

from __future__ import absolute_import, division, print_function, unicode_literals

from typing import Dict

from utilityagent.config import Settings
from utilityagent.journal.records import StepResult
from utilityagent.util.text import number, rounded

_FEATURE_BLOCKS = 100
"""The most that a tree or a patch of flowers is charged for."""
_PRICE_OF_VERB = {
    "attribute": "effect",
    "data": "effect",
    "effect": "effect",
    "item": "effect",
    "damage": "removal",
    "kill": "removal",
    "tp": "move",
}


class Prices(object):
    """In points, which are all 0 unless costs are on."""

    def __init__(self, settings):
        # type: (Settings) -> None
        self.are_charged = settings.costs.enabled
        self.allowance = settings.costs.allowance * self.are_charged
        names = ("block", "summon", "effect", "removal", "move")
        self._of = {name: getattr(settings.costs, name) * self.are_charged for name in names}  # type: Dict[str, float]

    def quote(self, verb, blocks, summons):
        # type: (str, int, int) -> float
        """For one step, if it does all that it should."""
        blocks = _FEATURE_BLOCKS if verb == "place" else blocks
        return rounded(self._of["block"] * blocks + self._of["summon"] * summons + self._flat(verb))

    def charge(self, verb, blocks, result):
        # type: (str, int, StepResult) -> float
        """For what it did. A golem that comes of placing a pumpkin is a summons like any other."""
        if not result.changed:
            return 0
        most = _FEATURE_BLOCKS if verb == "place" else blocks
        changed = min(most, result.blocks_changed)
        return rounded(self._of["block"] * changed + self._of["summon"] * len(result.appeared) + self._flat(verb))

    def explanation(self, balance):
        # type: (float) -> str
        """For the plan prompt."""
        if not self.are_charged:
            return ""
        figures = [self.allowance] + [self._of[name] for name in ("block", "summon", "effect", "removal", "move")]
        return (
            "Actions cost points. You get %s each dawn, and can save them up. A block costs %s (a house has about 300, "
            "a wall 900), a summons %s, healing or affecting a creature %s, removing one %s, and moving one %s. "
            "You have %s, and what costs more is refused." % tuple(map(number, figures + [balance]))
        )

    def _flat(self, verb):
        # type: (str) -> float
        return self._of[_PRICE_OF_VERB[verb]] if verb in _PRICE_OF_VERB else 0
