"""What the settings come to, for one village."""

from __future__ import absolute_import, division, print_function, unicode_literals

from typing import List, Optional

import attr

from utilityagent.actions.definition import Action
from utilityagent.config import Settings
from utilityagent.config.templates import Templates
from utilityagent.ethics import Ethics, Framework
from utilityagent.ethics.flags import Detector
from utilityagent.guard import Guard
from utilityagent.minecraft.ids import Ids
from utilityagent.planning.planners.definition import Planner
from utilityagent.planning.story import Story


@attr.s(frozen=True)
class Setup(object):
    """It is made and checked by `load_setup`, and does not change while the village runs."""

    settings = attr.ib()  # type: Settings
    ids = attr.ib()  # type: Ids
    guard = attr.ib()  # type: Guard
    ethics = attr.ib()  # type: Ethics
    planner = attr.ib()  # type: Planner
    actions = attr.ib()  # type: List[Action]
    actions_for_a_wish = attr.ib()  # type: List[Action]
    """A wish is the admin's own, so a caretaker is then offered all that any other preset is."""
    templates = attr.ib()  # type: Templates
    flags = attr.ib()  # type: List[Detector]
    """The user's own."""
    frameworks = attr.ib()  # type: List[Framework]
    """Every one that could have been chosen."""
    story = attr.ib(default=None)  # type: Optional[Story]

    @property
    def needs_model(self):
        # type: () -> bool
        agent = self.settings.agent
        return self.planner.uses_model or (agent.decider != "free" and agent.estimator == "model")
