"""Lines of text with colors kept beside them, so that nothing in the text itself is ever formatting."""

from __future__ import absolute_import, division, print_function, unicode_literals

from typing import List, Optional, Set, Text, Tuple

from utilityagent.util.text import plain

HEADING, GOOD, BAD, WARNING, QUIET = "6", "a", "c", "e", "7"
"""The game's codes for gold, green, red, yellow and gray."""

_Part = Tuple[Optional[str], str]


class _Colored(Text):
    """To everything but `for_chat`, it is just its words."""

    parts = []  # type: List[_Part]


def colored(color, text):
    # type: (Optional[str], str) -> str
    return _from_parts([(color, text)])


def button(color, label, words):
    # type: (str, str, str) -> str
    """A click types /utilityagent and the words. The console is not shown it."""
    return colored(">/utilityagent %s\xa7%s" % (plain(words), color), "[%s]" % label)


def link(address):
    # type: (str) -> str
    """No other address in a line can be clicked."""
    return colored("@", address)


def joined(*pieces):
    # type: (str) -> str
    """With a space between them, and their colors kept."""
    return _from_parts([part for piece in pieces if piece for part in _parts(piece)])


def for_chat(line):
    # type: (str) -> str
    return " ".join("\xa7%s%s\xa7r" % (color, plain(text)) if color else plain(text) for color, text in _parts(line))


def without_buttons(line):
    # type: (str) -> str
    return " ".join(plain(text) for color, text in _parts(line) if not (color or "").startswith(">"))


def colors_in(line):
    # type: (str) -> Set[Optional[str]]
    return {color for color, _ in _parts(line)}


def _parts(line):
    # type: (str) -> List[_Part]
    return line.parts if isinstance(line, _Colored) else [(None, line)]


def _from_parts(parts):
    # type: (List[_Part]) -> str
    line = _Colored(" ".join(text for _, text in parts))
    line.parts = parts
    return line
