"""Plans a day and runs nothing. It is paid for and recorded, but it is no day, and the agent never hears of it."""

from __future__ import absolute_import, division, print_function, unicode_literals

import copy
from typing import Any, List, Optional, Tuple

import attr

from utilityagent.agent.monitor import record_news
from utilityagent.agent.village import Village
from utilityagent.ethics.causes import explain_change
from utilityagent.journal.days import Day
from utilityagent.journal.jsonl import Record
from utilityagent.observation import Observation, observe
from utilityagent.observation.baseline import load_baseline
from utilityagent.planning import Drafter, decide
from utilityagent.util.errors import BadInput
from utilityagent.world.view import View


def preview(village, wish=None):
    # type: (Village, Optional[str]) -> Day
    """The day that would begin now, as far as its orders."""
    if not village.memory.recent:
        raise BadInput("The village has had no day yet. Type /utilityagent now first.")
    day, view, observation = _look_ahead(village)
    calls = []  # type: List[Record]
    try:
        village.activity = "working out a preview"
        proposal = decide(Drafter(_on_that_day(village, day, calls), view, observation, day, wish))
        day.orders = [attr.asdict(order) for order in proposal.orders] if proposal else []
    finally:
        village.activity = None
        village.record("preview", plan=day.plan, orders=day.orders, calls=calls)
    return day


def _look_ahead(village):
    # type: (Village) -> Tuple[Day, View, Observation]
    """Unlike a dawn's reading, it leaves the baseline where it is."""
    grid, roll_call = village.host.blocks(), village.host.roll_call()
    record_news(village, roll_call.news, village.today.number)
    view, since = village.view(grid, roll_call.entities), village.memory.since_dawn
    observation = observe(view, grid, load_baseline(village.folder), since, roll_call.difficulty)
    dawn = {"day": village.today.number + 1, "clock": village.host.clock(), "planner": village.setup.planner.name}
    day = copy.copy(village.today).followed_by(dawn)
    day.center, day.hazards = observation.center, observation.hazard_counts()
    day.utility = village.ethics.utility(observation.creatures)
    day.causes = explain_change(since, observation.creatures, village.ethics)
    return day, view, observation


def _on_that_day(village, day, calls):
    # type: (Village, Day, List[Record]) -> Village
    """The village as it would be on that day, with records that go no further than the day and the calls."""

    def record(record_type, **fields):
        # type: (str, Any) -> None
        day.add(dict(fields, type=record_type))
        calls.extend([fields] if record_type == "call" else [])

    other, memory = copy.copy(village), copy.copy(village.memory)
    memory.recent = memory.recent + [day]
    memory.state = copy.copy(memory.state)
    memory.state.balance += village.allowance().prices.allowance
    settings = dict(village.settings)
    settings["agent.wait-out-thinking"] = False
    vars(other).update(memory=memory, settings=settings, record=record)
    return other
