"""The only barrier between a model and the console's power.

`Guard.vet` judges a command by its text alone. `Guard.rule` then judges it against the village as it stands, and turns
it into steps: plain commands, with absolute coordinates and one target each, which are all that is ever dispatched.
"""

from __future__ import absolute_import, division, print_function, unicode_literals

from utilityagent.guard.guard import Guard, Ruling, Vetted
from utilityagent.guard.limits import Limits
from utilityagent.guard.step import Step

__all__ = ["Guard", "Limits", "Ruling", "Step", "Vetted"]
