"""A creature's passing state of mind. What lasts is in its `Mob`."""

import random
from dataclasses import dataclass, field

from utilityagent.minecraft.creatures import FLIERS, SWIMMERS
from utilityagent.util.geometry import Point, Position
from utilityagent_lab.sandbox.life.ways import NOWHERE, Ways
from utilityagent_lab.sandbox.mob import Mob

NEVER = -(10**9)


@dataclass(slots=True, eq=False)
class Brain:
    """Where a creature is going, and when it next thinks."""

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
    foe: "Brain | None" = None
    """Whom it is after, or fleeing."""
    stirred: int = NEVER
    """When it was last struck or, for a monster, last near the player."""

    bedside: int = NOWHERE
    workplace: int = NOWHERE
    shelter: int = NOWHERE
    """Where it spends this night, if it has no bed."""
    escape: list[int] = field(default_factory=list)
    """The rest of the way that it is fleeing."""
    looked_for_places: int = NEVER
    slept: int = NEVER
    saw_golem: int = NEVER
    gossiped: int = NEVER
    sweetheart: "Brain | None" = None
    courts_until: int = NEVER

    saw_foe: int = NEVER
    loaded_at: int = NEVER
    pounded_at: int = NEVER
    pounds_until: int = NEVER
    rests_until: float = NEVER
    visited: list[Position] = field(default_factory=list)

    @property
    def is_alive(self) -> bool:
        return self.mob.died_at is None

    @property
    def stays_put(self) -> bool:
        mob = self.mob
        is_held = mob.vehicle or "leashed" in mob.marks or "NoAI" in mob.switches or "NoGravity" in mob.switches
        return bool(is_held) or mob.kind in FLIERS or mob.kind in SWIMMERS

    def can_reach(self, spot: int) -> bool:
        return NOWHERE not in (spot, self.spot) and self.ways.region[spot] in self.ways.regions_from(self.spot)
