"""Pressure on a world that people play in. It may do harm, and meets the rest of the guard as the agent's work does."""

from __future__ import absolute_import, division, print_function, unicode_literals

from typing import List, Type

import attr

from utilityagent.agent.village import Village
from utilityagent.config import Settings
from utilityagent.execution.executor import Executor
from utilityagent.execution.pressure import FIXTURES, lay_fixtures, visits_due
from utilityagent.guard import Guard, Limits
from utilityagent.guard.claims import claims_to_plan_around
from utilityagent.journal.parts import Order
from utilityagent.journal.records import Fixture, Pressing, StepResult, Visit
from utilityagent.util.dice import Dice
from utilityagent.util.errors import OffLimits
from utilityagent.util.text import listed
from utilityagent.world.view import View

_MINUTE = 1200


def has_pressure(settings):
    # type: (Settings) -> bool
    return any(attr.astuple(settings.pressure))


def press(village):
    # type: (Village) -> List[str]
    """Does what is due and has not been done. Returns lines for the admins."""
    settings, memory = village.settings, village.memory
    if not memory.recent or not has_pressure(settings):
        return []
    try:
        claims = claims_to_plan_around(village.host, settings.guard.allow_claims)
    except OffLimits:  # Each dawn says so. What is to be laid stays due.
        return []

    def look():
        # type: () -> View
        view = village.look()
        view.claims = claims
        return view

    day, lines = village.today, []
    wanted = {name: settings.by_key[name] - memory.state.fixtures.get(name, 0) for name in FIXTURES}
    wanted = {name: count for name, count in wanted.items() if count > 0}
    if wanted:
        commands, missing = lay_fixtures(look(), wanted, Dice("%s fixtures %d" % (village.host.box, day.number)))
        _run(village, commands, Pressing(fixtures=wanted), Fixture)
        lines.append(
            "Laid the hazards and newcomers of the pressure settings. /utilityagent undo pressure removes them."
        )
        if missing:
            lines.append(
                "There was no room for: %s." % listed(["%d of %s" % (missing[it], it) for it in sorted(missing)], 9)
            )
    now = village.host.clock().full_time % 24000 // _MINUTE
    # After a long call to the model the minutes are made up for, but not after a jump of the clock.
    for minute in range(max(day.pressed + 1, now - 5), now + 1):
        commands = visits_due(
            settings.pressure, minute, look, Dice("%s %d %d" % (village.host.box, day.number, minute))
        )
        if commands:
            _run(village, commands, Pressing(minute=minute), Visit)
    return lines


def _run(village, commands, pressing, kind):
    # type: (Village, List[str], Pressing, Type[StepResult]) -> None
    village.journal.record(pressing)  # First, so that a crash can never bring the same trouble twice.
    settings = village.settings.changed({"guard.allow-harm": True, "costs.enabled": False})
    guard, limits = Guard(settings, village.setup.ids), Limits(settings)
    Executor(village.host, village.look(), guard, limits, village.journal, kind).run([Order("pressure", commands)])
