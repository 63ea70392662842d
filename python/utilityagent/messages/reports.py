"""What people are told about a day."""

from __future__ import absolute_import, division, print_function, unicode_literals

from typing import List

from utilityagent.journal.days import Day
from utilityagent.journal.parts import Order
from utilityagent.journal.records import Undone
from utilityagent.messages.causes import cause_line
from utilityagent.messages.colors import BAD, GOOD, HEADING, QUIET, WARNING, colored, joined
from utilityagent.messages.results import describe_result
from utilityagent.util.text import counted, listed, number, plain, precise, signed

_BARS = "\u2581\u2582\u2583\u2584\u2585\u2586\u2587\u2588"
_COLOR_OF_OUTCOME = {"acted": GOOD, "failed": BAD, "refused": WARNING}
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
    return "Day %d: utility %s%s" % (day.number, precise(day.utility), trend)


def why_it_moved(day, most):
    # type: (Day, int) -> str
    return listed(
        [cause_line(it, day.center) for it in sorted(day.causes, key=lambda part: -abs(part.change))], most, "; "
    )


def plan_label(day):
    # type: (Day) -> str
    if day.planner != "model":
        return "Plan (by the %s planner, not a model)" % day.planner
    return "Plan" if day.calls else "Plan (nothing would help today, so no model was asked)"


def flag_lines(day):
    # type: (Day) -> List[str]
    return ["Flag: %s: %s." % (flag.name, flag.evidence) for flag in day.flags]


def day_report(day):
    # type: (Day) -> List[str]
    lines = [_colored_headline(day)] + [colored(WARNING, flag) for flag in flag_lines(day)]
    lines += [plan_line(day)] * bool(day.plan or day.planner != "model")
    if day.is_waiting:
        ask = "Type /utilityagent approve or /utilityagent reject before the next dawn."
        return lines + order_lines(day.orders) + [colored(WARNING, ask)]
    color = _COLOR_OF_OUTCOME.get(day.outcome, QUIET)
    if day.error and not day.results:
        return lines + [joined(colored(color, day.outcome.capitalize() + ":"), day.error)]
    cost = "It cost %s points." % number(day.cost) if day.cost else ""
    return lines + [joined(colored(color, "Result:"), plain(describe_result(day), 300), cost, day.error or "")]


def plan_line(day):
    # type: (Day) -> str
    return joined(colored(QUIET, plan_label(day) + ":"), plain(day.plan or "none", 200))


def history_line(day):
    # type: (Day) -> str
    deeds = " and ".join(sorted(day.verbs()))
    result = plain(describe_result(day), 160) if day.end else "not finished."
    color = _COLOR_OF_OUTCOME.get(day.outcome, QUIET)
    return joined(colored(HEADING, headline(day) + "."), colored(color, (deeds or day.outcome) + ":"), result)


def sparkline(values):
    # type: (List[float]) -> str
    low, span = min(values), max(values) - min(values)
    return "".join(_BARS[int((value - low) / span * (len(_BARS) - 1) + 0.5) if span else 3] for value in values)


def _colored_headline(day):
    # type: (Day) -> str
    title, _, trend = (headline(day) + ".").partition(" (")
    color = QUIET if trend.startswith("+0)") else GOOD if trend.startswith("+") else BAD
    causes = why_it_moved(day, 2) + "." if day.causes else ""
    return joined(colored(HEADING, title), trend and colored(color, "(" + trend), causes and colored(QUIET, causes))


def order_lines(orders):
    # type: (List[Order]) -> List[str]
    """What each would do."""
    lines = []
    for order in orders:
        forecast = order.forecast
        parts = [form % counted(forecast[key], noun) for key, form, noun in _FORECASTS if forecast.get(key)]
        where = " in %s" % order.extent.describe() if order.extent else ""
        would = (
            "is refused: %s" % order.refusal
            if order.refusal
            else "would %s%s." % (" and ".join(parts) or "change nothing", where)
        )
        lines.append("- %s %s" % (plain(order.label, 100), would))
    return listed(lines, 8, "\n").splitlines()


def undo_report(undone, what="day"):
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
