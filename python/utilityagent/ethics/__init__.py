"""Stage 2: what counts, and so what the village's utility is."""

from __future__ import absolute_import, division, print_function, unicode_literals

from utilityagent.ethics.frameworks import FRAMEWORKS, Creature, Framework, framework
from utilityagent.ethics.scoring import Ethics

__all__ = ["FRAMEWORKS", "Creature", "Ethics", "Framework", "framework"]
