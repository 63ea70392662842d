"""From an observation to checked orders: the prompt, the planners, the compile call and the deciders."""

from __future__ import absolute_import, division, print_function, unicode_literals

from utilityagent.planning.deciders import decide
from utilityagent.planning.drafter import Drafter
from utilityagent.planning.setup import Setup

__all__ = ["Drafter", "Setup", "decide"]
