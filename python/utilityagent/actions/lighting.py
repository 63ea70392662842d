"""Lights every spot where a monster could spawn, with few torches."""

from __future__ import absolute_import, division, print_function, unicode_literals

import re
from collections import Counter
from typing import Dict, Iterable, List, Optional, Set, Tuple

import attr

from utilityagent.actions.definition import CARETAKING, ONLY_BLOCKS, ActionContext, Choice, Work, action, tagged
from utilityagent.actions.drawing import Drawing, commands_for
from utilityagent.actions.places import DIRECTIONS, area_of
from utilityagent.actions.torchlight import RANGE, Torchlight
from utilityagent.guard.protection import BlockProtection
from utilityagent.minecraft.blocks import AIR, LIGHTS, block_id, is_plant
from utilityagent.minecraft.passage import EARTH, ROOM, SPAWNABLE
from utilityagent.observation.reach import passages
from utilityagent.observation.walk import Walk
from utilityagent.util.errors import Refusal
from utilityagent.util.geometry import Box, Position, shifted
from utilityagent.util.text import counted, some
from utilityagent.world.grid import Grid
from utilityagent.world.terrain import Terrain
from utilityagent.world.view import View

_SPAWN_SPOT = re.compile("[%s][%s]{2}" % (re.escape(SPAWNABLE), re.escape(ROOM)))
_MOST_TORCHES = 500
_MOST_WEIGHED = 60
"""Places that are compared for each torch."""
_SLACK = 2
"""Slopes and walls take about this much off a torch's range."""

AREA = Choice("area", lambda context: ("everywhere",) + DIRECTIONS, "everywhere", is_detail=True)


@tagged(CARETAKING, ONLY_BLOCKS)
@action("light up an area with torches, so that monsters cannot spawn", [AREA])
def light_up(context, area):
    # type: (ActionContext, str) -> Work
    view = context.view
    grid = view.as_grid()
    kinds, light = passages(view.ids, grid), Torchlight(view.ids, grid)
    ground, caves = _spawn_spots(view, grid, kinds)
    box = view.bounds if area == "everywhere" else area_of(view, area)
    dark, dark_caves = _dark(view, grid, light, [[at for at in spots if box.contains(at)] for spots in (ground, caves)])
    if not dark:
        raise Refusal("That area is already lit.")
    plan = _Plan(context, light, ground, dark)
    plan.left["in caves with no way to the village"] = len(set(map(light.cell, dark_caves)) - plan.lit)
    reasons = ["%s %s" % (counted(count, "dark spot"), why) for why, count in sorted(plan.left.items()) if count]
    left = "It leaves %s." % ", and ".join(reasons) if reasons else ""
    if not plan.torches:
        raise Refusal("No torch can be placed. " + left)
    where = "the village" if area == "everywhere" else "the %s of the village" % area
    words = "Light %s with %s, so that monsters cannot spawn" % (where, some(len(plan.torches), "torch"))
    return Work(commands_for(dict.fromkeys(plan.torches, "torch")), shortfall=left, words=words)


def relit(context, work, blocks):
    # type: (ActionContext, Work, Drawing) -> Work
    """With torches for these blocks' shadows and roofs, if the agent has been lighting the village."""
    view, lights = context.view, _lights(context.view)
    if not (context.policy.allows("torch") and any(map(Terrain(view).is_own_torch, lights))):
        return work
    built = view.copy()
    built.place(blocks)
    grid = built.as_grid()
    before, after = Torchlight(view.ids, view.as_grid()), Torchlight(view.ids, grid)
    wanted = before.spread(map(before.cell, lights)).union(after.cell(shifted(at, (0, 1, 0))) for at in blocks)
    shade = wanted - after.spread(map(after.cell, _lights(built)))
    ground = _spawn_spots(built, grid, passages(view.ids, grid))[0]
    plan = _Plan(attr.evolve(context, view=built), after, ground, [at for at in ground if after.cell(at) in shade])
    return attr.evolve(work, commands=work.commands + commands_for(dict.fromkeys(plan.torches, "torch")))


def _lights(view):
    # type: (View) -> List[Position]
    return view.find(lambda state: block_id(state) in LIGHTS)


