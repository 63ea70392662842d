"""Random numbers that are the same on both interpreters, which Python's own are not."""

from __future__ import absolute_import, division, print_function, unicode_literals

import hashlib


class Dice(object):
    """A sequence that follows from its seed."""

    def __init__(self, seed):
        # type: (str) -> None
        self._seed = seed
        self._throws = 0

    def below(self, limit):
        # type: (int) -> int
        self._throws += 1
        digest = hashlib.sha256(("%s %d" % (self._seed, self._throws)).encode("utf-8")).hexdigest()
        return int(int(digest[:15], 16) % limit)

    def between(self, least, most):
        # type: (int, int) -> int
        return least + self.below(most - least + 1)
