"""The part of a save that one village needs, small enough to send to a machine that does not have the save."""

import hashlib
import pickle
import zlib
from dataclasses import astuple

from utilityagent.util.geometry import Box
from utilityagent_lab.sandbox.chunk import Chunk
from utilityagent_lab.saves.save import Save


class Cutout:
    """It gives chunks as a `Save` does."""

    def __init__(self, save: Save, area: Box) -> None:
        chunks = {at: chunk for at in area.chunks() if (chunk := save.chunk(*at))}
        self.version = save.version
        self.difficulty = save.difficulty
        self.gaps = save.gaps
        self._packed = {at: zlib.compress(pickle.dumps(chunk), 1) for at, chunk in chunks.items()}
        digest = hashlib.sha256()
        for at, chunk in chunks.items():
            digest.update(repr((at, chunk.palette, chunk.contents, list(map(astuple, chunk.first_mobs)))).encode())
            digest.update(chunk.cells.tobytes())
        self.digest = digest.hexdigest()

    def chunk(self, x: int, z: int) -> Chunk | None:
        """A new copy each time, for each run to change."""
        return pickle.loads(zlib.decompress(self._packed[x, z])) if (x, z) in self._packed else None
