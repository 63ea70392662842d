"""What people are told about a day, in plain lines."""

from __future__ import absolute_import, division, print_function, unicode_literals

from typing import List

from utilityagent.days import Day
from utilityagent.geometry import Box
from utilityagent.text import counted, listed, number, plain
from utilityagent.undo import Undone

_FORECASTS = (
    ("blocks", "change %s", "block"),
    ("summons", "summon %s", "creature"),
    ("creatures", "affect %s", "creature"),
)


def headline(day, earlier):
    # type: (Day, List[Day]) -> str
    if day.utility is None:
        return "Day %d" % day.number
    before = [it.utility for it in earlier if it.utility is not None and it.number < day.number]
    change = day.utility - before[-1] if before else None
    trend = "" if change is None else " (%s%s)" % ("+" if change >= 0 else "", number(change))
    return "Day %d: utility %s%s" % (day.number, number(day.utility), trend)


def day_receipt(day, history):
    # type: (Day, List[Day]) -> List[str]
    lines = [headline(day, history) + "."]
    lines += ["Plan: " + plain(day.plan, 200)] if day.plan else []
    if day.is_waiting:
        return lines + preview(day) + ["Type /utilityagent approve or /utilityagent reject before the next dawn."]
    if day.error and not day.commands:
        return lines + ["%s: %s" % (day.outcome.capitalize(), day.error)]
    return lines + ["Result: " + " ".join([plain(day.result(), 300), day.error or ""]).strip()]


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


def undo_receipt(undone):
    # type: (Undone) -> str
    line = "Undid day %d: %s and %s." % (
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
