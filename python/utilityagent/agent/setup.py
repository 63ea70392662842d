"""Everything that follows from the settings and the files beside them, with all that can be wrong found at once."""

from __future__ import absolute_import, division, print_function, unicode_literals

import os
from typing import Optional

from utilityagent.config import Settings
from utilityagent.config.templates import Templates
from utilityagent.ethics import Ethics
from utilityagent.extensions import Catalog, extension_files
from utilityagent.guard import Guard
from utilityagent.minecraft.ids import Ids
from utilityagent.planning.planners.lookahead import NEEDS_THE_SANDBOX
from utilityagent.util.errors import BadInput
from utilityagent.util.text import plain, suggestion


class Setup(object):
    def __init__(self, settings, version, home=None, can_fork=True):
        # type: (Settings, str, Optional[str], bool) -> None
        """`home` is the folder of config.yml, which may also hold `prompts` and `extensions`. Raises `BadInput`."""
        self.settings = settings
        self.ids = Ids(version)
        self.guard = Guard(settings, self.ids)
        self.catalog = Catalog(extension_files(settings, home))
        self.planner = self.catalog.planner(settings)
        if self.planner.needs_forks and not can_fork:
            raise BadInput(NEEDS_THE_SANDBOX)
        self.actions = self.catalog.menu(settings)
        self.ethics = Ethics.of(self.catalog.framework(settings), settings)
        creatures = [kind for kind in self.ids.entities if self.ids.nature(kind) != "thing"]
        for kind in sorted(set(self.ethics.weights) - set(creatures)):
            raise BadInput("ethics.weights: %s is not a creature.%s" % (plain(kind, 40), suggestion(kind, creatures)))
        deliberates = settings["agent.decider"] != "free"
        asks_for_estimates = deliberates and settings["agent.estimator"] == "model"
        self.needs_model = self.planner.uses_model or asks_for_estimates
        needs = {
            "ethics": None if self.ethics.is_the_usual else "the ethics settings",
            "prices": "costs.enabled" if settings["costs.enabled"] else None,
            "feedback": "agent.decider" if deliberates else None,
        }
        self.templates = Templates(
            settings,
            home and os.path.join(home, "prompts"),
            {name: why for name, why in needs.items() if why and self.planner.uses_model},
        )
