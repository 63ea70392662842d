"""The features that `place feature` may grow. Each takes the place only of air, plants and the soil under a trunk."""

from __future__ import absolute_import, division, print_function, unicode_literals

# How far each can reach from its position: across, down and up. These are generous guesses, not measurements.
_PATCH = (9, 4, 5)
_TREE = (6, 2, 14)
_TALL_TREE = (10, 2, 20)

FEATURES = {
    "acacia": _TALL_TREE,
    "azalea_tree": _TREE,
    "birch": _TREE,
    "cherry": _TALL_TREE,
    "fancy_oak": _TALL_TREE,
    "flower_cherry": _PATCH,
    "flower_default": _PATCH,
    "flower_flower_forest": _PATCH,
    "flower_meadow": _PATCH,
    "flower_plain": _PATCH,
    "jungle_tree_no_vine": _TALL_TREE,
    "oak": _TREE,
    "patch_grass": _PATCH,
    "patch_sunflower": _PATCH,
    "patch_tall_grass": _PATCH,
    "pine": _TALL_TREE,
    "spruce": _TREE,
}
