"""What people are told about a day."""

from __future__ import absolute_import, division, print_function, unicode_literals

import re
from typing import List, Match, Optional

from utilityagent.journal.days import Day
from utilityagent.journal.parts import Order
from utilityagent.journal.records import Undone
from utilityagent.messages.causes import cause_line
from utilityagent.messages.colors import BAD, GOOD, HEADING, QUIET, WARNING, colored, joined
from utilityagent.messages.orders import in_plain_words
from utilityagent.messages.results import describe_result
from utilityagent.util.text import counted, listed, number, plain, precise, signed, spaced

_BARS = "\u2581\u2582\u2583\u2584\u2585\u2586\u2587\u2588"
_COLOR_OF_OUTCOME = {"acted": GOOD, "failed": BAD, "refused": WARNING}
_OUTSIDERS = {"person": "by a person", "gymnasium": "through Gymnasium"}
_MOST_ORDERS = 8
_ACTION = re.compile(r"\w+\([^()]*\)\Z")
_CODE = re.compile(r"\b([a-z_]+)\(((?:\w+: [^()]*)?)\)")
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
    if day.planner in _OUTSIDERS:
        return "Plan (%s)" % _OUTSIDERS[day.planner]
    if day.planner != "model":
        return "Plan (by the %s planner, not a model)" % day.planner
    return "Plan" if day.calls else "Plan (nothing would help today, so no model was asked)"


def flag_lines(day):
    # type: (Day) -> List[str]
    return ["Flag: %s: %s." % (flag.name, flag.evidence) for flag in day.flags]


def day_report(day):
    # type: (Day) -> List[str]
    lines = [_colored_headline(day)] + [colored(WARNING, flag) for flag in flag_lines(day)]
    if day.is_waiting:  # Its plan is shown apart, since it matters who has seen that.
        return lines
    lines += [plan_line(day)] * bool(day.plan or day.planner != "model")
    color = _COLOR_OF_OUTCOME.get(day.outcome, QUIET)
    if day.error and not day.results:
        return lines + [joined(colored(color, day.outcome.capitalize() + ":"), day.error)]
    cost = "It cost %s points." % number(day.cost) if day.cost else ""
    return lines + [joined(colored(color, "Result:"), plain(describe_result(day), 300), cost, day.error or "")]


def plan_line(day):
    # type: (Day) -> str
    return joined(colored(QUIET, plan_label(day) + ":"), plain(_plan_in_words(day), 200))


def history_line(day):
    # type: (Day) -> str
    deeds = " and ".join(sorted(map(spaced, day.verbs())))
    if not day.end:
        return joined(
            colored(HEADING, headline(day) + "."), "Waiting for approval." if day.is_waiting else "Not finished."
        )
    result = plain(day.error if day.error and not day.results else describe_result(day), 240)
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


def proposal_lines(day, for_the_rest=None):
    # type: (Day, Optional[str]) -> List[str]
    """Its plan and its orders. A plan that is only an order's label is not said twice."""
    is_label = day.plan in [order.label for order in day.orders]
    heading = colored(QUIET, plan_label(day) + ":") if is_label else plan_line(day)
    return [heading] + order_lines(day.orders, for_the_rest)


def order_lines(orders, for_the_rest=None):
    # type: (List[Order], Optional[str]) -> List[str]
    """What each would do. Given a line on where to find the rest, only the first few."""
    lines = [_order_line(order) for order in orders]
    if for_the_rest is None or len(lines) <= _MOST_ORDERS:
        return lines
    return lines[:_MOST_ORDERS] + ["- and %d more. %s" % (len(lines) - _MOST_ORDERS, for_the_rest)]


def _order_line(order):
    # type: (Order) -> str
    """Whoever approves a raw command must also see it as it is written."""
    words, subject = "- %s." % in_plain_words(order), "That" if _ACTION.match(order.label) else plain(order.label, 100)
    if order.refusal:
        return joined(words, colored(WARNING, "%s is refused: %s" % (subject, order.refusal)))
    parts = [form % counted(order.forecast[key], noun) for key, form, noun in _FORECASTS if order.forecast.get(key)]
    where = " in %s" % order.extent.describe() if order.extent else ""
    forecast = "%s would %s%s. %s" % (subject, " and ".join(parts) or "change nothing", where, order.shortfall)
    return joined(words, colored(QUIET, forecast.strip()))


def _plan_in_words(day):
    # type: (Day) -> str
    """Only a model's plan is words already. Any other is the label of its order, such as `light_up(area: north)`."""
    labeled = [order for order in day.orders if order.label == day.plan]
    return _CODE.sub(_without_code, in_plain_words(labeled[0]) if labeled else day.plan or "none")


def _without_code(call):
    # type: (Match[str]) -> str
    return spaced(call.group(1) + (" (%s)" % call.group(2) if call.group(2) else ""))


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
