"""What each player's game has been sent by the stand-in: chat, books and particles."""

import math
from collections import defaultdict, deque
from dataclasses import dataclass, field
from typing import NamedTuple

from utilityagent.util.codec import Json
from utilityagent.util.geometry import Point

_CHAT_LINES = 100
_MOST_PARTICLES = 16384
"""As in the game, the oldest then make way."""
_PARTICLE_SIGHT = 32


class Piece(NamedTuple):
    """A run of text in one style. A click on it does its `action` with its `value`."""

    text: str
    color: int | None = None
    action: str | None = None
    value: str | None = None


class Particle(NamedTuple):
    """The picture of a block, or else dust of a color."""

    position: Point
    block: str | None = None
    color: int | None = None


@dataclass
class Screen:
    """One player's."""

    chat: deque[list[Piece]] = field(default_factory=lambda: deque(maxlen=_CHAT_LINES))
    book: list[list[Piece]] = field(default_factory=list)
    particles: deque[Particle] = field(default_factory=lambda: deque(maxlen=_MOST_PARTICLES))

    def button(self, label: str) -> str | None:
        """The command of the latest button with that label, in chat or else in the book."""
        pieces = [piece for line in [*self.book, *self.chat] for piece in line if piece.action == "run_command"]
        return next((it.value for it in reversed(pieces) if it.text.strip("[]").lower() == label.lower()), None)


class Screens:
    """The part of a world's answers that only listens."""

    def __init__(self) -> None:
        self.screens: defaultdict[str, Screen] = defaultdict(Screen)
        """By player's id."""

    def send_chat(self, player: str, pieces: list[Json]) -> None:
        self.screens[player].chat.append([Piece(**it) for it in pieces])

    def send_book(self, player: str, pages: list[list[Json]]) -> None:
        self.screens[player].book = [[Piece(**it) for it in page] for page in pages]

    def send_particle(self, player: str, eye: Point, at: list[float], look: Json, is_forced: bool) -> None:
        if is_forced or math.dist(eye, at) <= _PARTICLE_SIGHT:
            self.screens[player].particles.append(Particle((at[0], at[1], at[2]), **look))
