"""The sandbox's state: blocks, entities and the clock. Chunks are loaded from their source when first wanted."""

import copy
import random
import uuid
from collections.abc import Callable, Iterator
from typing import Any, Protocol

import numpy as np
from numpy.typing import NDArray

from utilityagent.minecraft.blocks import UNKNOWN, block_id, holds_items
from utilityagent.minecraft.ids import OLDEST_VERSION, Ids
from utilityagent.util.geometry import Box, Point, Position
from utilityagent.world.grid import Grid
from utilityagent_lab.sandbox.chunk import MAX_Y, MIN_Y, Chunk, Source
from utilityagent_lab.sandbox.events import GameEvent
from utilityagent_lab.sandbox.light import BRIGHTEST, block_light
from utilityagent_lab.sandbox.mob import Mob

DAY = 24_000
MINUTE = 1_200
STEP = 10
"""Time moves in steps of this many ticks. It is also how long a creature is safe after a hit."""
_HOLDS_DATA = ("sign", "_bed", "bell", "banner", "campfire", "spawner", "command_block", "beehive", "bee_nest")


class Rules(Protocol):
    """What moves a world on."""

    def step(self) -> None: ...

    def hear(self, happening: GameEvent) -> None: ...

    def all_dice(self) -> dict[str, random.Random]:
        """Those that outlast a step, by their purpose."""


