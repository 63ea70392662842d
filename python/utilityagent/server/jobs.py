"""What a village's worker does. Each job gives the lines to tell the admins."""

from __future__ import absolute_import, division, print_function, unicode_literals

from typing import Callable, List, Optional

from utilityagent.agent.day import conclude, run_day
from utilityagent.agent.monitor import keep_watch
from utilityagent.agent.pressure import press
from utilityagent.agent.preview import preview
from utilityagent.agent.village import Village
from utilityagent.journal.days import Day
from utilityagent.journal.reasons import DECLINED
from utilityagent.messages import chat
from utilityagent.messages.colors import QUIET, WARNING, colored
from utilityagent.messages.reports import day_report, proposal_lines
from utilityagent.messages.results import describe_result
from utilityagent.server.adopted import AdoptedVillage
from utilityagent.server.players.neighborhood import wishes_for_a_preview, wishes_for_the_day
from utilityagent.server.players.petitions import was_heard
from utilityagent.server.schedule import RESTING
from utilityagent.util.errors import BadInput
from utilityagent.util.text import counted, plain


def live_a_day(adopted, cause):
    # type: (AdoptedVillage, str) -> List[str]
    village = adopted.village
    if adopted.trial_days_left() == 0:
        raise BadInput(chat.TRIAL_AWAITS_DAWN)
    dropped = [colored(WARNING, chat.DROPPED % it.number) for it in [adopted.waiting_day] if it]
    if dropped:
        adopted.host.end_outlines()
    wishes = wishes_for_the_day(adopted)
    adopted.schedule.begin_day()
    adopted.save()
    day = run_day(village, cause, adopted.trial, wishes)
    if village.setup.planner.uses_model and was_heard(day) and adopted.wish is wishes.admins:
        adopted.wish = None
    adopted.note_utility(day.utility)
    lines = dropped + day_report(day) + [chat.PARTLY_UNKNOWN] * bool(cause == "start" and day.unknown_chunks)
    if not (adopted.trial or village.host.is_stopped()):
        adopted.schedule.end_day(village.settings, _failure(day))
        lines += back_off_lines(adopted)
    adopted.save()
    return lines


def greet_dawn(adopted, is_empty):
    # type: (AdoptedVillage, bool) -> List[str]
    was_resting = adopted.schedule.excuse == RESTING
    if adopted.trial or not adopted.schedule.skips(adopted.village.settings, is_empty, adopted.host.clock()):
        return live_a_day(adopted, "dawn")
    adopted.save()
    return [colored(QUIET, chat.RESTING)] * (adopted.schedule.excuse == RESTING and not was_resting)


def back_off_lines(adopted):
    # type: (AdoptedVillage) -> List[str]
    schedule = adopted.schedule
    figures = (counted(schedule.failures, "day"), counted(schedule.dawns_off, "dawn"), plain(schedule.last_error, 300))
    return [colored(WARNING, chat.BACKING_OFF % figures), chat.TRY_AT_ONCE] if schedule.dawns_off else []


def _failure(day):
    # type: (Day) -> Optional[str]
    """A server that keeps sending refusals is paid for each, so that is a reason to back off too."""
    is_refused = day.reason == DECLINED and day.was_unanswered
    return (day.error or describe_result(day)) if day.outcome == "failed" or is_refused else None


def decide(adopted, decision, day):
    # type: (AdoptedVillage, Callable[[Village, int], Day], int) -> List[str]
    """The decision is `approve` or `reject`."""
    if adopted.waiting_day and adopted.waiting_day.number == day:
        adopted.host.end_outlines()
    return day_report(decision(adopted.village, day))


def conclude_trial(adopted):
    # type: (AdoptedVillage) -> float
    """Gives the final utility. A restart may have come between that reading and the stop."""
    return (adopted.village.today.final or conclude(adopted.village)).utility


def pass_minute(adopted, is_closing=False):
    # type: (AdoptedVillage, bool) -> List[str]
    is_resting = bool(adopted.schedule.excuse)  # That can last for weeks, and its samples would all belong to one day.
    keep_watch(adopted.village, with_samples=not is_resting)
    return [] if is_resting or is_closing else press(adopted.village)


def show_preview(adopted):
    # type: (AdoptedVillage) -> List[str]
    day = preview(adopted.village, wishes_for_a_preview(adopted))
    cost = chat.PREVIEW_COST % counted(day.tokens.total, "token") if day.calls else ""
    lines = proposal_lines(day, "") + [chat.NO_PLAN] * (not day.orders)
    return lines + [colored(QUIET, chat.ONLY_A_PREVIEW % cost)]
