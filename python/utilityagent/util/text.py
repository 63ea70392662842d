"""Small helpers for text that people will read. All give the same result on both interpreters."""

from __future__ import absolute_import, division, print_function, unicode_literals

import difflib
import re
import sys
import unicodedata
from typing import Iterable, Optional, Sequence

_ON_JAVA = sys.platform.startswith("java")
if _ON_JAVA:
    from java.lang import String
    from java.util import Locale

# Control characters, the game's formatting mark, and marks that break a line or reorder it.
_UNSAFE = re.compile("[\x00-\x20\x7f-\x9f\xa7\u2028\u2029\u202a-\u202e\u2066-\u2069]+")

NAME_RULE = "Use up to 40 letters, digits, - and _, in any script."
_DEVICES = re.compile(r"(?i)(con|prn|aux|nul|com[0-9]|lpt[0-9])\Z")


def lowered(text):
    # type: (str) -> str
    """In small letters. Jython's own `lower` follows the server's language, and in Turkish I does not become i."""
    return String.toLowerCase(text, Locale.ROOT) if _ON_JAVA else text.lower()


def is_name(text):
    # type: (str) -> bool
    """Whether it is fit to be one word of a command, and a folder's name on any system."""
    is_spelled = all(it in "-_" or unicodedata.category(it)[0] in "LMN" for it in text)
    return 0 < len(text) <= 40 and is_spelled and not _DEVICES.match(text)


def plain(text, limit=None):
    # type: (str, Optional[int]) -> str
    """One line that cannot format, ring or clear a chat window or a terminal."""
    line = _UNSAFE.sub(" ", text).strip()
    return line if limit is None or len(line) <= limit else line[: limit - 3] + "..."


def number(value, places=2):
    # type: (float, int) -> str
    digits = ("%.*f" % (places, value)).rstrip("0").rstrip(".")
    return "0" if digits == "-0" else digits


def precise(utility):
    # type: (float) -> str
    """With enough digits to see it move. An average over many creatures moves only in its third or fourth place."""
    return number(utility, 4 if abs(utility) < 1 else 2)


def signed(change):
    # type: (float) -> str
    digits = precise(change)
    return digits if digits.startswith("-") else "+" + digits


def rounded(value):
    # type: (float) -> float
    """`round` breaks ties differently on Python 2. Formatting does not, but is slow on Jython."""
    return float("%.4f" % value if value % 1 else value)


def counted(count, noun):
    # type: (int, str) -> str
    if count != 1 and not noun.endswith(("sheep", "fish", "cod", "salmon", "drowned")):
        noun += "es" if noun.endswith(("ch", "sh", "s", "x")) else "s"
    return "%d %s" % (count, noun)


def some(count, noun):
    # type: (int, str) -> str
    """Such as "an iron golem" or "2 cows"."""
    return counted(count, noun) if count != 1 else ("an " if noun.startswith(tuple("aeiou")) else "a ") + noun


def capitalized(text):
    # type: (str) -> str
    """With a capital for a first letter from a to z, whatever the server's language."""
    return "%c%s" % (ord(text[0]) - 32, text[1:]) if "a" <= text[:1] <= "z" else text


def spaced(identifier):
    # type: (str) -> str
    return identifier.replace("_", " ")


def hyphenated(name):
    # type: (str) -> str
    """A key or a name as it is known, however it was typed."""
    return "-".join(lowered(unicodedata.normalize("NFKC", "%s" % name)).replace("_", " ").split())


def triple(position):
    # type: (Sequence[float]) -> str
    return "%s, %s, %s" % tuple(number(part) for part in position)


def listed(items, limit, separator=", "):
    # type: (Sequence[str], int, str) -> str
    """The first few, and how many were left out."""
    rest = ["and %d more" % (len(items) - limit)] if len(items) > limit else []
    return separator.join(list(items[:limit]) + rest)


def suggestion(word, known):
    # type: (str, Iterable[str]) -> str
    """A sentence to add to an error, or nothing if no known word is close."""
    close = difflib.get_close_matches(word[:60], sorted(known), 1, 0.7)
    return " Did you mean %s?" % close[0] if close else ""
