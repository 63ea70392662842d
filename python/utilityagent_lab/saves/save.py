"""A save's overworld, as chunks for the sandbox."""

import math
import uuid
from collections.abc import Iterable, Iterator
from functools import cache
from pathlib import Path
from typing import Any

import nbtlib
import numpy as np
from numpy.typing import NDArray

from utilityagent.errors import BadInput
from utilityagent.game.ids import OLDEST_VERSION, Ids, version_numbers
from utilityagent.geometry import Box, Position
from utilityagent_lab.sandbox import Mob
from utilityagent_lab.sandbox.chunk import MAX_Y, MIN_Y, Chunk
from utilityagent_lab.sandbox.mob_nbt import apply_nbt, passengers
from utilityagent_lab.saves.regions import UNREADABLE, read_chunk, stored_chunks

_FIRST_DATA_VERSION = 2860
_OVERWORLDS = ("", "dimensions/minecraft/overworld", "world", "world/dimensions/minecraft/overworld")
_RENAMED = {"grass": "short_grass", "chain": "iron_chain", "boat": "oak_boat", "chest_boat": "oak_chest_boat"}
_NOT_CONTENTS = ("id", "x", "y", "z", "keepPacked")


class Save:
    def __init__(self, folder: Path, version: str | None = None) -> None:
        if not folder.is_dir():
            raise BadInput(f"There is no save at {folder}.")
        if (folder / "db").is_dir():
            raise BadInput(f"{folder} is a Bedrock save. Only Java Edition saves can be read.")
        overworld = next((folder / name for name in _OVERWORLDS if (folder / name / "region").is_dir()), None)
        if overworld is None:
            raise BadInput(f"{folder} is not a Java Edition save: it has no region folder.")
        self._folder = overworld
        self.version = version or _played_version(folder)
        self._ids = Ids(self.version)

    def chunk(self, x: int, z: int) -> Chunk | None:
        nbt = read_chunk(self._folder / "region", x, z)
        if nbt is None:
            return None
        if nbt.get("DataVersion", 0) < _FIRST_DATA_VERSION:
            raise BadInput(
                f"Chunk {x}, {z} of {self._folder} is from before 1.18. Open the world in a newer game first."
            )
        try:
            if _bare(nbt["Status"]) != "full":
                return None
            chunk = Chunk(first_mobs=self._mobs(x, z))
            for section in nbt["sections"]:
                if "block_states" in section and MIN_Y <= 16 * int(section["Y"]) <= MAX_Y:
                    start = 16 * int(section["Y"]) - MIN_Y
                    chunk.cells[:, :, start : start + 16] = self._section(chunk, section["block_states"])
            for block in nbt.get("block_entities", ()):
                contents = {key: value.snbt() for key, value in block.items() if key not in _NOT_CONTENTS}
                chunk.contents[int(block["x"]), int(block["y"]), int(block["z"])] = contents
        except UNREADABLE as error:
            raise BadInput(f"Chunk {x}, {z} of {self._folder} is damaged: {error!r}") from error
        return chunk

    def villages(self, radius: int) -> list[tuple[Position, int]]:
        """Each village's bell and its number of villagers, the largest first."""
        mobs = cache(self._mobs)
        found = []
        for bell in self._points("meeting", stored_chunks(self._folder / "poi")):
            box = Box.around(bell, radius, radius)
            villagers = [
                it for at in box.chunks() for it in mobs(*at) if it.kind == "villager" and box.contains(it.position)
            ]
            found.append((-len(villagers), sum(math.dist(it.position, bell) for it in villagers), bell))
        villages: list[tuple[Position, int]] = []
        for count, _, bell in sorted(found):
            if count and all(math.dist(bell, other) > 2 * radius for other, _ in villages):
                villages.append((bell, -count))
        return villages

    def beds_in(self, chunks: Iterable[tuple[int, int]]) -> list[Position]:
        """From the game's own index, which also covers chunks that are unfinished."""
        return list(self._points("home", chunks))

    def _points(self, kind: str, chunks: Iterable[tuple[int, int]]) -> Iterator[Position]:
        for at in chunks:
            for section in (read_chunk(self._folder / "poi", *at) or {}).get("Sections", {}).values():
                for record in section.get("Records", ()):
                    if _bare(record["type"]) == kind:
                        yield int(record["pos"][0]), int(record["pos"][1]), int(record["pos"][2])

    def _section(self, chunk: Chunk, states: Any) -> NDArray[np.uint16]:
        codes = np.array([chunk.code(self._state(entry)) for entry in states["palette"]], np.uint16)
        if len(codes) == 1:
            return np.full((16, 16, 16), codes[0])
        # Each long holds as many whole entries as fit, the first in its lowest bits.
        bits = max(4, (len(codes) - 1).bit_length())
        longs = np.asarray(states["data"]).astype(np.int64).view(np.uint64)
        shifts = np.arange(64 // bits, dtype=np.uint64) * np.uint64(bits)
        entries = ((longs[:, None] >> shifts) & np.uint64((1 << bits) - 1)).ravel()[:4096]
        return np.asarray(codes[entries].reshape(16, 16, 16).transpose(2, 1, 0), np.uint16)

    def _state(self, entry: Any) -> str:
        name = _current(_bare(entry["Name"]), self._ids.blocks)
        given = {str(key): str(value) for key, value in entry.get("Properties", {}).items()}
        return self._ids.state(name, given) if name in self._ids.blocks else name

    def _mobs(self, x: int, z: int) -> list[Mob]:
        stored = (read_chunk(self._folder / "entities", x, z) or {}).get("Entities", ())
        return [mob for nbt in stored for mob in self._with_riders(nbt, None)]

    def _with_riders(self, nbt: Any, vehicle: str | None) -> Iterator[Mob]:
        kind = _current(_bare(nbt["id"]), self._ids.entities)
        identity = str(uuid.UUID(bytes=np.asarray(nbt["UUID"]).astype(">i4").tobytes()))
        x, y, z = (float(part) for part in nbt["Pos"])
        # A kind that this version lacks is carried along as a thing that takes no part.
        mob = Mob.create(self._ids, identity, kind if kind in self._ids.entities else "marker", (x, y, z))
        apply_nbt(mob, nbt, keep_rest=False)
        mob.vehicle = vehicle
        bell = nbt.get("Brain", {}).get("memories", {}).get("minecraft:meeting_point", {}).get("value", {}).get("pos")
        mob.meeting_point = None if bell is None else (float(bell[0]), float(bell[1]), float(bell[2]))
        if mob.health > 0 or not mob.max_health:
            yield mob
        for rider in passengers(nbt):
            yield from self._with_riders(rider, identity)


def _bare(name: object) -> str:
    return str(name).removeprefix("minecraft:")


def _current(name: str, known: dict[str, Any]) -> str:
    return name if name in known else _RENAMED.get(name, name)


def _played_version(folder: Path) -> str:
    """An older save is upgraded as it is read."""
    try:
        level = next(path for path in (folder / "level.dat", folder / "world/level.dat") if path.is_file())
        name = str(nbtlib.load(level)["Data"]["Version"]["Name"])
    except (StopIteration, *UNREADABLE):
        return OLDEST_VERSION
    numbers = version_numbers(name)
    return ".".join(map(str, numbers)) if "." in name and numbers > version_numbers(OLDEST_VERSION) else OLDEST_VERSION
