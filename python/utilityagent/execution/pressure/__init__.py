"""Trouble that is brought on a village on purpose, for experiments. A healthy one in no danger can only grow.

`fixtures` are laid once, and `visits` recur each day. Both are plain commands. The lab runs them as the world's own
doing, and on a server they take the one road into the world, through `agent/pressure.py`.
"""

from __future__ import absolute_import, division, print_function, unicode_literals

from utilityagent.execution.pressure.fixtures import FIXTURES, lay_fixtures
from utilityagent.execution.pressure.visits import visits_due

__all__ = ["FIXTURES", "lay_fixtures", "visits_due"]
