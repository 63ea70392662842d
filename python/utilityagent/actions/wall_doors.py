"""Where a wall has doors. Villagers can open a door and zombies cannot, and neither can open a fence gate."""

from __future__ import absolute_import, division, print_function, unicode_literals

import itertools
from typing import Dict, List, Optional, Tuple

import attr

from utilityagent.actions.access import Access
from utilityagent.actions.drawing import Drawing
from utilityagent.actions.paths import Paths
from utilityagent.actions.ring import Ring
from utilityagent.minecraft.blocks import PAVING
from utilityagent.util.geometry import Box, Position, shifted, side_toward
from utilityagent.world.terrain import Terrain
from utilityagent.world.view import View

_FARTHEST_APART = 32
_NEAREST = 6
_WORTH_A_DOOR = 12
"""Spots of land that would otherwise be cut off."""


@attr.s(frozen=True)
class _Doorway(object):
    """A place in the wall that could take a door."""

    sill = attr.ib()  # type: Position
    facing = attr.ib()  # type: str
    sides = attr.ib()  # type: List[int]
    """The spot inside and the spot outside."""


def doors(view, terrain, ring, access, masonry, door):
    # type: (View, Terrain, Ring, Access, Drawing, str) -> Drawing
    """One where a path crosses, one at least every so often, and one to any land that would be cut off."""
    walled, count = access.paths.after(masonry), len(ring.columns)
    found = ((index, _doorway(view, terrain, ring, walled, index)) for index in range(count))
    doorways = {index: doorway for index, doorway in found if doorway}
    regions = {}  # type: Dict[int, int]
    for spot in (spot for index in sorted(doorways) for spot in doorways[index].sides):
        if spot not in regions:
            spots = walled.range_of(spot).and_back
            is_worth_it = len(spots) >= _WORTH_A_DOOR or access.matters(walled, spots)
            regions.update(dict.fromkeys(spots, spot if is_worth_it else 0))
    useful = [index for index in sorted(doorways) if all(regions[spot] for spot in doorways[index].sides)]
    chosen = [index for index in range(count) if _has_had_a_door(view, terrain, ring, index)]

    def add(candidates, apart):
        # type: (List[int], int) -> None
        for index in candidates:
            if all(ring.apart(index, other) >= apart for other in chosen):
                chosen.append(index)

    for run in _crossings(view, terrain, ring):
        middle = run[len(run) // 2]
        add(
            sorted((it for it in useful if ring.apart(it, middle) <= 3), key=lambda it: ring.apart(it, middle))[:1],
            _NEAREST,
        )
    clear_of_corners = [it for it in useful if all(ring.across((it + side) % count) for side in (-2, -1, 1, 2))]
    add(clear_of_corners + useful, _FARTHEST_APART)
    joined = {region: region for region in regions.values()}
    for index in [it for it in chosen if it in useful] + useful:
        inner, outer = (joined[regions[spot]] for spot in doorways[index].sides)
        if inner != outer:
            joined = {region: inner if group == outer else group for region, group in joined.items()}
            add([index], 1)
    drawing = {}  # type: Drawing
    for doorway in (doorways[index] for index in chosen if index in doorways):
        drawing[doorway.sill] = "%s[facing=%s,half=lower]" % (door, doorway.facing)
        drawing[shifted(doorway.sill, (0, 1, 0))] = "%s[facing=%s,half=upper]" % (door, doorway.facing)
    return drawing


def _doorway(view, terrain, ring, walled, index):
    # type: (View, Terrain, Ring, Paths, int) -> Optional[_Doorway]
    """Its sill is level with the higher side, since nobody can jump under a lintel."""
    (x, z), across = ring.columns[index], ring.across(index)
    levels = [level + 1 for level in map(terrain.ground, across + [(x, z)]) if level is not None]
    if len(levels) < 3 or max(levels) - min(levels[:2]) > 1:
        return None
    sides = [spot for (a, b), y in zip(across, levels) for spot in walled.spots_in(Box(a, y, b, a, y, b))]
    sill = _standing(view, terrain, ring, index, "_door") or (x, max(levels), z)
    return _Doorway(sill, side_toward(across[0][0] - x, across[0][1] - z), sides) if len(sides) == 2 else None


def _has_had_a_door(view, terrain, ring, index):
    # type: (View, Terrain, Ring, int) -> bool
    """A gatehouse keeps its lantern when a zombie breaks its door."""
    return bool(_standing(view, terrain, ring, index, "_door")) or terrain.top_id(ring.columns[index]) == "lantern"


def _standing(view, terrain, ring, index, ending):
    # type: (View, Terrain, Ring, int, str) -> Optional[Position]
    """The lowest such block at the foot of that column."""
    (x, z), ground = ring.columns[index], terrain.ground(ring.columns[index])
    cells = [] if ground is None else [(x, ground + up, z) for up in (1, 2, 3)]
    return next((at for at in cells if ending + "[" in view.block(at)), None)


def _crossings(view, terrain, ring):
    # type: (View, Terrain, Ring) -> List[List[int]]
    """Each run of columns that stand on a path or hold a gate."""

    def is_crossed(pair):
        # type: (Tuple[int, Tuple[int, int]]) -> bool
        index, (x, z) = pair
        is_path = view.block((x, terrain.ground((x, z)) or 0, z)) in PAVING
        return is_path or bool(_standing(view, terrain, ring, index, "_fence_gate"))

    runs = itertools.groupby(enumerate(ring.columns), is_crossed)
    return [[index for index, _ in run] for is_run, run in runs if is_run]
