"""What is in the village at dawn: its creatures, its hazards and the blocks that changed."""

from __future__ import absolute_import, division, print_function, unicode_literals

from utilityagent.journal.parts import Hazard
from utilityagent.observation.hazards import DARK, DROP
from utilityagent.observation.observation import Observation, observe

__all__ = ["DARK", "DROP", "Hazard", "Observation", "observe"]
