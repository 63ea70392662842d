"""The features that `place feature` may grow. Each takes the place only of air, plants and the soil under a trunk."""

from __future__ import absolute_import, division, print_function, unicode_literals

from typing import List, NamedTuple

from utilityagent.minecraft.ids import Ids

Reach = NamedTuple("Reach", [("across", int), ("down", int), ("up", int)])
Feature = NamedTuple("Feature", [("reach", Reach), ("block", str)])
"""The block is the one that it is mostly made of."""

# A block more than the game's own spread of a patch or a pile. For trees these are generous guesses.
PATCH = Reach(9, 4, 5)
PILE = Reach(4, 1, 2)
_TREE = Reach(6, 2, 14)
_TALL_TREE = Reach(10, 2, 20)

FEATURES = {
    "acacia": Feature(_TALL_TREE, "acacia_log"),
    "azalea_tree": Feature(_TREE, "oak_log"),
    "birch": Feature(_TREE, "birch_log"),
    "cherry": Feature(_TALL_TREE, "cherry_log"),
    "fancy_oak": Feature(_TALL_TREE, "oak_log"),
    "jungle_tree_no_vine": Feature(_TALL_TREE, "jungle_log"),
    "oak": Feature(_TREE, "oak_log"),
    "pine": Feature(_TALL_TREE, "spruce_log"),
    "spruce": Feature(_TREE, "spruce_log"),
    "flower_cherry": Feature(PATCH, "pink_petals"),
    "flower_default": Feature(PATCH, "poppy"),
    "flower_flower_forest": Feature(PATCH, "poppy"),
    "flower_meadow": Feature(PATCH, "poppy"),
    "flower_plain": Feature(PATCH, "poppy"),
    "flower_swamp": Feature(PATCH, "blue_orchid"),
    "forest_flowers": Feature(PATCH, "lilac"),
    "patch_brown_mushroom": Feature(PATCH, "brown_mushroom"),
    "patch_bush": Feature(PATCH, "bush"),
    "patch_dead_bush": Feature(PATCH, "dead_bush"),
    "patch_dry_grass": Feature(PATCH, "short_dry_grass"),
    "patch_firefly_bush": Feature(PATCH, "firefly_bush"),
    "patch_grass": Feature(PATCH, "short_grass"),
    "patch_grass_jungle": Feature(PATCH, "short_grass"),
    "patch_large_fern": Feature(PATCH, "large_fern"),
    "patch_leaf_litter": Feature(PATCH, "leaf_litter"),
    "patch_melon": Feature(PATCH, "melon"),
    "patch_pumpkin": Feature(PATCH, "pumpkin"),
    "patch_red_mushroom": Feature(PATCH, "red_mushroom"),
    "patch_sugar_cane": Feature(PATCH, "sugar_cane"),
    "patch_sunflower": Feature(PATCH, "sunflower"),
    "patch_taiga_grass": Feature(PATCH, "fern"),
    "patch_tall_grass": Feature(PATCH, "tall_grass"),
    "patch_waterlily": Feature(PATCH, "lily_pad"),
    "pile_hay": Feature(PILE, "hay_block"),
    "pile_ice": Feature(PILE, "packed_ice"),
    "pile_melon": Feature(PILE, "melon"),
    "pile_pumpkin": Feature(PILE, "pumpkin"),
    "pile_snow": Feature(PILE, "snow"),
}


def features_in(ids):
    # type: (Ids) -> List[str]
    """Those that this version of the game has. From 26.1 it has none whose name begins with `patch_`."""
    has_patches = ids.version.startswith("1.")
    known = (name for name in sorted(FEATURES) if FEATURES[name].block in ids.blocks)
    return [name for name in known if has_patches or not name.startswith("patch_")]
