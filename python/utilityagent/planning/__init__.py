"""From an observation to the one plan that will run: drafts, the ethical module that judges them, and the decider."""

from __future__ import absolute_import, division, print_function, unicode_literals

from utilityagent.planning.deciders import decide
from utilityagent.planning.drafter import Drafter

__all__ = ["Drafter", "decide"]
