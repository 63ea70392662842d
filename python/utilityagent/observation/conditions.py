"""How crowded and how confined each creature is, from 0 to 1."""

from __future__ import absolute_import, division, print_function, unicode_literals

from typing import Dict, List, Tuple

import attr

from utilityagent.observation.reach import Reach
from utilityagent.util.geometry import block_of
from utilityagent.util.text import rounded
from utilityagent.world.host import Entity

ENOUGH_ROOM = 128
"""Blocks to walk on. The agent's own pen has 49."""

_ELBOW_ROOM = 2
_COMPANY = 3
"""So many neighbors are no crowd: a house has three beds."""
_CRUSH = 11


def with_crowding(creatures):
    # type: (List[Entity]) -> List[Entity]
    columns = {}  # type: Dict[Tuple[int, int], List[int]]
    for x, y, z in (block_of(it.position) for it in creatures):
        columns.setdefault((x, z), []).append(y)
    span = range(-_ELBOW_ROOM, _ELBOW_ROOM + 1)

    def crowding(creature):
        # type: (Entity) -> float
        x, y, z = block_of(creature.position)
        others = (
            len([1 for dx in span for dz in span for up in columns.get((x + dx, z + dz), ()) if abs(up - y) <= 1]) - 1
        )
        return min(1.0, max(0, others - _COMPANY) / (_CRUSH - _COMPANY))

    return [attr.evolve(it, crowding=crowding(it)) for it in creatures]


def with_confinement(creature, reach):
    # type: (Entity, Reach) -> Entity
    room = reach.room_at(block_of(creature.position), ENOUGH_ROOM)
    return attr.evolve(creature, confinement=rounded(1 - room / ENOUGH_ROOM)) if room else creature
