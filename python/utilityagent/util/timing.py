"""The processor time of the calling thread, which leaves out its waits for the server's ticks."""

from __future__ import absolute_import, division, print_function, unicode_literals

import sys
import time


def thread_seconds():
    # type: () -> float
    if sys.version_info[0] > 2:
        return time.thread_time()
    else:
        from java.lang.management import ManagementFactory

        return ManagementFactory.getThreadMXBean().getCurrentThreadCpuTime() / 1e9
