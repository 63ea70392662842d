"""One method for each question that the stand-in asks about the server as a whole."""

from typing import Any

from utilityagent_lab.sandbox import World

MAIN_WORLD = "world"


class ServerQueries:
    """The server's state, as the JVM asks for it."""

    def __init__(self, world: World) -> None:
        self.worlds = {MAIN_WORLD: world}
        """Those that are loaded, by name."""
        self.sprint_left = 0
        self.wants_to_pause = False
        """As when it has been empty for `pause-when-empty-seconds`."""
        self._may_pause = True
        self.offline_operators: set[str] = set()
        self.banned: set[str] = set()
        """Both hold ids. Whether a player who is online is an operator is told by their mob."""

    def about(self) -> dict[str, Any]:
        return {"version": self.worlds[MAIN_WORLD].ids.version, "worlds": list(self.worlds)}

    def is_sprinting(self) -> bool:
        return self.sprint_left > 0

    def sprint(self, ticks: int) -> bool:
        was_sprinting, self.sprint_left = self.is_sprinting(), ticks
        return was_sprinting

    def is_operator(self, player: str) -> bool:
        online = [world.mobs[player] for world in self.worlds.values() if player in world.mobs]
        return online[0].operator if online else player in self.offline_operators

    def is_banned(self, player: str) -> bool:
        return player in self.banned

    def is_paused(self) -> bool:
        return self.wants_to_pause and self._may_pause

    def allow_pausing(self, is_allowed: bool) -> None:
        self._may_pause = is_allowed
