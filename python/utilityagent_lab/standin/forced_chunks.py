"""`forceload add` and `forceload remove all`, so that the console can build where nobody stands."""

import re

from utilityagent.util.geometry import Box
from utilityagent.world.host import Message
from utilityagent_lab.sandbox.commands.dispatch import Outcome

_MOST_CHUNKS = 256
_ADD = re.compile("forceload add" + " (-?[0-9]+)" * 4)


class ForcedChunks:
    """Only commands find them loaded. A plugin still needs tickets of its own."""

    def __init__(self) -> None:
        self.held: set[tuple[int, int]] = set()

    def obey(self, line: str) -> Outcome | None:
        """None for any other command."""
        if line == "forceload remove all":
            self.held.clear()
            return _outcome("removed.all", "Unmarked all force loaded chunks in minecraft:overworld")
        if not (corners := _ADD.fullmatch(line)):
            return None
        x1, z1, x2, z2 = map(int, corners.groups())
        area = Box.holding([(x1, 0, z1), (x2, 0, z2)])
        if (count := (abs((x1 >> 4) - (x2 >> 4)) + 1) * (abs((z1 >> 4) - (z2 >> 4)) + 1)) > _MOST_CHUNKS:
            reason = f"Too many chunks in the specified area (maximum {_MOST_CHUNKS}, specified {count})"
            return _outcome("toobig", reason, has_failed=True)
        if not (added := set(area.chunks()) - self.held):
            return _outcome("added.failure", "No chunks were marked for force loading", has_failed=True)
        self.held |= added
        return _outcome("added.multiple", f"Marked {len(added)} chunks in minecraft:overworld to be force loaded")


def _outcome(key: str, text: str, has_failed: bool = False) -> Outcome:
    return Outcome([Message(has_failed, f"commands.forceload.{key}", text)])
