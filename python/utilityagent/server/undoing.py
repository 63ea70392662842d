"""An undo can take minutes, so it says what it will do, tells of each day as it goes, and says when it is done."""

from __future__ import absolute_import, division, print_function, unicode_literals

from typing import Iterator, List, Optional, Tuple

from utilityagent.agent.undo import days_to_undo, days_with_pressure, undo, undo_pressure
from utilityagent.messages import chat
from utilityagent.messages.colors import GOOD, WARNING, colored
from utilityagent.messages.reports import undo_report
from utilityagent.messages.results import describe_result
from utilityagent.server.adopted import AdoptedVillage
from utilityagent.util.errors import BadInput
from utilityagent.util.text import counted, listed

_Task = Tuple[int, bool]
"""A day, and whether it is that day's pressure that is taken back."""


def undo_days(adopted, day, count):
    # type: (AdoptedVillage, Optional[int], int) -> Iterator[str]
    village = adopted.village
    days = [day] if day else days_to_undo(village)[:count]
    if not days:
        raise BadInput(chat.NOTHING_TO_UNDO)
    if not day and len(days) == 1:
        yield chat.UNDOING_ONE % (days[0], describe_result(village.journal.file.days(days[0], days[0])[0]))
    for line in _carry_out(adopted, [(it, False) for it in days]):
        yield line


def lift_pressure(adopted):
    # type: (AdoptedVillage) -> Iterator[str]
    days = days_with_pressure(adopted.village)
    return _carry_out(adopted, [(it, True) for it in days]) if days else iter([chat.NO_PRESSURE])


def undo_everything(adopted):
    # type: (AdoptedVillage) -> Iterator[str]
    """The latest first. A day's pressure is laid after the agent's own work."""
    village = adopted.village
    tasks = [(it, False) for it in days_to_undo(village)] + [(it, True) for it in days_with_pressure(village)]
    for line in _carry_out(adopted, sorted(tasks, reverse=True)) if tasks else [chat.NOTHING_TO_UNDO]:
        yield line
    if village.memory.state.expired:
        yield colored(WARNING, chat.TOO_OLD % village.memory.state.expired)
    if adopted.should_run:
        yield colored(WARNING, chat.STILL_RUNNING.format(adopted.name))


def _carry_out(adopted, tasks):
    # type: (AdoptedVillage, List[_Task]) -> Iterator[str]
    days = sorted({day for day, _ in tasks}, reverse=True)
    if len(tasks) > 1:
        yield chat.UNDOING % (counted(len(days), "day"), listed(["%d" % it for it in days], 12))
    blocks = creatures = 0
    try:
        for day, is_pressure in tasks:
            adopted.chore = chat.STATE_UNDOING % day
            undone = (undo_pressure if is_pressure else undo)(adopted.village, day)
            blocks, creatures = blocks + undone.blocks, creatures + undone.creatures
            yield undo_report(undone, "the pressure of day" if is_pressure else "day")
    finally:
        adopted.chore = ""
    if len(tasks) > 1:
        yield colored(GOOD, chat.UNDO_DONE % (counted(blocks, "block"), counted(creatures, "creature")))
