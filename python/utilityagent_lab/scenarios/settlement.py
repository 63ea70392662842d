"""Builds a scenario's village: a bell, paths, houses, farms, lamps and creatures."""

import random

import numpy as np

from utilityagent.actions.blueprint import Blueprint, legend_of, turns_to_face
from utilityagent.actions.styles import DESERT, PLAINS, SNOWY
from utilityagent.minecraft.blocks import block_id, properties
from utilityagent.util.errors import BadInput
from utilityagent.util.geometry import Box, Position
from utilityagent_lab.sandbox import World
from utilityagent_lab.scenarios.land import CENTER, CLIFF_X, REACH, Heights, hills, world_of
from utilityagent_lab.scenarios.scenario import Scenario

_PLOT = 5
"""Every building fits within this many blocks of its plot's middle, with a free block all around."""
_SQUARE = 4
_TRADES = ("smoker", "fletching_table", "loom", "cartography_table", "stonecutter", "grindstone")

# A scenario's figures rest on these shapes, so they do not follow the agent's own blueprints.
_HOUSE = Blueprint(
    "house",
    """
    .........  .........  .........  .........  .........
    .#######.  .LPPPPPL.  .LPPPPPL.  .LPPPPPL.  .PPPPPPP.
    .#######.  .PB.B.BP.  .P.....P.  .P.t.t.P.  .PPPPPPP.
    .#######.  .Pb.b.bP.  .G.....G.  .P.....P.  .PPPPPPP.
    .#######.  .P.....P.  .G.....G.  .P.....P.  .PPPPPPP.
    .#######.  .P.....P.  .G.....G.  .P.....P.  .PPPPPPP.
    .#######.  .P.....P.  .P.....P.  .P.....P.  .PPPPPPP.
    .#######.  .LPPdPPL.  .LPPDPPL.  .LPPPPPL.  .PPPPPPP.
    .........  .........  .........  .........  .........
    """,
)
_FARM = Blueprint(
    "farm",
    """
    ...........  ...........
    .LLLLLLLLL.  .i...C...i.
    .L~~~~~~~L.  ..ccccccc..
    .L~~~~~~~L.  ..ccccccc..
    .L~~~~~~~L.  ..ccccccc..
    .L~~~w~~~L.  ..cccsccc..
    .L~~~~~~~L.  ..ccccccc..
    .L~~~~~~~L.  ..ccccccc..
    .L~~~~~~~L.  ..ccccccc..
    .LLLLLLLLL.  .i.......i.
    ...........  ...........
    """,
)
_STYLES = {"grass": (PLAINS, "oak_planks"), "sand": (DESERT, "smooth_sandstone"), "snow": (SNOWY, "spruce_planks")}
"""By the ground, each with the block of its houses' walls."""

Column = tuple[int, int]


def generate(scenario: Scenario, seed: int, version: str) -> World:
    values, dice = scenario.values, random.Random(f"village {seed}")
    blueprints = [_HOUSE] * values["village.houses"] + [_FARM] * values["village.farms"]
    plots = _plots(len(blueprints), CLIFF_X - 4 - _PLOT if values["land.cliff"] else REACH, dice)
    heights = hills(seed, values["land.hills"], 0)
    for column in [*plots, (0, 0)]:
        _level(heights, column, _PLOT if column in plots else _SQUARE, plots)
    heights += hills(seed, 0, values["land.cliff"]) - hills(seed, 0, 0)
    village = _Village(world_of(heights, values["land.ground"], seed, version), heights, plots)
    village.world.difficulty = values["difficulty"]
    village.put(CENTER, "bell")
    style, infill = _STYLES[values["land.ground"]]
    legend = legend_of(style.parts(0, "wheat[age=3]") | {"infill": infill})
    for index, (blueprint, plot) in enumerate(zip(blueprints, plots, strict=True)):
        village.build(blueprint, legend, plot, _TRADES[index % len(_TRADES)])
    free = [it for it in Box(-12, 0, -12, 10, 0, 12).columns() if village.is_free(it)]
    dice.shuffle(free)
    for column in free[: values["village.lamps"]]:
        village.put(village.above(column), "torch")
    village.populate(scenario, free, dice)
    return village.world


