"""What the model is told: the values of the placeholders in the templates, which are in `prompts/`.

Every word comes from an id of the game's, from the model's own plans, or from us. Nothing that a player wrote gets in
but by `wishes.py`. Each part has a budget of characters, and says what it left out.
"""

from __future__ import absolute_import, division, print_function, unicode_literals

from typing import Dict

from utilityagent.journal.memory import Memory
from utilityagent.observation import Observation
from utilityagent.planning.prompt.creatures import describe_causes, describe_creatures
from utilityagent.planning.prompt.history import describe_history, describe_refusals
from utilityagent.planning.prompt.places import describe_changes, describe_hazards, describe_village
from utilityagent.util.text import precise


def placeholder_values(observation, memory):
    # type: (Observation, Memory) -> Dict[str, str]
    past, today = memory.recent[:-1], memory.recent[-1]
    mean = past[-1].mean_utility if past else None
    return {
        "newUtility": precise(today.utility or 0),
        "utility": "unknown (this is the first day)" if today.last_utility is None else precise(today.last_utility),
        "meanUtility": "unknown" if mean is None else precise(mean),
        "utilityChanges": describe_causes(today.causes, observation.center),
        "actionHistory": describe_history(memory.earlier, memory.recent),
        "refusals": describe_refusals(past),
        "hazardInformation": describe_hazards(observation),
        "blockUpdates": describe_changes(observation),
        "entityInformation": describe_creatures(observation.friends()),
        "villageInformation": describe_village(observation, memory.state.creations().builds),
    }
