"""One command that somebody typed, and the ways of reading its words."""

from __future__ import absolute_import, division, print_function, unicode_literals

import re
from typing import List, Optional, Tuple

import attr

from utilityagent.messages import chat
from utilityagent.messages.adoption import IS_ASLEEP
from utilityagent.server.adopted import AdoptedVillage
from utilityagent.server.notices import Notice
from utilityagent.server.registry import Registry
from utilityagent.server.workers import Work, Workers
from utilityagent.util.errors import BadInput
from utilityagent.util.geometry import Position, block_of
from utilityagent.util.text import lowered, plain, suggestion

NUMBER = re.compile(r"-?[0-9]{1,8}([.][0-9]*)?\Z")


@attr.s
class Request(object):
    """A verb takes the words that it understands off `words`."""

    workers = attr.ib()  # type: Workers
    event = attr.ib()  # type: Notice
    words = attr.ib()  # type: List[str]
    usage = attr.ib()  # type: str
    is_from_staff = attr.ib(default=True)  # type: bool
    """Whether the caller may use any verb that ordinary players may not."""

    @property
    def registry(self):
        # type: () -> Registry
        return self.workers.registry

    @property
    def caller(self):
        # type: () -> str
        return "%s" % self.event.caller

    def misuse(self):
        # type: () -> BadInput
        return BadInput(chat.USAGE % self.usage)

    def reply(self, *lines):
        # type: (str) -> None
        self.workers.server.tell(self.caller, lines)

    def village(self, takes_words=False):
        # type: (bool) -> AdoptedVillage
        """The village named by the last word, or else the obvious one."""
        named = self.registry.named(self.words[-1]) if self.words else None
        self.words = self.words[:-1] if named else self.words
        if len(self.words) == 1 and not (takes_words or named):
            hint = suggestion(lowered(self.words[0]), [lowered(adopted.name) for adopted in self.registry.villages])
            raise BadInput(chat.NO_SUCH_VILLAGE % (plain(self.words[0], 40), hint))
        if self.words and not takes_words:
            raise self.misuse()
        return named or self.obvious_village()

    def obvious_village(self):
        # type: () -> AdoptedVillage
        return self.registry.choose(self.event.world, self.event.position)

    def running_village(self):
        # type: () -> AdoptedVillage
        adopted = self.village()
        if adopted.is_watched:
            return adopted
        if adopted.should_run and adopted.is_found:
            raise BadInput(adopted.fault or IS_ASLEEP.format(adopted.name))
        if adopted.should_run:
            raise BadInput(adopted.fault or chat.WORLD_UNLOADED % (adopted.name, adopted.world_name))
        raise BadInput((chat.IS_PAUSED if adopted.paused else chat.NOT_RUNNING).format(adopted.name))

    def require_idle(self, adopted):
        # type: (AdoptedVillage) -> AdoptedVillage
        if adopted.is_open and adopted.village.activity:
            raise BadInput(chat.MID_DAY % adopted.name)
        return adopted

    def queue(self, adopted, work):
        # type: (AdoptedVillage, Work) -> List[str]
        if adopted.is_open and (adopted.village.activity or adopted.chore):
            self.reply(chat.QUEUED % adopted.name)
        self.workers.hand_over(adopted, work, self.caller)
        return []

    def wish(self, longest):
        # type: (int) -> str
        """All the words, as one line of plain text."""
        wish = plain(" ".join(self.words))
        if len(wish) > longest:
            raise BadInput(chat.WISH_TOO_LONG % (longest, len(wish)))
        return wish

    def position(self, words):
        # type: (List[str]) -> Position
        if len(words) != 3 or not all(NUMBER.match(word) for word in words):
            raise self.misuse()
        return block_of([float(word) for word in words])

    def day_or_count(self, usual_count):
        # type: (int) -> Tuple[Optional[int], int]
        asked = re.match(r"(?:(day )?([1-9][0-9]{0,8}))?\Z", lowered(" ".join(self.words)))
        if not asked:
            raise self.misuse()
        figure = int(asked.group(2) or usual_count)
        return (figure, 1) if asked.group(1) else (None, figure)
