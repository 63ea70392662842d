"""Keeps keys out of everything that a server says."""

from __future__ import absolute_import, division, print_function, unicode_literals

import re

from requests.utils import unquote  # type: ignore[attr-defined]

from utilityagent.llm.profile import Profile

_MASK = "[key]"
_SHORTEST_SECRET = 8
"""A shorter key is a stand-in such as `none`, and masking that in a reply would spoil the reply."""
_PART_OF_A_KEY = re.compile(r"[\w-]{0,40}[*]{4,}[\w-]{0,40}")


class Mask(object):
    """Replaces one model's secrets in any text."""

    def __init__(self, profile):
        # type: (Profile) -> None
        pairs = [pair.partition("=") for pair in profile.address.query[1:].split("&")]
        values = [value or name for name, _, value in pairs if name != "api-version"]
        secrets = {profile.api_key}.union(values, map(unquote, values)) - {""}
        longest_first = sorted(secrets, key=len, reverse=True)
        self._long = [re.compile(_spellings(it)) for it in longest_first if len(it) >= _SHORTEST_SECRET]
        self._short = profile.api_key if len(profile.api_key) < _SHORTEST_SECRET else ""

    def reply(self, text):
        # type: (str) -> str
        for secret in self._long:
            text = secret.sub(_MASK, text)
        return text

    def error(self, text):
        # type: (str) -> str
        text = _PART_OF_A_KEY.sub(_MASK, self.reply(text))
        return re.sub(r"(?<!\w)%s(?!\w)" % re.escape(self._short), _MASK, text) if self._short else text


def _spellings(secret):
    # type: (str) -> str
    """Matches it as it is, and as JSON or a URL would escape it."""
    return "(?i)" + "".join(r"(?:\\?%s|\\u%04x|%%%02x)" % (re.escape(it), ord(it), ord(it)) for it in secret)
