"""How a village is doing, from what is already in memory."""

from __future__ import absolute_import, division, print_function, unicode_literals

from typing import List

from utilityagent.model.spending import Ledger, Spend, caps_in
from utilityagent.server import messages
from utilityagent.server.bridge import MINUTE_TICKS
from utilityagent.server.jobs import back_off_lines
from utilityagent.server.post import Post
from utilityagent.telling.receipts import day_receipt, sparkline
from utilityagent.telling.tints import BAD, GOOD, HEADING, QUIET, WARNING, joined, tinted
from utilityagent.text import counted, number, precise, triple

_DAWNS_IN_24_HOURS = 72


def state_line(post):
    # type: (Post) -> str
    if post.is_watched:
        return _headed(post, GOOD, messages.STATE_RUNNING)
    if not post.should_run:
        return _headed(post, QUIET, messages.STATE_PAUSED if post.paused else messages.STATE_STOPPED)
    return _headed(post, BAD, messages.STATE_FAULTY % post.fault if post.fault else messages.STATE_UNLOADED)


def status_lines(post, is_empty):
    # type: (Post, bool) -> List[str]
    if not post.is_watched:
        return [state_line(post)] + _trend(post)
    village, settings = post.village, post.village.settings
    days = [day for day in village.memory.recent if day.end or day.is_waiting]
    minutes = -(-post.site.ticks_to_dawn() // MINUTE_TICKS)
    lines = [_headed(post, GOOD, messages.NEXT_DAWN % (_doing(post, is_empty), minutes))]
    lines += [tinted(QUIET, messages.ITS_BOX % post.site.box.describe())] + _trend(post) + back_off_lines(post)
    if post.trial:
        done = post.trial["days"] - (post.trial_days_left() or 0)
        lines.append(messages.TRIAL_PROGRESS % (post.trial["label"], done, post.trial["days"]))
    elif settings["schedule.every-nth-dawn"] > 1:
        lines.append(messages.EVERY_NTH % (settings["schedule.every-nth-dawn"], post.schedule.turns_to_wait(settings)))
    if settings["costs.enabled"]:
        lines.append(messages.BALANCE % number(village.memory.holdings.balance))
    if post.wish:
        lines.append(messages.WISH_WAITING % post.wish)
    if days and days[-1].player_near is False:
        lines.append(tinted(WARNING, messages.UNWATCHED))
    return lines + (day_receipt(days[-1]) if days else []) + _outlook(post)


def spending_line(ledger):
    # type: (Ledger) -> str
    return messages.SPENT % (_amount(ledger.today()), _amount(ledger.in_all()))


def _headed(post, tint, state):
    # type: (Post, str, str) -> str
    return joined(
        tinted(HEADING, messages.WHERE % (post.name, triple(post.center), post.world_name)), tinted(tint, state)
    )


def _doing(post, is_empty):
    # type: (Post, bool) -> str
    village = post.village
    if post.site.is_busy():
        return village.activity or messages.STATE_WORKING
    if village.memory.recent and village.today.is_waiting:
        return messages.STATE_AWAITING
    if post.schedule.dawns_off:
        return messages.STATE_BACKING_OFF
    return messages.STATE_RESTING if is_empty and _rests(post) else messages.STATE_IDLE


def _rests(post):
    # type: (Post) -> bool
    return post.village.settings["schedule.rest-when-empty"] and not post.trial


def _trend(post):
    # type: (Post) -> List[str]
    trend = post.trend
    if len(trend) < 2:
        return []
    span = messages.TREND % (precise(trend[0]), precise(trend[-1]), counted(len(trend), "day"))
    return [joined(messages.UTILITY, tinted(GOOD if trend[-1] >= trend[0] else BAD, sparkline(trend)), span)]


def _outlook(post):
    # type: (Post) -> List[str]
    """From the mean of the recent days that were paid for."""
    settings = post.village.settings
    paid = [day for day in post.village.memory.recent if any(day.tokens.values()) and (day.end or day.is_waiting)]
    if not paid or not post.village.setup.needs_model:
        return []
    days = (post.trial_days_left() or 0) if post.trial else _DAWNS_IN_24_HOURS / settings["schedule.every-nth-dawn"]
    days = min(days, _DAWNS_IN_24_HOURS) if not (post.trial and settings["schedule.sprint"]) else days
    tokens, money = sum(sum(day.tokens.values()) for day in paid), sum(day.money for day in paid)
    cost = Spend(0, int(tokens * days / len(paid)), money * days / len(paid))
    line = messages.AT_THIS_RATE % (number(days, 1), _amount(cost), messages.WHILE_ONLINE * _rests(post))
    caps = [cap for cap in caps_in(settings) if cap.is_daily and getattr(cost, cap.unit) > cap.most]
    return [line] + [tinted(WARNING, messages.CAP_COMES_FIRST % (cap.setting, number(cap.most))) for cap in caps]


def _amount(spend):
    # type: (Spend) -> str
    tokens = "{:,}".format(spend.tokens)
    return messages.TOKENS_AND_MONEY % (tokens, number(spend.money, 4)) if spend.money else messages.TOKENS % tokens
