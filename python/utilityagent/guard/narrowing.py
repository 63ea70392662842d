"""Rewrites a selector so that, wherever it runs, it can match no player and nothing outside the bounds."""

from __future__ import absolute_import, division, print_function, unicode_literals

from typing import List

import attr

from utilityagent.guard.area import Area, Outside, require_inside
from utilityagent.minecraft.commands import Selector
from utilityagent.minecraft.ids import Ids
from utilityagent.util.errors import Refusal
from utilityagent.util.geometry import Box, block_of

NO_PLAYERS = "left out players"
NOT_OUTSIDE = "left out everything outside the village"

_LARGEST_BODY = (4.0, 4.0)


@attr.s(frozen=True)
class Narrowed(object):
    """A safe selector, and the area in which it can match."""

    selector = attr.ib()  # type: Selector
    area = attr.ib()  # type: Area
    """Where a match can be."""
    notes = attr.ib()  # type: List[str]
    """Empty if the selector was already safe, even though it may be reworded."""


def pinned(selector, origin):
    # type: (Selector, Area) -> Selector
    """Spell out the origin, on each axis where it is known."""
    uses_origin = (selector.span, selector.nearest, selector.farthest) != (None, None, None)
    if not uses_origin and selector.sort not in ("nearest", "furthest") and selector.base != "@p":
        return selector
    axes = zip(selector.origin, origin.low, origin.high)
    return attr.evolve(selector, origin=tuple(low if it is None and low == high else it for it, low, high in axes))


def narrow(selector, origin, bounds, ids):
    # type: (Selector, Area, Box, Ids) -> Narrowed
    if selector.base != "@e" or selector.kind == "player":
        who = "The sender (@s, or no target)" if selector.base == "@s" else "That target"
        raise Refusal("%s may be a player, and nothing may touch a player. Use @e[type=...]." % who)
    notes = []
    if selector.kind is None and "!player" not in selector.types:
        # None of the game's own tags has players in it, but a data pack could add them.
        notes += [] if any(name[0] == "#" for name in selector.types) else [NO_PLAYERS]
        selector = attr.evolve(selector, types=selector.types + ("!player",))
    selector = pinned(selector, origin)
    start = Area(
        *([base if it is None else it for it, base in zip(selector.origin, corner)] for corner in attr.astuple(origin))
    )
    if selector.farthest is not None and start.room_in(bounds) >= selector.farthest:
        return Narrowed(selector, start.grown(selector.farthest), notes)
    if (selector.nearest, selector.farthest) != (None, None) or (selector.sort and not selector.span):
        # A sphere and a box share one origin, so the sphere has to shrink.
        return _by_distance(selector, start, bounds, notes + [NOT_OUTSIDE])
    return _by_box(selector, start, bounds, ids, notes)


def _by_distance(selector, start, bounds, notes):
    # type: (Selector, Area, Box, List[str]) -> Narrowed
    radius = start.room_in(bounds) // 1
    if radius < max(1, selector.nearest or 0):
        wanted = selector.farthest or max(4, selector.nearest or 0)
        raise Outside("What the selector reaches", bounds, int(wanted - radius) + 1)
    return Narrowed(attr.evolve(selector, farthest=radius), start.grown(radius), notes)


def _by_box(selector, start, bounds, ids, notes):
    # type: (Selector, Area, Box, Ids, List[str]) -> Narrowed
    # A box matches any body that touches it, so it stays a body's size inside the bounds.
    width, height = ids.size(selector.kind) if selector.kind else _LARGEST_BODY
    across, up = int(width / 2) + 1, int(height) + 1
    inner = Box(
        bounds.x1 + across, bounds.y1 + up, bounds.z1 + across, bounds.x2 - across, bounds.y2, bounds.z2 - across
    )
    asked = None
    if selector.span:
        low = [base + min(0, span) for base, span in zip(start.low, selector.span)]
        high = [base + max(0, span) + 1 - 1e-6 for base, span in zip(start.high, selector.span)]
        asked = Box(*(block_of(low) + block_of(high)))
        if not start.is_exact:
            require_inside(asked, inner, "What the selector reaches")
    box = asked.overlap(inner) if asked else inner.overlap(inner)
    if box is None:
        raise Outside("What the selector reaches", bounds, 0)
    if box != asked:
        selector = attr.evolve(selector, origin=box.low, span=tuple(b - a for a, b in zip(box.low, box.high)))
    feet = Box(box.x1 - across, box.y1 - up, box.z1 - across, box.x2 + across, box.y2, box.z2 + across)
    return Narrowed(selector, Area.of(feet), notes + ([] if asked and bounds.encloses(asked) else [NOT_OUTSIDE]))
