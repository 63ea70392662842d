"""Times the parsers on hostile input at the size limit and at a tenth of it. Linear time is a ratio near 10."""

import contextlib
import timeit
from collections.abc import Callable

from utilityagent.config import load_settings
from utilityagent.guard import Guard
from utilityagent.llm.replies import LARGEST_REPLY, read_reply
from utilityagent.minecraft.commands.grammar import LONGEST
from utilityagent.minecraft.ids import Ids
from utilityagent.util.errors import Problem
from utilityagent.util.geometry import Box

GUARD = Guard(load_settings(), Ids())

# A start, a part to repeat, and an end.
COMMANDS = [
    ("summon cow", " ", "x"),
    ("summon cow 1", " ", "x"),
    ("tp @n", " ", ",x"),
    ("summon cow ~ ~ ~ {a:[", "1,", "]}"),
    ("summon cow ~ ~ ~ {", "a=b:c,", "}"),
    ("summon cow ~ ~ ~ {a:'", "\\\\", "'}"),
    ("summon cow ~ ~ ~ {a:'", "interpret ", "'}"),
    ("kill @e[", "type=!cow,", "]"),
    ("kill @e[", "tag=a,", "]"),
    ("setblock ~ ~ ~ ", "a.", ""),
]
REPLIES = [
    ("", "{ ", ""),
    ("", '["a"', ""),
    ("", '{"a":1}', ""),
    ("", "<think>", ""),
    ('["', "\\\\", ""),
    ("[", '"a",', "]"),
]


def measure(read: Callable[[str], object], shape: tuple[str, str, str], size: int) -> float:
    start, part, end = shape
    text = start + part * ((size - len(start + end)) // len(part)) + end

    def attempt() -> None:
        with contextlib.suppress(Problem):
            read(text)

    return min(timeit.repeat(attempt, number=1, repeat=3))


def main() -> None:
    readers: list[tuple[Callable[[str], object], list[tuple[str, str, str]], int]] = [
        (lambda text: GUARD.vet(text, (0, 64, 0), Box.around((0, 64, 0), 48, 24)), COMMANDS, LONGEST),
        (lambda text: read_reply(text, "stop", "commands"), REPLIES, LARGEST_REPLY),
    ]
    for read, shapes, limit in readers:
        for shape in shapes:
            small, large = measure(read, shape, limit // 10), measure(read, shape, limit)
            print(f"{'...'.join(shape)!r:48} {large * 1000:8.1f} ms at {limit} bytes, ratio {large / small:.1f}")


if __name__ == "__main__":
    main()
