"""Everything that a user's own file may import. docs/research/extending.md has examples."""

from __future__ import absolute_import, division, print_function, unicode_literals

from utilityagent.actions.definition import Choice, Count, Work, action
from utilityagent.ethics import framework
from utilityagent.ethics.flags import flag
from utilityagent.planning.planners import planner
from utilityagent.util.errors import Refusal

__all__ = ["Choice", "Count", "Refusal", "Work", "action", "flag", "framework", "planner"]
