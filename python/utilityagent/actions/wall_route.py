"""Chooses where a wall goes: the cheapest closed line, over open ground, around all of the village that it can."""

from __future__ import absolute_import, division, print_function, unicode_literals

import heapq
from typing import Callable, Dict, Iterable, List, Optional, Set, Tuple

from utilityagent.actions.access import places_of_use
from utilityagent.actions.definition import ActionContext
from utilityagent.actions.ring import Ring
from utilityagent.actions.styles import STYLES
from utilityagent.minecraft.blocks import GROUND, PAVING, UNKNOWN, block_id, is_fluid
from utilityagent.util.errors import Refusal
from utilityagent.util.geometry import Box, block_of
from utilityagent.world.terrain import AROUND, BESIDE, Column, Terrain
from utilityagent.world.view import View

HEIGHT = 3

_MARGIN = 5
_SMALLEST = 22
"""From the center to each side, which leaves room to build."""
_FIRM = GROUND | PAVING | {"sandstone", "red_sandstone", "snow_block", "ice", "packed_ice"}
_OWN_STONE = frozenset(name for style in STYLES for name in (style.masonry.stone, style.masonry.coping))

# What each column of wall costs, and what adds to that.
_PLAIN, _BEGUN = 10, 2
_TURN = 25
_ON_A_PATH = 60
_UNDER_A_TREE = 60
_BESIDE_SOMETHING = 20
_EACH_BLOCK_HIGHER = 6
_EACH_BLOCK_INWARD, _MOST_INWARD = 2, 8


def to_enclose(view):
    # type: (View) -> List[Tuple[str, Column]]
    """Golems count, because they cannot open a door to come back in."""
    wanted = [(name if name in ("bed", "bell") else "job site", at) for name, at in places_of_use(view)]
    wanted += [("farm block", at) for at in view.find(lambda state: block_id(state) == "farmland")]
    wanted += [(it.kind, block_of(it.position)) for it in view.creatures() if it.kind in ("villager", "iron_golem")]
    wanted += [("pen", build.box.center) for build in view.builds if build.kind == "pen"]
    return [(name, (x, z)) for name, (x, _, z) in wanted]


