"""What people are told about a day, in plain lines."""

from __future__ import absolute_import, division, print_function, unicode_literals

from typing import List

from utilityagent.briefing.creatures import cause_line
from utilityagent.days import Day
from utilityagent.geometry import Box
from utilityagent.text import counted, listed, number, plain, signed
from utilityagent.undo import Undone

_FORECASTS = (
    ("blocks", "change %s", "block"),
    ("summons", "summon %s", "creature"),
    ("creatures", "affect %s", "creature"),
)


def headline(day):
    # type: (Day) -> str
    if day.utility is None:
        return "Day %d" % day.number
    trend = "" if day.last_utility is None else " (%s)" % signed(day.utility - day.last_utility)
    return "Day %d: utility %s%s" % (day.number, number(day.utility), trend)


def why_it_moved(day, most):
    # type: (Day, int) -> str
    return listed([cause_line(it) for it in sorted(day.causes, key=lambda part: -abs(part["change"]))], most, "; ")


def plan_label(day):
    # type: (Day) -> str
    return "Plan" if day.planner == "model" else "Plan (by the %s planner, not a model)" % day.planner


def flag_lines(day):
    # type: (Day) -> List[str]
    return ["Flag: %(name)s: %(evidence)s." % flag for flag in day.flags]


def day_receipt(day):
    # type: (Day) -> List[str]
    lines = [headline(day) + "." + (" %s." % why_it_moved(day, 2) if day.causes else "")]
    lines += flag_lines(day)
    lines += ["%s: %s" % (plan_label(day), plain(day.plan or "none", 200))] * bool(day.plan or day.planner != "model")
    if day.is_waiting:
        return lines + preview(day) + ["Type /utilityagent approve or /utilityagent reject before the next dawn."]
    if day.error and not day.commands:
        return lines + ["%s: %s" % (day.outcome.capitalize(), day.error)]
    cost = "It cost %s points." % number(day.cost) if day.cost else ""
    return lines + ["Result: " + " ".join(it for it in (plain(day.result(), 300), cost, day.error) if it)]


def preview(day):
    # type: (Day) -> List[str]
    lines = []
    for order in day.orders:
        forecast = order["forecast"]
        parts = [form % counted(forecast[key], noun) for key, form, noun in _FORECASTS if forecast.get(key)]
        where = " in %s" % Box(*order["extent"]).describe() if order["extent"] else ""
        would = (
            "is refused: %s" % order["refusal"]
            if order["refusal"]
            else "would %s%s." % (" and ".join(parts) or "change nothing", where)
        )
        lines.append("- %s %s" % (plain(order["label"], 100), would))
    return listed(lines, 8, "\n").splitlines()


def undo_receipt(undone, what="day"):
    # type: (Undone, str) -> str
    line = "Undid %s %d: %s and %s." % (
        what,
        undone.day,
        counted(undone.blocks, "block"),
        counted(undone.creatures, "creature"),
    )
    left = [
        counted(count, noun)
        for count, noun in ((undone.blocks_left, "block"), (undone.creatures_left, "creature"))
        if count
    ]
    line += " Left alone, because of changes since: %s." % " and ".join(left) if left else ""
    return line + (" Health and effects are not taken back." if undone.lasting else "")
