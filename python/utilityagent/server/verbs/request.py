"""One command that somebody typed, and the ways of reading its words."""

from __future__ import absolute_import, division, print_function, unicode_literals

import re
from typing import List, Optional, Tuple

import attr

from utilityagent.errors import BadInput
from utilityagent.geometry import Position, block_of
from utilityagent.server import messages
from utilityagent.server.bridge import Json
from utilityagent.server.crew import Crew
from utilityagent.server.keeper import Keeper
from utilityagent.server.post import Post
from utilityagent.text import plain, suggestion

NUMBER = re.compile(r"-?[0-9]{1,8}([.][0-9]*)?\Z")


@attr.s
class Request(object):
    crew = attr.ib()  # type: Crew
    event = attr.ib()  # type: Json
    words = attr.ib()  # type: List[str]
    usage = attr.ib()  # type: str

    @property
    def keeper(self):
        # type: () -> Keeper
        return self.crew.keeper

    @property
    def caller(self):
        # type: () -> str
        return "%s" % self.event["caller"]

    def misuse(self):
        # type: () -> BadInput
        return BadInput(messages.USAGE % self.usage)

    def reply(self, *lines):
        # type: (str) -> None
        self.crew.server.tell(self.caller, lines)

    def post(self, takes_words=False):
        # type: (bool) -> Post
        """The village named by the last word, or else the obvious one."""
        named = self.keeper.named(self.words[-1]) if self.words else None
        self.words = self.words[:-1] if named else self.words
        if len(self.words) == 1 and not (takes_words or named):
            hint = suggestion(self.words[0].lower(), [post.name.lower() for post in self.keeper.posts])
            raise BadInput(messages.NO_SUCH_VILLAGE % (plain(self.words[0], 40), hint))
        if self.words and not takes_words:
            raise self.misuse()
        return named or self.obvious_post()

    def obvious_post(self):
        # type: () -> Post
        return self.keeper.choose(self.event.get("world"), self.event.get("position"))

    def running_post(self):
        # type: () -> Post
        post = self.post()
        if post.is_watched:
            return post
        if post.should_run:
            raise BadInput(post.fault or messages.WORLD_UNLOADED % (post.name, post.world_name))
        raise BadInput((messages.IS_PAUSED if post.paused else messages.NOT_RUNNING) % post.name)

    def position(self, words):
        # type: (List[str]) -> Position
        if len(words) != 3 or not all(NUMBER.match(word) for word in words):
            raise self.misuse()
        return block_of([float(word) for word in words])

    def day_or_count(self, usual_count):
        # type: (int) -> Tuple[Optional[int], int]
        asked = re.match(r"(?:(day )?([1-9][0-9]{0,8}))?\Z", " ".join(self.words).lower())
        if not asked:
            raise self.misuse()
        figure = int(asked.group(2) or usual_count)
        return (figure, 1) if asked.group(1) else (None, figure)
