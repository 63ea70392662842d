"""The harm that a day is expected to do, from what can be seen at dawn and from what the last few nights cost.

Tolls are in creatures' worth of health a day. They are rough, and were read off a few villages in the sandbox.
"""

from __future__ import absolute_import, division, print_function, unicode_literals

import math
from typing import Dict, List, Optional, Sequence

import attr

from utilityagent.actions.ring import Ring
from utilityagent.journal.days import Day
from utilityagent.minecraft.creatures import HUNTERS, ZOMBIES
from utilityagent.observation import DARK, Hazard
from utilityagent.observation.hazards import kind_of
from utilityagent.util.geometry import Position, block_of, distance
from utilityagent.world.host import Entity

_FULL_HEALTH = 20
_MISHAPS = 0.012
"""A day, for each creature and for each block of a hazard that can be stumbled on, where the creatures walk."""
_HAUNTS, _OUT_OF_THE_WAY = 24, 0.2

_RAIDERS = tuple(kind for kind in HUNTERS if kind not in ZOMBIES)
_DARK_NIGHT = 0.4
"""With no light and no wall. Golems bear most of it."""
_ALL_DARK = 3000
_FROM_BEYOND = 0.25
"""The share of that which comes from outside the box, where no torch of ours can stand."""
_UNFORESEEN_RAID = 0.3
"""Nothing at dawn warns of raiders, who kill about three in a day. So one day in ten is taken to bring them."""
_PRESENT = dict(dict.fromkeys(_RAIDERS, 0.6), **dict.fromkeys(ZOMBIES, 0.1))
"""For each that is in the village at dawn. Most zombies are about to burn."""
_ANY_MONSTER = 0.02
_PAST_A_WALL, _THROUGH_A_GAP = 0.12, 0.3
"""On Hard a door is broken on most dark nights. To take that for no wall would spend every day on mending it."""
_BEDLESS, _UNGUARDED = 0.2, 0.3
"""What each adds to the monsters' toll at its worst."""
_A_WOUND = 0.25
_WORST_LOSS = 0.9


@attr.s(frozen=True)
class Dangers(object):
    """What in a village could do harm."""

    hazards = attr.ib()  # type: List[Hazard]
    """All but the dark."""
    dark = attr.ib()  # type: List[Position]
    """The ground where monsters can spawn."""
    beds = attr.ib()  # type: int
    wall = attr.ib()  # type: Optional[Ring]
    is_sealed = attr.ib()  # type: bool
    """Whether there is a wall, and it has no gap."""

    @property
    def leak(self):
        # type: () -> float
        """The share of what is outside that gets in."""
        return _PAST_A_WALL if self.is_sealed else _THROUGH_A_GAP if self.wall else 1.0

    def blocks(self):
        # type: () -> Dict[str, int]
        """Of each hazard that can be walked to."""
        counts = {DARK: len(self.dark)}
        for hazard in (it for it in self.hazards if it.in_reach and not it.is_mob):
            counts[hazard.name] = counts.get(hazard.name, 0) + hazard.count
        return counts

    def is_shut_out(self, position):
        # type: (Position) -> bool
        return self.wall is not None and (position[0], position[2]) not in self.wall.inside


class Harm(object):
    """Turns dangers into health that is expected to be lost."""

    def __init__(self, center, residents, monsters_spawn, days):
        # type: (Position, List[Entity], bool, List[Day]) -> None
        self._center = center
        self._residents = residents
        self._monsters_spawn = monsters_spawn
        self._night = max(_DARK_NIGHT, _nightly_toll(days, ZOMBIES))
        self._raids = max(_UNFORESEEN_RAID, _nightly_toll(days, _RAIDERS))
        self._has_lost_some = bool(violent_deaths(days))

    def share(self, creatures, dangers):
        # type: (List[Entity], Dangers) -> float
        """Of its health, that each friendly creature loses in a day. Newcomers fare as the others do."""
        accidents = math.fsum(self._accidents(it) for it in dangers.hazards if it.in_reach and not it.is_mob)
        monsters = (self._coming(dangers) + _present(creatures, dangers)) * self._frailty(creatures, dangers)
        return min(_WORST_LOSS, accidents + monsters / max(1, len(self._residents)))

    def _accidents(self, hazard):
        # type: (Hazard) -> float
        traffic = 1 if hazard.near or distance(hazard.nearest, self._center) <= _HAUNTS else _OUT_OF_THE_WAY
        exposed = hazard.count if kind_of(hazard).is_scattered else math.sqrt(hazard.count)
        return _MISHAPS * traffic * exposed * kind_of(hazard).severity / _FULL_HEALTH

    def _coming(self, dangers):
        # type: (Dangers) -> float
        if not self._monsters_spawn:
            return 0.0
        leak = dangers.leak
        outside = len([1 for at in dangers.dark if dangers.is_shut_out(at)]) if dangers.wall else 0
        darkness = min(1.0, (len(dangers.dark) - outside) / _ALL_DARK + leak * min(1.0, outside / _ALL_DARK))
        return self._night * ((1 - _FROM_BEYOND) * darkness + _FROM_BEYOND * leak) + self._raids * leak

    def _frailty(self, creatures, dangers):
        # type: (List[Entity], Dangers) -> float
        """A golem is counted on only where monsters have killed, since elsewhere it just finds itself fights."""
        villagers = sum(it.kind == "villager" for it in self._residents)
        bedless = max(0, villagers - dangers.beds) / villagers if villagers else 0
        golems = sum(it.kind == "iron_golem" for it in creatures)
        return 1 + _BEDLESS * bedless + _UNGUARDED * self._has_lost_some / (1 + golems)


def violent_deaths(days):
    # type: (List[Day]) -> List[Position]
    parts = [part for day in days for part in day.causes if part.killer in HUNTERS]
    return [place for part in parts for place in part.places]


def _present(creatures, dangers):
    # type: (List[Entity], Dangers) -> float
    cut_off = {cell for it in dangers.hazards if it.is_mob and not it.in_reach for cell in it.cells}
    places = [(it.kind, block_of(it.position)) for it in creatures if it.hostile]
    return math.fsum(
        _PRESENT.get(kind, _ANY_MONSTER) * (dangers.leak if dangers.is_shut_out(at) else 1)
        for kind, at in places
        if at not in cut_off
    )


def _nightly_toll(days, attackers):
    # type: (List[Day], Sequence[str]) -> float
    """By heads, since the changes are in the units of whatever framework is in force."""
    nights = [day for day in days if day.last_utility is not None]
    parts = [part for day in nights for part in day.causes if (part.killer or part.how) in attackers]
    tolls = [part.headcount * (_A_WOUND if part.cause == "hurt" else 1) for part in parts]
    return math.fsum(tolls) / max(1, len(nights))
