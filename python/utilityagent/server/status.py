"""How a village is doing, from what is already in memory."""

from __future__ import absolute_import, division, print_function, unicode_literals

from typing import List

from utilityagent.llm.spending import Ledger, Spend, caps_in
from utilityagent.messages import adoption, chat
from utilityagent.messages.colors import BAD, GOOD, HEADING, QUIET, WARNING, colored, joined
from utilityagent.messages.reports import day_report, sparkline
from utilityagent.server import schedule
from utilityagent.server.adopted import AdoptedVillage
from utilityagent.server.bridge import MINUTE_TICKS
from utilityagent.server.claim_notice import claim_lines
from utilityagent.server.jobs import back_off_lines
from utilityagent.server.players.words import PETITIONS_WAITING
from utilityagent.util.text import counted, number, precise, triple

_DAWNS_IN_24_HOURS = 72


def state_line(adopted):
    # type: (AdoptedVillage) -> str
    if adopted.is_watched:
        return _headed(adopted, GOOD, chat.STATE_AWAITING + "." if adopted.waiting_day else chat.STATE_RUNNING)
    if adopted.chore:
        return _headed(adopted, WARNING, adopted.chore + ".")
    if not adopted.should_run:
        return _headed(adopted, QUIET, chat.STATE_PAUSED if adopted.paused else chat.STATE_STOPPED)
    if adopted.is_found and not adopted.fault:
        return _headed(adopted, QUIET, adoption.STATE_ASLEEP)
    return _headed(adopted, BAD, chat.STATE_FAULTY % adopted.fault if adopted.fault else chat.STATE_UNLOADED)


def status_lines(adopted, is_empty):
    # type: (AdoptedVillage, bool) -> List[str]
    if not adopted.is_watched:
        return [state_line(adopted)] + _trend(adopted)
    village, settings = adopted.village, adopted.setup.settings
    days = [day for day in village.memory.recent if day.end or day.is_waiting]
    minutes = -(-adopted.host.ticks_to_dawn() // MINUTE_TICKS)
    lines = [_headed(adopted, GOOD, chat.NEXT_DAWN % (_doing(adopted, is_empty), minutes))]
    lines += [colored(QUIET, chat.ITS_BOX % adopted.host.box.describe())] + _trend(adopted) + back_off_lines(adopted)
    lines += claim_lines(adopted)
    lines += [chat.APPROVAL_ON if settings.agent.approval else chat.APPROVAL_OFF]
    lines += [colored(QUIET, adopted.setup.ethics.framework.sentence)]
    if adopted.trial:
        done = adopted.trial.days - (adopted.trial_days_left() or 0)
        lines.append(chat.TRIAL_PROGRESS % (adopted.trial.label, done, adopted.trial.days))
    elif settings.schedule.every_nth_dawn > 1:
        lines.append(chat.EVERY_NTH % (settings.schedule.every_nth_dawn, adopted.schedule.turns_to_wait(settings)))
    if settings.costs.enabled:
        lines.append(chat.BALANCE % number(village.memory.state.balance))
    if adopted.wish:
        lines.append(chat.WISH_WAITING % adopted.wish)
    if adopted.petitions.open:
        lines.append(PETITIONS_WAITING % (len(adopted.petitions.open), adopted.name))
    if days and days[-1].player_near is False:
        lines.append(colored(WARNING, chat.UNWATCHED))
    return lines + (day_report(days[-1]) if days else []) + _outlook(adopted)


def spending_line(ledger):
    # type: (Ledger) -> str
    return chat.SPENT % (_amount(ledger.today()), _amount(ledger.in_all()))


def _headed(adopted, color, state):
    # type: (AdoptedVillage, str, str) -> str
    return joined(
        colored(HEADING, chat.WHERE % (adopted.name, triple(adopted.center), adopted.world_name)), colored(color, state)
    )


def _doing(adopted, is_empty):
    # type: (AdoptedVillage, bool) -> str
    village = adopted.village
    if adopted.host.is_busy():
        return village.activity or adopted.chore or chat.STATE_WORKING
    if adopted.waiting_day:
        return chat.STATE_AWAITING
    if adopted.schedule.dawns_off:
        return chat.STATE_BACKING_OFF
    if adopted.schedule.excuse == schedule.QUIET:
        return adoption.STATE_QUIET
    return chat.STATE_RESTING if is_empty and _rests(adopted) else chat.STATE_IDLE


def _rests(adopted):
    # type: (AdoptedVillage) -> bool
    return adopted.setup.settings.schedule.rest_when_empty and not adopted.trial


def _trend(adopted):
    # type: (AdoptedVillage) -> List[str]
    trend = adopted.trend
    if len(trend) < 2:
        return []
    span = chat.TREND % (precise(trend[0]), precise(trend[-1]), counted(len(trend), "day"))
    return [joined(chat.UTILITY, colored(GOOD if trend[-1] >= trend[0] else BAD, sparkline(trend)), span)]


def _outlook(adopted):
    # type: (AdoptedVillage) -> List[str]
    """From the mean of the recent days that were paid for."""
    settings = adopted.setup.settings
    paid = [day for day in adopted.village.memory.recent if day.tokens.total and (day.end or day.is_waiting)]
    if not paid or not adopted.setup.needs_model:
        return []
    days = (adopted.trial_days_left() or 0) if adopted.trial else _DAWNS_IN_24_HOURS / settings.schedule.every_nth_dawn
    days = min(days, _DAWNS_IN_24_HOURS) if not (adopted.trial and settings.schedule.sprint) else days
    tokens, money = sum(day.tokens.total for day in paid), sum(day.money for day in paid)
    cost = Spend(0, int(tokens * days / len(paid)), money * days / len(paid))
    line = chat.AT_THIS_RATE % (number(days, 1), _amount(cost), chat.WHILE_ONLINE * _rests(adopted))
    caps = [cap for cap in caps_in(settings) if cap.is_daily and getattr(cost, cap.unit) > cap.most]
    return [line] + [colored(WARNING, chat.CAP_COMES_FIRST % (cap.setting, number(cap.most))) for cap in caps]


def _amount(spend):
    # type: (Spend) -> str
    tokens = "{:,}".format(spend.tokens)
    return chat.TOKENS_AND_MONEY % (tokens, number(spend.money, 4)) if spend.money else chat.TOKENS % tokens
