"""Stage 1: what is in the village at dawn."""

from __future__ import absolute_import, division, print_function, unicode_literals

from utilityagent.observe.hazards import DARK, DROP, Hazard
from utilityagent.observe.observation import Observation, observe

__all__ = ["DARK", "DROP", "Hazard", "Observation", "observe"]
