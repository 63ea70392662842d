"""Turns wanted blocks into few commands."""

from __future__ import absolute_import, division, print_function, unicode_literals

from collections import OrderedDict
from typing import Dict, List, Sequence

from utilityagent.util.geometry import Box, Position, cuboids

Drawing = Dict[Position, str]


def fill_text(box, state):
    # type: (Box, str) -> str
    if box.volume == 1:
        return "setblock %d %d %d %s" % (box.low + (state,))
    return "fill %d %d %d %d %d %d %s" % (box.low + box.high + (state,))


def commands_for(drawing, order=()):
    # type: (Drawing, Sequence[str]) -> List[str]
    """One state after another: those in the order first, as listed, so that supports come before what they hold."""
    cells = OrderedDict((state, []) for state in list(order) + sorted(set(drawing.values())))  # type: Dict[str, List[Position]]
    for position, state in drawing.items():
        cells[state].append(position)
    commands = []  # type: List[str]
    for state, positions in cells.items():
        boxes = cuboids(positions)
        commands += [fill_text(box, state) for box in (reversed(boxes) if state == "air" else boxes)]
    return commands
