"""Who runs a command, from where, and what they are told."""

from collections.abc import Callable, Container
from dataclasses import dataclass, field

from utilityagent.util.geometry import Point, Position
from utilityagent.world.host import NOT_MODELED, Message
from utilityagent_lab.sandbox.chunk import MAX_Y, MIN_Y
from utilityagent_lab.sandbox.mob import Mob
from utilityagent_lab.sandbox.world import World


class Failure(Exception):
    """A command that parsed, and then failed."""

    def __init__(self, key: str, text: str) -> None:
        super().__init__(text)
        self.message = Message(True, key, text)


@dataclass(frozen=True)
class Source:
    """The context that `execute` changes."""

    world: World
    loaded: Container[tuple[int, int]]
    position: Point = (0.0, 64.0, 0.0)
    executor: Mob | None = None
    messages: list[Message] = field(default_factory=list)

    def tell(self, key: str, text: str) -> None:
        self.messages.append(Message(False, f"commands.{key}", text))

    def admit(self, what: str, is_all: bool = True) -> None:
        """Says that no rule gives this any consequence. With `is_all`, that is the whole of the command."""
        self.messages.append(Message(False, NOT_MODELED if is_all else "", f"(Not modeled in the sandbox: {what}.)"))

    def require_loaded(self, position: Position) -> Position:
        x, y, z = position
        if (x >> 4, z >> 4) not in self.loaded or self.world.chunk(x >> 4, z >> 4) is None:
            raise Failure("argument.pos.unloaded", "That position is not loaded")
        if not MIN_Y <= y <= MAX_Y:
            raise Failure("argument.pos.outofworld", "That position is out of this world!")
        return position

    def visible(self) -> list[Mob]:
        living = self.world.living()
        return [
            it for it in living if it.kind == "player" or (it.position[0] // 16, it.position[2] // 16) in self.loaded
        ]


Run = Callable[[Source], None]
"""A parsed command."""
