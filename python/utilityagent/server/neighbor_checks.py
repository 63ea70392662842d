"""The self-test's check of each other plugin that is installed."""

from __future__ import absolute_import, division, print_function, unicode_literals

import functools
from contextlib import closing
from typing import List

from utilityagent.guard.claims import PROTECTION_PLUGINS
from utilityagent.messages.claims import names
from utilityagent.server.bridge import ServerHost
from utilityagent.server.paper_checks import Verdict
from utilityagent.server.selftest.bench import Bench, require
from utilityagent.server.selftest.check import Check
from utilityagent.server.selftest.finding import HOST_NAME
from utilityagent.util.geometry import Box
from utilityagent.util.text import plain

_REACH = 128
_ANY_HEIGHT = 2048


def checks(server):
    # type: (ServerHost) -> List[Check]
    runs = [("CoreProtect", _records_edits), ("PlaceholderAPI", _fills_in)]
    runs += [(name, _tells_claims) for name in PROTECTION_PLUGINS]
    installed = server.neighbors()
    return [Check(name, functools.partial(run, name)) for name, run in runs if name in installed]


def _tells_claims(plugin, bench):
    # type: (str, Bench) -> Verdict
    """The space itself is in no claim, so it asks about the land around, and names what it hears for you to compare."""
    _require_working(plugin, bench)
    around = Box.around(bench.box.center, _REACH, _ANY_HEIGHT)
    with closing(bench.server.open(HOST_NAME, bench.space.world_id, around)) as host:
        claims = [it for it in host.claims() if it.plugin == plugin]
    for claim in claims:
        require(not claim.fault, "It cannot say which land is claimed: %s." % plain(claim.fault or "", 200))
    return True, "Within %d blocks it protects %s." % (_REACH, names(claims) or "nothing")


def _records_edits(plugin, bench):
    # type: (str, Bench) -> Verdict
    bench.do("setblock ~ ~ ~ stone")
    # For a moment, a row is neither in its queue nor in its database.
    if not bench.soon(lambda: not bench.host.fault_of_neighbor(plugin)):
        _require_working(plugin, bench)
    return True, "Its lookup shows a changed block under #utilityagent."


def _fills_in(plugin, bench):
    # type: (str, Bench) -> Verdict
    _require_working(plugin, bench)
    return True, "It fills in our placeholders."


def _require_working(plugin, bench):
    # type: (str, Bench) -> None
    fault = bench.host.fault_of_neighbor(plugin)
    require(not fault, "We cannot work with it: %s." % plain(fault or "", 200))
