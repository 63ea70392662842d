"""How a wall looks: its materials, a pier at each corner and every so often, and a lit gatehouse at each door."""

from __future__ import absolute_import, division, print_function, unicode_literals

from typing import Dict, List, Tuple

import attr

from utilityagent.actions.drawing import Drawing
from utilityagent.actions.ring import Ring
from utilityagent.actions.styles import STYLES, Masonry, style_of
from utilityagent.minecraft.blocks import block_id
from utilityagent.world.terrain import Column, Terrain
from utilityagent.world.view import View

_BARE = Masonry("cobblestone", "cobblestone_slab", "oak_door")
"""As earlier releases built it."""
_BAY = 11
_SHORTEST_BAY = 4


def masonry_of(view, terrain, ring):
    # type: (View, Terrain, Ring) -> Masonry
    """A wall that stands is mended as it was built, even if the village has changed its style since."""
    grounds = [(x, terrain.ground((x, z)), z) for x, z in ring.columns if not terrain.own_light((x, z))]
    cells = [(x, y + up, z) for x, y, z in grounds if y is not None for up in (1, 2, 3)]
    standing = {block_id(view.block(at)) for at in cells if view.is_own(at)}
    own = style_of(view).masonry

    def fit(masonry):
        # type: (Masonry) -> int
        return len(standing.intersection(attr.astuple(masonry)))

    # Piers are built first, so only a bare wall has its stone without them.
    best = max([_BARE, own] + [style.masonry for style in STYLES], key=fit)
    return best if fit(best) else own


def piers(masonry, ring, tops, doors, may_light):
    # type: (Masonry, Ring, Dict[Column, int], Drawing, bool) -> List[Tuple[Column, int, str]]
    """Each one's column, the height of its cap, and that cap. `tops` has the height of the coping."""
    if not masonry.cap:
        return []
    columns, doorways = ring.columns, {at[::2] for at in doors}
    gates = [index for index, column in enumerate(columns) if column in doorways]
    apart = [index for index in _rhythm(ring) if all(ring.apart(index, gate) > 2 for gate in gates)]
    found = [(columns[index], tops[columns[index]] + 1, masonry.cap) for index in apart if columns[index] in tops]
    for gate in gates:
        house = [it for it in (columns[(gate + side) % len(columns)] for side in (-1, 0, 1)) if it in tops]
        top = max(tops[it] for it in house) + 1
        found += [(it, top, "lantern" if it in doorways and may_light else masonry.cap) for it in house]
    return found


def _rhythm(ring):
    # type: (Ring) -> List[int]
    """The corners that are not crowded, and even bays between them. A ring begins at a corner."""
    turns, count, corners = set(ring.as_build(0).corners), len(ring.columns), [0]
    for index, column in enumerate(ring.columns):
        if column in turns and min(index - corners[-1], count - index) >= _SHORTEST_BAY:
            corners.append(index)
    found = []  # type: List[int]
    for start, end in zip(corners, corners[1:] + [count]):
        bays = max(1, (end - start + _BAY // 2) // _BAY)
        found += [start + (end - start) * bay // bays for bay in range(bays)]
    return found
