"""A save's overworld, as chunks for the sandbox."""

import math
from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from pathlib import Path
from typing import Any, TypeVar

import numpy as np
from numpy.typing import NDArray

from utilityagent.minecraft.blocks import block_id
from utilityagent.minecraft.ids import Ids
from utilityagent.util.geometry import Box, Position, block_of
from utilityagent_lab.sandbox import Mob
from utilityagent_lab.sandbox.chunk import MAX_Y, MIN_Y, Chunk
from utilityagent_lab.saves.layout import FIRST_DATA_VERSION, LAST_DATA_VERSION, find_layout
from utilityagent_lab.saves.mobs import bare, current_id, read_mobs
from utilityagent_lab.saves.regions import UNREADABLE, read_chunk, stored_chunks

_NOT_CONTENTS = ("id", "x", "y", "z", "keepPacked")
_CLAIMING_RANGE = 48

T = TypeVar("T")


class Save:
    """It is only ever read."""

    def __init__(self, folder: Path, version: str | None = None) -> None:
        layout = find_layout(folder)
        self.version = version or layout.version
        self.difficulty = layout.difficulty
        self.gaps: dict[tuple[int, int], str] = {}
        """Why each chunk that was asked for and not given is unknown."""
        self.passed_over: set[str] = set()
        """Why any of what was asked for could not be read. It may hold what a search did not find."""
        self._folder = layout.overworld
        self._ids = Ids(self.version)

    def chunk(self, x: int, z: int) -> Chunk | None:
        part, nbt = "region", None
        try:
            nbt = read_chunk(self._folder / part, x, z)
            if gap := _why_unusable(nbt):
                self.gaps[x, z] = gap
                return None
            chunk = self._blocks(nbt)
            part = "entities"
            is_too_tall, nbt = _is_too_tall(nbt), None
            nbt = read_chunk(self._folder / part, x, z)
            mobs = read_mobs(nbt or {}, self._ids)
        except UNREADABLE as error:
            self.gaps[x, z] = self._pass_over(part, (x, z), nbt, error)
            return None
        if is_too_tall:
            self.passed_over.add(f"outside the sandbox's heights of {MIN_Y} to {MAX_Y}")
        # What they stand on is left out.
        chunk.first_mobs = [it for it in mobs if not is_too_tall or MIN_Y <= it.position[1] <= MAX_Y]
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
        mobs = self._search("entities", chunks, lambda nbt: read_mobs(nbt, self._ids))
        return [mob for mob in mobs if mob.kind == "villager"]

    def _bells_near(self, villagers: list[Mob]) -> list[Position]:
        around = {at for it in villagers for at in Box.around(block_of(it.position), _CLAIMING_RANGE, 0).chunks()}
        chunks = filter(None, (self.chunk(*at) for at in sorted(around)))
        return [at for chunk in chunks for at in chunk.contents if block_id(chunk.get(at)) == "bell"]

    def _points(self, kind: str, chunks: Iterable[tuple[int, int]]) -> Iterator[Position]:
        return self._search("poi", chunks, lambda nbt: _points_in(nbt, kind))

    def _search(self, part: str, chunks: Iterable[tuple[int, int]], read: Callable[[Any], list[T]]) -> Iterator[T]:
        """It goes on past what is missing or damaged."""
        for at in chunks:
            nbt = None
            try:
                nbt = read_chunk(self._folder / part, *at)
                yield from read(nbt or {})
            except UNREADABLE as error:
                self._pass_over(part, at, nbt, error)

    def _pass_over(self, part: str, at: tuple[int, int], nbt: Any, error: Exception) -> str:
        """`nbt` is None if even that could not be read."""
        file, version = f"{part}/r.{at[0] >> 5}.{at[1] >> 5}.mca", (nbt or {}).get("DataVersion")
        why = f"damaged in {file} ({error})"
        if isinstance(version, int) and version > LAST_DATA_VERSION:
            why = f"saved by a newer game, in a form that cannot be read yet ({file}, data version {version:d})"
        self.passed_over.add(why)
        return why

    def _blocks(self, nbt: Any) -> Chunk:
        chunk = Chunk()
        for section in nbt["sections"]:
            if "block_states" in section and MIN_Y <= 16 * int(section["Y"]) <= MAX_Y:
                start = 16 * int(section["Y"]) - MIN_Y
                chunk.cells[:, :, start : start + 16] = self._section(chunk, section["block_states"])
        for block in nbt.get("block_entities", ()):
            contents = {key: value.snbt() for key, value in block.items() if key not in _NOT_CONTENTS}
            if MIN_Y <= int(block["y"]) <= MAX_Y:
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
        """From 26.3 the keys are others, and a default state is a bare id, which a mixed list wraps under no name."""
        entry = entry.get("", entry) if isinstance(entry, dict) else entry
        entry = {"id": entry} if isinstance(entry, str) else entry
        id_key, properties_key = ("Name", "Properties") if "Name" in entry else ("id", "properties")
        name = current_id(entry[id_key], self._ids.blocks)
        given = {str(key): str(value) for key, value in entry.get(properties_key, {}).items()}
        return self._ids.state(name, given) if name in self._ids.blocks else name


def _why_unusable(nbt: Any) -> str | None:
    if nbt is None:
        return "missing"
    if "Level" in nbt or nbt["DataVersion"] < FIRST_DATA_VERSION:
        return "not visited since before 1.18"
    return None if bare(nbt["Status"]) == "full" else "unfinished"


def _is_too_tall(nbt: Any) -> bool:
    """A data pack can make a world so. The game's own sections beyond the ends hold only light."""
    return any("block_states" in it and not MIN_Y <= 16 * int(it["Y"]) <= MAX_Y for it in nbt["sections"])


def _points_in(nbt: Any, kind: str) -> list[Position]:
    records = (record for section in nbt.get("Sections", {}).values() for record in section.get("Records", ()))
    return [(int(it["pos"][0]), int(it["pos"][1]), int(it["pos"][2])) for it in records if bare(it["type"]) == kind]


def _living_in(box: Box, villagers: list[Mob]) -> list[Mob]:
    return [villager for villager in villagers if box.contains(villager.position)]
