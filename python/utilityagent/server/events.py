"""What is done about each event from the Java host."""

from __future__ import absolute_import, division, print_function, unicode_literals

import functools
import json
import os
from typing import Any, Iterable, List

from utilityagent.history.journal import Record
from utilityagent.pressure.on_a_server import has_pressure
from utilityagent.server import jobs, messages
from utilityagent.server.bridge import CONTROL, Json, Server
from utilityagent.server.crew import Crew
from utilityagent.server.post import Post, saved_folders
from utilityagent.server.verbs import declare_verbs, run_verb
from utilityagent.server.verbs.running import carry_on
from utilityagent.telling.tints import GOOD, WARNING, tinted
from utilityagent.text import counted, precise


class Events(object):
    def __init__(self, host):
        # type: (Any) -> None
        self._crew = Crew(Server(host))
        self._keeper = self._crew.keeper
        declare_verbs(self._crew.server, [], [])

    def handle(self, text):
        # type: (str) -> None
        event = json.loads(text)
        post = self._keeper.named(event["village"]) if "village" in event else None
        handler = getattr(self, "_on_" + event["type"])
        caller = event.get("caller")
        self._crew.run(lambda: handler(post or event), caller, caller, post)

    # On the control lane

    def _on_command(self, event):
        # type: (Json) -> Iterable[str]
        run_verb(self._crew, event)
        return []

    def _on_attached(self, event):
        # type: (Json) -> Iterable[str]
        for folder in saved_folders(self._keeper.folder):
            self._crew.run(functools.partial(self._load, folder))
        waking = [post for post in self._keeper.posts if post.should_run]
        if not waking:
            self._crew.run(self._check_settings)
        self._wake(waking)
        return [messages.READY]

    def _on_loaded(self, event):
        # type: (Json) -> Iterable[str]
        self._wake([post for post in self._running_in(event["world"]) if not post.is_watched])
        return []

    def _on_unloaded(self, event):
        # type: (Json) -> Iterable[str]
        posts = self._running_in(event["world"])
        for post in posts:
            self._keeper.close(post)
        self._wake([])
        return [tinted(WARNING, messages.WORLD_UNLOADED % (post.name, post.world_name)) for post in posts]

    def _running_in(self, world_id):
        # type: (str) -> List[Post]
        return [post for post in self._keeper.posts if post.should_run and post.world_id == world_id]

    def _load(self, folder):
        # type: (str) -> Iterable[str]
        post = Post.load(folder)
        if self._keeper.named(post.name):  # A copy of another village's folder.
            post.name = os.path.basename(folder)
        self._keeper.posts.append(post)
        return []

    def _check_settings(self):
        # type: () -> Iterable[str]
        """So that a fault is in the log even before anybody types a command."""
        self._keeper.config.read().setup("", will_plan=False)
        return []

    def _wake(self, posts):
        # type: (List[Post]) -> None
        declare_verbs(self._crew.server, self._keeper.posts, self._crew.server.worlds())
        for post in posts:
            self._crew.run(functools.partial(self._carry_on, post))
        self._keeper.pace.adjust()

    def _carry_on(self, post):
        # type: (Post) -> Iterable[str]
        if not self._keeper.has_world(post):
            return [tinted(WARNING, messages.WORLD_UNLOADED % (post.name, post.world_name))]
        carry_on(self._crew, post, None)
        return [messages.CARRYING_ON % (post.name, post.village.memory.day_count)]

    def _end_trial(self, post, trial, utility):
        # type: (Post, Record, float) -> Iterable[str]
        if post.trial is not trial:
            return []
        self._keeper.stop(post)
        folder = "villages/" + os.path.basename(post.folder)
        figures = (post.name, trial["label"], counted(trial["days"], "day"), precise(utility), folder)
        return [tinted(GOOD, messages.TRIAL_OVER % figures)]

    # On a village's worker

    def _on_dawn(self, post):
        # type: (Post) -> Iterable[str]
        trial = post.trial
        with self._keeper.pace.held():
            if not trial or post.trial_days_left():
                return jobs.greet_dawn(post, not self._crew.server.describe()["online"])
            utility = (jobs.conclude_trial(post).final or {})["utility"]
        self._crew.send_to(CONTROL, lambda: self._end_trial(post, trial, utility))
        return []

    def _on_minute(self, post):
        # type: (Post) -> Iterable[str]
        if not has_pressure(post.village.settings):
            return jobs.pass_minute(post)
        with self._keeper.pace.held():  # A sprint would leave the minute's zombies and injuries behind.
            return jobs.pass_minute(post)

    def _on_closing(self, post):
        # type: (Post) -> Iterable[str]
        return jobs.pass_minute(post, is_closing=True)

    def _on_frozen(self, post):
        # type: (Post) -> Iterable[str]
        return [tinted(WARNING, messages.FROZEN)]
