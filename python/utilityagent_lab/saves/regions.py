"""The Anvil container: files of up to 32 by 32 compressed NBT chunks."""

import gzip
import io
import re
import struct
import zlib
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Any

import lz4.block
import nbtlib
import xxhash

_SECTOR = 4096
_EXTERNAL = 128
_LZ4_HEADER = struct.Struct("<8sBiiI")
_LZ4_SEED = 0x9747B28C
_LZ4_STORED = 0x10

UNREADABLE = (
    *(OSError, EOFError, KeyError, IndexError, ValueError, TypeError, AttributeError, RecursionError),
    *(struct.error, zlib.error, lz4.block.LZ4BlockError),
)


def _from_lz4(data: bytes) -> bytes:
    """The game uses the block stream of the lz4-java library, which is not the standard LZ4 frame."""
    stream, blocks = io.BytesIO(data), list[bytes]()
    while True:
        magic, method, stored_size, size, checksum = _LZ4_HEADER.unpack(stream.read(_LZ4_HEADER.size))
        if magic != b"LZ4Block" or not 0 <= size <= 1 << 25:
            raise ValueError("not an LZ4 block")
        if not size:
            return b"".join(blocks)
        stored = stream.read(stored_size)
        blocks.append(stored if method & 0xF0 == _LZ4_STORED else lz4.block.decompress(stored, size))
        if xxhash.xxh32_intdigest(blocks[-1], _LZ4_SEED) & 0xFFFFFFF != checksum:
            raise ValueError("wrong checksum")


_DECOMPRESSORS: dict[int, Callable[[bytes], bytes]] = {1: gzip.decompress, 2: zlib.decompress, 3: bytes, 4: _from_lz4}


class _Whole(io.BytesIO):
    """nbtlib takes bytes that are missing for zeros, which would make air of a chunk that was cut short."""

    def read(self, size: int | None = -1) -> bytes:
        data = super().read(size)
        if size and len(data) < size:
            raise EOFError("it is cut short")
        return data


def read_chunk(folder: Path, x: int, z: int) -> Any | None:
    """None if it is not stored. Raises one of `UNREADABLE` if it is damaged."""
    path = folder / f"r.{x >> 5}.{z >> 5}.mca"
    if not path.is_file():
        return None
    with path.open("rb") as file:
        file.seek(4 * ((x & 31) + 32 * (z & 31)))
        if not (sector := int.from_bytes(file.read(3))):
            return None
        file.seek(sector * _SECTOR)
        length, compression = struct.unpack(">IB", file.read(5))
        data = (folder / f"c.{x}.{z}.mcc").read_bytes() if compression & _EXTERNAL else file.read(length - 1)
    if (compression & ~_EXTERNAL) not in _DECOMPRESSORS:
        raise ValueError(f"compression {compression & ~_EXTERNAL} is not one that the game writes")
    return nbtlib.File.parse(_Whole(_DECOMPRESSORS[compression & ~_EXTERNAL](data)))


def stored_chunks(folder: Path) -> Iterator[tuple[int, int]]:
    for path in sorted(folder.glob("r.*.mca")):
        if name := re.fullmatch(r"r\.(-?\d+)\.(-?\d+)\.mca", path.name):
            with path.open("rb") as file:
                header = file.read(_SECTOR)
            for index in (index for index in range(len(header) // 4) if any(header[4 * index : 4 * index + 3])):
                yield int(name[1]) * 32 + index % 32, int(name[2]) * 32 + index // 32
