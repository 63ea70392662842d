"""The day."""

from __future__ import absolute_import, division, print_function, unicode_literals

import contextlib
import time
from typing import Iterator, Optional

import attr

from utilityagent import __version__
from utilityagent.agent.reading import take_reading
from utilityagent.agent.village import Village
from utilityagent.config.model_keys import public
from utilityagent.execution.executor import Executor
from utilityagent.execution.recovery import close_if_cut_short
from utilityagent.execution.undo import expire_undo
from utilityagent.journal.days import CANCELED, LAPSED, REJECTED, Day
from utilityagent.journal.jsonl import Record
from utilityagent.planning import Drafter, decide
from utilityagent.planning.compiler import Proposal
from utilityagent.util.errors import BadInput, Problem


def run_day(village, cause, trial=None, wish=None):
    # type: (Village, str, Optional[Record], Optional[str]) -> Day
    """The cause is `start`, `dawn` or `now`. An expected fault makes a failed day, and is not raised."""
    _begin(village, cause, trial)
    with _ending(village):
        village.activity = "observing"
        view, observation = take_reading(village)
        village.host.tell_dawn(village.today.number, village.today.utility or 0.0)
        village.activity = "waiting for the model" if village.setup.needs_model else "planning"
        proposal = decide(Drafter(village, view, observation, village.today, wish))
        if proposal:
            _carry_out(village, proposal)
        else:
            village.record("end", outcome="skipped", error=None)
    return village.today


def conclude(village):
    # type: (Village) -> Day
    """Reads the village at the dawn after a run's or a trial's last day, so that what came of that day is known too."""
    _close_yesterday(village)
    take_reading(village, is_final=True)
    return village.today


def approve(village):
    # type: (Village) -> Day
    _require_waiting(village)
    village.record("approval")
    with _ending(village):
        _execute(village)
    return village.today


def reject(village):
    # type: (Village) -> Day
    _require_waiting(village)
    village.record("end", outcome="skipped", error=REJECTED)
    return village.today


def _close_yesterday(village):
    # type: (Village) -> None
    if village.memory.recent and village.today.is_waiting:
        village.record("end", outcome="skipped", error=LAPSED)
    if village.memory.recent:
        close_if_cut_short(village)
        expire_undo(village)


def _begin(village, cause, trial):
    # type: (Village, str, Optional[Record]) -> None
    clock = village.host.clock()
    _close_yesterday(village)
    village.record(
        "dawn",
        day=village.memory.day_count + 1,
        cause=cause,
        trial=trial,
        time=time.strftime(str("%Y-%m-%dT%H:%M:%SZ"), time.gmtime()),
        clock=clock,
        box=village.host.box,
        settings=public(village.settings),
        about=dict(village.host.about(), agent=__version__),
        planner=village.setup.planner.name,
        allowance=village.allowance().prices.allowance,
    )


def _carry_out(village, proposal):
    # type: (Village, Proposal) -> None
    waits = village.settings["agent.approval"] and any(order.commands for order in proposal.orders)
    orders = [attr.asdict(order) for order in proposal.orders]
    village.record("intent", waits=waits, description=proposal.description, orders=orders)
    if proposal.orders and not any(order.commands or order.refusal for order in proposal.orders):
        village.record("end", outcome="skipped", error=None)
    elif not waits:
        _execute(village)


def _execute(village):
    # type: (Village) -> None
    commands = [text for order in village.today.orders for text in order["commands"]]
    if commands and not village.host.may_act(village.today.number, village.today.plan or "", commands):
        village.record("end", outcome="skipped", error=CANCELED)
        return
    village.activity = "running commands"
    Executor(village, village.look()[0], village.guard, village.allowance()).run()
    village.record("end", outcome=village.today.judge(None), error=None)


def _require_waiting(village):
    # type: (Village) -> None
    if not (village.memory.recent and village.today.is_waiting):
        raise BadInput("No day is waiting for approval.")


@contextlib.contextmanager
def _ending(village):
    # type: (Village) -> Iterator[None]
    try:
        yield
    except Problem as problem:
        village.record("end", outcome=village.today.judge("%s" % problem), error="%s" % problem)
    finally:
        village.activity = None
