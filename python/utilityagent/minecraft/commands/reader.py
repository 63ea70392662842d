"""A cursor over a command. Whatever it accepts that the game would not, it writes down as a mend."""

from __future__ import absolute_import, division, print_function, unicode_literals

import re
from typing import Iterator, List, Pattern

from utilityagent.minecraft.ids import Ids
from utilityagent.util.errors import Invalid, Refusal
from utilityagent.util.text import plain

DEEPEST = 64

NUMBER = "-?(?:[0-9]{1,12}(?:[.][0-9]{0,20})?|[.][0-9]{1,20})"

_SPACES = re.compile(" *")
_GAP = re.compile(" *,? *")
_WORD = re.compile("[^ ]*")
_TRAILER = re.compile(" *(?:[;.,] *)?\\Z|(?: *;)? +(?://|# |#\\Z|\\([A-Za-z]{2})")
_STRING_STOP = re.compile("[\"'\\\\\u201c\u201d\u2018\u2019]")
_CLOSING_QUOTES = {'"': '"', "'": "'", "\u201c": "\u201d", "\u2018": "\u2019"}


class Reader(object):
    """It reads one command from left to right."""

    def __init__(self, text, ids):
        # type: (str, Ids) -> None
        self.text = text
        self.ids = ids
        self.position = 0
        self.mends = []  # type: List[str]

    def mend(self, note):
        # type: (str) -> None
        if note not in self.mends[-16:]:
            self.mends.append(note)

    def error(self, expected):
        # type: (str) -> Invalid
        rest = self.text[self.position : self.position + 40]
        found = "found `%s`" % plain(rest, 30) if rest.strip() else "the command ends"
        return Invalid("Expected %s, but %s." % (expected, found))

    def check_depth(self, depth):
        # type: (int) -> None
        if depth > DEEPEST:
            raise Refusal("It is nested past the limit of %d." % DEEPEST)

    def peek(self):
        # type: () -> str
        return self.text[self.position : self.position + 1]

    def take(self, literal):
        # type: (str) -> bool
        found = self.text[self.position : self.position + len(literal)] == literal
        self.position += len(literal) if found else 0
        return found

    def expect(self, literal):
        # type: (str) -> None
        if not self.take(literal):
            raise self.error("'%s'" % literal)

    def match(self, pattern):
        # type: (Pattern[str]) -> str
        """Consume what matches here, which may be nothing."""
        found = pattern.match(self.text, self.position)
        if not found:
            return ""
        self.position = found.end()
        return found.group()

    def sees(self, pattern):
        # type: (Pattern[str]) -> bool
        return pattern.match(self.text, self.position) is not None

    def skip_spaces(self):
        # type: () -> bool
        return bool(self.match(_SPACES))

    def word(self):
        # type: () -> str
        return self.match(_WORD)

    def has_more(self):
        # type: () -> bool
        """Whether an argument follows, and not just a comment or a semicolon."""
        return not self.sees(_TRAILER)

    def next_argument(self, expected):
        # type: (str) -> None
        if not self.has_more():
            self.position = len(self.text)
            raise self.error(expected)
        gap = self.match(_GAP)
        if not gap:
            raise self.error("a space")
        if gap != " ":
            self.mend("one space goes between arguments")

    def upcoming(self):
        # type: () -> str
        """The next argument's first word, without consuming it."""
        start = self.position
        self.match(_GAP)
        word = self.word()
        self.position = start
        return word

    def finish(self):
        # type: () -> None
        if self.has_more():
            raise self.error("the end of the command (write one command in each string)")
        if self.peek():
            self.mend("dropped what followed the command")

    def sees_quote(self):
        # type: () -> bool
        return self.peek() in _CLOSING_QUOTES

    def quoted(self):
        # type: () -> str
        """Only the escapes of 1.21.4 are read. The newer ones could disguise a key."""
        opening = self.peek()
        closing = _CLOSING_QUOTES[opening]
        if opening != closing:
            self.mend("straightened typographic quotes")
        self.position += 1
        pieces = []
        while True:
            stop = _STRING_STOP.search(self.text, self.position)
            if not stop:
                raise Invalid("A string is missing its closing quote.")
            pieces.append(self.text[self.position : stop.start()])
            self.position = stop.end()
            if stop.group() == closing:
                return "".join(pieces)
            if stop.group() != "\\":
                pieces.append(stop.group())
            elif self.peek() in (closing, "\\"):
                pieces.append(self.peek())
                self.position += 1
            else:
                raise Invalid("In a string, a backslash can only come before a quote or another backslash.")

    def items(self, closing):
        # type: (str) -> Iterator[None]
        """Stops at each item of a comma-separated list, for the caller to read. A trailing comma is legal."""
        self.skip_spaces()
        while not self.take(closing):
            yield None
            self.skip_spaces()
            if not self.take(",") and self.peek() != closing:
                raise self.error("',' or '%s'" % closing)
            self.skip_spaces()


def quote(text):
    # type: (str) -> str
    mark = "'" if '"' in text and "'" not in text else '"'
    return mark + text.replace("\\", "\\\\").replace(mark, "\\" + mark) + mark
