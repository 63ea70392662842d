"""What the sandbox tells its listeners, as Paper's events tell a plugin."""

from dataclasses import dataclass

from utilityagent.util.geometry import Position
from utilityagent_lab.sandbox.mob import Mob


@dataclass(frozen=True, slots=True)
class GameEvent:
    """type       cause                                                  other
    block      `place`, `pour`, `break`, `fire`, `explosion`, or `entity`
    spawned    the game's reason, such as `breeding`
    hurt       the type of damage                                     the attacker
    died       the same                                               the same
    converted                                                         what it became
    """

    type: str
    cause: str
    mob: Mob | None = None
    other: Mob | None = None
    amount: float = 0.0
    position: Position | None = None
    cancelled: bool = False
    """As when a protection plugin refuses a player."""
