"""Closing an interpreter waits for each non-daemon thread that it has met. PySpigot spares only the scheduler's."""

import sys

threading = sys.modules.get("threading")


def next_to_wait_for():
    living = [thread for thread in threading.enumerate() if thread.isAlive() and not thread.isDaemon()]
    return next((thread for thread in living if "Craft Scheduler Thread" not in thread.getName()), None)


if threading:
    threading._pickSomeNonDaemonThread = next_to_wait_for
