"""Gets work onto the right thread, and makes sure that somebody hears of every fault."""

from __future__ import absolute_import, division, print_function, unicode_literals

import contextlib
import traceback
from typing import Callable, Iterable, Iterator, Optional

from utilityagent.acting.recovery import recover
from utilityagent.errors import Problem, Stopped
from utilityagent.server import messages
from utilityagent.server.bridge import CONTROL, Job, Server, Site
from utilityagent.server.keeper import Keeper
from utilityagent.server.post import Post
from utilityagent.setup import Setup
from utilityagent.telling.tints import BAD, QUIET, WARNING, joined, tinted

Work = Callable[[], Iterable[str]]
"""It gives the lines to tell: a list all at once, and anything else as they come."""


class Crew(object):
    def __init__(self, server):
        # type: (Server) -> None
        self.server = server
        self.keeper = Keeper(server, self._on_open)
        self.is_checking = False
        """Whether `doctor` is at work."""

    def run(self, work, caller=None, audience=None, post=None):
        # type: (Work, Optional[str], Optional[str], Optional[Post]) -> None
        """On this thread. Faults go to the caller and lines to the audience. Either is all admins if it is None."""
        self.server.enter_thread()
        with _unless_stopped():
            try:
                told = work()
                for lines in [told] if isinstance(told, list) else ([line] for line in told):
                    self.server.tell(audience, [joined(self._prefix(post), line) for line in lines])
            except Stopped:
                raise
            except Problem as problem:
                first, _, rest = ("%s" % problem).partition("\n")
                self.server.tell(caller, [joined(self._prefix(post), tinted(BAD, first))] + rest.splitlines())
            except EnvironmentError as error:
                self.server.tell(caller, [tinted(BAD, messages.FOLDER_FAULT % error.strerror)])
            except Exception:
                self.server.warn(traceback.format_exc())
                self.server.tell(caller, [tinted(BAD, messages.BUG)])

    def send_to(self, lane, work, caller=None, post=None):
        # type: (str, Work, Optional[str], Optional[Post]) -> None
        self.server.submit(lane, lambda: self.run(work, caller, caller, post))

    def hand_over(self, post, work, caller=None, audience=None, will_plan=False):
        # type: (Post, Work, Optional[str], Optional[str], bool) -> None
        """To the village's worker. One that is not running is opened for just this."""
        if not post.is_open:
            self.keeper.open(post, self.setup_for(post.name, caller, will_plan))
        post.site.submit(self._job(post, work, caller, audience))
        if not post.is_watched:
            site = post.site
            post.visitors += 1
            site.submit(lambda: self.send_to(CONTROL, lambda: self._leave(post, site)))

    def setup_for(self, name, caller, will_plan=True):
        # type: (str, Optional[str], bool) -> Setup
        return self.keeper.config.setup(name, will_plan, lambda line: self.server.tell(caller, [tinted(WARNING, line)]))

    def _job(self, post, work, caller, audience):
        # type: (Post, Work, Optional[str], Optional[str]) -> Job
        def job():
            # type: () -> None
            self.server.enter_thread()
            with _unless_stopped(), self.keeper.pace.held():
                self.run(work, caller, audience, post)

        return job

    def _leave(self, post, site):
        # type: (Post, Site) -> Iterable[str]
        if post.site is site:
            post.visitors -= 1
            if not post.visitors:
                self.keeper.close(post)
        return []

    def _on_open(self, post):
        # type: (Post) -> None
        village = post.village
        post.site.submit(self._job(post, lambda: [tinted(WARNING, it) for it in recover(village)], None, None))

    def _prefix(self, post):
        # type: (Optional[Post]) -> str
        is_ambiguous = post and any(other.running for other in self.keeper.posts if other is not post)
        return tinted(QUIET, post.name + ":") if post and is_ambiguous else ""


@contextlib.contextmanager
def _unless_stopped():
    # type: () -> Iterator[None]
    try:
        yield
    except Stopped:
        pass  # The journal has it, and on a server that is stopping there is nobody to tell.
