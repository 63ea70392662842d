"""A space of text for prompts, which may have any character and must cross to a vector environment's process."""

import ctypes
import multiprocessing
import string
from collections.abc import Sequence
from typing import Any

from gymnasium import spaces
from gymnasium.vector.utils import create_shared_memory, read_from_shared_memory, write_to_shared_memory

LONGEST = 32768
_BYTES = 4 * LONGEST + 1


class AnyText(spaces.Text):
    """A scenario's names and a user's templates may be in any script. Samples are ASCII."""

    def __init__(self) -> None:
        super().__init__(LONGEST, min_length=0, charset=string.printable)

    def contains(self, x: Any) -> bool:
        return isinstance(x, str) and len(x) <= self.max_length


class _Shared(Sequence[str]):
    """`AsyncVectorEnv` reads shared memory once, and counts on a live view of it. Its own for `Text` is not one."""

    def __init__(self, buffers: list[Any]) -> None:
        self._buffers = buffers

    def __len__(self) -> int:
        return len(self._buffers)

    def __getitem__(self, index: Any) -> Any:
        return [it.value.decode() for it in self._buffers][index]

    def __deepcopy__(self, memo: object) -> tuple[str, ...]:
        return tuple(self[:])


@create_shared_memory.register(AnyText)
def _create(space: AnyText, n: int = 1, ctx: Any = multiprocessing) -> Any:
    return [ctx.Array(ctypes.c_char, _BYTES) for _ in range(n)]


@read_from_shared_memory.register(AnyText)
def _read(space: AnyText, shared_memory: Any, n: int = 1) -> Any:
    return _Shared(shared_memory)


@write_to_shared_memory.register(AnyText)
def _write(space: AnyText, index: int, value: str, shared_memory: Any) -> None:
    shared_memory[index].value = value.encode()
