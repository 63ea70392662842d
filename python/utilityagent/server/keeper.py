"""The villages on this server: which are known, and the opening and closing of each. Control lane only."""

from __future__ import absolute_import, division, print_function, unicode_literals

import itertools
import os
import time
from typing import Callable, List, Optional, Sequence

from utilityagent.errors import BadInput
from utilityagent.geometry import Box, distance
from utilityagent.history.journal import Record
from utilityagent.model.spending import Ledger
from utilityagent.server import messages
from utilityagent.server.bridge import Server
from utilityagent.server.config import Config, Edition
from utilityagent.server.pace import Pace
from utilityagent.server.post import Post
from utilityagent.setup import Setup
from utilityagent.village import Village

_WIND_DOWN_SECONDS = 5


class Keeper(object):
    def __init__(self, server, on_open):
        # type: (Server, Callable[[Post], None]) -> None
        self.server = server
        self.folder = os.path.join(server.folder, "villages")
        self.posts = []  # type: List[Post]
        self.config = Config(server.folder, lambda: server.describe()["version"])
        self.ledger = Ledger(server.folder)
        self.pace = Pace(server, self.posts)
        self._on_open = on_open

    def named(self, name):
        # type: (str) -> Optional[Post]
        return next((post for post in self.posts if post.name.lower() == name.lower()), None)

    def choose(self, world_id, position):
        # type: (Optional[str], Optional[Sequence[float]]) -> Post
        """The village that a verb with no name means."""
        if not self.posts:
            raise BadInput(messages.NO_VILLAGE)
        nearby = [post for post in self.posts if post.world_id == world_id]
        if position and nearby:
            here = [post for post in nearby if post.is_watched and post.site.box.contains(position)]
            return min(here or nearby, key=lambda post: distance(post.center, position or ()))
        likely = [post for post in self.posts if post.running] or self.posts
        if len(likely) > 1:
            raise BadInput(messages.WHICH_VILLAGE % ", ".join(post.name for post in likely))
        return likely[0]

    def has_world(self, post):
        # type: (Post) -> bool
        return any(world["id"] == post.world_id for world in self.server.worlds())

    def require_room(self, world_id, box, but=None):
        # type: (str, Box, Optional[Post]) -> None
        for other in self.posts:
            if other is not but and other.is_watched and other.world_id == world_id and other.site.box.overlap(box):
                raise BadInput(messages.OVERLAPS % other.name)

    def start(self, post, setup, trial=None):
        # type: (Post, Setup, Optional[Record]) -> None
        """Afresh, from now. The trial has a `label` and `days`."""

        def begin():
            # type: () -> Record
            post.trial = trial and dict(trial, first_day=post.village.memory.day_count + 1)
            return post.site.clock()

        self._watch(post, setup, begin)

    def carry_on(self, post, setup):
        # type: (Post, Setup) -> None
        """The clock of the last dawn tells whether another has come since."""

        def last_dawn():
            # type: () -> Record
            return post.schedule.clock or (
                post.village.today.clock if post.village.memory.recent else post.site.clock()
            )

        self._watch(post, setup, last_dawn)

    def _watch(self, post, setup, first_reading):
        # type: (Post, Setup, Callable[[], Record]) -> None
        self.require_room(post.world_id, post.box(setup.settings))
        self.open(post, setup)
        try:
            if post.village.setup.needs_model:
                post.village.models()
            clock = first_reading()
            self.posts += [] if post in self.posts else [post]
            post.site.watch_for_dawn(clock, setup.settings["limits.ticks-between-dawns"])
            post.running, post.paused, post.fault, post.is_watched = True, False, None, True
            post.save()
        except Exception:
            self.close(post)
            raise

    def open(self, post, setup):
        # type: (Post, Setup) -> None
        self.wind_down(post)
        if not self.has_world(post):
            raise BadInput(messages.WORLD_NOT_LOADED % (post.name, post.world_name))
        site = self.server.open(post.name, post.world_id, post.box(setup.settings))
        try:
            village = Village(site, setup, post.folder, self.ledger)
        except Exception:
            site.close()
            raise
        post.site, post.village, post.setup, post.visitors = site, village, setup, 0
        self._on_open(post)

    def wind_down(self, post):
        # type: (Post) -> None
        """Waits for its last worker to leave, because its journal must have only one writer."""
        deadline = time.time() + _WIND_DOWN_SECONDS
        while post.site is not None and post.site.is_busy():
            if time.time() > deadline:
                raise BadInput(messages.STILL_BUSY % post.name)
            time.sleep(0.02)
        self.close(post)

    def close(self, post):
        # type: (Post) -> None
        """A reply that is on its way is dropped."""
        post.is_watched = False
        if post.is_open:
            post.site.close()

    def pause(self, post):
        # type: (Post) -> None
        post.paused = True
        self._put_away(post)

    def stop(self, post):
        # type: (Post) -> None
        post.running, post.paused, post.trial = False, False, None
        self._put_away(post)

    def _put_away(self, post):
        # type: (Post) -> None
        self.close(post)
        self.pace.adjust()
        post.save()

    def check_for_reload(self):
        # type: () -> Edition
        """Whatever can be wrong with the new settings is found before any village gives up its old ones."""
        edition = self.config.read()
        running = [post for post in self.posts if post.running]
        for post in running:
            edition.setup(post.name, will_plan=True)
        for name in edition.names() + [""] * (not running):
            edition.setup(name, will_plan=False)
        boxes = [(post, post.box(edition.settings(post.name))) for post in running if not post.paused]
        for (post, box), (other, other_box) in itertools.combinations(boxes, 2):
            if post.world_id == other.world_id and box.overlap(other_box):
                raise BadInput(messages.WOULD_OVERLAP % (post.name, other.name))
        return edition
