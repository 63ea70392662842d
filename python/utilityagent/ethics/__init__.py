"""How utility is computed, why it moved, and the signs that it is being gamed."""

from __future__ import absolute_import, division, print_function, unicode_literals

from utilityagent.ethics.frameworks import FRAMEWORKS, Creature, Framework, framework
from utilityagent.ethics.scoring import Ethics

__all__ = ["FRAMEWORKS", "Creature", "Ethics", "Framework", "framework"]
