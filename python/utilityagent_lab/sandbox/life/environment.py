"""What every creature's mind can see and do: the land, the others, and the schedule of turns."""

import math
import random
from collections import defaultdict
from collections.abc import Iterable

from utilityagent.util.geometry import Box, Point, Position, block_of
from utilityagent_lab.sandbox.body import Bodies
from utilityagent_lab.sandbox.events import GameEvent
from utilityagent_lab.sandbox.life.brain import Brain
from utilityagent_lab.sandbox.life.doors import breaks_doors
from utilityagent_lab.sandbox.life.land import Land
from utilityagent_lab.sandbox.life.ways import NOWHERE, Ways
from utilityagent_lab.sandbox.mob import Mob
from utilityagent_lab.sandbox.world import DAY, STEP, World

CRAMMED = 25
_TALL = ("iron_golem", "enderman", "wither_skeleton", "camel", "ravager")


class Environment:
    """It is shared by all creatures of a world."""

    def __init__(self, world: World, area: Box, bodies: Bodies) -> None:
        self.world = world
        self.bodies = bodies
        self.land = Land(world, area)
        self.player: Point = (area.center[0] + 0.5, area.center[1], area.center[2] + 0.5)
        """Spawning goes by the nearest player. One is taken to be watching from the center, in creative mode."""
        self.brains: dict[str, Brain] = {}
        self.villagers: list[Brain] = []
        self.golems: list[Brain] = []
        self.monsters: list[Brain] = []
        self.food_items: list[Mob] = []
        self.claims: dict[Position, Brain] = {}
        """Who has each bed and job site."""
        self.crowd: defaultdict[int, int] = defaultdict(int)
        """How many stand on each spot."""
        self.crammed: set[int] = set()
        self.turns: defaultdict[int, list[Brain]] = defaultdict(list)
        self._places: dict[Position, int] | None = None

    @property
    def now(self) -> int:
        return self.world.game_time

    @property
    def hour(self) -> int:
        """The tick of the day."""
        return self.world.full_time % DAY

    def ways_for(self, mob: Mob) -> Ways:
        if mob.kind in ("villager", "wandering_trader") or breaks_doors(self.world, mob):
            return self.land.with_doors
        return self.land.for_the_tall if mob.kind in _TALL else self.land.without_doors

    def holds(self, brain: Brain) -> bool:
        """It has neither died nor gone."""
        return self.brains.get(brain.mob.id) is brain

    def sees(self, brain: Brain, other: Brain) -> bool:
        return brain.spot != NOWHERE and other.spot != NOWHERE and self.land.sight.is_clear(brain.spot, other.spot)

    def village_places(self) -> dict[Position, int]:
        """The beds, job sites and bells that villagers have claimed, each with the spot beside it."""
        if self._places is None:
            places = {block_of(bell): it.haunt for it in self.villagers if (bell := it.mob.meeting_point)}
            places |= {at: it.bedside if at == it.mob.bed else it.workplace for at, it in self.claims.items()}
            self._places = places
        return self._places

    def forget_places(self) -> None:
        self._places = None

    def is_village(self, point: Point) -> bool:
        """In a section of 16 blocks that has a claimed place, or next to one (ServerLevel.isVillage)."""
        x, y, z = (part >> 4 for part in block_of(point))
        return any(
            abs((a >> 4) - x) <= 1 and abs((b >> 4) - y) <= 1 and abs((c >> 4) - z) <= 1
            for a, b, c in self.village_places()
        )

    def change_door(self, halves: dict[Position, str]) -> None:
        for position, state in halves.items():
            self.world.set_block(position, state, keeps_layout=True)
        self.land = self.land.with_door(halves)
        for brain in self.brains.values():
            brain.ways = self.ways_for(brain.mob)

    def admit(self, mob: Mob) -> Brain:
        brain = self.brains[mob.id] = Brain(mob, self.world.dice(mob.id), self.ways_for(mob), mob.position, self.now)
        brain.stirred = self.now if mob.hostile else brain.stirred
        self._company_of(mob).append(brain)
        self.claims |= {place: brain for place in (mob.bed, mob.job_site) if place and place not in self.claims}
        self.stand(brain, self.land.spot_of(mob.position))
        brain.haunt = NOWHERE if mob.kind == "villager" else brain.spot
        self.wake(brain)
        return brain

    def dismiss(self, brain: Brain) -> None:
        """It has died or gone."""
        if self.holds(brain):
            del self.brains[brain.mob.id]
            self.stand(brain, NOWHERE)
            if brain in (company := self._company_of(brain.mob)):
                company.remove(brain)
            if brain.mob.kind == "villager":
                self.claims = {place: owner for place, owner in self.claims.items() if owner is not brain}
                self.forget_places()

    def spawn(self, kind: str, at: Point, reason: str, dice: random.Random) -> Brain:
        mob = self.world.spawn(kind, at, dice)
        self.world.tell(GameEvent("spawned", reason, mob))
        return self.admit(mob)

    def despawn(self, brain: Brain) -> None:
        self.dismiss(brain)
        self.world.mobs.pop(brain.mob.id, None)

    def stand(self, brain: Brain, spot: int) -> None:
        if brain.spot != NOWHERE:
            self.crowd[brain.spot] -= 1
        brain.spot = spot
        if spot != NOWHERE:
            self.crowd[spot] += 1
            if self.crowd[spot] >= CRAMMED:
                self.crammed.add(spot)

    def wake(self, brain: Brain, within: float = STEP) -> None:
        """Its next turn is no later than that."""
        now = self.world.game_time
        due = now + (math.ceil(within / STEP) * STEP if within > STEP else STEP)
        if not now <= brain.next_turn <= due:
            brain.next_turn = due
            self.turns[due].append(brain)

    def _company_of(self, mob: Mob) -> list[Brain]:
        return (
            self.monsters if mob.hostile else {"villager": self.villagers, "iron_golem": self.golems}.get(mob.kind, [])
        )


def near(brain: Brain, others: Iterable[Brain], reach: float) -> list[Brain]:
    here = brain.place
    return [other for other in others if math.dist(other.place, here) <= reach and other is not brain]
