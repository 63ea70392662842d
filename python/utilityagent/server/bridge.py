"""The Java host's JSON, as the agent's records. No Java object or exception gets past here."""

from __future__ import absolute_import, division, print_function, unicode_literals

import json
import re
from typing import Any, Callable, Dict, Iterable, List, Optional, Type, TypeVar

import attr

from utilityagent.messages.colors import for_chat
from utilityagent.server.notices import ServerInfo, Showing, Whereabouts
from utilityagent.server.web.feed import Feed, is_on_a_page
from utilityagent.util.codec import Json, decode, to_json
from utilityagent.util.errors import HostFault, Stopped
from utilityagent.util.geometry import Box, Point
from utilityagent.util.text import plain
from utilityagent.world.claims import Claim
from utilityagent.world.grid import Grid
from utilityagent.world.host import Capture, Clock, Edit, Entity, Feedback, News, Receipt, RollCall, Scope, VillageHost

_Reply = TypeVar("_Reply")
Job = Callable[[], None]

DAY_TICKS = 24000
MINUTE_TICKS = 1200

CONSOLE = "console"
"""The caller who is no player."""

CONTROL = "control"
"""The lane on which commands run. Only there do villages start and stop."""

READING = "reading"
"""The lane for whatever reads a journal."""

CHECKING = "checking"
"""The lane of `doctor` and `selftest`."""

# Before 1.21.6 a parse error quotes the command on a second line, and from then on after "at position".
_QUOTED_COMMAND = re.compile("(\n| at position [0-9]+: ).*", re.DOTALL)


def call(method, *arguments):
    # type: (Callable[..., Any], Any) -> Any
    # Imported here so that the verbs can be read, and tested against the manual, without Java.
    from java.lang import Exception as JavaException
    from java.util.concurrent import CancellationException

    try:
        return method(*arguments)
    except CancellationException:
        raise Stopped()
    except JavaException as error:
        raise HostFault("The server reported a fault: %s." % plain(error.getMessage() or error.toString(), 200))


class ServerHost(object):
    """The server as a whole: its worlds, its threads and its chat."""

    def __init__(self, host):
        # type: (Any) -> None
        from org.python.core import Py

        self._host = host
        self.folder = host.folder()  # type: str
        self.players = PlayerHost(host.players())
        self.feed = Feed()
        interpreter = Py.getSystemState()
        self.enter_thread = lambda: Py.setSystemState(interpreter)  # type: Callable[[], Any]
        """A new thread starts out in Jython's default interpreter, which cannot import our modules."""

    def describe(self):
        # type: () -> ServerInfo
        return _reply(ServerInfo, self._host.describe)

    def neighbors(self):
        # type: () -> List[str]
        return list(call(self._host.neighbors))

    def publish(self, placeholders):
        # type: (Dict[str, str]) -> None
        call(self._host.publish, to_json(placeholders))

    def open(self, name, world_id, box):
        # type: (str, str, Box) -> PaperVillageHost
        about = self.describe()
        village = call(self._host.open, name, world_id, to_json(box))
        return PaperVillageHost(village, self._host.players(), about.version, about.server, box)

    def declare(self, verbs):
        # type: (List[Json]) -> None
        call(self._host.declare, to_json({"verbs": verbs}))

    def submit(self, lane, job):
        # type: (str, Job) -> None
        call(self._host.submit, lane, job)

    def keep_lookout(self, is_on):
        # type: (bool) -> None
        call(self._host.keepLookout, is_on)

    def whereabouts(self):
        # type: () -> List[Whereabouts]
        return _reply(List[Whereabouts], self._host.whereabouts)

    def meeting_points(self, world_id, box):
        # type: (str, Box) -> List[Point]
        return _reply(List[Point], self._host.meetingPoints, world_id, to_json(box))

    def sprint(self, ticks):
        # type: (int) -> None
        call(self._host.sprint, ticks)

    def web(self):
        # type: () -> Any
        return self._host.web()

    def take_longest_tick(self):
        # type: () -> float
        """In milliseconds."""
        return float(self._host.takeLongestTick()) / 1e6

    def keep_awake(self, is_awake):
        # type: (bool) -> None
        call(self._host.keepAwake, is_awake)

    def tell(self, caller, lines):
        # type: (Optional[str], Iterable[str]) -> None
        """With no caller, they go to the log and to all admins."""
        lines = list(lines)
        texts = [for_chat(line) for line in lines]
        if caller and is_on_a_page(caller):
            self.feed.add(caller, lines)
        elif texts and caller:
            call(self._host.reply, caller, texts)
        elif texts:
            self.feed.add(None, lines)
            call(self._host.announce, texts)

    def show(self, caller, lines):
        # type: (Optional[str], Iterable[str]) -> Showing
        """As `tell`, and says who saw the lines and when."""
        return _reply(Showing, self._host.show, caller, [for_chat(line) for line in lines])

    def warn(self, text):
        # type: (str) -> None
        self._host.warn(text)


