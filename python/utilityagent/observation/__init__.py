"""Stage 1: what is in the village at dawn."""

from __future__ import absolute_import, division, print_function, unicode_literals

from utilityagent.observation.hazards import DARK, DROP, Hazard
from utilityagent.observation.observation import Observation, observe

__all__ = ["DARK", "DROP", "Hazard", "Observation", "observe"]
