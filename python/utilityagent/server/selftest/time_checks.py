"""Checks of ticks and of dawn. None of them sets the world's clock."""

from __future__ import absolute_import, division, print_function, unicode_literals

from contextlib import closing

from utilityagent.server.bridge import DAY_TICKS
from utilityagent.server.paper_checks import Verdict
from utilityagent.server.selftest.bench import Bench, require
from utilityagent.server.selftest.check import check
from utilityagent.server.selftest.finding import HOST_NAME
from utilityagent.util.text import number
from utilityagent.world.host import Clock

_WATCHED_TICKS = 40
_TICKS_TO_DAWN = 20
_TICK_MS = 50


@check("staying awake")
def _awake(bench):
    # type: (Bench) -> Verdict
    require(not bench.server.describe().paused, "The server is paused though asked not to be, so a trial would stall.")
    return True, "The server is not paused while it is asked to stay awake, as it is in a trial."


@check("tickets")
def _tickets(bench):
    # type: (Bench) -> Verdict
    """An effect runs down only while its creature ticks."""
    cow = bench.summon("cow")
    bench.do("effect give @n[type=cow] slowness 60 0")
    bench.wait(_WATCHED_TICKS)
    later = bench.entity(cow.id)
    require(later, "The chunk was unloaded under the plugin's ticket, so a village would stop with nobody near.")
    _, ticks_left = (later or cow).effects.get("slowness", (0, 0))
    require(
        0 < ticks_left <= 60 * 20 - _WATCHED_TICKS // 2,
        "A creature in a held chunk does not tick. See disable-world-ticking-when-empty in Paper's settings.",
    )
    if bench.host.roll_call().player_near:
        return None, "The chunk ticks, but a player is near it. To check the ticket, run this with nobody near."
    return True, "With nobody near, the chunk stays loaded and its creatures tick."


@check("dawn")
def _dawn(bench):
    # type: (Bench) -> Verdict
    """This watch reads the world's clock as running ahead, so a dawn is a second away at any hour."""
    with closing(bench.server.open(HOST_NAME, bench.space.world_id, bench.box)) as watcher:
        now = watcher.clock()
        ahead = (-now.full_time - _TICKS_TO_DAWN) % DAY_TICKS
        watcher.shift_clock(ahead)
        watcher.watch_for_dawn(Clock(now.full_time + ahead, now.game_time), 0)
        bench.soon(lambda: watcher.clock().full_time >= now.full_time + _TICKS_TO_DAWN)
        bench.wait(_TICKS_TO_DAWN)
        while watcher.is_busy():
            bench.wait(1)
    dawns = bench.notices.count("dawn")
    require(dawns, "No dawn came. The day clock is frozen or slowed, or another plugin sets it.")
    require(dawns == 1, "%d dawns came in place of one. Another plugin may be setting the day clock." % dawns)
    return True, "As the clock passes the hour that the test calls dawn, the agent is woken once."


@check("main thread")
def _main_thread(bench):
    # type: (Bench) -> Verdict
    """A busy machine or a collection of garbage counts too, so it is never more than a note."""
    longest = bench.server.take_longest_tick()
    text = "In the worst tick of this test, the plugin's work took %s ms. A tick has %d." % (
        number(longest, 1),
        _TICK_MS,
    )
    return (True, text) if longest <= _TICK_MS else (None, text + " If it is as slow a second time, report it.")


CHECKS = [_awake, _tickets, _dawn, _main_thread]
