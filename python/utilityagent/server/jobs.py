"""What a village's worker does. Each job gives the lines to tell the admins."""

from __future__ import absolute_import, division, print_function, unicode_literals

from typing import Iterable, Iterator, List, Optional

from utilityagent import cycle
from utilityagent.acting.undo import days_to_undo, undo, undo_pressure
from utilityagent.errors import BadInput
from utilityagent.history.days import Day
from utilityagent.pressure.on_a_server import press
from utilityagent.preview import preview
from utilityagent.server import messages
from utilityagent.server.post import Post
from utilityagent.server.schedule import RESTING
from utilityagent.telling.receipts import day_receipt, order_lines, plan_line, undo_receipt
from utilityagent.telling.tints import QUIET, WARNING, tinted
from utilityagent.text import counted, plain
from utilityagent.watching.samples import keep_watch, record_news
from utilityagent.world.host import News


def run_day(post, cause):
    # type: (Post, str) -> List[str]
    village, wish = post.village, post.wish
    if post.trial_days_left() == 0:
        raise BadInput(messages.TRIAL_AWAITS_DAWN)
    post.schedule.begin_day()
    post.save()
    day = cycle.run_day(village, cause, post.trial, wish)
    was_heard = village.setup.planner.uses_model and (day.plan or day.drafts)
    post.wish = None if was_heard and post.wish is wish else post.wish
    post.note_utility(day.utility)
    lines = day_receipt(day) + [messages.PARTLY_UNKNOWN] * bool(cause == "start" and day.unknown_chunks)
    if not (post.trial or village.host.is_stopped()):
        post.schedule.end_day(village.settings, _failure(day))
        lines += back_off_lines(post)
    post.save()
    return lines


def greet_dawn(post, is_empty):
    # type: (Post, bool) -> List[str]
    was_resting = post.schedule.excuse == RESTING
    if post.trial or not post.schedule.skips(post.village.settings, is_empty, post.site.clock()):
        return run_day(post, "dawn")
    post.save()
    return [tinted(QUIET, messages.RESTING)] * (post.schedule.excuse == RESTING and not was_resting)


def back_off_lines(post):
    # type: (Post) -> List[str]
    schedule = post.schedule
    figures = (counted(schedule.failures, "day"), counted(schedule.dawns_off, "dawn"), plain(schedule.last_error, 300))
    return [tinted(WARNING, messages.BACKING_OFF % figures), messages.TRY_AT_ONCE] if schedule.dawns_off else []


def _failure(day):
    # type: (Day) -> Optional[str]
    return (day.error or day.result()) if day.outcome == "failed" else None


def conclude_trial(post):
    # type: (Post) -> Day
    """A restart may have come between the last reading and the stop."""
    return post.village.today if post.village.today.final else cycle.conclude(post.village)


def pass_minute(post, is_closing=False):
    # type: (Post, bool) -> List[str]
    village = post.village
    if post.schedule.excuse:  # A rest can last for weeks, and its samples would all belong to one day.
        record_news(village, News([], village.host.news().events), village.memory.day_count)
        return []
    keep_watch(village)
    return [] if is_closing else press(village)


def show_preview(post):
    # type: (Post) -> List[str]
    day = preview(post.village, post.wish)
    cost = messages.PREVIEW_COST % counted(sum(day.tokens.values()), "token") if day.calls else ""
    lines = [plan_line(day)] + (order_lines(day.orders) or [messages.NO_PLAN])
    return lines + [tinted(QUIET, messages.ONLY_A_PREVIEW % cost)]


def undo_days(post, day, count):
    # type: (Post, Optional[int], int) -> Iterator[str]
    days = [day] if day else days_to_undo(post.village)[:count]
    if not days:
        raise BadInput(messages.NOTHING_TO_UNDO)
    return (undo_receipt(undo(post.village, day)) for day in days)


def lift_pressure(post):
    # type: (Post) -> Iterable[str]
    return [undo_receipt(it, "the pressure of day") for it in undo_pressure(post.village)] or [messages.NO_PRESSURE]
