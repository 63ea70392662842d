"""The air that has to stay air: on paths, before doors, around beds, and in and on what people made."""

from __future__ import absolute_import, division, print_function, unicode_literals

from typing import Dict, List, Optional, Set

from utilityagent.guard.policy import ALLOW_HARM, Policy
from utilityagent.minecraft.blocks import FACING, LIGHTS, TILLED, block_id, is_furniture, properties
from utilityagent.minecraft.creatures import SAFE_FALL
from utilityagent.minecraft.heightmaps import turns_soil_to_dirt
from utilityagent.minecraft.passage import ROOM, passage
from utilityagent.util.geometry import SIDES, Box, Position, shifted
from utilityagent.world.handiwork import is_made
from utilityagent.world.view import View

_MOST_FURNITURE = 8
"""More pieces than this in one command are a way to fill a room."""
_DOORS = ("_door", "_fence_gate")


class Clearance(object):
    """Judges one cell at a time. What only several cells do together is for `enclosure.py`."""

    def __init__(self, policy, view):
        # type: (Policy, View) -> None
        self._policy = policy
        self._view = view
        self._passable = {}  # type: Dict[str, bool]
        self._roofs = {}  # type: Dict[Position, Set[int]]

    def why_keep_clear(self, position, old, new, writes):
        # type: (Position, str, str, Dict[Position, str]) -> Optional[str]
        """`writes` is all that the command wants to write."""
        if self._policy.allows_harm or not self._is_passable(old):
            return None
        is_obstacle = not self._is_passable(new)
        if is_obstacle and any(self._opens_onto(at, position) for at in _beside(position) + [position]):
            return "in a doorway %s" % ALLOW_HARM
        reason = self._by_the_ground(position, new) or (is_obstacle and self._by_use(position, new, writes))
        return "%s %s" % (reason, ALLOW_HARM) if reason and not self._is_a_defense(position, new) else None

    def may_cover(self, soil):
        # type: (Position) -> bool
        """Whether anything that may stand on this path or farmland would turn it to dirt."""
        return self._policy.allows_harm or self._is_a_defense(shifted(soil, (0, 1, 0)), "oak_fence")

    def _is_a_defense(self, position, new):
        # type: (Position, str) -> bool
        """The village's wall, which is proved to leave a way through, or a fence at the edge of a drop."""
        if self._view.is_in_the_wall(position):
            return True
        if not block_id(new).endswith("_fence") or is_furniture(self._view.block(shifted(position, (0, -1, 0)))):
            return False
        shafts = (
            Box(x, position[1] - SAFE_FALL - 1, z, x, position[1], z) for x, z in Box.around(position, 1, 0).columns()
        )
        return any(all(self._is_passable(self._view.block(at)) for at in it.positions()) for it in shafts)

    def _by_the_ground(self, position, new):
        # type: (Position, str) -> Optional[str]
        view = self._view
        for depth in (1, 2):
            below = shifted(position, (0, -depth, 0))
            if block_id(view.block(below)) in TILLED and not view.is_own(below):
                is_in_the_way = not self._is_passable(new) or (depth == 1 and turns_soil_to_dirt(view.ids, new))
                return "on a path or a field" if is_in_the_way else None
            if not self._is_passable(view.block(below)):
                break
        return None

    def _by_use(self, position, new, writes):
        # type: (Position, str, Dict[Position, str]) -> Optional[str]
        view, beside = self._view, _beside(position)
        is_furnishing = len(writes) <= _MOST_FURNITURE and (is_furniture(new) or block_id(new) in LIGHTS)
        below = [shifted(position, (0, -depth, 0)) for depth in (1, 2)]
        below = below if self._is_passable(view.block(below[0])) else below[:1]
        crowded = [at for at in beside if self._is_in_use(at) and not is_furnishing and self._is_crowded(at, writes)]
        if crowded or any(map(self._is_in_use, below)):
            return "in the way of a bed, a job site or a chest"
        if not self._policy.spares_builds or is_furnishing:
            return None
        if any(block_id(view.block(at)) == "cactus" and is_made(view, at) for at in beside):
            return "that would break someone's cactus"
        is_on_top = any(is_made(view, at) for at in below)
        return "on or in what people made" if is_on_top or self._is_under_a_roof(position) else None

    def _opens_onto(self, door, position):
        # type: (Position, Position) -> bool
        state = self._view.block(door)
        if not block_id(state).endswith(_DOORS) or door in self._view.placed_today:
            return False
        along_x = FACING[properties(state).get("facing", "north")][0]
        return door[2] == position[2] if along_x else door[0] == position[0]

    def _is_in_use(self, position):
        # type: (Position) -> bool
        """The agent's own too, from the day after it placed them."""
        return is_furniture(self._view.block(position)) and position not in self._view.placed_today

    def _is_crowded(self, furniture, writes):
        # type: (Position, Dict[Position, str]) -> bool
        """A sleeper needs room to get up. For anything else, one free side is enough."""
        sides = (writes.get(at) or self._view.block(at) for at in _beside(furniture))
        return block_id(self._view.block(furniture)).endswith("_bed") or not any(map(self._is_passable, sides))

    def _is_under_a_roof(self, position):
        # type: (Position) -> bool
        view, (x, y, z) = self._view, position
        foot = (x, view.bounds.y1, z)
        if foot not in self._roofs:
            self._roofs[foot] = _covered_levels(view, foot, view.column_under_air(x, z))
        return y in self._roofs[foot]

    def _is_passable(self, state):
        # type: (str) -> bool
        if state not in self._passable:
            self._passable[state] = passage(self._view.ids, state) in ROOM
        return self._passable[state]


def _beside(position):
    # type: (Position) -> List[Position]
    return [shifted(position, side) for side in SIDES[:4]]


def _covered_levels(view, foot, states):
    # type: (View, Position, List[str]) -> Set[int]
    """Those of a column whose next solid block up is one that people made."""
    covered, ceiling = set(), None
    for up in reversed(range(len(states))):
        if view.ids.shape(states[up]) != "empty":
            ceiling = shifted(foot, (0, up, 0))
        elif ceiling and is_made(view, ceiling):
            covered.add(foot[1] + up)
    return covered
