"""Kinds of creature, where the game's rules tell them apart."""

from __future__ import absolute_import, division, print_function, unicode_literals

from collections import Counter
from typing import Dict, Iterable

UNDEAD = frozenset(
    """bogged camel_husk drowned husk parched phantom skeleton skeleton_horse stray wither wither_skeleton
    zoglin zombie zombie_horse zombie_nautilus zombie_villager zombified_piglin""".split()
)

ZOMBIES = ("drowned", "husk", "zombie", "zombie_villager")
"""These hunt villagers, and convert them."""
HUNTERS = ZOMBIES + ("evoker", "illusioner", "pillager", "ravager", "vex", "vindicator", "zoglin")
"""Other monsters leave villagers alone."""
SWIMMERS = frozenset(
    ["axolotl", "cod", "dolphin", "glow_squid", "nautilus", "pufferfish", "salmon", "squid", "tadpole", "tropical_fish"]
)

FLIERS = frozenset(["allay", "bat", "bee", "blaze", "ghast", "happy_ghast", "parrot", "phantom", "vex"])
SAFE_FALL = 3

WILDLIFE = SWIMMERS | {"bat", "bee", "trader_llama", "wandering_trader"}
"""The game makes these appear and vanish by itself. A bee comes out of its hive with a new id."""
ONCE_A_VILLAGER = frozenset(["named", "traded"])
"""The marks which show that a zombie villager was a villager whom someone knew."""


def instant_cure(kind):
    # type: (str) -> str
    """The undead have healing and harming swapped."""
    return "instant_damage" if kind in UNDEAD else "instant_health"


def is_passing_through(kind, marks):
    # type: (str, Iterable[str]) -> bool
    """Wildlife that nobody keeps. A trader leads its llamas itself."""
    return kind in WILDLIFE and all(mark == "leashed" and kind == "trader_llama" for mark in marks)


def census(kinds):
    # type: (Iterable[str]) -> Dict[str, int]
    return dict(Counter(kinds))
