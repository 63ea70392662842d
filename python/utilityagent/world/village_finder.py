"""Finds the village nearest to a place: by its villagers' meeting point, then a bell, then the villagers themselves."""

from __future__ import absolute_import, division, print_function, unicode_literals

from typing import List, Optional, Sequence

from utilityagent.minecraft.blocks import block_id
from utilityagent.util.geometry import Position, block_of, distance
from utilityagent.world.host import Entity, VillageHost

REACH = 64
"""How far the search goes, each way."""

_NEIGHBORHOOD = 48


def find_village(host):
    # type: (VillageHost) -> Optional[Position]
    """The host's box is the area to search, around the place to search from."""
    bells = host.blocks().find(lambda state: block_id(state) == "bell")
    villagers = [entity for entity in host.entities() if entity.kind == "villager"]
    claimed = {block_of(villager.meeting_point) for villager in villagers if villager.meeting_point}
    inhabited = [bell for bell in bells if _living_near(bell, villagers)]
    # A villager remembers its bell for a while after the bell is gone.
    candidates = (
        sorted(it for it in claimed if it in bells or not host.box.contains(it))
        or inhabited
        or _middle(host, villagers)
        or bells
    )
    return min(candidates, key=lambda center: distance(center, host.box.center)) if candidates else None


def _living_near(place, villagers):
    # type: (Sequence[float], List[Entity]) -> List[Entity]
    return [villager for villager in villagers if distance(villager.position, place) <= _NEIGHBORHOOD]


def _middle(host, villagers):
    # type: (VillageHost, List[Entity]) -> List[Position]
    if not villagers:
        return []
    nearest = min(villagers, key=lambda villager: distance(villager.position, host.box.center))
    places = [villager.position for villager in _living_near(nearest.position, villagers)]
    return [block_of([sum(axis) / len(places) for axis in zip(*places)])]
