"""The ground that a build may take."""

from __future__ import absolute_import, division, print_function, unicode_literals

from typing import Dict, Optional, Set

from utilityagent.actions.definition import ActionContext
from utilityagent.actions.ring import standing_wall
from utilityagent.world.terrain import Column, Terrain

_ELBOW_ROOM = 3
"""From the room in a building: its wall, its eaves, and a gap before the next one's."""


class FreeLand(object):
    """Natural ground that is nobody's, with nobody on it. Once there is a wall, it is all inside that."""

    def __init__(self, context, terrain):
        # type: (ActionContext, Terrain) -> None
        wall, inland = standing_wall(context.view), context.view.bounds.grown(-1, 0)
        self._terrain, self._spares_builds = terrain, context.policy.spares_builds
        self._columns = (wall.inside if wall else set(inland.columns())) - _taken(context)
        self._levels = {}  # type: Dict[Column, Optional[int]]

    def level(self, column):
        # type: (Column) -> Optional[int]
        """Its height, if it is free."""
        if column not in self._levels:
            is_free = column in self._columns and not (self._spares_builds and self._terrain.is_someones(column))
            self._levels[column] = self._terrain.free_ground(column) if is_free else None
        return self._levels[column]


def _taken(context):
    # type: (ActionContext) -> Set[Column]
    """Where someone stands, where the admin said no, and in or close by what the agent has built."""
    view = context.view
    boxes = [
        entity.cells.grown(1 if entity.kind == "player" else 0, 0) for entity in view.entities if entity.kind != "item"
    ]
    boxes += context.policy.keep_out + [
        build.box.grown(_ELBOW_ROOM, 0) for build in view.builds if build.kind != "wall"
    ]
    inside = (box._replace(y1=view.bounds.y1, y2=view.bounds.y1).overlap(view.bounds) for box in boxes)
    return {column for box in inside if box for column in box.columns()}
