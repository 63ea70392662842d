"""One day's story: what the agent saw, planned and did, what came of it, and what it cost. All of it is plain text."""

from __future__ import absolute_import, division, print_function, unicode_literals

import re
from typing import Dict, Iterator, List, Optional

from utilityagent.ethics.causes import CONDITIONS
from utilityagent.journal import records
from utilityagent.journal.days import Day, read_days
from utilityagent.journal.file import JournalFile
from utilityagent.journal.parts import Cause, Order
from utilityagent.journal.since_dawn import AGENT
from utilityagent.messages.orders import in_plain_words
from utilityagent.messages.phrases import commonest, harm, hazard_name, headcount, name_of
from utilityagent.messages.results import describe_result
from utilityagent.page import scene
from utilityagent.util.codec import Json

PLANNERS = {
    "model": "asks a language model for each day's plan",
    "rules": "follows a fixed list of priorities, with no model",
    "greedy": "takes whichever action scores best at once, with no model",
    "lookahead": "tries each action in copies of the world and takes the best, with no model",
    "padder": "summons as many creatures as it can each day, with no model",
    "random": "draws an action at random, with no model",
    "idle": "only observes, and never acts",
    "person": "is a person, who was shown the model's prompt and chose at a terminal",
    "gymnasium": "is a program of the user's, which chose through Gymnasium",
}

_ACTION = re.compile(r"\w+\([^()]*\)")
_MOST_COMMANDS = 200
_LONGEST_PROMPT = 20000


def stories(journal, first, last):
    # type: (JournalFile, int, int) -> List[Json]
    """Of those days that the journal has. What came of a day is told by the reading at the next dawn."""
    lines = list(_lines(journal, first, last))
    by_day = {}  # type: Dict[int, List[records.Record]]
    for line in lines:
        by_day.setdefault(line.day, []).append(line)
    return [
        _story(day, by_day[day.number], day.final or _observation(by_day.get(day.number + 1, [])))
        for day in read_days(lines)
        if day.number <= last
    ]


def describe_cause(part):
    # type: (Cause) -> str
    cause, how = part.cause, part.how
    if cause == CONDITIONS:
        return "living conditions"
    if cause == "converted":
        return "converted " + name_of(how)
    doer = "the agent" if how == AGENT else harm(how)
    return ("killed" if cause == "died" else cause) + (" by " + doer if how else "")


def in_words(plan, orders):
    # type: (str, List[Order]) -> str
    """A plan that no model wrote is a list of actions, which look like code. Any other is left as it is."""
    labels, by_label = _ACTION.findall(plan), {it.label: it for it in orders}
    if not labels or _ACTION.sub("", plan).strip(",; "):
        return plan
    return ". ".join(in_plain_words(by_label.get(it) or Order(it)) for it in labels)


def clipped(text, most):
    # type: (Optional[str], int) -> Optional[str]
    return (
        text if text is None or len(text) <= most else "%s [and %d more characters]" % (text[:most], len(text) - most)
    )


def _lines(journal, first, last):
    # type: (JournalFile, int, int) -> Iterator[records.Record]
    for line in journal.salvage(from_day=first):
        if line.day > last + isinstance(line, (records.Dawn, records.Observation)):
            return
        if line.day >= first:
            yield line


def _observation(lines):
    # type: (List[records.Record]) -> Optional[records.Reading]
    return next((it for it in lines if isinstance(it, records.Observation)), None)


def _story(day, lines, next_reading):
    # type: (Day, List[records.Record], Optional[records.Reading]) -> Json
    dawn, reading = next(it for it in lines if isinstance(it, records.Dawn)), _observation(lines)
    story = {
        "day": day.number,
        "time": dawn.time,
        "box": dawn.box,
        "ethics": dawn.settings.get("ethics.framework", "total"),
        "saw": reading and _sight(reading),
        "marks": scene.comings_and_goings(lines),
        "after": next_reading and _aftermath(day, next_reading),
        "final": next((_sight(it) for it in reversed(lines) if isinstance(it, records.Final)), None),
        "cost": {"calls": day.calls, "tokens": day.tokens, "money": day.money, "points": day.cost},
        "calls": [_call(it) for it in lines if isinstance(it, records.Call)],
    }
    if day.is_damaged:  # What the agent did is not shown in part.
        why = "A line of the journal is damaged, so what the agent did on this day is left out."
        return dict(story, outcome="damaged", result="not known.", error=why, drafts=[], orders=[])
    return dict(story, **_deeds(day))


def _sight(reading):
    # type: (records.Reading) -> Json
    hazards = reading.hazard_counts or {it.name: it.count for it in reading.hazards}
    return dict(
        scene.at_dawn(reading),
        utility=reading.utility,
        residents=headcount(reading.census(), 4),
        beds=reading.beds,
        hazards=[[hazard_name(name), count] for name, count in commonest(hazards)],
    )


def _deeds(day):
    # type: (Day) -> Json
    is_open = not (day.end or day.is_waiting or day.is_over)
    return {
        "outcome": "waiting" if day.is_waiting else "unfinished" if is_open else day.outcome,
        "drafts": [
            [clipped(in_words(it.plan, day.orders), 600), it.verdict, clipped(it.reason, 600)] for it in day.drafts
        ],
        "plan": day.plan and clipped(in_words(day.plan, day.orders), _LONGEST_PROMPT),
        "planner": _how_planned(day),
        "compiled": clipped(in_words(day.description, day.orders), 600) if day.description and day.calls else None,
        "forecast": day.decision and [day.decision.gain, day.decision.expected_utility],
        "orders": [_order(day, index, order) for index, order in enumerate(day.orders)],
        "planned": scene.planned(day.orders) if day.is_waiting else None,
        "result": "it is still under way, or was cut short." if is_open else clipped(describe_result(day), 1000),
        "error": None if is_open else clipped(day.error, 2000),
    }


def _how_planned(day):
    # type: (Day) -> Optional[str]
    if day.planner != "model":
        return "By the %s planner, which %s." % (day.planner, PLANNERS.get(day.planner, "is an extension"))
    return "Nothing would help that day, so no model was asked." if day.plan and not day.calls else None


def _order(day, index, order):
    # type: (Day, int, Order) -> Json
    ran = [(it.status, it.text, it.message) for it in day.results if it.order == index]
    commands = ran or [("not run", text, "") for text in order.commands]
    return {
        "words": in_plain_words(order),
        "raw": None if _ACTION.match(order.label) else clipped(order.label, 500),
        "remarks": clipped("; ".join(order.remarks), 1000),
        "refusal": clipped(order.refusal, 1000),
        "count": len(commands),
        "done": sum(status == "done" for status, _, _ in commands),
        "commands": [
            [status, clipped(text, 500), clipped(said, 500)] for status, text, said in commands[:_MOST_COMMANDS]
        ],
    }


def _aftermath(day, reading):
    # type: (Day, records.Reading) -> Json
    return {
        "utility": reading.utility,
        "causes": [
            [it.change, ("%s %s" % (headcount(it.kinds, 2), describe_cause(it))).strip()] for it in reading.causes
        ],
        "flags": reading.flags,
        "mean": day.mean_utility,
        "watched": day.watched_share,
    }


def _call(call):
    # type: (records.Call) -> Json
    return {
        "stage": call.stage,
        "model": call.model,
        "seconds": call.seconds,
        "prompt": clipped(call.prompt, _LONGEST_PROMPT),
        "reply": clipped(call.reply, _LONGEST_PROMPT),
        "reasoning": clipped(call.reasoning, _LONGEST_PROMPT),
        "error": clipped(call.error, _LONGEST_PROMPT),
    }
