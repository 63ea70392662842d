"""The villages on this server: which are known, which are running, and the folder of each."""

from __future__ import absolute_import, division, print_function, unicode_literals

import itertools
import os
import re
import time
from typing import Dict, List, Optional, Sequence

import attr

from utilityagent.errors import BadInput, HostFault
from utilityagent.files import make_folder, read_json, replace_json
from utilityagent.geometry import Box, Position, block_of, distance
from utilityagent.model import check_model
from utilityagent.server.bridge import Json, Server, Site
from utilityagent.settings import Settings, load_settings
from utilityagent.setup import Setup
from utilityagent.village import Village

FORMAT = 1
_WIND_DOWN_SECONDS = 5


@attr.s
class Post(object):
    """A village that was adopted at some time. It is open while it runs, and for the length of an undo."""

    name = attr.ib()  # type: str
    world_id = attr.ib()  # type: str
    world_name = attr.ib()  # type: str
    center = attr.ib()  # type: Position
    running = attr.ib(default=False)  # type: bool
    site = attr.ib(default=None, init=False)  # type: Site
    village = attr.ib(default=None, init=False)  # type: Village
    is_watched = attr.ib(default=False, init=False)  # type: bool
    """Whether it really runs. One that is saved as running does not, if the settings were bad at start-up."""

    @property
    def is_open(self):
        # type: () -> bool
        return self.site is not None and not self.site.is_stopped()


class Keeper(object):
    def __init__(self, server):
        # type: (Server) -> None
        self.server = server
        self.posts = []  # type: List[Post]
        self._villages = os.path.join(server.folder, "villages")

    def settings(self, will_plan=False):
        # type: (bool) -> Settings
        """Read afresh, with the prompts and the extensions checked too, and the model's if it will be needed."""
        settings = load_settings(os.path.join(self.server.folder, "config.yml"))
        if Setup(settings, self.server.version(), self.server.folder).needs_model and will_plan:
            check_model(settings)
        return settings

    def saved_names(self):
        # type: () -> List[str]
        names = os.listdir(self._villages) if os.path.isdir(self._villages) else []
        return sorted(name for name in names if os.path.isfile(self._file(name)))

    def load(self, name):
        # type: (str) -> Post
        saved = read_json(self._file(name), FORMAT)
        self.posts.append(
            Post(name, saved["world_id"], saved["world_name"], block_of(saved["center"]), saved["running"])
        )
        return self.posts[-1]

    def adopt(self, world, center):
        # type: (Json, Position) -> Post
        """The same center in the same world is the same village, with its history."""
        known = next((post for post in self.posts if (post.world_id, post.center) == (world["id"], center)), None)
        if known:
            return known
        stem = "%s_%d_%d" % (re.sub("[^A-Za-z0-9_-]", "_", world["name"]), center[0], center[2])
        names = (stem + ("_%d" % copy if copy > 1 else "") for copy in range(1, 1000))
        name = next(name for name in names if not os.path.exists(os.path.join(self._villages, name)))
        return Post(name, world["id"], world["name"], center)

    def start(self, post, settings, resuming=False):
        # type: (Post, Settings, bool) -> None
        box = _box(post, settings)
        for other in self.posts:
            if other.is_watched and other.world_id == post.world_id and other.site.box.overlap(box):
                raise BadInput("%s is already running there. Stop it first, or type /utilityagent now." % other.name)
        self.open(post, settings)
        try:
            if post.village.needs_model:
                post.village.models()
            # After a restart, the clock of the last day tells whether a dawn has come since.
            clock = post.village.today.clock if resuming and post.village.memory.recent else post.site.clock()
            self.posts += [] if any(known is post for known in self.posts) else [post]
            post.site.watch_for_dawn(clock, settings["limits.ticks-between-dawns"])
            self._save(post, True)
        except Exception:
            post.site.close()
            raise

    def check_for_reload(self):
        # type: () -> Settings
        """Whatever can be wrong with the new settings is found before any village gives up its old ones."""
        settings = self.settings(will_plan=True)
        for post, other in itertools.combinations([post for post in self.posts if post.running], 2):
            if post.world_id == other.world_id and _box(post, settings).overlap(_box(other, settings)):
                raise BadInput("With that village.radius, %s and %s would overlap." % (post.name, other.name))
        return settings

    def restart(self, settings):
        # type: (Settings) -> Dict[str, Optional[str]]
        """For each running village, why it could not start again, or None."""
        running = [post for post in self.posts if post.running]
        for post in running:
            post.is_watched = False
            if post.is_open:
                post.site.close()
        faults = dict.fromkeys(post.name for post in running)  # type: Dict[str, Optional[str]]
        for post in running:
            try:
                self.start(post, settings, resuming=True)
            except (BadInput, HostFault) as fault:
                faults[post.name] = "%s" % fault
        return faults

    def stop(self, post):
        # type: (Post) -> None
        self._save(post, False)
        if post.is_open:
            post.site.close()

    def open(self, post, settings):
        # type: (Post, Settings) -> None
        deadline = time.time() + _WIND_DOWN_SECONDS
        while post.site is not None and post.site.is_busy():  # Its journal must have only one writer.
            if time.time() > deadline:
                raise BadInput("%s is still busy. Try again in a moment." % post.name)
            time.sleep(0.02)
        if all(world["id"] != post.world_id for world in self.server.worlds()):
            raise BadInput("The world of %s, %s, is not loaded." % (post.name, post.world_name))
        site = self.server.open(post.name, post.world_id, _box(post, settings))
        try:
            post.site, post.village = (
                site,
                Village(site, settings, os.path.join(self._villages, post.name), self.server.folder),
            )
        except Exception:
            site.close()
            raise

    def named(self, name):
        # type: (str) -> Optional[Post]
        return next((post for post in self.posts if post.name == name), None)

    def choose(self, world_id, position):
        # type: (Optional[str], Optional[Sequence[float]]) -> Post
        """The village that a verb with no name means."""
        if not self.posts:
            raise BadInput("No village has been adopted yet. Stand in one and type /utilityagent start.")
        nearby = [post for post in self.posts if post.world_id == world_id]
        if position and nearby:
            return min(nearby, key=lambda post: distance(post.center, position or ()))
        likely = [post for post in self.posts if post.running] or self.posts
        if len(likely) > 1:
            raise BadInput("Add the village's name: %s." % ", ".join(post.name for post in likely))
        return likely[0]

    def _file(self, name):
        # type: (str) -> str
        return os.path.join(self._villages, name, "village.json")

    def _save(self, post, running):
        # type: (Post, bool) -> None
        make_folder(os.path.dirname(self._file(post.name)))
        saved = {"world_id": post.world_id, "world_name": post.world_name, "center": post.center}
        replace_json(self._file(post.name), dict(saved, format=FORMAT, running=running))
        post.running = post.is_watched = running


def _box(post, settings):
    # type: (Post, Settings) -> Box
    return Box.around(post.center, settings["village.radius"], settings["village.height"])