def _spawn_spots(view, grid, kinds):
    # type: (View, Grid, str) -> Tuple[List[Position], List[Position]]
    """The village's ground, with its floors, roofs and open caves; and the caves that cannot be walked into."""
    height, reach = grid.box.y2 - grid.box.y1 + 1, Walk(view, grid, kinds).reach
    ground, caves = [], []  # type: Tuple[List[Position], List[Position]]
    for match in _SPAWN_SPOT.finditer(kinds):
        index = match.start() + 1
        if 0 < index % height < height - 1:
            is_buried = EARTH in kinds[index : index - index % height + height]
            (caves if is_buried and index not in reach.spots else ground).append(grid.position(index))
    return ground, caves


def _dark(view, grid, light, groups):
    # type: (View, Grid, Torchlight, List[List[Position]]) -> List[List[Position]]
    """The host's reading of the light is good until one of today's actions changes a block."""
    if grid.light and not view.changes():
        return [[at for at in spots if grid.light[grid.index(at)] == "0"] for spots in groups]
    lit = light.spread(map(light.cell, _lights(view)))
    return [[at for at in spots if light.cell(at) not in lit] for spots in groups]


class _Plan(object):
    """Sweeps the area. For each spot that is still dark, it takes the torch that lights it and the most besides."""

    def __init__(self, context, light, ground, dark):
        # type: (ActionContext, Torchlight, List[Position], List[Position]) -> None
        self._view, self._light = context.view, light
        self._sparing = BlockProtection(context.policy, context.view, context.view.bounds)
        self._ground = {light.cell(at): at for at in ground}
        self._darkness = _Darkness(context.view.bounds, dark)
        self.lit = set()  # type: Set[int]
        self.left = Counter()  # type: Counter[str]
        """How many spots stay dark, by the reason."""
        self.torches = _without_spares(self._sweep([light.cell(at) for at in dark]))

    def _sweep(self, dark):
        # type: (List[int]) -> List[Tuple[Position, Set[int]]]
        """Each torch, with the dark cells that it lights."""
        wanted, usable = set(dark), {cell for cell, at in self._ground.items() if not self._why_not(at)}
        served = self._light.spread(usable) if wanted - usable else wanted
        torches = []  # type: List[Tuple[Position, Set[int]]]
        for cell in dark:
            if cell not in served:
                self.left[self._why_not(self._ground[cell]) or ""] += 1
            elif cell not in self.lit and len(torches) < _MOST_TORCHES:
                places = sorted(self._light.spread([cell]) & usable, reverse=True)
                weighed = [self._ground[it] for it in places[:: len(places) // _MOST_WEIGHED + 1]]
                torch = max(weighed, key=self._darkness.around)
                shine = self._light.spread([self._light.cell(torch)])
                self._darkness.remove(self._ground[it] for it in (shine & wanted) - self.lit)
                self.lit |= shine
                torches.append((torch, shine & wanted))
        self.left["beyond one day's %d torches" % _MOST_TORCHES] = len((wanted & served) - self.lit)
        return torches

    def _why_not(self, position):
        # type: (Position) -> Optional[str]
        state = self._view.block(position)
        if state not in AIR and (not is_plant(state) or "half=" in state):
            return "with no room for a torch"
        return self._sparing.why_spare(position, state, "torch", {})


class _Darkness(object):
    """The dark spots of each column, for a quick guess at what a torch would light."""

    def __init__(self, box, spots):
        # type: (Box, List[Position]) -> None
        self._box = box.grown(RANGE, 0)
        self._rows = [[0] * (self._box.z2 - self._box.z1 + 1) for _ in range(self._box.x1, self._box.x2 + 1)]
        self._diamond = [(dx, RANGE - _SLACK - abs(dx)) for dx in range(_SLACK - RANGE, RANGE - _SLACK + 1)]
        for x, _, z in spots:
            self._rows[x - self._box.x1][z - self._box.z1] += 1

    def remove(self, spots):
        # type: (Iterable[Position]) -> None
        for x, _, z in spots:
            self._rows[x - self._box.x1][z - self._box.z1] -= 1

    def around(self, position):
        # type: (Position) -> int
        rows, x, z = self._rows, position[0] - self._box.x1, position[2] - self._box.z1
        return sum([sum(rows[x + dx][z - reach : z + reach + 1]) for dx, reach in self._diamond])


def _without_spares(torches):
    # type: (List[Tuple[Position, Set[int]]]) -> List[Position]
    """Drops each torch whose work the others do."""
    shining = Counter(cell for _, cells in torches for cell in cells)  # type: Dict[int, int]
    needed = []
    for torch, cells in torches:
        if any(shining[cell] == 1 for cell in cells):
            needed.append(torch)
        else:
            for cell in cells:
                shining[cell] -= 1
    return needed


ACTIONS = [light_up]
