"""Tests what we assume about Paper. Every command here would change nothing even if each assumption were false."""

from __future__ import absolute_import, division, print_function, unicode_literals

import os
import re
import sys
from typing import Callable, Iterator, List, Optional, Tuple

from utilityagent import __version__
from utilityagent.agent.doctor import Finding
from utilityagent.messages import chat
from utilityagent.messages import diagnostics as said
from utilityagent.messages.colors import BAD, WARNING
from utilityagent.minecraft.blocks import AIR, UNKNOWN, block_id
from utilityagent.planning.rehearsal import DRY_RUN
from utilityagent.server.bridge import PaperVillageHost, ServerHost
from utilityagent.server.notices import ServerInfo
from utilityagent.util.errors import HostFault
from utilityagent.util.files import read_text
from utilityagent.util.geometry import Box, Position
from utilityagent.util.text import plain
from utilityagent.world.host import Feedback

PASSES = "execute unless entity @s"
_FAILS = "execute if entity @s"
"""Both because the sender is no entity."""
_CANNOT_PARSE = "execute if block ~ ~ ~ utilityagent_no_such_block"
_TICKS_TO_WATCH = 20
_HIGHEST = 2032

Verdict = Tuple[Optional[bool], str]
COLORS = {True: None, False: BAD, None: WARNING}


def versions(about):
    # type: (ServerInfo) -> str
    jython = "%d.%d.%d" % sys.version_info[:3]
    return chat.VERSIONS % (__version__, about.server, about.version, about.platform, jython)


def column_at(place):
    # type: (Position) -> Box
    """Its chunk, from the bottom of any world to the top."""
    x, z = place[0] & ~15, place[2] & ~15
    return Box(x, -_HIGHEST, z, x + 15, _HIGHEST, z + 15)


class PaperChecks(object):
    """The server's part of `doctor`, with which `selftest` begins."""

    def __init__(self, server, host):
        # type: (ServerHost, PaperVillageHost) -> None
        self._server = server
        self._host = host
        self._has_chunk = False

    def findings(self):
        # type: () -> Iterator[Finding]
        checks = [
            ("feedback of success", self._success),
            ("feedback of failure", self._failure),
            ("dry run of a good line", self._good_line),
            ("dry run of a bad line", self._bad_line),
            ("chunk loading", self._chunk_loading),
            ("snapshots", self._snapshots),
            ("clock", self._clock),
            ("pausing", self._pausing),
        ]  # type: List[Tuple[str, Callable[[], Verdict]]]
        for name, check in checks:
            try:
                yield Finding(name, *check())
            except HostFault as fault:
                yield Finding(name, False, said.FAULT % fault)

    def _ask(self, command):
        # type: (str) -> Feedback
        return self._host.ask([command])[0]

    def _success(self):
        # type: () -> Verdict
        heard = self._ask(PASSES)
        is_right = heard.parsed and [(it.failed, it.key) for it in heard.messages] == [
            (False, "commands.execute.conditional.pass")
        ]
        return _judged(is_right, said.SUCCESS_HEARD, said.SUCCESS_UNHEARD, heard)

    def _failure(self):
        # type: () -> Verdict
        heard = self._ask(_FAILS)
        is_right = heard.parsed and [it.failed for it in heard.messages] == [True]
        return _judged(is_right, said.FAILURE_HEARD, said.FAILURE_UNHEARD, heard)

    def _good_line(self):
        # type: () -> Verdict
        heard = self._ask(DRY_RUN + PASSES)
        return _judged(heard.parsed and not heard.messages, said.GOOD_LINE_PARSED, said.GOOD_LINE_WRONG, heard)

    def _bad_line(self):
        # type: () -> Verdict
        heard = self._ask(DRY_RUN + _CANNOT_PARSE)
        return _judged(not heard.parsed, said.BAD_LINE_REFUSED, said.BAD_LINE_ACCEPTED, heard)

    def _chunk_loading(self):
        # type: () -> Verdict
        self._host.entities()
        grid = self._host.blocks()
        if grid.at(grid.box.low) == UNKNOWN:
            return None, said.NOT_GENERATED
        self._has_chunk = True
        return True, said.CHUNK_LOADED

    def _snapshots(self):
        # type: () -> Verdict
        """Each side of the ground's surface, and the bottom, in two corners."""
        if not self._has_chunk:
            return None, said.NO_CHUNK
        grid = self._host.blocks()
        places, box = [], grid.box
        for x, z in ((box.x1, box.z2), (box.x2, box.z1 + 1)):
            solid = [box.y1 + index for index, state in enumerate(grid.column(x, z)) if block_id(state) not in AIR]
            top = min(max(solid or [box.y1]), box.y2 - 1)
            places += [(x, y, z) for y in (box.y1, top, top + 1)]
        tests = ["execute if block %d %d %d %s" % (place + (block_id(grid.at(place)),)) for place in places]
        wrong = sum([it.failed for it in heard.messages] != [False] for heard in self._host.ask(tests))
        return (
            (False, said.SNAPSHOT_DIFFERS % (wrong, len(places)))
            if wrong
            else (True, said.SNAPSHOT_AGREES % len(places))
        )

    def _watch_clock(self):
        # type: () -> Tuple[int, int]
        """How far the game's time and the day's move. Each reading takes a tick."""
        readings = [self._host.clock() for _ in range(_TICKS_TO_WATCH + 1)]
        first, last = readings[0], readings[-1]
        return last.game_time - first.game_time, last.full_time - first.full_time

    def _clock(self):
        # type: () -> Verdict
        game, day = self._watch_clock()
        if not game:
            return (None, said.CLOCK_PAUSED) if self._server.describe().paused else (False, said.NO_TICKS)
        if day <= 0:
            return False, said.DAY_FROZEN
        return (True, said.CLOCK_RUNS) if day == game else (None, said.CLOCK_SCALED % (day, game))

    def _pausing(self):
        # type: () -> Verdict
        was_paused = self._server.describe().paused
        if was_paused and self._watch_clock()[0] and self._server.describe().paused:
            return False, said.PAUSED_BUT_TICKING
        path = os.path.join(self._server.folder, os.pardir, os.pardir, "server.properties")
        properties = read_text(path) if os.path.isfile(path) else ""
        if was_paused or re.search(r"(?m)^\s*pause-when-empty-seconds\s*=\s*[1-9]", properties):
            return None, said.PAUSES
        return True, said.NEVER_PAUSES


def _judged(is_right, right, wrong, heard):
    # type: (bool, str, str, Feedback) -> Verdict
    messages = ['%s "%s" (%s)' % ("red" if it.failed else "plain", plain(it.text, 80), it.key) for it in heard.messages]
    evidence = said.EVIDENCE % ("parsed" if heard.parsed else "did not parse", "; ".join(messages) or "nothing")
    return (True, right) if is_right else (False, wrong + evidence)
