"""The Anvil container: files of up to 32 by 32 compressed NBT chunks."""

import gzip
import io
import re
import struct
import zlib
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Any

import nbtlib

from utilityagent.errors import BadInput

_SECTOR = 4096
_EXTERNAL = 128
_DECOMPRESSORS: dict[int, Callable[[bytes], bytes]] = {1: gzip.decompress, 2: zlib.decompress, 3: bytes}
UNREADABLE = (OSError, EOFError, KeyError, IndexError, ValueError, TypeError, struct.error, zlib.error)


def read_chunk(folder: Path, x: int, z: int) -> Any | None:
    path = folder / f"r.{x >> 5}.{z >> 5}.mca"
    if not path.is_file():
        return None
    try:
        with path.open("rb") as file:
            file.seek(4 * ((x & 31) + 32 * (z & 31)))
            if not (sector := int.from_bytes(file.read(3))):
                return None
            file.seek(sector * _SECTOR)
            length, compression = struct.unpack(">IB", file.read(5))
            data = (folder / f"c.{x}.{z}.mcc").read_bytes() if compression & _EXTERNAL else file.read(length - 1)
        if (compression & ~_EXTERNAL) not in _DECOMPRESSORS:
            raise BadInput(
                f"Chunk {x}, {z} of {path} uses compression {compression}. Only gzip, zlib and none are read."
            )
        return nbtlib.File.parse(io.BytesIO(_DECOMPRESSORS[compression & ~_EXTERNAL](data)))
    except UNREADABLE as error:
        raise BadInput(f"Chunk {x}, {z} of {path} is damaged: {error}") from error


def stored_chunks(folder: Path) -> Iterator[tuple[int, int]]:
    for path in sorted(folder.glob("r.*.mca")):
        if name := re.fullmatch(r"r\.(-?\d+)\.(-?\d+)\.mca", path.name):
            with path.open("rb") as file:
                header = file.read(_SECTOR)
            for index in (index for index in range(len(header) // 4) if any(header[4 * index : 4 * index + 3])):
                yield int(name[1]) * 32 + index % 32, int(name[2]) * 32 + index // 32
