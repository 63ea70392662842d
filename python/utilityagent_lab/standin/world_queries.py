"""One method for each question that the stand-in asks about one world."""

import base64
from dataclasses import fields
from typing import Any

import attr
from numpy.typing import NDArray

from utilityagent.util.codec import Json
from utilityagent.util.geometry import Box, Point, Position, block_of
from utilityagent_lab.sandbox import Mob, World
from utilityagent_lab.sandbox import serialization as saving
from utilityagent_lab.sandbox.block_updates import update_neighbors
from utilityagent_lab.sandbox.chunk import HEIGHT, MAX_Y, MIN_Y
from utilityagent_lab.sandbox.commands import parse_state, run_command
from utilityagent_lab.sandbox.events import GameEvent
from utilityagent_lab.standin.forced_chunks import ForcedChunks
from utilityagent_lab.standin.screens import Screens

_TAMEABLE = ("camel", "cat", "donkey", "horse", "llama", "mule", "parrot", "trader_llama", "wolf")
_NEVER_YOUNG = ("allay", "armor_stand", "bat", "creeper", "iron_golem", "player", "skeleton", "snow_golem", "spider")


class WorldQueries(Screens):
    """A sandbox world, as the JVM asks for it."""

    def __init__(self, world: World, onlooker: Mob | None = None) -> None:
        """The onlooker is a player who is online, and whom nothing in the world can meet."""
        super().__init__()
        self._world = world
        self._onlookers = [onlooker] if onlooker else []
        self._happenings: list[Json] = []
        self._forced = ForcedChunks()
        self.sleepers: dict[str, Point] = {}
        """Where each villager that is asleep lies. The sandbox's own never lie down."""
        self.bell_worlds: dict[str, str] = {}
        """For a villager whose bell is in another world, that world's name."""
        self.damaged_blocks: set[Position] = set()
        self.cancels_spawns = False
        """As a plugin that protects a region may."""
        self.view_distance: int | None = None
        """If it is set, each player keeps loaded the chunks that exist this near, as on a server."""
        self.tickets: set[tuple[int, int]] = set()
        """The chunks that plugins have held and not let go of."""
        self._viewpoints: set[Position] = set()
        world.listeners.append(self.hear)

    def tick(self) -> None:
        """A sleeper that finds itself out of its bed wakes, and the game stands it by the bed."""
        for identity, bed in list(self.sleepers.items()):
            if (mob := self._world.mobs.get(identity)) and mob.position != bed:
                self.wake(identity)

    def new_view(self) -> list[tuple[int, int]] | None:
        if self.view_distance is None:
            return None
        viewpoints = {block_of(mob.position) for mob in self._world.mobs.values() if mob.kind == "player"}
        if viewpoints == self._viewpoints:
            return None
        self._viewpoints = viewpoints
        boxes = [Box.around(it, 16 * self.view_distance, 0) for it in viewpoints]
        return [at for box in boxes for at in box.chunks() if self.has_chunk(*at)]

    def note_ticket(self, x: int, z: int, is_held: bool) -> None:
        (self.tickets.add if is_held else self.tickets.discard)((x, z))

    def wake(self, identity: str) -> None:
        self._world.mobs[identity].position = self.sleepers.pop(identity)

    def hear(self, it: GameEvent) -> None:
        mobs = {"mob": it.mob and self._describe(it.mob), "other": it.other and self._describe(it.other)}
        details = {name: getattr(it, name) for name in ("type", "cause", "amount", "position", "cancelled")}
        self._happenings.append(mobs | details)

    def stop_listening(self) -> None:
        self._world.listeners = [it for it in self._world.listeners if it != self.hear]

    def happenings(self) -> list[Json]:
        told, self._happenings = self._happenings, []
        return told

    def about(self) -> Json:
        return {"min_y": MIN_Y, "max_y": MAX_Y}

    def spawn_point(self) -> Position:
        return self._world.area.center if self._world.area else (0, 64, 0)

    def difficulty(self) -> str:
        return self._world.difficulty

    def full_time(self) -> int:
        return self._world.full_time

    def game_time(self) -> int:
        return self._world.game_time

    def command(self, line: str, loaded: list[list[int]]) -> Json:
        reach = {(x, z) for x, z in loaded} | self._forced.held
        outcome = self._forced.obey(line) or run_command(self._world, line, reach)
        messages = [attr.asdict(it) for it in outcome.messages]
        return {"fault": outcome.fault, "position": len(line), "messages": messages, "happenings": self.happenings()}

    def has_chunk(self, x: int, z: int) -> bool:
        return self._world.chunk(x, z) is not None

    def chunk(self, x: int, z: int, known_revision: int) -> Json | None:
        chunk = self._world.chunk(x, z)
        if chunk is None or chunk.revision == known_revision:
            return None
        palette = [f"minecraft:{state}" for state in chunk.palette]
        return {"revision": chunk.revision, "palette": palette, "sections": _sections(chunk.cells, ">u2")}

    def lit_chunk(self, x: int, z: int) -> Json:
        light = self._world.light(Box(16 * x, MIN_Y, 16 * z, 16 * x + 15, MAX_Y, 16 * z + 15))
        return (self.chunk(x, z, -1) or {}) | {"light": _sections(light, "u1")}

    def block_entities(self, x: int, z: int) -> list[Any]:
        chunk = self._world.chunk(x, z)
        return list(chunk.contents) if chunk else []

    def is_damaged(self, position: list[int]) -> bool:
        return block_of(position) in self.damaged_blocks

    def parse_block(self, text: str) -> str | None:
        state = parse_state(text, self._world.ids)
        return state and f"minecraft:{state}"

    def set_block(self, position: list[int], state: str, physics: bool) -> None:
        self._world.set_block(block_of(position), state.removeprefix("minecraft:"))
        update_neighbors(self._world, [block_of(position)] if physics else [])

    def save_block(self, position: list[float]) -> str:
        return saving.save_block(self._world, block_of(position))

    def load_block(self, position: list[float], saved: str) -> None:
        saving.load_block(self._world, block_of(position), saved)

    def entities(self, x1: float, y1: float, z1: float, x2: float, y2: float, z2: float) -> list[Json]:
        return [self._describe(mob) for mob in self._world.mobs.values() if mob.touches((x1, y1, z1), (x2, y2, z2))]

    def entity(self, identity: str) -> list[Json]:
        mob = self._world.mobs.get(identity)
        return [self._describe(mob)] if mob and not (mob.kind == "player" and mob.died_at is not None) else []

    def players(self) -> list[Json]:
        return [self._describe(mob) for mob in [*self._world.mobs.values(), *self._onlookers] if mob.kind == "player"]

    def passengers(self, identity: str) -> list[Json]:
        return [
            self._describe(mob) for mob in self._world.mobs.values() if mob.vehicle == identity and mob.died_at is None
        ]

    def remove(self, identity: str) -> None:
        self._world.mobs.pop(identity, None)
        self._world.is_disturbed = True

    def teleport(self, identity: str, position: list[float]) -> bool:
        self._world.mobs[identity].position = (position[0], position[1], position[2])
        self._world.is_disturbed = True
        return True

    def save_entity(self, identity: str) -> str | None:
        return saving.save_mob(self._world.mobs[identity])

    def load_entity(self, saved: str, keep_id: bool) -> Json | None:
        if not keep_id:
            raise NotImplementedError("The stand-in only loads an entity under its own id.")
        mob = saving.load_mob(saved)
        return self._describe(mob) | {"saved": saved} if mob else None

    def spawn(self, saved: str, position: list[float], forgotten: list[str]) -> bool:
        mob = saving.load_mob(saved)
        if not mob or self.cancels_spawns:
            return False
        for place in forgotten:
            setattr(mob, place, None)
        return saving.spawn_saved(self._world, mob, (position[0], position[1], position[2]))

    def _describe(self, mob: Mob) -> Json:
        return {it.name: getattr(mob, it.name) for it in fields(mob)} | {
            "baby": mob.baby,
            "width": mob.size[0],
            "height": mob.size[1],
            "health": mob.health if mob.max_health else None,
            "marks": self._world.marks(mob),
            "asleep": mob.id in self.sleepers,
            "bell_world": self.bell_worlds.get(mob.id),
            "dead": mob.died_at is not None,
            "ageable": mob.max_health > 0 and (mob.baby or mob.kind not in _NEVER_YOUNG),
            "tameable": mob.kind in _TAMEABLE or "tamed" in mob.marks,
        }


def _sections(cells: NDArray[Any], form: str) -> list[str]:
    sections = (cells[:, :, start : start + 16] for start in range(0, HEIGHT, 16))
    return [base64.b64encode(it.astype(form).tobytes()).decode() if it.any() else "" for it in sections]
