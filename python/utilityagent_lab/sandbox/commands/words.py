"""Splits a line into arguments and reads each, as strictly as the game does."""

import math
import re
from collections.abc import Callable, Container
from typing import Any

import nbtlib

from utilityagent.minecraft.blocks import TAGS, block_id, has_tag, properties
from utilityagent.minecraft.ids import Ids
from utilityagent.util.geometry import Point, Position, block_of
from utilityagent_lab.sandbox.commands.source import Source

_PIECE = re.compile(r""""(?:[^"\\]|\\.)*"|'(?:[^'\\]|\\.)*'|.""", re.DOTALL)
_DECIMAL = re.compile(r"-?(\d+\.?\d*|\.\d+)", re.ASCII)
_BLOCK = re.compile(r"(#?)(?:minecraft:)?([a-z0-9_]+)(?:\[([^\]]*)\])?(\{.*)?")


class BadSyntax(Exception):
    """The fault is `unknown` (the first word), `incomplete` or `argument`. Paper reports each in its own way."""

    def __init__(self, text: str = "Incorrect argument for command", fault: str = "argument") -> None:
        super().__init__(text)
        self.fault = fault


def split(text: str, separator: str) -> list[str]:
    """At each separator that is outside quotes and brackets."""
    parts: list[list[str]] = [[]]
    depth = 0
    for piece in _PIECE.findall(text):
        depth += (piece in "[{") - (piece in "]}")
        if piece == separator and depth == 0:
            parts.append([])
        else:
            parts[-1].append(piece)
    return ["".join(part) for part in parts]


def decimal(word: str, least: float = -math.inf, most: float = math.inf) -> float:
    if not _DECIMAL.fullmatch(word) or not least <= float(word) <= most:
        raise BadSyntax(f"Invalid number '{word}'")
    return float(word)


def compound(text: str) -> Any:
    try:
        value = nbtlib.parse_nbt(text)
    except (nbtlib.InvalidLiteral, ValueError) as error:
        raise BadSyntax(f"Invalid NBT: {error}") from error
    if not isinstance(value, dict):
        raise BadSyntax("Expected '{'")
    return value


class Words:
    """A cursor over one line."""

    def __init__(self, line: str, ids: Ids) -> None:
        self.ids = ids
        self.left = split(line, " ")

    def peek(self) -> str:
        return self.left[0] if self.left else ""

    def next(self) -> str:
        if not self.left:
            raise BadSyntax("Unknown or incomplete command, see below for error", "incomplete")
        return self.left.pop(0)

    def skip(self, word: str) -> bool:
        return self.peek() == word and bool(self.next())

    def choice(self, *options: str, default: str | None = None) -> str:
        word = default if default is not None and not self.left else self.next()
        if word not in options and word != default:
            raise BadSyntax
        return word

    def number(self, least: float = -math.inf, most: float = math.inf) -> float:
        return decimal(self.next(), least, most)

    def whole(self, least: int, most: int) -> int:
        if "." in self.peek():
            raise BadSyntax(f"Invalid integer '{self.peek()}'")
        return int(self.number(least, most))

    def identifier(self, registry: Container[str], kind: str) -> str:
        name = self.next().removeprefix("minecraft:")
        if name not in registry:
            raise BadSyntax(f"Can't find element 'minecraft:{name}' of type 'minecraft:{kind}'")
        return name

    def point(self, of_block: bool = False) -> Callable[[Source], Point]:
        words = [self.next() for _ in range(3)]
        if 0 < sum(word.startswith("^") for word in words) < 3:
            raise BadSyntax("Cannot mix world & local coordinates (everything must either use ^ or not)")
        axes = [_axis(word, of_block, centered=index != 1) for index, word in enumerate(words)]

        def resolve(source: Source) -> Point:
            # Nothing in the sandbox is rotated, so left, up and forward are +x, +y and +z.
            x, y, z = (value + base * relative for (relative, value), base in zip(axes, source.position, strict=True))
            return x, y, z

        return resolve

    def position(self) -> Callable[[Source], Position]:
        point = self.point(of_block=True)
        return lambda source: source.require_loaded(block_of(point(source)))

    def block(self) -> tuple[str, dict[str, str] | None]:
        """The whole state, and its NBT if it has any."""
        is_tag, name, given, nbt = self._block_parts()
        if is_tag:
            raise BadSyntax("Tags aren't allowed here, only actual blocks")
        return self.ids.state(name, given), {key: value.snbt() for key, value in compound(nbt).items()} if nbt else None

    def block_test(self) -> Callable[[str], bool]:
        is_tag, name, given, _ = self._block_parts()
        return lambda state: (
            (has_tag(state, name) if is_tag else block_id(state) == name) and given.items() <= properties(state).items()
        )

    def _block_parts(self) -> tuple[bool, str, dict[str, str], str | None]:
        word = self.next()
        parts = _BLOCK.fullmatch(word)
        if not parts or parts[2] not in (TAGS if parts[1] else self.ids.blocks):
            raise BadSyntax(f"Unknown block type 'minecraft:{word.removeprefix('minecraft:')}'")
        pairs = (pair.partition("=") for pair in (parts[3] or "").split(",") if pair.strip())
        given = {key.strip(): value.strip() for key, _, value in pairs}
        for key, value in given.items():
            if not parts[1] and value not in self.ids.properties(parts[2]).get(key, ()):
                raise BadSyntax(f"Block minecraft:{parts[2]} does not accept '{value}' for {key} property")
        return bool(parts[1]), parts[2], given, parts[4]


def _axis(word: str, of_block: bool, centered: bool) -> tuple[bool, float]:
    if word[:1] in ("~", "^"):
        return True, decimal(word[1:] or "0")
    if of_block and "." in word:
        raise BadSyntax(f"Invalid integer '{word}'")
    return False, decimal(word) + (0.5 if centered and not of_block and "." not in word else 0)
