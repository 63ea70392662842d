"""Ids that models write for ones that exist: old names, items for blocks, and everyday words."""

from __future__ import absolute_import, division, print_function, unicode_literals

COLORS = """white orange magenta light_blue yellow lime pink gray light_gray cyan purple blue
    brown green red black""".split()

# A rename applies only where the version lacks the first id and has the second, so `chain` can go both ways.
RENAMES = {
    "block": {
        "bed": "red_bed",
        "beetroot": "beetroots",
        "beetroot_seeds": "beetroots",
        "brick_block": "bricks",
        "carpet": "white_carpet",
        "carrot": "carrots",
        "chain": "iron_chain",
        "door": "oak_door",
        "fence": "oak_fence",
        "fence_gate": "oak_fence_gate",
        "flowing_lava": "lava",
        "flowing_water": "water",
        "grass": "short_grass",
        "grass_path": "dirt_path",
        "hay_bale": "hay_block",
        "iron_chain": "chain",
        "leaves": "oak_leaves",
        "lit_pumpkin": "jack_o_lantern",
        "log": "oak_log",
        "magma": "magma_block",
        "planks": "oak_planks",
        "potato": "potatoes",
        "sign": "oak_sign",
        "stone_brick": "stone_bricks",
        "stonebrick": "stone_bricks",
        "trapdoor": "oak_trapdoor",
        "web": "cobweb",
        "wheat_seeds": "wheat",
        "wooden_door": "oak_door",
        "wooden_slab": "oak_slab",
        "wool": "white_wool",
    },
    "entity": {
        "boat": "oak_boat",
        "evocation_illager": "evoker",
        "irongolem": "iron_golem",
        "mushroom_cow": "mooshroom",
        "snowman": "snow_golem",
        "villager_golem": "iron_golem",
        "villagergolem": "iron_golem",
        "vindication_illager": "vindicator",
        "xp_orb": "experience_orb",
        "zombie_pigman": "zombified_piglin",
    },
    "effect": {
        "harming": "instant_damage",
        "heal": "instant_health",
        "healing": "instant_health",
        "regen": "regeneration",
        "swiftness": "speed",
    },
    "feature": {"birch_tree": "birch", "oak_tree": "oak", "spruce_tree": "spruce"},
}
