"""The day."""

from __future__ import absolute_import, division, print_function, unicode_literals

import contextlib
import time
from typing import Dict, Iterator, Tuple

import attr

from utilityagent import __version__
from utilityagent.actions import Menu
from utilityagent.briefing import briefing
from utilityagent.calls import Calls
from utilityagent.causes import explain_change
from utilityagent.compile import Compiler, Proposal, RawCommands, TypedActions
from utilityagent.days import CUT_SHORT, LAPSED, REJECTED, Day
from utilityagent.errors import BadInput, Problem
from utilityagent.execute import Execution
from utilityagent.guard import Allowance
from utilityagent.observe import Observation, observe
from utilityagent.observe.baseline import load_baseline, save_baseline
from utilityagent.plan import write_plan
from utilityagent.rehearsal import Rehearsal
from utilityagent.score import utility
from utilityagent.templates import render
from utilityagent.text import rounded
from utilityagent.timing import thread_seconds
from utilityagent.view import View
from utilityagent.village import Village
from utilityagent.watch import record_news


def run_day(village, cause):
    # type: (Village, str) -> Day
    """The cause is `start`, `dawn` or `now`. An expected fault makes a failed day, and is not raised."""
    _begin(village, cause)
    with _ending(village):
        view, observation = _observe(village)
        if village.settings["agent.planner"] == "idle":
            village.record("end", outcome="skipped", error=None)
            return village.today
        village.activity = "waiting for the model"
        calls = Calls(village.model(), village.settings["limits.calls-per-day"], village.record)
        menu = Menu(view, observation, village.guard.policy)
        fields = prompt_fields(village, observation, menu, village.today)
        plan = write_plan(calls, render(village.templates.plan, fields))
        village.record("plan", text=plan)
        carry_out(village, compile_plan(village, calls, menu, dict(fields, response=plan)))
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


def prompt_fields(village, observation, menu, today):
    # type: (Village, Observation, Menu, Day) -> Dict[str, str]
    fields = briefing(observation, today, village.memory)
    radius = "%d" % village.settings["village.radius"]
    return dict(fields, abilities=menu.abilities(), version=village.host.version, radius=radius)


def compile_plan(village, calls, menu, fields):
    # type: (Village, Calls, Menu, Dict[str, str]) -> Proposal
    def rehearse():
        # type: () -> Rehearsal
        # The world has moved on while the model thought, so it is read again.
        return Rehearsal(village.guard, village.host, village.look()[0], Allowance(village.settings))

    settings = village.settings
    is_typed = settings["agent.compiler"] == "actions"
    language = TypedActions(menu, settings["agent.actions-per-day"]) if is_typed else RawCommands()
    compiler = Compiler(language, village.templates.compile, village.templates.repair, rehearse)
    return compiler.compile(calls, fields, settings["agent.repairs"])


def carry_out(village, proposal):
    # type: (Village, Proposal) -> None
    waits = village.settings["agent.approval"] and proposal.share_accepted() > 0
    village.record("intent", waits=waits, **attr.asdict(proposal))
    if not waits:
        _execute(village)


def _begin(village, cause):
    # type: (Village, str) -> None
    clock = village.host.clock()
    if village.memory.recent and village.today.is_waiting:
        village.record("end", outcome="skipped", error=LAPSED)
    elif village.memory.recent and not village.today.end:
        village.record("end", outcome=village.today.outcome, error=CUT_SHORT)
    about = {"host": village.host.name, "game": village.host.version, "agent": __version__}
    settings = {key: value for key, value in village.settings.items() if key not in ("model.api-key", "model.url")}
    now = time.strftime(str("%Y-%m-%dT%H:%M:%SZ"), time.gmtime())
    day = village.memory.day_count + 1
    village.record(
        "dawn", day=day, cause=cause, time=now, clock=clock, box=village.host.box, about=about, settings=settings
    )


def _observe(village):
    # type: (Village) -> Tuple[View, Observation]
    village.activity = "observing"
    started = thread_seconds()
    grid, roll_call = village.host.blocks(), village.host.roll_call()
    record_news(village, roll_call.news, village.today.number - 1)
    view, since = village.view(grid, roll_call.entities), village.memory.since_dawn
    observation = observe(view, grid, load_baseline(village.folder), since, roll_call.difficulty)
    save_baseline(village.folder, grid)
    record = dict(observation.to_record(), utility=utility(observation.creatures), player_near=roll_call.player_near)
    record["difficulty"] = roll_call.difficulty
    record["causes"] = explain_change(since, observation.creatures, utility)
    village.record("observation", cpu_seconds=rounded(thread_seconds() - started), **record)
    return view, observation


def _execute(village):
    # type: (Village) -> None
    village.activity = "running commands"
    Execution(village, village.look()[0], village.guard).run()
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
