"""What kind of light each spot can take: a street lamp beside a path, a low lamp on open ground, or else a torch."""

from __future__ import absolute_import, division, print_function, unicode_literals

from typing import Dict, Iterable, List, Optional

import attr

from utilityagent.actions.definition import ActionContext
from utilityagent.actions.drawing import Drawing, commands_for
from utilityagent.actions.styles import style_of
from utilityagent.actions.torchlight import RANGE
from utilityagent.guard.protection import BlockProtection
from utilityagent.minecraft.blocks import AIR, GROUND, PAVING, block_id, is_plant
from utilityagent.util.geometry import Position
from utilityagent.world.grid import Grid
from utilityagent.world.terrain import AROUND

NO_ROOM = "with no room for a torch"

_EARTH, _PATH, _OPEN, _LEAVES, _OTHER = "e", "p", ".", "l", "#"
_WALKWAY = (_EARTH + _OPEN * 3, _PATH + _OPEN * 3)


@attr.s(frozen=True)
class Fitting(object):
    """A kind of light."""

    name = attr.ib()  # type: str
    height = attr.ib()  # type: int
    """Of its post."""
    glow = attr.ib()  # type: int
    """How many steps its light goes."""
    appeal = attr.ib()  # type: int
    """What each spot that it lights counts for, when places are compared."""

    @property
    def reach(self):
        # type: () -> int
        """Along level ground."""
        return self.glow - self.height


STREET_LAMP = Fitting("street lamp", 2, RANGE + 1, 14)
LOW_LAMP = Fitting("low lamp", 1, RANGE + 1, 10)
TORCH = Fitting("torch", 0, RANGE, 5)


def _kind(state):
    # type: (str) -> str
    if "_leaves" in state:
        return _LEAVES
    if state in AIR or is_plant(state):
        return _OPEN
    return _PATH if state in PAVING else _EARTH if block_id(state) in GROUND else _OTHER


class Fitter(object):
    """A post is in nobody's way: it stands under the sky, off the paths, with a walk all around it."""

    def __init__(self, context, grid):
        # type: (ActionContext, Grid) -> None
        view, style = context.view, style_of(context.view)
        self._view, self._grid, self._kinds = view, grid, grid.classified(_kind)
        self._sparing = BlockProtection(context.policy, view, view.bounds)
        self._blocks = {
            STREET_LAMP.name: [style.bollard, style.fence, "lantern"],
            LOW_LAMP.name: [style.fence, "lantern"],
            TORCH.name: ["torch"],
        }
        self._has_lamps = all(map(context.policy.allows, self._blocks[STREET_LAMP.name]))
        self._inland = view.bounds.grown(-1, -4)
        self._height = grid.box.y2 - grid.box.y1 + 1
        self._around = [(dx * (grid.box.z2 - grid.box.z1 + 1) + dz) * self._height for dx, dz in AROUND]
        self._known = {}  # type: Dict[Position, Fitting]
        paved = grid.find(lambda state: state in PAVING)
        self.roadside = {(x + dx, z + dz) for x, _, z in paved for dx, dz in AROUND}
        """The columns where a street lamp might stand."""

    def why_not(self, spot):
        # type: (Position) -> Optional[str]
        """Why no light at all can stand there."""
        state = self._view.block(spot)
        if state not in AIR and (not is_plant(state) or "half=" in state):
            return NO_ROOM
        return self._sparing.why_spare(spot, state, "torch", {})

    def fitting(self, spot):
        # type: (Position) -> Fitting
        if spot not in self._known:
            self._known[spot] = self._best(spot) if self._has_lamps and self._inland.contains(spot) else TORCH
        return self._known[spot]

    def fits(self, spot, others):
        # type: (Position, Iterable[Position]) -> bool
        """Whether the guard will take a light there. Where a lamp would be spared or crowded, it becomes a torch."""
        if self.why_not(spot):
            return False
        blocks = self.drawing(spot)
        is_spared = any(self._sparing.why_spare(at, self._view.block(at), new, blocks) for at, new in blocks.items())
        if is_spared or any(max(abs(x - spot[0]), abs(z - spot[2])) == 1 for x, _, z in others):
            self._known[spot] = TORCH
        return True

    def keep_low(self, spot):
        # type: (Position) -> None
        """Then its light reaches all that a torch's would."""
        if self.fitting(spot) is STREET_LAMP:
            self._known[spot] = LOW_LAMP

    def drawing(self, spot):
        # type: (Position) -> Drawing
        x, y, z = spot
        return {(x, y + up, z): state for up, state in enumerate(self._blocks[self.fitting(spot).name])}

    def commands(self, spots):
        # type: (List[Position]) -> List[str]
        """One whole lamp after another, so that few posts are left bare if the day is cut short."""
        order = self._blocks[STREET_LAMP.name]
        return [command for spot in sorted(spots) for command in commands_for(self.drawing(spot), order)]

    def _best(self, spot):
        # type: (Position) -> Fitting
        kinds, index = self._kinds, self._grid.index(spot)
        above = kinds[index : index - index % self._height + self._height]
        if kinds[index - 1] != _EARTH or not above.startswith(_OPEN * 4) or above.strip(_OPEN + _LEAVES):
            return TORCH
        steps, is_by_a_path = set(), False
        for floor in (index + side - 1 for side in self._around):
            step = next((up for up in (0, 1, -1) if kinds[floor + up : floor + up + 4] in _WALKWAY), None)
            if step is None:
                return TORCH
            steps.add(step)
            is_by_a_path = is_by_a_path or kinds[floor + step] == _PATH
        if max(steps) - min(steps) > 1:
            return TORCH
        return STREET_LAMP if is_by_a_path else LOW_LAMP
