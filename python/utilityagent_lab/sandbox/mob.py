"""An entity in the sandbox."""

from dataclasses import dataclass, field
from typing import Any

from utilityagent.minecraft.ids import Ids
from utilityagent.util.geometry import Point, Position

# Every other living thing has 20.
MAX_HEALTH = {
    **dict.fromkeys(["cod", "pufferfish", "rabbit", "salmon", "tropical_fish"], 3),
    **dict.fromkeys(["chicken", "snow_golem"], 4),
    **dict.fromkeys(["bat", "parrot"], 6),
    **dict.fromkeys(["endermite", "sheep", "silverfish", "wolf"], 8),
    **dict.fromkeys(["bee", "cat", "cow", "fox", "frog", "goat", "mooshroom", "ocelot", "pig", "squid"], 10),
    **dict.fromkeys(["donkey", "horse", "llama", "mule", "trader_llama"], 22),  # The game draws from 15 to 30.
    **dict.fromkeys(["evoker", "pillager", "vindicator"], 24),
    **dict.fromkeys(["iron_golem", "ravager"], 100),
    **{"vex": 14, "spider": 16, "witch": 26, "camel": 32, "enderman": 40},
}
FOOD_POINTS = {"bread": 4, "carrot": 1, "potato": 1, "beetroot": 1}
FULL_BREATH = 300
CHILDHOOD = 24_000
YOUNG_FOR_EVER = -(2**31)


@dataclass
class Mob:
    """A creature, a player or a thing."""

    id: str
    kind: str
    position: Point
    width: float
    height: float
    health: float = 0.0
    max_health: float = 0.0
    """Zero for things that are not alive."""
    hostile: bool = False
    age: int = 0
    """Below zero, the ticks until it grows up. Above, those until it can breed again, or that an item has lain."""
    name: str | None = None
    marks: list[str] = field(default_factory=list)
    """Any of curing, leashed, tamed, traded and unsaved. `World.marks` adds those that follow from the rest."""
    tags: list[str] = field(default_factory=list)
    switches: list[str] = field(default_factory=list)
    """Those of Invulnerable, NoAI, NoGravity and PersistenceRequired that are on."""
    effects: dict[str, list[int]] = field(default_factory=dict)
    """The amplifier and the ticks left, which are -1 for ever."""
    boost: float = 0.0
    """The part of its maximum health that comes from an effect."""
    absorption: float = 0.0
    data: dict[str, str] = field(default_factory=dict)
    """NBT, attributes and slots that were set, as text. For a zombie villager, its `profession` and `traded`."""
    vehicle: str | None = None
    burning: int = 0
    frozen: int = 0
    air: int = FULL_BREATH
    curing: int = 0
    died_at: int | None = None

    profession: str | None = None
    food: float = 0.0
    """In points: what a villager carries, or what a dropped item is worth to one."""
    meeting_point: Point | None = None
    bed: Position | None = None
    job_site: Position | None = None

    operator: bool = False
    spectator: bool = False
    looking_at: Position | None = None

    @staticmethod
    def create(ids: Ids, identity: str, kind: str, position: Point) -> "Mob":
        nature = ids.nature(kind)
        is_alive = nature != "thing" or kind in ("player", "armor_stand", "mannequin")
        health = float(MAX_HEALTH.get(kind, 20)) if is_alive else 0.0
        mob = Mob(identity, kind, position, *ids.size(kind), health, health, hostile=is_alive and nature == "hostile")
        mob.profession = "none" if kind == "villager" else None
        return mob

    @staticmethod
    def from_json(saved: dict[str, Any]) -> "Mob":
        """Undo data holds these, so it must also read one that was saved with fewer fields, and `baby` for an age."""
        places = ("position", "meeting_point", "looking_at", "bed", "job_site")
        known: dict[str, Any] = {
            key: tuple(value) if key in places and value else value for key, value in saved.items()
        }
        if known.pop("baby", False):
            known["age"] = -CHILDHOOD
        mob = Mob(**known)
        mob.profession = mob.profession or ("none" if mob.kind == "villager" else None)
        return mob

    @property
    def baby(self) -> bool:
        return self.age < 0

    @property
    def is_creature(self) -> bool:
        return self.max_health > 0 and self.kind not in ("player", "armor_stand", "mannequin")

    @property
    def label(self) -> str:
        return self.name or self.kind.replace("_", " ").title()

    @property
    def size(self) -> tuple[float, float]:
        return (self.width / 2, self.height / 2) if self.baby else (self.width, self.height)

    def level(self, effect: str) -> int:
        """As a player reads it: 1 for amplifier 0, and 0 without the effect."""
        return self.effects[effect][0] + 1 if effect in self.effects else 0

    def touches(self, low: Point, high: Point) -> bool:
        (x, y, z), (width, height) = self.position, self.size
        half = width / 2
        is_over = x - half < high[0] and x + half > low[0] and z - half < high[2] and z + half > low[2]
        return is_over and y < high[1] and y + height > low[1]