class Route(object):
    """A cell is a column as one number, in the box with a border around it. That keeps the search quick on Jython."""

    def __init__(self, context, terrain):
        # type: (ActionContext, Terrain) -> None
        view = context.view
        self._context, self._terrain = context, terrain
        self._box = view.bounds.grown(1, 0)
        self._depth = self._box.z2 - self._box.z1 + 1
        self._columns = self._box.columns()
        self._beside = [dx * self._depth + dz for dx, dz in BESIDE]
        self._around = [dx * self._depth + dz for dx, dz in AROUND]
        self._wanted = [column for _, column in to_enclose(view)]
        self._grounds = self._firm_ground()

    def avoid(self, columns):
        # type: (Iterable[Column]) -> None
        for column in columns:
            self._grounds.pop(self._cell(column), None)

    def ring(self):
        # type: () -> Ring
        x, _, z = self._context.view.center
        grounds, cells = self._grounds, len(self._columns)
        # No wall can pass between the edge of the box and whatever is joined to it, or enclose what touches that.
        beyond = self._flood([0], self._around, lambda cell: 0 <= cell < cells and cell not in grounds)
        fringe = {cell + side for cell in beyond for side in self._around}
        if self._cell((x, z)) in fringe:
            raise Refusal(
                "No wall can close around the center: water or buildings reach from it to the village's edge."
            )
        parents = self._flood([self._cell((x, z))], self._beside, lambda cell: cell not in fringe)
        wanted = [column for column in self._wanted if self._cell(column) in parents]
        core = set()  # type: Set[int]
        for cell in map(self._cell, wanted + [(x, z)]):
            while cell not in core:
                core.add(cell)
                cell = parents[cell]
        body = set(self._flood(core, self._around, lambda cell: cell not in grounds))
        least = Box.around((x, 0, z), _SMALLEST - _MARGIN, 0)
        roomy = Box.holding([least.low, least.high] + [(it[0], 0, it[1]) for it in wanted]).grown(_MARGIN, 0)
        return Ring([self._columns[cell] for cell in self._loop(self._costs(body, roomy), min(body))])

    def _cell(self, column):
        # type: (Column) -> int
        return (column[0] - self._box.x1) * self._depth + column[1] - self._box.z1

    def _firm_ground(self):
        # type: () -> Dict[int, int]
        """Its height, wherever a wall could stand with known land on both sides."""
        view, keep_out = self._context.view, self._context.policy.keep_out
        unknown = [cell for cell, column in enumerate(self._columns) if self._terrain.top_id(column) == UNKNOWN]
        taken = [it.cells.grown(it.kind == "player", 0) for it in view.entities if it.kind != "item"]
        taken += keep_out + [build.box.grown(2, 0) for build in view.builds]
        inside = (box._replace(y1=view.bounds.y1, y2=view.bounds.y1).overlap(view.bounds) for box in taken)
        unfit = {self._cell(column) for box in inside if box for column in box.columns()}
        unfit.update(cell + side for cell in unknown for side in self._beside)
        grounds = ((cell, self._footing(column)) for cell, column in enumerate(self._columns) if cell not in unfit)
        return {cell: ground for cell, ground in grounds if ground is not None}

    def _footing(self, column):
        # type: (Column) -> Optional[int]
        """Never water, which zombies walk under."""
        view, terrain, (x, z) = self._context.view, self._terrain, column
        top, top_id, ground = terrain.top(column), terrain.top_id(column), terrain.ground(column)
        if top is None or ground is None or ground + HEIGHT >= view.bounds.y2 - 1 or terrain.is_claimed(column):
            return None
        if top_id in _OWN_STONE:
            return ground if view.is_own((x, top, z)) else None
        if top_id not in PAVING and terrain.is_someones(column):
            return None
        is_afloat = top_id == "dirt_path" and is_fluid(view.block((x, top - 1, z)))
        return ground if top == ground and top_id in _FIRM and not is_afloat else None

    def _costs(self, body, roomy):
        # type: (Set[int], Box) -> Dict[int, int]
        terrain, grounds, columns = self._terrain, self._grounds, self._columns
        paths = {cell for cell in grounds if terrain.top_id(columns[cell]) in PAVING}
        things = paths.union(cell for cell in range(len(columns)) if cell not in grounds)
        crowded = {cell + side for cell in things for side in self._around}
        costs = {}
        for cell, ground in grounds.items():
            if cell in body:
                continue
            x, z = column = columns[cell]
            inward = min(x - roomy.x1, roomy.x2 - x, z - roomy.z1, roomy.z2 - z, _MOST_INWARD)
            rise = max([abs(grounds.get(cell + side, ground) - ground) for side in self._beside])
            cost = _PLAIN + _EACH_BLOCK_INWARD * max(0, inward) + _EACH_BLOCK_HIGHER * rise
            cost += _ON_A_PATH if cell in paths else _BESIDE_SOMETHING if cell in crowded else 0
            cost += _UNDER_A_TREE if terrain.lowest_leaves(column) is not None else 0
            costs[cell] = _BEGUN if terrain.top_id(column) in _OWN_STONE else cost
        return costs

    def _flood(self, starts, sides, may_enter):
        # type: (Iterable[int], List[int], Callable[[int], bool]) -> Dict[int, int]
        """Each cell that is reached, and the one that it is reached from."""
        frontier = sorted(starts)
        parents = {cell: cell for cell in frontier}
        for cell in frontier:
            for side in sides:
                if cell + side not in parents and may_enter(cell + side):
                    parents[cell + side] = cell
                    frontier.append(cell + side)
        return parents

    def _loop(self, costs, westmost):
        # type: (Dict[int, int], int) -> List[int]
        """The land is cut from there to the west edge, so a way from one side of the cut to the other goes around."""
        cut = range(westmost - self._depth, 0, -self._depth)
        starts = [cell for cell in cut if cell in costs and cell - 1 in costs]
        cheapest = min(starts, key=lambda cell: sum(costs.get(cell + dz, _ON_A_PATH) for dz in range(-6, 6)))
        for start in (cheapest, starts[0]):
            way = self._cheapest_way(costs, start, start - 1, set(cut))
            if way:
                return way
        raise Refusal("No closed line for a wall was found.")

    def _cheapest_way(self, costs, start, goal, cut):
        # type: (Dict[int, int], int, int, Set[int]) -> Optional[List[int]]
        """Dijkstra's search. A state is twice a cell, plus 1 if it was entered along z."""
        moves = [(side, int(abs(side) == 1)) for side in self._beside]
        queue, parents = [(0, 2 * start + 1, -1)], {}  # type: Tuple[List[Tuple[int, int, int]], Dict[int, int]]
        while queue:
            spent, state, parent = heapq.heappop(queue)
            if state in parents:
                continue
            parents[state], cell = parent, state >> 1
            if cell == goal:
                way = []
                while state >= 0:
                    way.append(state >> 1)
                    state = parents[state]
                return way
            for side, axis in moves:
                there = cell + side
                if there in costs and 2 * there + axis not in parents and not (axis and max(cell, there) in cut):
                    turn = _TURN if axis != state & 1 else 0
                    heapq.heappush(queue, (spent + costs[there] + turn, 2 * there + axis, state))
        return None
