"""A creature's passing state of mind. What lasts is in its `Mob`."""

import random
from dataclasses import dataclass

from utilityagent.geometry import Point
from utilityagent_lab.sandbox.life.ways import NOWHERE, Ways
from utilityagent_lab.sandbox.mob import Mob

NEVER = -(10**9)


@dataclass(slots=True, eq=False)
class Being:
    mob: Mob
    dice: random.Random
    """Its own, so that one creature's day does not shift another's luck."""
    ways: Ways
    place: Point
    """Where the rules last left it. If it is elsewhere, a command has moved it."""
    last_turn: int
    next_turn: int = NEVER
    spot: int = NOWHERE
    """`NOWHERE` while it is in a hazard, in a wall or outside the area."""
    haunt: int = NOWHERE
    """The spot that it strolls around."""
    detour: int = NOWHERE
    """The goal of a route that it is following because the straight way was blocked."""
    slipped_from: int = NOWHERE
    foe: "Being | None" = None
    """Whom it is after, or fleeing."""
    is_wild: bool = False
    """It spawned by itself, so it will despawn."""

    bedside: int = NOWHERE
    workplace: int = NOWHERE
    looked_for_places: int = NEVER
    slept: int = NEVER
    saw_golem: int = NEVER
    gossiped: int = NEVER
    sweetheart: "Being | None" = None
    courts_until: int = NEVER
    pounds_until: int = NEVER

    @property
    def is_alive(self) -> bool:
        return self.mob.died_at is None
