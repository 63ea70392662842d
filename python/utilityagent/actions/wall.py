"""A wall around the village, which follows the ground and has a gate on each side and on each path."""

from __future__ import absolute_import, division, print_function, unicode_literals

from typing import List, Optional

from utilityagent.actions.definition import Scene, Work, action
from utilityagent.actions.drawing import Drawing, commands_for
from utilityagent.errors import Refusal
from utilityagent.game.blocks import GROUND, UNKNOWN, block_id, is_bed, is_natural
from utilityagent.geometry import Box
from utilityagent.world.terrain import AROUND, Column, Terrain
from utilityagent.world.view import Build

HEIGHT = 3
_SMALLEST = 6
_GAP_COST = 8
_MOST_LEFT_OUT = 16
_ACROSS = {0: 2, 2: 0, 3: 2, 5: 0}
"""For each side of a `Box`, the axis that it runs along."""


@action("build a wall with gates around the village")
def build_wall(scene):
    # type: (Scene) -> Work
    view, terrain = scene.view, Terrain(scene.view)
    # Building it again mends the one that stands.
    ring = next((build.box for build in view.builds if build.kind == "wall"), None) or _choose_ring(scene, terrain)
    drawing = {}  # type: Drawing
    for side in sorted(_ACROSS):
        columns = _side(ring, side)
        standing = [it for it in columns if "fence_gate" in view.block((it[0], (terrain.ground(it) or 0) + 1, it[1]))]
        gates = standing or _gates(terrain, columns, 2 - _ACROSS[side])
        for column in columns:
            gate = "oak_fence_gate[facing=%s]" % ("east" if _ACROSS[side] else "south") if column in gates else None
            drawing.update(_section(terrain, column, gate))
    drawing = {
        at: state
        for at, state in drawing.items()
        if view.bounds.contains(at)
        and (is_natural(view.block(at)) or terrain.is_own_torch(at))
        and block_id(view.block(at)) != block_id(state)
    }
    if not drawing:
        raise Refusal("The wall already stands, with no gaps.")
    is_new = all(build.kind != "wall" for build in view.builds)
    return Work(commands_for(drawing, ["air", "cobblestone"]), Build("wall", ring) if is_new else None)


def _side(ring, side):
    # type: (Box, int) -> List[Column]
    corners = list(ring)
    corners[side % 3] = corners[side % 3 + 3] = ring[side]
    return Box(*corners).columns()


def _choose_ring(scene, terrain):
    # type: (Scene, Terrain) -> Box
    """Takes in the beds and villagers, then moves each side to where least is in its way."""
    view = scene.view
    homes = view.find(is_bed) + [it.cells.low for it in view.inhabitants() if it.kind == "villager"]
    least = Box.around(view.center, _SMALLEST, 0)
    wanted = Box.holding(homes + [least.low, least.high]).grown(4, 0)
    limit = _known_land(scene, terrain)
    ring = wanted._replace(y1=view.center[1], y2=view.center[1]).overlap(limit)
    if ring is None or min(ring.x2 - ring.x1, ring.z2 - ring.z1) < _SMALLEST:
        raise Refusal("There is no room for a wall.")
    occupied = {
        column for it in view.entities if it.max_health for column in it.cells.grown(it.kind == "player", 0).columns()
    }

    def cost(column):
        # type: (Column) -> int
        x, z = column
        is_kept_out = scene.policy.is_kept_out((x, (terrain.ground(column) or 0) + 1, z))
        is_clear = terrain.top_id(column) in GROUND or terrain.top_id(column) == "dirt_path"
        return _GAP_COST if is_kept_out or column in occupied or not is_clear else 0

    for side in sorted(_ACROSS) * 2:
        outward = 1 if side > 2 else -1
        room_inside = max(0, abs(ring[side] - view.center[side % 3]) - _SMALLEST)
        steps = range(-min(room_inside, _MOST_LEFT_OUT), abs(limit[side] - ring[side]) + 1)
        rings = [(step, _moved(ring, side, outward * step)) for step in steps]
        # Drawing back leaves homes outside, but that is better than going through one.
        ring = min((sum(map(cost, _side(it, side))) + max(0, -step), abs(step), it) for step, it in rings)[2]
    return ring


def _moved(box, side, by):
    # type: (Box, int, int) -> Box
    corners = list(box)
    corners[side] += by
    return Box(*corners)


def _known_land(scene, terrain):
    # type: (Scene, Terrain) -> Box
    """Cuts off whichever side has the greatest share of chunks that are not generated, until none has any."""
    land = scene.view.bounds.grown(-1, 0)
    while land.x1 < land.x2 and land.z1 < land.z2:
        shares = [
            (sum(terrain.top_id(it) == UNKNOWN for it in _side(land, side)) / len(_side(land, side)), side)
            for side in _ACROSS
        ]
        share, side = max(shares)
        if not share:
            break
        land = _moved(land, side, -1 if side > 2 else 1)
    return land


def _gates(terrain, columns, axis):
    # type: (Terrain, List[Column], int) -> List[Column]
    """Wherever a path crosses, and at the most level spot near the middle."""

    def unevenness(column):
        # type: (Column) -> int
        x, z = column
        beside = [(x + step, z) if axis == 0 else (x, z + step) for step in (-1, 1)]
        levels = [terrain.ground(column)] + [terrain.free_ground(it) for it in beside]
        known = [level for level in levels if level is not None]
        return max(known) - min(known) if len(known) == 3 else 99

    inner = columns[2:-2]
    paths = [it for it in inner if terrain.top_id(it) == "dirt_path"]
    middle = len(inner) // 2
    ranked = sorted((unevenness(it), abs(index - middle), it) for index, it in enumerate(inner))
    return paths + [ranked[0][2]] if ranked else paths


def _section(terrain, column, gate):
    # type: (Terrain, Column, Optional[str]) -> Drawing
    (x, z), ground = column, terrain.ground(column)
    if ground is None:
        return {}
    # It rises with the ground beside it, so that nothing can step onto it from a slope.
    beside = [terrain.ground((x + dx, z + dz)) for dx, dz in AROUND]
    top = max([ground] + [level for level in beside if level is not None]) + HEIGHT
    section = {(x, y, z): "cobblestone" for y in range(ground + 1, top + 1)}
    if gate:
        section.update({(x, ground + 1, z): gate, (x, ground + 2, z): "air"})
    return section
