"""The verbs that reach the planner or the world."""

from __future__ import absolute_import, division, print_function, unicode_literals

from typing import List

from utilityagent import cycle
from utilityagent.errors import BadInput
from utilityagent.server import jobs, messages
from utilityagent.server.crew import Work
from utilityagent.server.post import Post
from utilityagent.server.verbs.request import Request
from utilityagent.telling.receipts import day_receipt
from utilityagent.text import plain

_LONGEST_WISH = 240


def now(request):
    # type: (Request) -> List[str]
    post = _idle(request.running_post())
    if post.trial_days_left() == 0:
        raise BadInput(messages.TRIAL_AWAITS_DAWN)
    request.reply(messages.RUNNING_A_DAY)
    return _queue(request, post, lambda: jobs.run_day(post, "now"))


def preview(request):
    # type: (Request) -> List[str]
    post = _idle(request.post())
    request.reply(messages.PREVIEWING)
    request.crew.hand_over(post, lambda: jobs.show_preview(post), request.caller, request.caller, will_plan=True)
    return []


def approve(request):
    # type: (Request) -> List[str]
    post = request.running_post()
    return _queue(request, post, lambda: day_receipt(cycle.approve(post.village)))


def reject(request):
    # type: (Request) -> List[str]
    post = request.running_post()
    return _queue(request, post, lambda: day_receipt(cycle.reject(post.village)))


def undo(request):
    # type: (Request) -> List[str]
    post = request.post(takes_words=True)
    if [word.lower() for word in request.words] == ["pressure"]:
        return _queue(request, post, lambda: jobs.lift_pressure(post))
    day, count = request.day_or_count(1)
    return _queue(request, post, lambda: jobs.undo_days(post, day, count))


def suggest(request):
    # type: (Request) -> List[str]
    named = request.keeper.named(request.words[0]) if request.words else None
    wish = plain(" ".join(request.words[1:] if named else request.words))
    if not wish:
        raise request.misuse()
    if len(wish) > _LONGEST_WISH:
        raise BadInput(messages.WISH_TOO_LONG % (_LONGEST_WISH, len(wish)))
    post = named or request.obvious_post()
    setup = post.village.setup if post.is_watched else request.crew.setup_for(post.name, request.caller, False)
    planner = setup.planner
    if not planner.uses_model:
        raise BadInput(messages.WISH_UNHEARD % (post.name, planner.name))
    replaced, post.wish = post.wish, wish
    post.save()
    return [messages.WISH_NOTED % (post.name, wish)] + [messages.WISH_REPLACES] * bool(replaced)


def _idle(post):
    # type: (Post) -> Post
    if post.is_open and post.village.activity:
        raise BadInput(messages.MID_DAY % post.name)
    return post


def _queue(request, post, work):
    # type: (Request, Post, Work) -> List[str]
    if post.is_open and post.village.activity:
        request.reply(messages.QUEUED % post.name)
    request.crew.hand_over(post, work, request.caller)
    return []
