"""After a crash: closes the day that it cut short, and notices if the world has fallen behind the journal."""

from __future__ import absolute_import, division, print_function, unicode_literals

from typing import List

from utilityagent.agent.village import Village
from utilityagent.execution.lost_step import record_lost_step
from utilityagent.guard.costs import Prices
from utilityagent.journal import records
from utilityagent.journal.block_changes import unpacked
from utilityagent.journal.file import JournalFile
from utilityagent.journal.reasons import CUT_SHORT, OPENINGS
from utilityagent.messages.results import describe_result
from utilityagent.minecraft.blocks import UNKNOWN, block_id
from utilityagent.util.text import counted, number

_MINUTE = 1200
_WATCHED_UNTIL = 3 * _MINUTE
"""If the journal's last news is older, players may have undone a day's work while nobody was looking."""
_MOSTLY = 0.8


def recover(village):
    # type: (Village) -> List[str]
    """Call it before any other work on a village that has been opened. Returns lines for the admins."""
    if not village.memory.recent:
        return []
    was_cut_short = close_if_cut_short(village)
    return ([_tell_of_cut(village)] if was_cut_short else []) + _notice_rollback(village)


def catch_up_journal(village):
    # type: (Village) -> None
    """With the step, if any, that changed the world and was never recorded."""
    record_lost_step(village.host, village.setup.ids, Prices(village.settings), village.journal)


def close_if_cut_short(village):
    # type: (Village) -> bool
    catch_up_journal(village)
    today = village.today
    if today.end or today.is_waiting:
        return False
    village.journal.record(records.End(today.outcome, OPENINGS[CUT_SHORT], CUT_SHORT))
    return True


def _tell_of_cut(village):
    # type: (Village) -> str
    day = village.today
    if day.outcome != "acted":
        return "Day %d was cut short before it had changed anything. It will not run again." % day.number
    facts = (day.number, counted(len(day.results), "command"), describe_result(day), day.number)
    return "Day %d was cut short after %s: %s The rest will not run. /utilityagent undo day %d takes it back." % facts


def _notice_rollback(village):
    # type: (Village) -> List[str]
    now, today = village.host.clock().game_time, village.today
    behind = village.memory.game_time - now
    lost = _days_begun_after(village, now) if behind > 0 else []
    # The clock alone can miss it: it has run on since the restart, and chunks are saved apart from it.
    if not lost and not today.is_rolled_back and behind > -_WATCHED_UNTIL and _is_todays_work_gone(village):
        lost = [today.number]
    if behind <= 0 and not lost:
        return []
    for day in lost or [today.number]:
        village.journal.record(records.Rollback(now, is_lost=bool(lost), day=day))
    line = "The world has gone back to an earlier save, as after a crash or a restore"
    line += ": its clock is %s s behind the journal." % number(behind / 20) if behind > 0 else "."
    if not lost:
        return [line + " The agent's own work is still there."]
    days = "day %d" % lost[0] if len(lost) == 1 else "days %d to %d" % (lost[0], lost[-1])
    return [line + " What the journal has of %s is no longer all in the world. It will not be done again." % days]


def _days_begun_after(village, game_time):
    # type: (Village, int) -> List[int]
    day = village.today.number
    while day and _dawn_time(village.journal.file, day) > game_time:
        day -= 1
    return list(range(day + 1, village.today.number + 1))


def _dawn_time(file, day):
    # type: (JournalFile, int) -> int
    return next(it for it in file.read(from_day=day) if isinstance(it, records.Dawn)).clock.game_time


def _is_todays_work_gone(village):
    # type: (Village) -> bool
    """Whether its last step that can tell has left no trace, though nobody was seen to touch it."""
    today, since = village.today, village.memory.since_dawn
    if today.outcome != "acted" or today.final:  # By a final reading, a whole day has had its way with the work.
        return False
    lines = village.journal.file.of_day(today.number)
    if any(isinstance(it, records.Restoring) for it in lines):
        return False
    view = village.look()
    for result in reversed([it for it in lines if isinstance(it, records.Result)]):
        gone = [
            block_id(view.block(at)) == block_id(old)
            for at, old, new in unpacked(result.blocks)
            if block_id(old) != block_id(new) and view.block(at) != UNKNOWN and not since.was_touched(at)
        ]
        accounted_for = {event.id for event in since.events if event.type != "spawned"}
        gone += [not view.entity(it.id) for it in result.appeared if it.id not in accounted_for]
        if gone:
            return sum(gone) >= _MOSTLY * len(gone) and not _could_be_natural(village, result)
    return False


def _could_be_natural(village, result):
    # type: (Village, records.Result) -> bool
    """Monsters and things vanish with no news, and any creature may wander out of the box, given time."""
    kinds = [it.kind for it in result.appeared]
    has_had_time = village.memory.game_time - village.today.clock.game_time > _WATCHED_UNTIL
    return bool(kinds) and (has_had_time or any(village.setup.ids.nature(kind) != "friendly" for kind in kinds))
