"""What a village's worker does for each kind of event. Each returns the lines to tell the admins."""

from __future__ import absolute_import, division, print_function, unicode_literals

from typing import Callable, Dict, Iterable

from utilityagent import cycle
from utilityagent.errors import BadInput
from utilityagent.geometry import block_of
from utilityagent.pressure.on_a_server import press
from utilityagent.provenance import explain
from utilityagent.receipts import day_receipt, undo_receipt
from utilityagent.server.bridge import Json
from utilityagent.undo import days_to_undo, undo, undo_pressure
from utilityagent.village import Village
from utilityagent.watch import keep_watch


def _day(village, event):
    # type: (Village, Json) -> Iterable[str]
    day = cycle.run_day(village, event["type"])
    lines = day_receipt(day)
    if event["type"] == "start" and day.unknown_chunks:
        lines.append("Some of the box's chunks are not generated. The agent sees the rest, and never builds there.")
    return lines


def _undo(village, event):
    # type: (Village, Json) -> Iterable[str]
    if event.get("pressure"):
        return [undo_receipt(it, "the pressure of day") for it in undo_pressure(village)] or ["No pressure was laid."]
    days = [event["day"]] if event["day"] else days_to_undo(village)[: event["count"]]
    if not days:
        raise BadInput("There is nothing to undo.")
    return (undo_receipt(undo(village, day)) for day in days)


def _watch(village, event):
    # type: (Village, Json) -> Iterable[str]
    keep_watch(village)
    return press(village) if event["type"] == "minute" else []


JOBS = {
    "minute": _watch,
    "closing": _watch,
    "start": _day,
    "dawn": _day,
    "now": _day,
    "approve": lambda village, event: day_receipt(cycle.approve(village)),
    "reject": lambda village, event: day_receipt(cycle.reject(village)),
    "undo": _undo,
    "why": lambda village, event: explain(village, block_of(event["position"])),
    "frozen": lambda village, event: [
        "The day clock is frozen, so no dawn will come. Let it run again, or type /utilityagent now for each day."
    ],
}  # type: Dict[str, Callable[[Village, Json], Iterable[str]]]
