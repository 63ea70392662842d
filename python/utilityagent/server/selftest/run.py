"""Runs the checks in a space, and sees to it that nothing stays there."""

from __future__ import absolute_import, division, print_function, unicode_literals

import os
import shutil
import traceback
from contextlib import closing
from typing import Dict, List, Optional

from utilityagent.agent.doctor import Finding
from utilityagent.messages import diagnostics as said
from utilityagent.minecraft.blocks import AIR
from utilityagent.server import neighbor_checks
from utilityagent.server.notices import Notice
from utilityagent.server.paper_checks import PaperChecks, Verdict, column_at
from utilityagent.server.registry import Registry
from utilityagent.server.selftest import block_checks, creature_checks, time_checks
from utilityagent.server.selftest.bench import Bench, Disproved, require
from utilityagent.server.selftest.check import Check, check
from utilityagent.server.selftest.finding import HOST_NAME
from utilityagent.server.selftest.litter import FLOOR, KINDS, MARKER, Space, UsedSpaces, litter
from utilityagent.server.selftest.report import Report
from utilityagent.util.errors import HostFault, Stopped
from utilityagent.util.geometry import Box, shifted
from utilityagent.util.text import counted, listed

CHECKS = block_checks.CHECKS + creature_checks.CHECKS + time_checks.CHECKS

_NEVER = 1 << 40


class SelfTest(object):
    """One for the whole server. All but `hear` runs on the lane that it shares with `doctor`."""

    def __init__(self, registry):
        # type: (Registry) -> None
        self.offered = {}  # type: Dict[str, Space]
        """The space that each caller was asked about."""
        self._registry, self._server = registry, registry.server
        self._used = UsedSpaces(self._server.folder)
        self._scratch = os.path.join(self._server.folder, "selftest-scratch")
        self._bench = None  # type: Optional[Bench]

    def hear(self, notice):
        # type: (Notice) -> None
        bench = self._bench
        if bench:
            bench.notices.append(notice.type)

    def run(self, space, report):
        # type: (Space, Report) -> None
        server = self._server
        server.take_longest_tick()  # The last check wants only the test's own.
        with self._registry.sprint.awake():
            with closing(server.open(HOST_NAME, space.world_id, column_at(space.box.low))) as host:
                for finding in PaperChecks(server, host).findings():
                    report.add(finding)
            self._used.add(space)
            with closing(server.open(HOST_NAME, space.world_id, space.box)) as host:
                try:
                    host.sweep_at_close(litter(is_all=True))
                    host.watch_for_dawn(host.clock(), _NEVER)  # For its events.
                    self._remove_scratch()
                    self._bench = Bench(server, host, space, self._scratch)
                    _run_checks(self._bench, report)
                finally:
                    self._bench = None
                    self._remove_scratch()

    def sweep_up(self, world_id=None):
        # type: (Optional[str]) -> List[str]
        """For when the worlds, or this one, have just been read from disk."""
        self._remove_scratch()
        spaces, lines = self._used.read(), []
        worlds = [world_id] if world_id or not spaces else [it.id for it in self._server.describe().worlds]
        for space in [it for it in spaces if it.world_id in worlds]:
            with closing(self._server.open(HOST_NAME, space.world_id, space.box)) as host:
                removed = host.sweep(litter(is_all=True))
            if removed:  # It is not forgotten yet, since the server could crash again before it saves.
                lines.append(said.SWEPT_UP % (counted(removed, "thing"), space.describe()))
            else:
                self._used.forget(space)
        return lines

    def _remove_scratch(self):
        # type: () -> None
        shutil.rmtree(self._scratch, ignore_errors=True)


def _run_checks(bench, report):
    # type: (Bench, Report) -> None
    if _run(_the_space, bench, report):
        for each in CHECKS + neighbor_checks.checks(bench.server):
            bench.host.sweep(litter(is_all=False))
            if any(it.kind == "player" for it in bench.read().entities):
                report.add(Finding(each.name, False, said.PLAYER_CAME))
                break
            _run(each, bench, report)
    _run(_clean_up, bench, report)


def _run(each, bench, report):
    # type: (Check, Bench, Report) -> Optional[bool]
    del bench.transcript[:]
    try:
        passed, text = each.run(bench)
    except Stopped:
        raise
    except (Disproved, HostFault) as fault:
        passed, text = False, "%s" % fault
    except Exception:  # A server that is not as we assume may well be why, and the other checks can still tell more.
        passed, text = False, said.CHECK_BROKE
        bench.transcript += traceback.format_exc().splitlines()
    report.add(Finding(each.name, passed, text), bench.transcript)
    return passed


@check("the space")
def _the_space(bench):
    # type: (Bench) -> Verdict
    """With one block that cannot be seen or touched, it proves all that the sweep relies on. Then it lays the floor."""
    corner = bench.box.low
    bench.lay({corner: MARKER})
    require(bench.host.blocks().at(corner) == MARKER, "A block that was set is not seen there." + said.NO_MORE)
    heard = bench.host.ask(["execute if block %d %d %d %s" % (corner + (MARKER,))])[0]
    is_found = [it.failed for it in heard.messages] == [False]
    require(is_found, "A command did not find the block, so it may run in another world." + said.NO_MORE)
    bench.host.sweep(litter(is_all=True))
    require(bench.host.blocks().at(corner) in AIR, "A block that was set could not be removed." + said.NO_MORE)
    bench.lay({corner: MARKER})
    bench.lay(dict.fromkeys(Box.around(shifted(bench.box.center, (0, -1, 0)), 4, 0).positions(), FLOOR))
    return True, "Commands, reads and edits all reach the same place, and it can be emptied again."


@check("clean-up")
def _clean_up(bench):
    # type: (Bench) -> Verdict
    bench.host.sweep(litter(is_all=True))
    grid = bench.host.blocks()
    left = ["%s at %d %d %d" % ((grid.at(at),) + at) for at in grid.find(lambda state: state not in AIR)]
    left += [it.kind for it in bench.host.entities() if it.kind in KINDS]
    require(not left, said.STILL_THERE % listed(left, 4, "; "))
    return True, "The space is empty again."
