"""A dawn as a vector, and an action from one, for agents that do not read."""

from collections.abc import Sequence
from itertools import chain, repeat, zip_longest
from statistics import fmean

import numpy as np
from gymnasium import spaces
from numpy.typing import NDArray

from utilityagent.actions.definition import Action, Count
from utilityagent.actions.offer import Item, Offer
from utilityagent.minecraft.hazards import HAZARDS
from utilityagent.observation import DARK, DROP
from utilityagent_lab.outside.environment import Look

_GROUPS = ("villagers", "golems", "animals")
_GROUP_OF = {"villager": "villagers", "iron_golem": "golems"}
_BUILDS = ("wall", "house", "farm", "pen", "breeder")
FEATURES = (
    "days_left",
    "utility",
    "points",
    *(f"{group}{measure}" for group in _GROUPS for measure in ("", "_mean_health", "_least_health")),
    "monsters",
    "zombie_villagers",
    "hazard_blocks",
    "dark_ground",
    "drop_edges",
    "beds",
    "farmland",
    *(f"{kind}s_built" for kind in _BUILDS),
)
_LIMIT = float(np.finfo(np.float32).max) / 4
"""A user's framework can give any utility."""
_OPTIONS = 16


def village_space() -> spaces.Box:
    low = [-_LIMIT if it == "utility" else 0 for it in FEATURES]
    high = [1 if it.endswith("_health") else _LIMIT for it in FEATURES]
    return spaces.Box(np.array(low, np.float32), np.array(high, np.float32))


def village_vector(look: Look, days_left: int) -> NDArray[np.float32]:
    reading, hazards = look.reading, look.reading.hazard_counts
    monsters = [it.kind for it in reading.creatures if it.hostile]
    values = {
        "days_left": days_left,
        "utility": reading.utility,
        "points": max(0.0, look.points),
        "monsters": len(monsters),
        "zombie_villagers": monsters.count("zombie_villager"),
        "hazard_blocks": sum(hazards.get(it, 0) for it in HAZARDS),
        "dark_ground": hazards.get(DARK, 0),
        "drop_edges": hazards.get(DROP, 0),
        "beds": reading.beds,
        "farmland": reading.farmland,
    }
    friends = [it for it in reading.creatures if not it.hostile]
    for group in _GROUPS:
        health = [min(1, it.health / it.max_health) for it in friends if _GROUP_OF.get(it.kind, "animals") == group]
        values[group] = len(health)
        values[f"{group}_mean_health"], values[f"{group}_least_health"] = fmean(health or [0]), min(health or [0])
    values |= {f"{kind}s_built": look.builds.count(kind) for kind in _BUILDS}
    return np.array([values[it] for it in FEATURES], np.float32)


def action_space(actions: Sequence[Action]) -> spaces.MultiDiscrete:
    """The action, and then a place for each parameter of the one that has most."""
    sizes = [[it.most if isinstance(it, Count) else _OPTIONS for it in action.parameters] for action in actions]
    return spaces.MultiDiscrete([len(actions), *map(max, zip_longest(*sizes, fillvalue=1))])


def item_from(numbers: Sequence[int], actions: Sequence[Action], forms: Sequence[Offer]) -> Item:
    """A parameter's number counts on from its default, around today's values. So every number means something."""
    action = actions[numbers[0]]
    defaults = {it.name: it.default for it in action.parameters}
    ranges = next((it.parameters() for it in forms if it.name == action.name), [])
    item: Item = {"action": action.name}
    for (name, allowed), number in zip(ranges, chain(numbers[1:], repeat(0)), strict=False):
        values: list[object] = list(allowed if isinstance(allowed, list) else range(1, allowed + 1))
        first = values.index(defaults[name]) if defaults[name] in values else 0
        item[name] = values[(first + number) % len(values)]
    return item
