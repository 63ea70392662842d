"""Finds a space for the self-test: just under the top of the world, where there is nothing and nobody."""

from __future__ import absolute_import, division, print_function, unicode_literals

from collections import Counter
from contextlib import closing
from typing import List, Optional

from utilityagent.messages import diagnostics as said
from utilityagent.minecraft.blocks import AIR, UNKNOWN
from utilityagent.server.config import ConfigSnapshot
from utilityagent.server.notices import WorldInfo
from utilityagent.server.paper_checks import column_at
from utilityagent.server.registry import Registry
from utilityagent.server.selftest.litter import Space
from utilityagent.util.errors import BadInput
from utilityagent.util.geometry import Box, Position

HOST_NAME = "self test"
"""No village can be called that."""

_RADIUS, _HEIGHT = 5, 3
_CLEAR_ACROSS, _CLEAR_UP = 2, 12
_WAYS = [(1, 0), (0, 1), (-1, 0), (0, -1), (1, 1), (-1, 1), (-1, -1), (1, -1)]
_CHUNKS_AWAY = [(0, 0)] + [(east * far, south * far) for far in (1, 3, 6) for east, south in _WAYS]


def find_space(registry, world, near):
    # type: (Registry, WorldInfo, Position) -> Space
    """Raises `BadInput`, with what was in the way."""
    with closing(registry.server.open(HOST_NAME, world.id, column_at(near))) as host:
        y = host.blocks().box.y2 - _CLEAR_UP - _HEIGHT
    obstacles = Counter()  # type: Counter[str]
    for east, south in _CHUNKS_AWAY:
        center = ((near[0] & ~15) + 16 * east + 8, y, (near[2] & ~15) + 16 * south + 8)
        space = Space(world.id, world.name, Box.around(center, _RADIUS, _HEIGHT))
        obstacle = obstacle_in(registry, space)
        if not obstacle:
            return space
        obstacles[obstacle] += 1
    found = ", ".join("%s (%d)" % pair for pair in sorted(obstacles.items()))
    raise BadInput(said.NO_SPACE % (len(_CHUNKS_AWAY), near[0], near[2], world.name, found))


def obstacle_in(registry, space):
    # type: (Registry, Space) -> Optional[str]
    """In it, or close by."""
    around = space.box.grown(_CLEAR_ACROSS, _CLEAR_UP)
    snapshot = _settings(registry)
    if any(around.overlap(box) for box in _kept_out(snapshot)):
        return "a keep-out box"
    if any(around.overlap(box) for box in _villages(registry, snapshot, space.world_id)):
        return "a village"
    with closing(registry.server.open(HOST_NAME, space.world_id, around)) as host:
        claims = host.claims()
        if claims:
            return ("%s, which cannot answer" if claims[0].fault else "land that %s protects") % claims[0].plugin
        grid = host.blocks()
        if grid.at(space.box.low) == UNKNOWN:
            return "land that is not generated"
        if grid.find(lambda state: state not in AIR):
            return "blocks"
        return "a player or a creature" if host.entities() else None


def _settings(registry):
    # type: (Registry) -> ConfigSnapshot
    try:
        return registry.config.in_force()
    except BadInput:  # Its own words may quote config.yml, and this goes into the report.
        raise BadInput(said.NO_SETTINGS)


def _kept_out(snapshot):
    # type: (ConfigSnapshot) -> List[Box]
    """Under the settings of any village."""
    lists = [snapshot.settings([name]).guard.keep_out for name in snapshot.names() + [""]]
    return [Box.holding([corners[:3], corners[3:]]) for boxes in lists for corners in boxes]


def _villages(registry, snapshot, world_id):
    # type: (Registry, ConfigSnapshot, str) -> List[Box]
    """With their outskirts, where a villager would be counted as theirs."""
    here = [adopted for adopted in list(registry.villages) if adopted.world_id == world_id]
    return [adopted.box(snapshot.settings(adopted.names)).grown(16, 0) for adopted in here]
