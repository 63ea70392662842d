"""What a check works with. Its commands take the road that a village's do: the guard, the executor and undo."""

from __future__ import absolute_import, division, print_function, unicode_literals

from typing import Any, Callable, Dict, List, Optional, cast

from utilityagent.config.loading import resolve
from utilityagent.execution.executor import Executor
from utilityagent.execution.undo import Undoing
from utilityagent.guard import Guard, Limits
from utilityagent.journal import records
from utilityagent.journal.journal import StoredJournal
from utilityagent.journal.parts import Order
from utilityagent.minecraft.blocks import block_id
from utilityagent.minecraft.ids import Ids
from utilityagent.observation.looking import look
from utilityagent.server.bridge import PaperVillageHost, ServerHost
from utilityagent.server.selftest.litter import TAG, Space
from utilityagent.util.errors import Problem
from utilityagent.util.geometry import Position, shifted
from utilityagent.util.text import spaced
from utilityagent.world.claims import Claim
from utilityagent.world.host import Capture, Clock, Edit, Entity, Scope, VillageHost
from utilityagent.world.view import View

_UNGUARDED = {
    "guard.allow-harm": True,
    "guard.allow-valuables": True,
    "guard.spare-builds": False,
    "guard.spare-creatures": False,
}
"""All that is in the space is the test's own. The guard still keeps each command inside it."""
_STILL = 'NoAI:1b,Silent:1b,PersistenceRequired:1b,Tags:["%s"]' % TAG
"""So that a creature cannot walk off the floor or despawn, and is found by the sweep."""
_PATIENCE_TICKS = 40


class Disproved(Problem):
    """The server did not do what we assume."""


def require(holds, otherwise):
    # type: (object, str) -> None
    if not holds:
        raise Disproved(otherwise)


class _Unclaimed(object):
    """A host whose box was just found to be in no claim. Asking at every step would cost hundreds of ticks."""

    def __init__(self, host):
        # type: (PaperVillageHost) -> None
        self._host = host

    def __getattr__(self, name):
        # type: (str) -> Any
        return getattr(self._host, name)

    def claims(self):
        # type: () -> List[Claim]
        return []


class Bench(object):
    """Places are given from the box's center, which is just above the middle of the floor."""

    def __init__(self, server, host, space, folder):
        # type: (ServerHost, PaperVillageHost, Space, str) -> None
        """The folder is for a journal that nobody will read."""
        self.server, self.host, self.space, self.box = server, host, space, space.box
        self.ids = Ids(host.version)
        self.transcript = []  # type: List[str]
        self.notices = []  # type: List[str]
        """The types of those that the Java host has sent to the test."""
        self._unclaimed = cast(VillageHost, _Unclaimed(host))
        self._settings = resolve([_UNGUARDED])
        self._guard = Guard(self._settings, self.ids)
        self._journal = StoredJournal(folder)

    def send(self, *commands):
        # type: (str) -> List[records.Result]
        """As one day's work."""
        journal, orders = self._journal, [Order("selftest", list(commands))]
        journal.record(records.Dawn("now", "", Clock(0, 0), self.box, {}, {}, day=journal.memory.day_count + 1))
        journal.record(records.Intent("", orders, waits=False))
        Executor(self._unclaimed, self._look(), self._guard, Limits(self._settings), journal).run(orders)
        results = list(journal.today.results)
        self.transcript += ["%s -> %s: %s" % (it.text, it.status, it.message) for it in results]
        return results

    def do(self, *commands):
        # type: (str) -> records.Result
        """Each must be done. It gives the last one's result."""
        results = self.send(*commands)
        for it in results:
            require(it.status == "done", "%s gave %s: %s" % (it.text.split()[0], it.status, it.message))
        return results[-1]

    def undo(self):
        # type: () -> records.Undone
        """Of the last `send` or `do`."""
        journal = self._journal
        undone = Undoing(self._unclaimed, self._look(), journal, journal.today.number, records.Result).run()
        self.transcript.append("undo -> %d blocks and %d creatures" % (undone.blocks, undone.creatures))
        return undone

    def summon(self, kind, nbt=""):
        # type: (str, str) -> Entity
        result = self.send("summon %s ~ ~ ~ {%s}" % (kind, ",".join(filter(None, [_STILL, nbt]))))[-1]
        require(result.appeared, "No %s appeared. Another plugin may forbid spawning there." % spaced(kind))
        return self.creature(result.appeared[0].id)

    def lay(self, states):
        # type: (Dict[Position, str]) -> None
        """With no command, as undo sets blocks. These positions are the world's."""
        edits = [Edit("block", state, position=at) for at, state in sorted(states.items())]
        self.host.apply(Scope(), self.host.capture(Scope()).fingerprint, edits)

    def read(self):
        # type: () -> Capture
        """In one tick, and without loading the chunk if it has been dropped."""
        return self.host.capture(Scope(blocks=self.box, contents=self.box))

    def blocks(self):
        # type: () -> Dict[Position, str]
        """All that stand above the floor, but for snow, which may settle at any time."""
        grid, (x, y, z) = self.read().blocks, self.box.center
        found = grid.find(lambda state: block_id(state) not in ("air", "snow")) if grid else []
        return {shifted(at, (-x, -y, -z)): grid.at(at) for at in found if grid and at[1] >= y}

    def entity(self, identity):
        # type: (str) -> Optional[Entity]
        return next((it for it in self.read().entities if it.id == identity), None)

    def creature(self, identity):
        # type: (str) -> Entity
        found = self.entity(identity)
        if found is None:
            raise Disproved("A creature that should be there is not.")
        return found

    def wait(self, ticks):
        # type: (int) -> None
        """Each reading takes a tick of the server, even if the world is frozen."""
        for _ in range(ticks):
            self.host.clock()

    def soon(self, holds):
        # type: (Callable[[], object]) -> bool
        """Whether it comes to hold. It must read the world, which takes a tick."""
        return any(holds() for _ in range(_PATIENCE_TICKS))

    def _look(self):
        # type: () -> View
        capture = self.read()
        return look(self.host, self.ids, self._journal.memory.state, capture.blocks, capture.entities)
