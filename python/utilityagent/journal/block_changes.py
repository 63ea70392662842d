"""Block changes as boxes, which is how the journal holds them."""

from __future__ import absolute_import, division, print_function, unicode_literals

from typing import Any, Dict, Iterator, List, Tuple

from utilityagent.journal.jsonl import Record
from utilityagent.util.geometry import Box, Position, cuboids

Change = Tuple[Position, str, str]
"""A position, its old state and its new one."""


def packed(changes):
    # type: (List[Change]) -> List[Any]
    groups = {}  # type: Dict[Tuple[str, str], List[Position]]
    for position, old, new in changes:
        groups.setdefault((old, new), []).append(position)
    return [[list(box), old, new] for (old, new), cells in sorted(groups.items()) for box in cuboids(cells)]


def block_changes(record):
    # type: (Record) -> Iterator[Change]
    for corners, old, new in record.get("blocks", ()):
        for position in Box(*corners).positions():
            yield position, old, new