class PlayerHost(object):
    """Players' screens. A player is named by id."""

    def __init__(self, host):
        # type: (Any) -> None
        self._host = host

    def online(self):
        # type: () -> List[str]
        return _reply(List[str], self._host.online)

    def around(self, world_id, box, permissions):
        # type: (str, Box, List[str]) -> Dict[str, List[str]]
        """For each player in the box, those of the permissions that they have."""
        return _reply(Dict[str, List[str]], self._host.around, world_id, to_json(box), permissions)

    def tell(self, player, lines):
        # type: (str, List[str]) -> bool
        """False if they are not online."""
        return bool(call(self._host.tell, player, [for_chat(line) for line in lines]))

    def open_book(self, player, pages):
        # type: (str, List[List[str]]) -> None
        call(self._host.openBook, player, ["\n".join(map(for_chat, page)) for page in pages])

    def end_outline(self, player):
        # type: (str) -> bool
        return bool(call(self._host.endOutlineFor, player))


class PaperVillageHost(VillageHost):
    """One village's box on the server, and its worker thread."""

    def __init__(self, host, players, version, server, box):
        # type: (Any, Any, str, str, Box) -> None
        VillageHost.__init__(self, "server", version, box)
        self._host = host
        self._players = players
        self._server = server
        self.dawn_gap = 0

    def about(self):
        # type: () -> Dict[str, str]
        return dict(VillageHost.about(self), server=self._server)

    def tell_dawn(self, day, utility):
        # type: (int, float) -> None
        call(self._host.tellDawn, day, utility)

    def may_act(self, day, plan, commands):
        # type: (int, str, List[str]) -> bool
        return bool(call(self._host.mayAct, day, plan, commands))

    def claims(self):
        # type: () -> List[Claim]
        return _reply(List[Claim], self._host.claims)

    def fault_of_neighbor(self, name):
        # type: (str) -> Optional[str]
        fault = call(self._host.checkNeighbor, name)  # type: Optional[str]
        return fault

    def outline(self, player, marks):
        # type: (str, Json) -> None
        call(self._players.outline, self._host, player, to_json(marks))

    def end_outlines(self):
        # type: () -> None
        call(self._players.endOutlinesOf, self._host)

    def are_alike(self, contents, other):
        # type: (str, str) -> bool
        return contents == other or bool(call(self._host.areAlike, contents, other))

    def watch_for_dawn(self, clock, minimum_gap):
        # type: (Clock, int) -> None
        self.dawn_gap = minimum_gap
        call(self._host.watchForDawn, clock.full_time, clock.game_time, minimum_gap)

    def is_explored(self):
        # type: () -> bool
        return bool(call(self._host.isExplored))

    def shift_clock(self, ticks):
        # type: (int) -> None
        call(self._host.shiftClock, ticks)

    def sweep(self, litter):
        # type: (Json) -> int
        return int(call(self._host.sweep, to_json(litter)))

    def sweep_at_close(self, litter):
        # type: (Json) -> None
        call(self._host.sweepAtClose, to_json(litter))

    def ticks_to_dawn(self):
        # type: () -> int
        return DAY_TICKS - self.clock().full_time % DAY_TICKS

    def submit(self, job):
        # type: (Job) -> None
        self._host.submit(job)

    def is_busy(self):
        # type: () -> bool
        return bool(self._host.isBusy())

    def close(self):
        # type: () -> None
        call(self._host.close)

    def is_stopped(self):
        # type: () -> bool
        return bool(self._host.isClosed())

    def clock(self):
        # type: () -> Clock
        return _reply(Clock, self._host.clock)

    def wait_until(self, game_time):
        # type: (int) -> None
        while self.clock().game_time < game_time:  # Each reading waits for a tick.
            pass

    def blocks(self):
        # type: () -> Grid
        header, cells, light = call(self._host.blocks)
        found = json.loads(header)
        return Grid(Box(*found["box"]), found["palette"], cells, light)

    def news(self):
        # type: () -> News
        return _reply(News, self._host.news)

    def roll_call(self):
        # type: () -> RollCall
        return _reply(RollCall, self._host.rollCall)

    def entities(self):
        # type: () -> List[Entity]
        return _reply(List[Entity], self._host.entities)

    def ask(self, commands):
        # type: (List[str]) -> List[Feedback]
        return [_unquoted(it) for it in _reply(List[Feedback], self._host.ask, to_json(commands))]

    def capture(self, scope):
        # type: (Scope) -> Capture
        return _reply(Capture, self._host.capture, to_json(scope))

    def apply(self, scope, fingerprint, edits):
        # type: (Scope, str, List[Edit]) -> Optional[Receipt]
        text = call(self._host.apply, to_json(scope), fingerprint, to_json(edits))
        if text is None:
            return None
        receipt = decode(Receipt, json.loads(text))
        return attr.evolve(receipt, feedback=[_unquoted(it) for it in receipt.feedback])


def _reply(kind, method, *arguments):
    # type: (Type[_Reply], Callable[..., Any], Any) -> _Reply
    return decode(kind, json.loads(call(method, *arguments)))


def _unquoted(feedback):
    # type: (Feedback) -> Feedback
    return Feedback(
        feedback.parsed, [attr.evolve(it, text=_QUOTED_COMMAND.sub("", it.text)) for it in feedback.messages]
    )
