"""Hazards and newcomers, on free natural ground around the center."""

from __future__ import absolute_import, division, print_function, unicode_literals

from typing import Callable, Dict, List, Set, Tuple

from utilityagent.actions.drawing import fill_text
from utilityagent.minecraft.blocks import GROUND, block_id
from utilityagent.util.dice import Dice
from utilityagent.util.geometry import Box, Position
from utilityagent.world.terrain import Column, Terrain
from utilityagent.world.view import View

_NEAREST, _CLOSE, _FARTHEST = 5, 16, 28
_TRIES = 300
_DEPTH = 7


def _cactus(view, at):
    # type: (View, Position) -> List[str]
    ground = Box.holding([at])
    return [fill_text(ground, "sand"), fill_text(ground._replace(y1=at[1] + 1, y2=at[1] + 2), "cactus")]


def _on_top(soil, state):
    # type: (str, str) -> Callable[[View, Position], List[str]]
    return lambda view, at: [fill_text(Box.holding([at]), soil), fill_text(Box.holding([at]).moved((0, 1, 0)), state)]


def _pool(state, depth):
    # type: (str, int) -> Callable[[View, Position], List[str]]
    return lambda view, at: [fill_text(Box.around(at, 1, 0)._replace(y1=at[1] - depth + 1), state)]


def _drop(view, at):
    # type: (View, Position) -> List[str]
    """A pit. Where the ground is too thin for one, as on a flat world, a stair that ends in the air."""
    x, y, z = at
    if all(block_id(view.block((x, y - depth, z))) in GROUND for depth in range(_DEPTH + 1)):
        return _pool("air", _DEPTH)(view, at)
    return [
        fill_text(Box(x - 3 + step, y + 1, z - 1, x - 3 + step, y + 1 + step, z + 1), "stone") for step in range(_DEPTH)
    ]


def _newcomer(view, at):
    # type: (View, Position) -> List[str]
    return ["summon villager %d %d %d" % (at[0], at[1] + 1, at[2])]


# For each setting: how far around it the ground must be level, how far it must be free, and its commands. Fire and
# lava keep well away from anything that people built, which they could set alight.
FIXTURES = {
    "pressure.drops": (1, 4, _drop),
    "pressure.lava-pools": (2, 6, _pool("lava", 1)),
    "pressure.fires": (0, 5, _on_top("netherrack", "fire")),
    "pressure.powder-snow": (1, 2, _pool("powder_snow", 2)),
    "pressure.cacti": (1, 1, _cactus),
    "pressure.berry-bushes": (0, 1, _on_top("dirt", "sweet_berry_bush[age=3]")),
    "pressure.newcomers": (0, 0, _newcomer),
}  # type: Dict[str, Tuple[int, int, Callable[[View, Position], List[str]]]]


def lay_fixtures(view, wanted, dice):
    # type: (View, Dict[str, int], Dice) -> Tuple[List[str], Dict[str, int]]
    """The commands, and how many of each there was no room for."""
    terrain, (center_x, _, center_z) = Terrain(view), view.center
    taken = {column for entity in view.entities for column in entity.cells.grown(1, 0).columns()}
    farthest = min(_FARTHEST, view.bounds.x2 - center_x - 1)
    commands, missing = [], {}  # type: Tuple[List[str], Dict[str, int]]
    for name in sorted(FIXTURES, key=lambda it: (-FIXTURES[it][1], it)):
        level, free, make = FIXTURES[name]
        for _ in range(wanted.get(name, 0)):
            for attempt in range(_TRIES):
                reach = min(farthest, _CLOSE + attempt // 8)  # As near as there is room, since that is where they walk.
                east, south = dice.between(-reach, reach), dice.between(-reach, reach)
                at = (center_x + east, terrain.free_ground((center_x + east, center_z + south)) or 0, center_z + south)
                if max(abs(east), abs(south)) >= _NEAREST and _fits(terrain, taken, at, level, free):
                    commands += make(view, at)
                    taken.update(Box.around(at, 3 if name == "pressure.drops" else level, 0).columns())
                    break
            else:
                missing[name] = missing.get(name, 0) + 1
    return commands, missing


def _fits(terrain, taken, at, level, free):
    # type: (Terrain, Set[Column], Position, int, int) -> bool
    own = Box.around(at, level, 0).columns()
    return all(terrain.free_ground(it) == at[1] and it not in taken for it in own) and all(
        terrain.top_id(it) in GROUND or terrain.top_id(it) == "dirt_path" for it in Box.around(at, free, 0).columns()
    )
