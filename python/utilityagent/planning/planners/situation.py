"""What a planner is given. Its public part is listed in docs/research/extending.md."""

from __future__ import absolute_import, division, print_function, unicode_literals

from typing import Callable, List, Optional

import attr

from utilityagent.actions.offer import Item, Offer
from utilityagent.observation import Hazard
from utilityagent.util.dice import Dice
from utilityagent.world.host import Entity


@attr.s(frozen=True)
class Tryout(object):
    """What an action would come to, by the computed estimate. One that is refused gains 0."""

    item = attr.ib()  # type: Item
    gain = attr.ib()  # type: float
    cost = attr.ib()  # type: float
    refusal = attr.ib()  # type: Optional[str]


@attr.s(frozen=True)
class Situation(object):
    """One day's village, and ways to try an action out."""

    day = attr.ib()  # type: int
    creatures = attr.ib()  # type: List[Entity]
    hazards = attr.ib()  # type: List[Hazard]
    beds = attr.ib()  # type: int
    farmland = attr.ib()  # type: int
    builds = attr.ib()  # type: List[str]
    monsters_spawn = attr.ib()  # type: bool
    balance = attr.ib()  # type: Optional[float]
    """None unless actions have prices."""
    dice = attr.ib()  # type: Dice
    try_out = attr.ib()  # type: Callable[[Item], Tryout]
    harm_at_stake = attr.ib()  # type: Callable[[], float]
    """The most that blocks alone could gain."""
    ask_for_a_plan = attr.ib()  # type: Callable[[], str]
    can_run = attr.ib()  # type: Callable[[Item], bool]
    play_out = attr.ib()  # type: Callable[[Item, int], float]
    """The utility that an action, or an empty one, comes to in one numbered future. Only in the sandbox."""
    list_offers = attr.ib()  # type: Callable[[], List[Offer]]

    @property
    def offers(self):
        # type: () -> List[Offer]
        """Worked out only for a planner that asks."""
        return self.list_offers()
