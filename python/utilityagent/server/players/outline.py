"""What a waiting plan would change, as marks for one admin's screen. Working them out records and changes nothing."""

from __future__ import absolute_import, division, print_function, unicode_literals

from typing import Callable, Dict, List, Optional, Sequence, Tuple, TypeVar

import attr

from utilityagent.agent.village import Village
from utilityagent.guard import Limits
from utilityagent.guard.claims import claims_in_force
from utilityagent.minecraft.blocks import AIR, block_id, is_plant
from utilityagent.planning.rehearsal import Rehearsal
from utilityagent.util.codec import SPARSE
from utilityagent.util.geometry import Point, Position, distance
from utilityagent.world.host import Entity
from utilityagent.world.view import View

ADDED, TAKEN, TOUCHED = 0x55FF55, 0xFF5555, 0xFFFF55
MOST_GHOSTS = 2400
_MOST_DOTS = 800
"""With the ghosts, 70 packets in a tick."""
_CLEARED = "barrier"
"""Its picture is a red ring with a stroke."""
_DOTS_OVER_A_CREATURE = 4

_Mark = TypeVar("_Mark")


@attr.s(frozen=True)
class Ghost(object):
    """A block's picture, in the place where it would go."""

    at = attr.ib(type=Position)
    block = attr.ib(type=str)


@attr.s(frozen=True)
class Dot(object):
    """If it follows a creature, its place is measured from that one's feet."""

    at = attr.ib(type=Point)
    color = attr.ib(type=int)
    follows = attr.ib(type=Optional[str], default=None, metadata=SPARSE)


@attr.s(frozen=True)
class Outline(object):
    """The marks that are nearest to the viewer, and all that the plan would change."""

    ghosts = attr.ib()  # type: List[Ghost]
    dots = attr.ib()  # type: List[Dot]
    blocks = attr.ib()  # type: List[Position]
    creatures = attr.ib()  # type: List[Entity]


def outline_of(village, eye):
    # type: (Village, Sequence[float]) -> Outline
    """Today's orders meet the guard again, in the village as it now stands, as they would on approval."""
    before = village.look()
    before.claims = claims_in_force(village.host, village.setup.guard.policy.allowed_claims)
    limits = Limits(village.settings, village.memory.state.balance)
    rehearsal = Rehearsal(village.setup.guard, village.host, before, limits)
    for order in village.today.orders:
        rehearsal.order(order.label, order.commands, order.build)
    changes = _worth_showing(before, rehearsal.view)
    ghosts = [Ghost(at, _CLEARED if block in AIR else block) for at, block in sorted(changes.items())]
    fates = _nearest(_fates(before, rehearsal), lambda fate: fate[0].position, eye)
    dots = [dot for creature, color in fates for dot in _over(creature, color)]
    dots += _nearest(_rim(changes, before), lambda dot: dot.at, eye)
    nearest = _nearest(ghosts, lambda ghost: ghost.at, eye)
    return Outline(nearest[:MOST_GHOSTS], dots[:_MOST_DOTS], [it.at for it in nearest], [it for it, _ in fates])


def _worth_showing(before, after):
    # type: (View, View) -> Dict[Position, str]
    """The grass that a house clears would only hide the house."""
    changes = {at: block_id(it) for at, it in after.changes().items() if block_id(it) != block_id(before.block(at))}
    mown = {at for at, block in changes.items() if block in AIR and _is_free(before.block(at))}
    return changes if len(mown) == len(changes) else {at: it for at, it in changes.items() if at not in mown}


def _is_free(state):
    # type: (str) -> bool
    return block_id(state) in AIR or is_plant(state)


def _rim(changes, before):
    # type: (Dict[Position, str], View) -> List[Dot]
    """Along the top of each shape's edge. A ghost inside a solid block cannot be seen, but the dot above it can."""
    tops = {(x, z): y for x, y, z in sorted(changes)}
    return [
        Dot((x + 0.5, y + 1.3, z + 0.5), ADDED if _is_free(before.block(at)) and changes[at] not in AIR else TAKEN)
        for (x, z), y in sorted(tops.items())
        for at in [(x, y, z)]
        if not all(beside in tops for beside in ((x - 1, z), (x + 1, z), (x, z - 1), (x, z + 1)))
    ]


def _fates(before, rehearsal):
    # type: (View, Rehearsal) -> List[Tuple[Entity, int]]
    """A step names each of its targets by id."""
    steps, after = " ".join(rehearsal.steps), {it.id: it for it in rehearsal.view.entities}
    fates = [(it, TOUCHED if it.id in after else TAKEN) for it in before.entities if it.id in steps]
    places = {it.id: it.position for it in before.entities}
    return fates + [(it, ADDED) for it in rehearsal.view.entities if places.get(it.id) != it.position]


def _over(creature, color):
    # type: (Entity, int) -> List[Dot]
    """They follow one that is there already. For one that would arrive, they stand where it would."""
    x, y, z = creature.position if color == ADDED else (0.0, creature.height, 0.0)
    follows = None if color == ADDED else creature.id
    return [Dot((x, y + 0.4 * step, z), color, follows) for step in range(1, _DOTS_OVER_A_CREATURE + 1)]


def _nearest(marks, place, eye):
    # type: (List[_Mark], Callable[[_Mark], Sequence[float]], Sequence[float]) -> List[_Mark]
    return sorted(marks, key=lambda mark: distance(place(mark), eye))