class World:
    """One dimension, with its own dice."""

    def __init__(self, source: Source, seed: int = 0, version: str = OLDEST_VERSION) -> None:
        self.ids = Ids(version)
        self.seed = seed
        self.random = random.Random(seed)
        """For commands alone. Nature has `dice`, so that what the agent does cannot shift its luck."""
        self.difficulty = "normal"
        self.area: Box | None = None
        """Where creatures walk, monsters spawn and crops grow. Elsewhere only bodies feel time."""
        self.is_disturbed = True
        """Whether something other than the passing of time may have changed a block or an entity."""
        self.rules: Rules | None = None
        """Made when time first passes."""
        self.pressure: Callable[[], None] | None = None
        """Brings what is due in this minute."""
        self.chunks: dict[tuple[int, int], Chunk | None] = {}
        self.mobs: dict[str, Mob] = {}
        """Corpses included, for their 20 ticks."""
        self.full_time = 0
        self.game_time = 0
        self.clock_runs = True
        self.revision = 0
        """Counts changes to blocks."""
        self.layout = 0
        """Counts those that call for a new survey of paths and light, which crops and creatures' doors do not."""
        self.listeners: list[Callable[[GameEvent], None]] = []
        self.every_minute: list[Callable[[], None]] = []
        """These two are for onlookers, whom a fork leaves behind."""
        self._source = source
        self._last_hits: dict[str, tuple[int, float]] = {}

    def dice(self, purpose: str) -> random.Random:
        return random.Random(f"{self.seed} {self.game_time} {purpose}")

    def fork_memo(self, seed: int) -> dict[int, Any]:
        """For `copy.deepcopy`: what a fork with this seed has in place of a deep copy."""
        memo: dict[int, Any] = {id(it): it for it in (self.ids, self._source)}
        memo |= {id(self.listeners): [], id(self.every_minute): []}
        for purpose, dice in {"commands": self.random, **(self.rules.all_dice() if self.rules else {})}.items():
            is_same = seed == self.seed
            memo[id(dice)] = copy.copy(dice) if is_same else random.Random(f"{seed} {self.game_time} {purpose} fork")
        return memo

    def chunk(self, x: int, z: int) -> Chunk | None:
        if (x, z) not in self.chunks:
            chunk = self.chunks[x, z] = self._source(x, z)
            if chunk:
                self.mobs |= {mob.id: mob for mob in chunk.first_mobs}
                self.is_disturbed = True
        return self.chunks[x, z]

    def block(self, position: Position) -> str:
        x, y, z = position
        chunk = self.chunk(x >> 4, z >> 4)
        return UNKNOWN if chunk is None else chunk.get(position) if MIN_Y <= y <= MAX_Y else "void_air"

    def contents(self, position: Position) -> dict[str, str] | None:
        chunk = self.chunk(position[0] >> 4, position[2] >> 4)
        return chunk.contents.get(position) if chunk else None

    def set_block(
        self, position: Position, state: str, contents: dict[str, str] | None = None, keeps_layout: bool = False
    ) -> None:
        """With no update of its neighbors. A block that keeps its kind keeps its contents, unless given new."""
        chunk = self.chunk(position[0] >> 4, position[2] >> 4)
        if chunk is None:
            raise LookupError(f"{position} is in a chunk that is not generated")
        held = chunk.contents.pop(position, {})
        is_same_kind = block_id(chunk.get(position)) == block_id(state)
        kept = held if is_same_kind else {}
        self.layout += not (keeps_layout or (is_same_kind and ("age=" in state or "moisture=" in state)))
        self.is_disturbed = True
        chunk.set(position, state)
        self.revision += 1
        if holds_items(state) or block_id(state).endswith(_HOLDS_DATA):
            chunk.contents[position] = dict(kept if contents is None else contents)

    def grid(self, wanted: Box) -> Grid:
        box = within_world(wanted)
        for at in box.chunks():
            self.chunk(*at)
        palette, cells = self.cells(box)
        return Grid(box, palette, (cells + 0x100).tobytes().decode("utf-16-le"))

    def light(self, box: Box) -> NDArray[np.uint8]:
        """The block light, by x, z and y."""
        around = within_world(box.grown(BRIGHTEST - 1, BRIGHTEST - 1))
        levels = block_light(self.ids, *self.cells(around))
        x, y, z = (inner - outer for inner, outer in zip(box.low, around.low, strict=True))
        return levels[x : x + box.x2 - box.x1 + 1, z : z + box.z2 - box.z1 + 1, y : y + box.y2 - box.y1 + 1]

    def cells(self, box: Box) -> tuple[list[str], NDArray[np.uint16]]:
        """A palette, and places in it by x, z and y. Chunks that have not been loaded are unknown."""
        codes = {UNKNOWN: 0}
        cells = np.zeros((box.x2 - box.x1 + 1, box.z2 - box.z1 + 1, box.y2 - box.y1 + 1), "<u2")
        for x, z in box.chunks():
            chunk, part = (
                self.chunks.get((x, z)),
                box.overlap(Box(x * 16, MIN_Y, z * 16, x * 16 + 15, MAX_Y, z * 16 + 15)),
            )
            if chunk and part:
                recode = np.array([codes.setdefault(state, len(codes)) for state in chunk.palette], np.uint16)
                inside = chunk.cells[part.x1 & 15 : (part.x2 & 15) + 1, part.z1 & 15 : (part.z2 & 15) + 1]
                into = cells[part.x1 - box.x1 : part.x2 - box.x1 + 1, part.z1 - box.z1 : part.z2 - box.z1 + 1]
                into[:] = recode.take(inside[:, :, box.y1 - MIN_Y : box.y2 - MIN_Y + 1])
        return list(codes), cells

    def living(self) -> Iterator[Mob]:
        """Every entity that is not a corpse, in order of id."""
        return (mob for _, mob in sorted(self.mobs.items()) if mob.died_at is None)

    def vehicles(self) -> set[str]:
        return {mob.vehicle for mob in self.mobs.values() if mob.vehicle and mob.died_at is None}

    def marks(self, mob: Mob, vehicles: set[str] | None = None) -> list[str]:
        """Pass the vehicles when asking about many."""
        riders = mob.id in (self.vehicles() if vehicles is None else vehicles)
        signs = {
            "named": mob.name is not None and mob.kind != "player",
            "riding": mob.vehicle in self.mobs,
            "ridden": riders,
            "traded": mob.kind == "zombie_villager" and "traded" in mob.data,
        }
        if mob.is_creature:
            signs |= {
                "invulnerable": "Invulnerable" in mob.switches,
                "mindless": "NoAI" in mob.switches,
                "persistent": mob.hostile and "PersistenceRequired" in mob.switches,
                "tagged": bool(mob.tags) or "BukkitValues" in mob.data,
            }
        return sorted(mob.marks + [mark for mark, applies in signs.items() if applies])

    def spawn(self, kind: str, position: Point, dice: random.Random | None = None) -> Mob:
        identity = str(uuid.UUID(int=(dice or self.random).getrandbits(128), version=4))
        self.mobs[identity] = Mob.create(self.ids, identity, kind, position)
        self.is_disturbed = True
        return self.mobs[identity]

    def drop(self, item: str, position: Point, dice: random.Random | None = None) -> None:
        self.spawn("item", position, dice).data["Item"] = item

    def tell(self, happening: GameEvent) -> None:
        if self.rules:
            self.rules.hear(happening)
        for listener in self.listeners:
            listener(happening)

    def kill(self, mob: Mob, cause: str = "generic_kill", attacker: Mob | None = None) -> None:
        if not mob.max_health:
            del self.mobs[mob.id]
            return
        mob.health, mob.died_at = 0.0, self.game_time
        self.tell(GameEvent("died", cause, mob, attacker))
        if mob.kind not in ("villager", "player") and not mob.baby:
            self.drop(f"loot of {mob.kind}", mob.position, self.dice(mob.id))

    def hurt(self, mob: Mob, amount: float, cause: str = "generic", attacker: Mob | None = None) -> bool:
        """Returns whether the hit landed. Just after another, only what it has over that one does."""
        when, earlier = self._last_hits.get(mob.id, (-STEP, 0.0))
        excess = amount - earlier if self.game_time - when < STEP else amount
        if excess <= 0 or mob.died_at is not None or "Invulnerable" in mob.switches:
            return False
        self._last_hits = {key: hit for key, hit in self._last_hits.items() if self.game_time - hit[0] < STEP}
        self._last_hits[mob.id] = self.game_time, amount
        excess *= max(0, 1 - 0.2 * mob.level("resistance"))
        absorbed = min(excess, mob.absorption)
        mob.absorption -= absorbed
        if excess > absorbed:
            self.tell(GameEvent("hurt", cause, mob, attacker, excess - absorbed))
            mob.health -= excess - absorbed
        if mob.health <= 0:
            self.kill(mob, cause, attacker)
        return True


def within_world(box: Box) -> Box:
    return box._replace(y1=max(box.y1, MIN_Y), y2=min(box.y2, MAX_Y))
