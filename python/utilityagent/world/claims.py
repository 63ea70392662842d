"""Land that another plugin protects."""

from __future__ import absolute_import, division, print_function, unicode_literals

from typing import Callable, Dict, Iterable, List, Optional, Sequence, Set, Tuple

import attr

from utilityagent.util.codec import OPTIONAL
from utilityagent.util.geometry import Box


@attr.s(frozen=True)
class Claim(object):
    """One box of a region, a claim, a town or a land, cut to the village's box."""

    plugin = attr.ib(type=str)
    name = attr.ib(type=str)
    """A player may have chosen it, so it is never put before a model."""
    box = attr.ib(type=Box)
    fault = attr.ib(default=None, type=Optional[str], metadata=OPTIONAL)
    """Why the plugin cannot answer. Any place may then be claimed, so the box is the village's own."""


class Claims(object):
    """Some claims, filed by chunk, because a round region is a hundred boxes and every block is asked about."""

    def __init__(self, claims=()):
        # type: (Iterable[Claim]) -> None
        self.all = list(claims)
        self.boxes = [claim.box for claim in self.all]
        self._by_chunk = {}  # type: Dict[Tuple[int, int], List[Claim]]
        for claim in self.all:
            for chunk in claim.box.chunks():
                self._by_chunk.setdefault(chunk, []).append(claim)

    def at(self, point):
        # type: (Sequence[float]) -> Optional[Claim]
        if self.all:
            for claim in self._by_chunk.get((int(point[0] // 16), int(point[2] // 16)), ()):
                if claim.box.contains(point):
                    return claim
        return None

    def touching(self, box):
        # type: (Box) -> Optional[Claim]
        near = (claim for chunk in box.chunks() for claim in self._by_chunk.get(chunk, ()))
        return next((claim for claim in near if claim.box.overlap(box)), None) if self.all else None

    def enclosing(self, encloses):
        # type: (Callable[[Claims], bool]) -> List[Claim]
        """Any that do so alone, or else all if they do together. An admin should not open more than is in the way."""
        if not (self.all and encloses(self)):
            return []
        parts = {}  # type: Dict[Tuple[str, str], List[Claim]]
        for claim in self.all:
            parts.setdefault((claim.plugin, claim.name), []).append(claim)
        return [it for name in sorted(parts) if encloses(Claims(parts[name])) for it in parts[name]] or self.all

    def share_of(self, box):
        # type: (Box) -> float
        """Of its columns, from 0 to 1, at the height of its center."""
        level = box._replace(y1=box.center[1], y2=box.center[1])
        covered = set()  # type: Set[Tuple[int, int]]
        for part in (it.overlap(level) for it in self.boxes):
            covered.update(part.columns() if part else ())
        return len(covered) / level.volume
