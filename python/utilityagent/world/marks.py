"""Marks: the signs that a person or another plugin cares about an entity.

curing        a zombie villager whose cure has begun
invulnerable  as shopkeepers, and the creatures of maps, often are
leashed       on a lead
mindless      without AI, as those often are too
named         it has a name of its own
persistent    a monster that never despawns, such as one that has picked up an item
ridden        it has a rider
riding        in a boat or a cart, or on another creature
tagged        it has a scoreboard tag, or a plugin's own data
tamed         it has an owner
traded        a villager that has been traded with, even if it has since become a zombie
unsaved       a plugin keeps it out of the world's save, and so out of undo's reach
"""

from __future__ import absolute_import, division, print_function, unicode_literals

from typing import Iterable, List, Set

_BY_NBT_KEY = {
    "Invulnerable": "invulnerable",
    "NoAI": "mindless",
    "PersistenceRequired": "persistent",
    "Tags": "tagged",
}

TECHNICAL = frozenset(_BY_NBT_KEY.values()) | {"unsaved"}
"""Commands and plugins give these, and the journals of earlier releases do not have them."""


def set_by(command):
    # type: (str) -> Set[str]
    """The marks that a dispatched command's NBT may have given or taken away."""
    return {mark for key, mark in _BY_NBT_KEY.items() if "{%s:" % key in command or ",%s:" % key in command}


def own_marks(earlier, command, present):
    # type: (Iterable[str], str, List[str]) -> List[str]
    """Of the marks that are present after a command, those that the agent itself gave, then or earlier."""
    return sorted(set_by(command).union(earlier).intersection(present))
