"""What every creature's mind can see and do: the land, the others, and the schedule of turns."""

import math
import random
from collections import defaultdict
from collections.abc import Iterable

from utilityagent.game.creatures import ZOMBIES
from utilityagent.geometry import Box, Point, Position
from utilityagent_lab.sandbox.body import Bodies
from utilityagent_lab.sandbox.happening import Happening
from utilityagent_lab.sandbox.life.being import Being
from utilityagent_lab.sandbox.life.land import Land
from utilityagent_lab.sandbox.life.ways import NOWHERE, Ways
from utilityagent_lab.sandbox.mob import Mob
from utilityagent_lab.sandbox.world import DAY, STEP, World

CRAMMED = 25
_TALL = ("iron_golem", "enderman", "wither_skeleton", "camel", "ravager")


class Scene:
    def __init__(self, world: World, area: Box, bodies: Bodies) -> None:
        self.world = world
        self.bodies = bodies
        self.land = Land(world, area)
        self.beings: dict[str, Being] = {}
        self.villagers: list[Being] = []
        self.golems: list[Being] = []
        self.monsters: list[Being] = []
        self.food_items: list[Mob] = []
        self.claims: dict[Position, Being] = {}
        """Who has each bed and job site."""
        self.crowd: defaultdict[int, int] = defaultdict(int)
        """How many stand on each spot."""
        self.crammed: set[int] = set()
        self.turns: defaultdict[int, list[Being]] = defaultdict(list)

    @property
    def now(self) -> int:
        return self.world.game_time

    @property
    def hour(self) -> int:
        """The tick of the day."""
        return self.world.full_time % DAY

    def ways_for(self, mob: Mob) -> Ways:
        breaks_doors = mob.kind in ZOMBIES and self.world.difficulty == "hard"
        if mob.kind in ("villager", "wandering_trader") or breaks_doors:
            return self.land.with_doors
        return self.land.for_the_tall if mob.kind in _TALL else self.land.without_doors

    def admit(self, mob: Mob) -> Being:
        being = self.beings[mob.id] = Being(mob, self.world.dice(mob.id), self.ways_for(mob), mob.position, self.now)
        self._company_of(mob).append(being)
        self.claims |= {place: being for place in (mob.bed, mob.job_site) if place and place not in self.claims}
        self.stand(being, self.land.spot_of(mob.position))
        being.haunt = NOWHERE if mob.kind == "villager" else being.spot
        self.wake(being)
        return being

    def dismiss(self, being: Being) -> None:
        """It has died or gone."""
        if self.beings.get(being.mob.id) is being:
            del self.beings[being.mob.id]
            self.stand(being, NOWHERE)
            if being in (company := self._company_of(being.mob)):
                company.remove(being)
            self.claims = {place: owner for place, owner in self.claims.items() if owner is not being}

    def spawn(self, kind: str, at: Point, reason: str, dice: random.Random) -> Being:
        mob = self.world.spawn(kind, at, dice)
        self.world.tell(Happening("spawned", reason, mob))
        return self.admit(mob)

    def despawn(self, being: Being) -> None:
        self.dismiss(being)
        self.world.mobs.pop(being.mob.id, None)

    def convert(self, being: Being, kind: str, reason: str) -> Being:
        mob = self.world.spawn(kind, being.mob.position, being.dice)
        self.world.tell(Happening("converted", "", being.mob, mob))
        self.world.tell(Happening("spawned", reason, mob))
        self.despawn(being)
        return self.admit(mob)

    def stand(self, being: Being, spot: int) -> None:
        if being.spot != NOWHERE:
            self.crowd[being.spot] -= 1
        being.spot = spot
        if spot != NOWHERE:
            self.crowd[spot] += 1
            if self.crowd[spot] >= CRAMMED:
                self.crammed.add(spot)

    def wake(self, being: Being, within: float = STEP) -> None:
        """Its next turn is no later than that."""
        due = self.now + max(STEP, math.ceil(within / STEP) * STEP)
        if not self.now <= being.next_turn <= due:
            being.next_turn = due
            self.turns[due].append(being)

    def _company_of(self, mob: Mob) -> list[Being]:
        return (
            self.monsters if mob.hostile else {"villager": self.villagers, "iron_golem": self.golems}.get(mob.kind, [])
        )


def near(being: Being, others: Iterable[Being], reach: float) -> list[Being]:
    here = being.place
    return [other for other in others if math.dist(other.place, here) <= reach and other is not being]


def nearest_in_reach(being: Being, others: Iterable[Being], reach: float) -> Being | None:
    """Of those that it has a path to."""
    if not (nearby := near(being, others, reach)):
        return None
    ways, regions = being.ways, being.ways.regions_from(being.spot)
    reachable = [it for it in nearby if it.spot != NOWHERE and ways.region[it.spot] in regions]
    return min(reachable, key=lambda other: math.dist(other.place, being.place), default=None)
