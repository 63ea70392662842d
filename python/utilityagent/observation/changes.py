"""The blocks that changed since the last dawn, grouped by who changed them and where, and the weightiest first."""

from __future__ import absolute_import, division, print_function, unicode_literals

from collections import Counter
from typing import Dict, List, Tuple

import attr

from utilityagent.journal.since_dawn import AGENT, UNDO, SinceDawn
from utilityagent.minecraft.blocks import AIR, WATERY, block_id, has_tag, is_natural, is_plant, other_half
from utilityagent.minecraft.hazards import HAZARDS
from utilityagent.observation.clusters import clusters
from utilityagent.util.geometry import Box, Position, distance, shifted
from utilityagent.world.grid import Grid

UNKNOWN_CAUSE = "unknown"
ROUTINE = "routine"
"""Crops, grass, leaves, snow and water, coming and going."""

_SOIL = ("dirt", "farmland", "grass_block", "mycelium", "podzol")
_PRODUCE = ("bamboo", "frosted_ice", "ice", "melon", "pumpkin", "sugar_cane")
_NEVER_ROUTINE = (AGENT, "explosion", "fire")


@attr.s(frozen=True)
class Change(object):
    """Neighboring blocks that one cause changed."""

    cause = attr.ib()  # type: str
    count = attr.ib()  # type: int
    nearest = attr.ib()  # type: Position
    box = attr.ib()  # type: Box
    removed = attr.ib()  # type: Dict[str, int]
    placed = attr.ib()  # type: Dict[str, int]
    """Both by the block's id, and without air."""

    @property
    def weight(self):
        # type: () -> Tuple[bool, bool, int]
        """The loss of something built, or a new hazard, outweighs ten other changes. The agent knows of its own."""
        lost = sum(count for name, count in self.removed.items() if not is_natural(name))
        threats = sum(count for name, count in self.placed.items() if name in HAZARDS)
        return self.cause != ROUTINE, self.cause not in (AGENT, UNDO), self.count + 10 * (lost + threats)


def find_changes(grid, baseline, since, center):
    # type: (Grid, Grid, SinceDawn, Position) -> List[Change]
    by_cause = {}  # type: Dict[str, Dict[Position, Tuple[str, str]]]
    by_states = {}  # type: Dict[Tuple[str, str], List[Position]]
    for position, old, new in grid.changes_since(baseline):
        by_states.setdefault((old, new), []).append(position)
    for (old, new), positions in by_states.items():
        before, after = block_id(old), block_id(new)
        # Only the kind of block counts, so that opened doors and growing crops are not news.
        if before == after or (before in AIR and after in AIR):
            continue
        is_routine = (before in _SOIL and after in _SOIL) or (_is_fleeting(old) and _is_fleeting(new))
        # The game tells of only one half of a bed or a door.
        half = other_half((0, 0, 0), old) or other_half((0, 0, 0), new)
        for at in positions:
            cause = since.who_changed(at, after) or (half and since.who_changed(shifted(at, half), after))
            cause = ROUTINE if is_routine and cause not in _NEVER_ROUTINE else cause or UNKNOWN_CAUSE
            by_cause.setdefault(cause, {})[at] = before, after
    found = []
    for cause, cells in sorted(by_cause.items()):
        groups = [sorted(cells)] if cause in (AGENT, UNDO, ROUTINE) else [it.cells for it in clusters(sorted(cells))]
        found += [_change(cause, group, cells, center) for group in groups]
    return sorted(found, key=lambda change: change.weight, reverse=True)


def _is_fleeting(state):
    # type: (str) -> bool
    name = block_id(state)
    is_grown = is_plant(state) or has_tag(state, "crops") or name in _PRODUCE or name.startswith("attached_")
    return name in AIR or name in WATERY or is_grown


def _change(cause, group, cells, center):
    # type: (str, List[Position], Dict[Position, Tuple[str, str]], Position) -> Change
    removed, placed = (
        {name: count for name, count in Counter(names).items() if name not in AIR}
        for names in zip(*[cells[position] for position in group])
    )
    nearest = min(group, key=lambda position: distance(position, center))
    return Change(cause, len(group), nearest, Box.holding(group), removed, placed)
