"""Block changes as boxes, which is how the journal holds them."""

from __future__ import absolute_import, division, print_function, unicode_literals

from typing import Dict, Iterator, List, Tuple

from utilityagent.util.geometry import Box, Position, cuboids

BlockChange = Tuple[Position, str, str]
"""A position, its old state and its new one."""
BlockRun = Tuple[Box, str, str]


def packed(changes):
    # type: (List[BlockChange]) -> List[BlockRun]
    groups = {}  # type: Dict[Tuple[str, str], List[Position]]
    for position, old, new in changes:
        groups.setdefault((old, new), []).append(position)
    return [(box, old, new) for (old, new), cells in sorted(groups.items()) for box in cuboids(cells)]


def unpacked(runs):
    # type: (List[BlockRun]) -> Iterator[BlockChange]
    return ((position, old, new) for box, old, new in runs for position in box.positions())
