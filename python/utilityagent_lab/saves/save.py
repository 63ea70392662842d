"""A save's overworld, as chunks for the sandbox."""

import math
from collections import Counter
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from utilityagent.minecraft.blocks import block_id
from utilityagent.minecraft.ids import Ids
from utilityagent.util.geometry import Box, Position, block_of
from utilityagent_lab.sandbox import Mob
from utilityagent_lab.sandbox.chunk import MAX_Y, MIN_Y, Chunk
from utilityagent_lab.saves.layout import FIRST_DATA_VERSION, find_layout
from utilityagent_lab.saves.mobs import bare, current_id, read_mobs
from utilityagent_lab.saves.regions import UNREADABLE, read_chunk, readable_chunk, stored_chunks

_NOT_CONTENTS = ("id", "x", "y", "z", "keepPacked")
_CLAIMING_RANGE = 48


class Save:
    """It is only ever read."""

    def __init__(self, folder: Path, version: str | None = None) -> None:
        layout = find_layout(folder)
        self.version = version or layout.version
        self.difficulty = layout.difficulty
        self.gaps: dict[tuple[int, int], str] = {}
        """Why each chunk that was asked for and not given is unknown."""
        self._folder = layout.overworld
        self._ids = Ids(self.version)

    def chunk(self, x: int, z: int) -> Chunk | None:
        part = "region"
        try:
            nbt = read_chunk(self._folder / part, x, z)
            if gap := _why_unusable(nbt):
                self.gaps[x, z] = gap
                return None
            chunk = self._blocks(nbt)
            part = "entities"
            chunk.first_mobs = read_mobs(read_chunk(self._folder / part, x, z) or {}, self._ids)
        except UNREADABLE as error:
            self.gaps[x, z] = f"damaged in {part}/r.{x >> 5}.{z >> 5}.mca ({error})"
            return None
        return chunk

    def villages(self, radius: int) -> list[tuple[Position, int]]:
        """Each village's center and its number of villagers, the largest first.

        The center is the meeting point that most of its villagers share, or else the bell that is nearest to them.
        """
        indexed = list(self._points("meeting", stored_chunks(self._folder / "poi")))
        # The game's index of bells saves reading every chunk of a large world.
        around = {at for bell in indexed for at in Box.around(bell, max(radius, _CLAIMING_RANGE), 0).chunks()}
        villagers = self._villagers(sorted(around) or stored_chunks(self._folder / "entities"))
        claims = Counter(block_of(it.meeting_point) for it in villagers if it.meeting_point)
        bells = indexed or ([] if claims else self._bells_near(villagers))
        # A villager remembers its bell for a while after the bell is gone.
        candidates = {it: _living_in(Box.around(it, radius, radius), villagers) for it in bells or claims}
        ranks = {
            center: (-claims[center], -len(near), sum(math.dist(it.position, center) for it in near), center)
            for center, near in candidates.items()
            if near
        }
        centers: list[Position] = []
        for center in sorted(ranks, key=ranks.__getitem__):
            if all(math.dist(center, other) > 2 * radius for other in centers):
                centers.append(center)
        return sorted(((center, len(candidates[center])) for center in centers), key=lambda village: -village[1])

    def beds_in(self, chunks: Iterable[tuple[int, int]]) -> list[Position]:
        """From the game's own index, which also covers chunks that are unfinished."""
        return list(self._points("home", chunks))

    def _villagers(self, chunks: Iterable[tuple[int, int]]) -> list[Mob]:
        stored = (readable_chunk(self._folder / "entities", *at) for at in chunks)
        return [mob for nbt in stored for mob in read_mobs(nbt, self._ids) if mob.kind == "villager"]

    def _bells_near(self, villagers: list[Mob]) -> list[Position]:
        around = {at for it in villagers for at in Box.around(block_of(it.position), _CLAIMING_RANGE, 0).chunks()}
        chunks = filter(None, (self.chunk(*at) for at in sorted(around)))
        return [at for chunk in chunks for at in chunk.contents if block_id(chunk.get(at)) == "bell"]

    def _points(self, kind: str, chunks: Iterable[tuple[int, int]]) -> Iterator[Position]:
        for at in chunks:
            for section in readable_chunk(self._folder / "poi", *at).get("Sections", {}).values():
                for record in section.get("Records", ()):
                    if bare(record["type"]) == kind:
                        yield int(record["pos"][0]), int(record["pos"][1]), int(record["pos"][2])

    def _blocks(self, nbt: Any) -> Chunk:
        chunk = Chunk()
        for section in nbt["sections"]:
            if "block_states" in section and MIN_Y <= 16 * int(section["Y"]) <= MAX_Y:
                start = 16 * int(section["Y"]) - MIN_Y
                chunk.cells[:, :, start : start + 16] = self._section(chunk, section["block_states"])
        for block in nbt.get("block_entities", ()):
            contents = {key: value.snbt() for key, value in block.items() if key not in _NOT_CONTENTS}
            chunk.contents[int(block["x"]), int(block["y"]), int(block["z"])] = contents
        return chunk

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
        name = current_id(entry["Name"], self._ids.blocks)
        given = {str(key): str(value) for key, value in entry.get("Properties", {}).items()}
        return self._ids.state(name, given) if name in self._ids.blocks else name


def _why_unusable(nbt: Any) -> str | None:
    if nbt is None:
        return "missing"
    if "Level" in nbt or nbt["DataVersion"] < FIRST_DATA_VERSION:
        return "not visited since before 1.18"
    return None if bare(nbt["Status"]) == "full" else "unfinished"


def _living_in(box: Box, villagers: list[Mob]) -> list[Mob]:
    return [villager for villager in villagers if box.contains(villager.position)]
