"""How often anybody may ask."""

from __future__ import absolute_import, division, print_function, unicode_literals

import math
import threading
from collections import OrderedDict
from typing import Callable, Tuple

from utilityagent.messages import web
from utilityagent.server.web.exchange import Refused

_MOST_REMEMBERED = 1000


class RateLimit(object):
    """A token bucket for each asker."""

    def __init__(self, at_once, each_second, clock):
        # type: (int, float, Callable[[], float]) -> None
        self._at_once, self._each_second, self._clock = at_once, each_second, clock
        self._buckets = OrderedDict()  # type: OrderedDict[str, Tuple[float, float]]
        self._lock = threading.Lock()

    def spend(self, asker):
        # type: (str) -> None
        with self._lock:
            now = self._clock()
            tokens, then = self._buckets.pop(asker, (self._at_once, now))
            tokens = min(self._at_once, tokens + max(0, now - then) * self._each_second)
            self._buckets[asker] = (tokens - 1 if tokens >= 1 else tokens, now)
            if len(self._buckets) > _MOST_REMEMBERED:
                self._buckets.popitem(last=False)
        if tokens < 1:
            raise Refused(429, web.TOO_OFTEN, {"Retry-After": "%d" % math.ceil((1 - tokens) / self._each_second)})
