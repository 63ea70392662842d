"""The verbs that only tell. None of them waits for a day in progress."""

from __future__ import absolute_import, division, print_function, unicode_literals

import os
from typing import List, Optional

from utilityagent.errors import BadInput
from utilityagent.geometry import block_of
from utilityagent.history.checkpoint import remember
from utilityagent.history.days import read_days
from utilityagent.history.journal import JOURNAL, Journal
from utilityagent.server import messages
from utilityagent.server.post import Post
from utilityagent.server.status import spending_line, state_line, status_lines
from utilityagent.server.verbs.request import Request
from utilityagent.telling.provenance import explain
from utilityagent.telling.receipts import day_receipt, history_line

_READING = "reading"
"""The lane for whatever reads a journal."""
_USUAL_DAYS, _MOST_DAYS = 7, 100


def status(request):
    # type: (Request) -> List[str]
    keeper = request.keeper
    if request.words or not keeper.posts:
        posts = [request.post()]
    else:
        posts = [post for post in keeper.posts if post.running] or keeper.posts
    is_empty = not request.crew.server.describe()["online"]
    return [line for post in posts for line in status_lines(post, is_empty)] + [spending_line(keeper.ledger)]


def list_villages(request):
    # type: (Request) -> List[str]
    if request.words:
        raise request.misuse()
    return [state_line(post) for post in request.keeper.posts] or [messages.NO_VILLAGE]


def history(request):
    # type: (Request) -> List[str]
    post = request.post(takes_words=True)
    day, count = request.day_or_count(_USUAL_DAYS)
    request.crew.send_to(_READING, lambda: _history(post, day, min(count, _MOST_DAYS)), request.caller, post)
    return []


def _history(post, day, count):
    # type: (Post, Optional[int], int) -> List[str]
    journal = Journal(os.path.join(post.folder, JOURNAL))
    latest = remember(journal).day_count
    if not latest or (day or 0) > latest:
        raise BadInput(messages.NO_SUCH_DAY % day if day else messages.NO_HISTORY % post.name)
    last = day or latest
    first = max(1, last - count)  # One more, for the change in utility.
    days = read_days(it for it in journal.read(from_day=first) if first <= it["day"] <= last)[-count:]
    return day_receipt(days[0]) if day else [history_line(it) for it in days]


def why(request):
    # type: (Request) -> List[str]
    post, crew, caller = request.post(takes_words=True), request.crew, request.caller
    if not request.words and "looking_at" not in request.event:
        raise BadInput(messages.LOOK_AT_A_BLOCK)
    position = request.position(request.words) if request.words else block_of(request.event["looking_at"])
    if post.is_watched:
        crew.send_to(_READING, lambda: explain(post.village, position), caller, post)
    else:
        crew.hand_over(post, lambda: explain(post.village, position), caller, caller)
    return []
