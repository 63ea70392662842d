"""Routes each event from the Java host, and makes sure that somebody hears of every fault."""

from __future__ import absolute_import, division, print_function, unicode_literals

import contextlib
import json
import traceback
from typing import Any, Iterator, Optional

from utilityagent.errors import Problem, Stopped
from utilityagent.server.bridge import Json, Server
from utilityagent.server.jobs import JOBS
from utilityagent.server.keeper import Keeper
from utilityagent.server.verbs import run_verb


class Events(object):
    def __init__(self, host):
        # type: (Any) -> None
        self._server = Server(host)
        self._keeper = Keeper(self._server)

    def handle(self, text):
        # type: (str) -> None
        event = json.loads(text)
        try:
            with self._reporting(event.get("caller")):
                if event["type"] == "command":
                    run_verb(self._keeper, event)
                elif event["type"] == "attached":
                    self._carry_on()
                else:
                    self._work(event)
        except Stopped:
            pass  # The journal has it, and on a server that is stopping there is nobody to tell.

    def _carry_on(self):
        # type: () -> None
        keeper = self._keeper
        for name in keeper.saved_names():
            with self._reporting(None):
                keeper.load(name)
        with self._reporting(None):
            settings = keeper.settings()
            for post in [post for post in keeper.posts if post.running]:
                with self._reporting(None):
                    keeper.start(post, settings, resuming=True)
                    self._tell(None, "Carrying on in %s after day %d." % (post.name, post.village.memory.day_count))
        self._tell(None, "Ready. Settings are in plugins/UtilityAgent/config.yml.")

    def _work(self, event):
        # type: (Json) -> None
        post = next(post for post in self._keeper.posts if post.name == event["village"])
        site = post.site
        prefix = post.name + ": " if sum(other.running for other in self._keeper.posts) > 1 else ""
        try:
            for line in JOBS[event["type"]](post.village, event):
                self._tell(event["caller"] if event["type"] == "why" else None, prefix + line)
        finally:
            if event.get("then_close"):
                site.close()

    @contextlib.contextmanager
    def _reporting(self, caller):
        # type: (Optional[str]) -> Iterator[None]
        try:
            yield
        except Stopped:
            raise
        except Problem as problem:
            self._tell(caller, "%s" % problem)
        except EnvironmentError as error:
            self._tell(caller, "UtilityAgent cannot use its folder, so it did nothing more: %s." % error.strerror)
        except Exception:
            self._server.warn(traceback.format_exc())
            self._tell(caller, "UtilityAgent hit a bug. The server log has the details.")

    def _tell(self, caller, line):
        # type: (Optional[str], str) -> None
        """With no caller, it goes to all admins."""
        if caller:
            self._server.reply(caller, [line])
        else:
            self._server.announce([line])