def _plots(count: int, easternmost: int, dice: random.Random) -> list[Column]:
    """As close around the center as they fit."""
    plots: list[Column] = []
    for attempt in range(20_000):
        reach = min(16 + attempt // 40, 40)
        x, z = dice.randint(-reach, min(reach, easternmost)), dice.randint(-reach, reach)
        if len(plots) == count:
            return plots
        if all(max(abs(x - other_x), abs(z - other_z)) > 2 * _PLOT + 2 for other_x, other_z in [(0, 0), *plots]):
            plots.append((x, z))
    raise BadInput(f"There is no room for {count} houses and farms. Ask for fewer.")


def _level(heights: Heights, column: Column, reach: int, plots: list[Column]) -> None:
    """Flattens a square, and slopes the ground up or down to it, except on the other plots."""
    x, z = np.ogrid[-REACH : heights.shape[0] - REACH, -REACH : heights.shape[1] - REACH]

    def beyond(middle: Column, margin: int) -> Heights:
        return np.asarray(np.maximum(np.maximum(abs(x - middle[0]), abs(z - middle[1])) - margin, 0))

    level, slope = (
        CENTER[1] - 1 if column == (0, 0) else heights[REACH + column[0], REACH + column[1]],
        beyond(column, reach),
    )
    is_spared = np.logical_or.reduce([slope < 0] + [beyond(it, _PLOT) == 0 for it in plots if it != column])
    heights[:] = np.where(is_spared, heights, np.clip(heights, level - slope, level + slope))


class _Village:
    """A village under construction."""

    def __init__(self, world: World, heights: Heights, plots: list[Column]) -> None:
        self.world = world
        self._heights = heights
        self._built = {column for x, z in plots for column in Box.around((x, 0, z), _PLOT - 1, 0).columns()} | {(0, 0)}

    def above(self, column: Column) -> Position:
        return column[0], int(self._heights[REACH + column[0], REACH + column[1]]) + 1, column[1]

    def is_free(self, column: Column) -> bool:
        return column not in self._built

    def put(self, position: Position, state: str) -> None:
        self.world.set_block(position, self.world.ids.state(block_id(state), properties(state)))

    def build(self, blueprint: Blueprint, legend: list[tuple[str, str]], plot: Column, job_site: str) -> None:
        x, y, z = self.above(plot)
        half, turns = blueprint.size[0] // 2, turns_to_face(-x, -z)
        for position in Box.around((x, y, z), half, 0).positions():
            self.put(position, "air")
        for position, state in blueprint.drawing(Box.around((x, y - 1, z), half, 0), turns, legend).items():
            self.put(position, state)
        if blueprint is _HOUSE:
            self.put((x + _PLOT - 1, y, z + _PLOT - 1), job_site)
        bend = (0, z) if abs(x) > abs(z) else (x, 0)
        for start, end in ((plot, bend), (bend, (0, 0))):
            for column in filter(self.is_free, Box.holding([(it[0], 0, it[1]) for it in (start, end)]).columns()):
                path_x, path_y, path_z = self.above(column)
                self.put((path_x, path_y - 1, path_z), "dirt_path")
                self.put((path_x, path_y, path_z), "air")

    def populate(self, scenario: Scenario, free: list[Column], dice: random.Random) -> None:
        kinds = [kind for kind, count in scenario.creatures.items() for _ in range(count)]
        hurt = scenario.values["village.hurt"]
        for index, kind in enumerate(kinds):
            x, y, z = self.above(free[-1 - index % len(free)])
            mob = self.world.spawn(kind, (x + 0.5, float(y), z + 0.5), dice)
            if kind == "villager":
                mob.meeting_point = (0.0, float(CENTER[1]), 0.0)
                mob.health = float(dice.randint(4, 14)) if hurt > 0 else mob.health
                hurt -= 1
