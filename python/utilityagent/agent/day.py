"""The day: observe, score, plan, and carry out."""

from __future__ import absolute_import, division, print_function, unicode_literals

import contextlib
import time
from typing import Iterator, Optional

import attr

from utilityagent import __version__
from utilityagent.agent.monitor import keep_watch
from utilityagent.agent.reading import record_hindsight, score, survey
from utilityagent.agent.recovery import close_if_cut_short
from utilityagent.agent.undo import expire_undo
from utilityagent.agent.village import Village
from utilityagent.config.secrets import public
from utilityagent.execution.executor import Executor
from utilityagent.guard import Limits
from utilityagent.guard.costs import Prices
from utilityagent.journal import reasons, records
from utilityagent.journal.days import Day
from utilityagent.journal.parts import Trial
from utilityagent.messages import chat
from utilityagent.observation.baseline import load_baseline, save_baseline
from utilityagent.planning import Drafter, Setup, decide
from utilityagent.planning.abstaining import Abstention
from utilityagent.planning.prompt.wishes import NO_WISHES, Wishes
from utilityagent.util.errors import BadInput, CapReached, FailedCall, OffLimits, Problem
from utilityagent.world.host import VillageHost


def run_day(village, cause, trial=None, wishes=NO_WISHES):
    # type: (Village, str, Optional[Trial], Wishes) -> Day
    """The cause is `start`, `dawn` or `now`. An expected fault makes a failed day, and is not raised."""
    host, setup, journal, model = village.host, village.setup, village.journal, village.model
    dawn = dawn_of(host, setup, journal.memory.day_count + 1, cause, trial)
    _close_yesterday(village)
    journal.record(dawn)
    with _ending(village):
        village.activity = "observing"
        observation = survey(host, setup, journal, load_baseline(journal.folder), news_of=dawn.day - 1)
        save_baseline(journal.folder, observation.view.grid)
        reading = score(records.Observation, observation, setup, journal.memory)
        journal.record(reading)
        record_hindsight(journal, dawn.day - 1, reading.utility)
        host.tell_dawn(dawn.day, reading.utility)

        village.activity = "waiting for the model" if setup.needs_model else "planning"
        proposal = decide(Drafter(observation, setup, host, model, journal, wishes), setup.settings.agent, journal)
        if proposal:
            waits = setup.settings.agent.approval and any(order.commands for order in proposal.orders)
            journal.record(records.Intent(proposal.description, proposal.orders, waits))

        if not proposal or proposal.is_to_wait:
            journal.record(records.End("skipped"))
        elif not journal.today.is_waiting:
            journal.record(_execute(village))
    return journal.today


def dawn_of(host, setup, number, cause, trial=None):
    # type: (VillageHost, Setup, int, str, Optional[Trial]) -> records.Dawn
    return records.Dawn(
        day=number,
        cause=cause,
        time=time.strftime(str("%Y-%m-%dT%H:%M:%SZ"), time.gmtime()),
        clock=host.clock(),
        box=host.box,
        settings=public(setup.settings.by_key),
        about=dict(host.about(), agent=__version__),
        planner=setup.planner.name,
        allowance=Prices(setup.settings).allowance,
        trial=trial,
    )


def conclude(village):
    # type: (Village) -> records.Final
    """Reads the village at the dawn after a run's or a trial's last day, so that what came of that day is known too."""
    host, setup, journal = village.host, village.setup, village.journal
    _close_yesterday(village)
    observation = survey(host, setup, journal, load_baseline(journal.folder), news_of=journal.today.number)
    save_baseline(journal.folder, observation.view.grid)
    final = score(records.Final, observation, setup, journal.memory)
    journal.record(attr.evolve(final, clock=host.clock()))
    record_hindsight(journal, journal.today.number, final.utility)
    return final


def approve(village, day):
    # type: (Village, int) -> Day
    _require_waiting(village, day)
    village.journal.record(records.Approval())
    with _ending(village):
        village.journal.record(_execute(village))
    return village.today


def reject(village, day):
    # type: (Village, int) -> Day
    _require_waiting(village, day)
    village.journal.record(_skipped(reasons.REJECTED))
    return village.today


def _execute(village):
    # type: (Village) -> records.End
    host, setup, journal, today = village.host, village.setup, village.journal, village.today
    commands = [text for order in today.orders for text in order.commands]
    if commands and not host.may_act(today.number, today.plan or "", commands):
        return _skipped(reasons.CANCELED)
    village.activity = "running commands"
    keep_watch(village)  # So that what players have only just placed is spared too.
    limits = Limits(setup.settings, journal.memory.state.balance)
    Executor(host, village.look(), setup.guard, limits, journal).run(today.orders)
    return records.End(today.judge(has_fault=False))


def _close_yesterday(village):
    # type: (Village) -> None
    if village.memory.recent and village.today.is_waiting:
        village.journal.record(_skipped(reasons.LAPSED))
    if village.memory.recent:
        close_if_cut_short(village)
        expire_undo(village)


def _skipped(reason):
    # type: (str) -> records.End
    return records.End("skipped", reasons.OPENINGS[reason], reason)


def _require_waiting(village, day):
    # type: (Village, int) -> None
    if not (village.memory.day_count == day and village.today.is_waiting):
        raise BadInput(chat.NOT_THAT_DAY % day)


@contextlib.contextmanager
def _ending(village):
    # type: (Village) -> Iterator[None]
    try:
        yield
    except OffLimits as problem:  # No tokens are wasted on such a day, so it is no reason to back off.
        outcome = village.today.judge(has_fault=True) if village.today.results else "skipped"
        village.journal.record(records.End(outcome, "%s" % problem, reasons.OFF_LIMITS))
    except Problem as problem:
        village.journal.record(_end_by(problem, village.today))
    finally:
        village.activity = None


def _end_by(problem, today):
    # type: (Problem, Day) -> records.End
    if isinstance(problem, FailedCall) and problem.refusal is not None:
        problem = Abstention(reasons.DECLINED, problem.refusal)
    if isinstance(problem, Abstention):
        return records.End("skipped", "%s" % problem, problem.reason)
    reason = reasons.CAPPED if isinstance(problem, CapReached) else reasons.FAULT
    return records.End(today.judge(has_fault=True), "%s" % problem, reason)
