"""Finds out whether blocks would shut a creature in, or a bed off, by walking around them before and after."""

from __future__ import absolute_import, division, print_function, unicode_literals

from typing import Callable, Dict, List, Optional, Set, Tuple

from utilityagent.guard.policy import ALLOW_HARM, Policy
from utilityagent.minecraft.blocks import block_id, is_furniture
from utilityagent.minecraft.creatures import FLIERS, SAFE_FALL, SWIMMERS
from utilityagent.minecraft.passage import passage
from utilityagent.observation.reach import Reach
from utilityagent.util.errors import Refusal
from utilityagent.util.geometry import SIDES, Box, Position, block_of, shifted
from utilityagent.util.text import spaced, triple
from utilityagent.world.host import Entity
from utilityagent.world.view import View

SMALLEST_PEN = 12
_AT_LARGE = 600
"""Whoever can walk to this many blocks, or to the edge of the box, is not shut in."""


def is_cramped(view, position):
    # type: (View, Position) -> bool
    return 0 < Reach(view.passages(), view.grid, []).room_at(position, SMALLEST_PEN) < SMALLEST_PEN


def require_ways_out(policy, view, writes, needs_room):
    # type: (Policy, View, Dict[Position, str], Callable[[Entity], bool]) -> None
    """The village's wall is left out, since it is proved as a whole before it is begun."""
    kinds, grid = view.passages(), view.grid
    new = {state: passage(view.ids, state) for state in set(writes.values())}
    changes = {at: new[state] for at, state in writes.items() if new[state] != kinds[grid.index(at)]}
    if all(map(view.is_in_the_wall, changes)):
        return
    before, after = Reach(kinds, grid, []), Reach(grid.reclassified(kinds, changes), grid, [])
    walkers = [it for it in view.entities if it.max_health and it.kind not in FLIERS and it.kind not in SWIMMERS]
    for pocket in _pockets(view, before, after, Box.holding(changes), walkers):
        for entity in walkers:
            if (
                not entity.hostile
                and pocket.intersection(after.footing(block_of(entity.position)))
                and needs_room(entity)
            ):
                whom = "a player" if entity.kind == "player" else "a %s %s" % (spaced(entity.kind), ALLOW_HARM)
                raise Refusal("It would shut in %s." % whom)
        thing = None if policy.allows_harm else _furniture_in(view, pocket)
        if thing:
            name = spaced(block_id(view.block(thing)))
            raise Refusal("It would block the way to the %s at %s %s." % (name, triple(thing), ALLOW_HARM))


def _pockets(view, before, after, box, walkers):
    # type: (View, Reach, Reach, Box, List[Entity]) -> List[Set[int]]
    """The closed places around the box that have lost a way to somewhere, or the room to move."""
    near, inland = box.grown(1, SAFE_FALL + 1), view.bounds.grown(-1, 0)
    # One can step down into a pit and not up again, so a creature is judged from where it stands.
    feet = {
        spot
        for it in walkers
        if near.grown(2, 0).contains(it.position)
        for spot in after.footing(block_of(it.position))
    }
    pockets, seen = [], set()  # type: Tuple[List[Set[int]], Set[int]]
    for spot in sorted(feet) + after.spots_in(near):
        if (spot in feet or spot not in seen) and before.is_spot(spot):
            room = after.walk_from(spot, _AT_LARGE)
            seen |= room
            if len(room) < _AT_LARGE and all(inland.contains(view.grid.position(it)) for it in room):
                lost = before.walk_from(spot, _AT_LARGE) - room
                if any(map(after.is_spot, lost)) or (lost and len(room) < SMALLEST_PEN):
                    pockets.append(room)
    return pockets


def _furniture_in(view, pocket):
    # type: (View, Set[int]) -> Optional[Position]
    beside = (shifted(view.grid.position(spot), side) for spot in sorted(pocket) for side in SIDES[:4])
    return next((at for at in beside if is_furniture(view.block(at)) and at not in view.placed_today), None)
