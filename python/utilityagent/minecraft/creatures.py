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


def instant_cure(kind):
    # type: (str) -> str
    """The undead have healing and harming swapped."""
    return "instant_damage" if kind in UNDEAD else "instant_health"


def census(kinds):
    # type: (Iterable[str]) -> Dict[str, int]
    return dict(Counter(kinds))
