"""Where plans come from. All but `model` need no model, and serve as controls and for a first try."""

from __future__ import absolute_import, division, print_function, unicode_literals

from utilityagent.planning.planners.built_in import PLANNERS
from utilityagent.planning.planners.definition import Planner, planner

__all__ = ["PLANNERS", "Planner", "planner"]
