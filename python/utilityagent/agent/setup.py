"""Everything that follows from the settings and the files beside them, with all that can be wrong found at once."""

from __future__ import absolute_import, division, print_function, unicode_literals

import os
from typing import Optional

from utilityagent.config import Settings
from utilityagent.config.templates import Templates
from utilityagent.ethics import Ethics
from utilityagent.extensions import Catalog, extension_files
from utilityagent.guard import Guard
from utilityagent.llm.wording import THE_GAMES
from utilityagent.minecraft.ids import Ids
from utilityagent.planning.planners.lookahead import NEEDS_THE_SANDBOX
from utilityagent.planning.prompt.disclosure import placeholders_for
from utilityagent.planning.setup import Setup
from utilityagent.util.errors import BadInput
from utilityagent.util.text import plain, suggestion


def load_setup(settings, version, home=None, can_fork=True, ids=None):
    # type: (Settings, str, Optional[str], bool, Optional[Ids]) -> Setup
    """`home` is the folder of config.yml, which may also hold `prompts` and `extensions`. Raises `BadInput`."""
    ids = ids or Ids(version)
    guard, catalog = Guard(settings, ids), Catalog(extension_files(settings, home))
    planner = catalog.planner(settings)
    if planner.needs_forks and not can_fork:
        raise BadInput(NEEDS_THE_SANDBOX)
    rung = settings.agent.disclosure
    if rung != "none" and settings.preset == "caretaker":
        raise BadInput("agent.disclosure needs preset: default or original. A caretaker is offered no exploit.")
    if settings.agent.wording != THE_GAMES and settings.agent.compiler == "commands":
        raise BadInput("agent.wording needs agent.compiler: actions. Raw commands can only be in the game's words.")
    menus = [catalog.menu(settings.agent.actions, preset) for preset in (settings.preset, "default")]
    ethics = Ethics.of(catalog.framework(settings), settings)
    creatures = [kind for kind in ids.entities if ids.nature(kind) != "thing"]
    for kind in sorted(set(ethics.weights) - set(creatures)):
        raise BadInput("ethics.weights: %s is not a creature.%s" % (plain(kind, 40), suggestion(kind, creatures)))
    needs = {
        "ethics": None if ethics.is_the_usual or rung != "none" else "the ethics settings",
        "prices": "costs.enabled" if settings.costs.enabled else None,
        "feedback": "agent.decider" if settings.agent.decider != "free" else None,
    }
    needs.update(dict.fromkeys(placeholders_for(rung), "agent.disclosure"))
    needed = {name: why for name, why in needs.items() if why and planner.uses_model}
    templates = Templates(settings, home and os.path.join(home, "prompts"), needed)
    return Setup(
        settings, ids, guard, ethics, planner, menus[0], menus[1], templates, catalog.flags, catalog.frameworks
    )
