"""The verbs that set a known village going, or halt it."""

from __future__ import absolute_import, division, print_function, unicode_literals

from typing import List, Optional

from utilityagent.errors import BadInput, HostFault
from utilityagent.server import jobs, messages
from utilityagent.server.crew import Crew
from utilityagent.server.post import Post
from utilityagent.server.verbs.request import Request
from utilityagent.telling.tints import BAD, GOOD, WARNING, tinted
from utilityagent.text import counted, suggestion


def stop(request):
    # type: (Request) -> List[str]
    post = request.post()
    if not post.running and not post.is_open:
        raise BadInput(messages.NOT_RUNNING % post.name)
    abandoned = [messages.TRIAL_ABANDONED % post.trial["label"]] if post.trial else []
    request.keeper.stop(post)
    return [messages.STOPPED % post.name] + abandoned


def pause(request):
    # type: (Request) -> List[str]
    post = request.post()
    if not post.should_run:
        raise BadInput((messages.IS_PAUSED if post.paused else messages.NOT_RUNNING) % post.name)
    request.keeper.pause(post)
    return [messages.PAUSED % post.name]


def resume(request):
    # type: (Request) -> List[str]
    post = request.post()
    if not post.running:
        raise BadInput(messages.NOT_RUNNING % post.name)
    if post.is_watched and not post.schedule.is_backing_off:
        raise BadInput(messages.ALREADY_RUNNING % post.name)
    if not post.is_watched:
        carry_on(request.crew, post, request.caller)
    request.reply(tinted(GOOD, messages.RESUMED % post.name))
    _try_again(request, [post])
    return []


def reload_all(request):
    # type: (Request) -> List[str]
    keeper = request.keeper
    if request.words:
        raise request.misuse()
    try:
        edition = keeper.config.last_good = keeper.check_for_reload()
    except BadInput as problem:
        raise BadInput(messages.NOT_RELOADED % problem)
    for post in [post for post in keeper.posts if post.running]:
        post.setup = edition.setup(post.name, will_plan=True)
    posts = [post for post in keeper.posts if post.should_run and keeper.has_world(post)]
    for post in posts:
        keeper.close(post)
    faults = []
    for post in posts:
        try:
            carry_on(request.crew, post, request.caller)
        except (BadInput, HostFault) as fault:
            faults.append(tinted(BAD, messages.NOT_RESTARTED % (post.name, fault)))
    names = [post.name.lower() for post in keeper.posts]
    unused = [messages.UNUSED_SECTION % (it, suggestion(it, names)) for it in edition.names() if it not in names]
    reloaded = tinted(GOOD, messages.RELOADED % counted(len(posts) - len(faults), "running village"))
    request.reply(reloaded, *(faults + [tinted(WARNING, line) for line in unused]))
    _try_again(request, [post for post in posts if post.is_watched])
    return []


def carry_on(crew, post, caller):
    # type: (Crew, Post, Optional[str]) -> None
    """With the settings that it was running under, if it has run since the server started."""
    with post.noting_faults():
        crew.keeper.carry_on(post, post.setup or crew.setup_for(post.name, caller))


def _try_again(request, posts):
    # type: (Request, List[Post]) -> None
    for post in posts:
        if post.schedule.is_backing_off:
            _run_now(request, post)
    request.keeper.pace.adjust()


def _run_now(request, post):
    # type: (Request, Post) -> None
    request.crew.hand_over(post, lambda: jobs.run_day(post, "now"), request.caller)
