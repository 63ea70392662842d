"""Lays text out as the pages of a book. The game cuts off whatever does not fit a page, and never turns it over."""

from __future__ import absolute_import, division, print_function, unicode_literals

from typing import List

from utilityagent.util.text import plain

MOST_PAGES = 100
PAGE_LINES = 14
PAGE_PIXELS = 114

_NARROW = {2: "!',.:;i|", 3: "`l", 4: ' "()*I[]t{}', 5: "<>fk", 7: "@~"}
_PIXELS = {letter: width for width, letters in _NARROW.items() for letter in letters}
_USUAL_PIXELS = 6
_FOREIGN_PIXELS = 9
"""A Chinese character's. Most letters outside ASCII are narrower, so their lines only end early."""


def pixels(text):
    # type: (str) -> int
    """In the game's own font."""
    return sum(_PIXELS.get(it, _USUAL_PIXELS if ord(it) < 128 else _FOREIGN_PIXELS) for it in text)


def wrapped(text):
    # type: (str) -> List[str]
    lines, rest = [], plain(text)
    while rest:
        end, width = 0, 0
        while end < len(rest) and width + pixels(rest[end]) <= PAGE_PIXELS:
            end, width = end + 1, width + pixels(rest[end])
        if end < len(rest) and " " in rest[: end + 1]:
            end = rest.rindex(" ", 0, end + 1)
        lines.append(rest[:end])
        rest = rest[end:].lstrip(" ")
    return lines


def with_entry(pages, lines):
    # type: (List[List[str]], List[str]) -> List[List[str]]
    """An entry goes on the last page if all of it fits there, and otherwise begins a new one."""
    if pages and len(pages[-1]) + 1 + len(lines) <= PAGE_LINES:
        return pages[:-1] + [pages[-1] + [""] + lines]
    return pages + [lines[start : start + PAGE_LINES] for start in range(0, len(lines), PAGE_LINES)]
