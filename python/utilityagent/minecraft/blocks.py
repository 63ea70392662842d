"""Kinds of block. A state is text such as `oak_door[half=lower,open=false]`, without `minecraft:`."""

from __future__ import absolute_import, division, print_function, unicode_literals

import re
from typing import Dict, FrozenSet, Optional

from utilityagent.minecraft.hazards import HAZARDS
from utilityagent.util.geometry import Position, shifted

UNKNOWN = "unknown"
"""Stands for any block of a chunk that is missing or unfinished."""


def _ids(text):
    # type: (str) -> FrozenSet[str]
    return frozenset(text.split())


AIR = _ids("air cave_air void_air")

GROUND = _ids(
    """grass_block dirt coarse_dirt rooted_dirt podzol mycelium mud moss_block pale_moss_block clay gravel sand red_sand
    stone granite diorite andesite deepslate tuff calcite dripstone_block netherrack end_stone"""
)

TILLED = _ids("dirt_path farmland")
PAVING = _ids("dirt_path smooth_sandstone")
"""The game's streets. Those of a desert village are sandstone."""

_FLOWERS = """dandelion poppy blue_orchid allium azure_bluet *_tulip oxeye_daisy cornflower lily_of_the_valley sunflower
    lilac rose_bush peony pink_petals wildflowers open_eyeblossom closed_eyeblossom"""

_PLANTS = _ids(
    """short_grass tall_grass fern large_fern dead_bush bush firefly_bush short_dry_grass tall_dry_grass leaf_litter
    dandelion poppy blue_orchid allium azure_bluet red_tulip orange_tulip white_tulip pink_tulip oxeye_daisy cornflower
    lily_of_the_valley sunflower lilac rose_bush peony pink_petals wildflowers open_eyeblossom closed_eyeblossom
    cactus_flower brown_mushroom red_mushroom moss_carpet pale_moss_carpet vine glow_lichen hanging_roots snow"""
)

WATERY = _ids("water bubble_column kelp kelp_plant seagrass tall_seagrass")

LIGHTS = _ids("torch wall_torch lantern glowstone sea_lantern jack_o_lantern shroomlight")

JOB_SITES = {
    "barrel": "fisherman",
    "blast_furnace": "armorer",
    "brewing_stand": "cleric",
    "cartography_table": "cartographer",
    "cauldron": "leatherworker",
    "composter": "farmer",
    "fletching_table": "fletcher",
    "grindstone": "weaponsmith",
    "lectern": "librarian",
    "loom": "shepherd",
    "smithing_table": "toolsmith",
    "smoker": "butcher",
    "stonecutter": "mason",
    "water_cauldron": "leatherworker",
}
FACING = {"north": (0, 0, -1), "south": (0, 0, 1), "west": (-1, 0, 0), "east": (1, 0, 0)}
_OPPOSITES = {"foot": "head", "head": "foot", "lower": "upper", "upper": "lower"}
_CONTAINERS = tuple(
    """chest barrel shulker_box hopper dispenser dropper crafter furnace smoker brewing_stand lectern jukebox
    chiseled_bookshelf decorated_pot _shelf""".split()
)

_FURNITURE = _CONTAINERS + ("_bed", "bell", "crafting_table", "anvil", "enchanting_table")
# What they hold can change from one tick to the next, with nobody near.
_RESTLESS = _CONTAINERS + ("beehive", "bee_nest", "campfire", "spawner", "vault", "sculk_sensor", "sculk_shrieker")

# Nature places these too, but they are not the agent's to replace.
_WILD = """unknown bedrock *_ore raw_*_block obsidian sandstone red_sandstone terracotta white_terracotta
    orange_terracotta yellow_terracotta brown_terracotta red_terracotta light_gray_terracotta snow_block ice *_ice
    *_log mangrove_roots *mushroom_block mushroom_stem bee_nest cocoa sugar_cane bamboo pumpkin melon lily_pad
    *coral* azalea flowering_azalea *dripleaf* cave_vines* spore_blossom pale_hanging_moss sculk* *amethyst* *basalt
    blackstone soul_sand soul_soil infested_* suspicious_* sea_pickle"""
_built = {}  # type: Dict[str, bool]

# The tags that a filter may name, by patterns of their members. The server still applies its own tag to each block.
TAGS = {
    "air": "air cave_air void_air",
    "base_stone_overworld": "stone granite diorite andesite tuff deepslate",
    "beds": "*_bed",
    "buttons": "*_button",
    "campfires": "campfire soul_campfire",
    "crops": "wheat carrots potatoes beetroots melon_stem pumpkin_stem torchflower_crop pitcher_crop",
    "dirt": "dirt grass_block podzol coarse_dirt mycelium rooted_dirt moss_block pale_moss_block mud",
    "doors": "*_door",
    "fence_gates": "*_fence_gate",
    "fences": "*_fence",
    "fire": "fire soul_fire",
    "flowers": _FLOWERS + " wither_rose",
    "ice": "ice *_ice",
    "leaves": "*_leaves",
    "logs": "*_log *_wood *_hyphae *crimson_stem *warped_stem",
    "planks": "*_planks",
    "pressure_plates": "*_pressure_plate",
    "rails": "rail *_rail",
    "replaceable": "air cave_air water lava short_grass tall_grass fern large_fern dead_bush fire soul_fire snow vine",
    "sand": "sand red_sand suspicious_sand",
    "saplings": "*_sapling",
    "signs": "*_sign",
    "slabs": "*_slab",
    "small_flowers": "dandelion poppy blue_orchid allium azure_bluet *_tulip oxeye_daisy cornflower wither_rose",
    "snow": "snow snow_block powder_snow",
    "stairs": "*_stairs",
    "stone_bricks": "stone_bricks mossy_stone_bricks cracked_stone_bricks chiseled_stone_bricks",
    "trapdoors": "*_trapdoor",
    "walls": "*_wall",
    "wool": "*_wool",
    "wool_carpets": "*_carpet",
}


def block_id(state):
    # type: (str) -> str
    return state.partition("[")[0]


def properties(state):
    # type: (str) -> Dict[str, str]
    pairs = (pair.partition("=") for pair in state.partition("[")[2].rstrip("]").split(",") if pair)
    return {name: value for name, _, value in pairs}


def matches_any(identifier, patterns):
    # type: (str, str) -> bool
    """Each is an id in which `*` stands for anything."""
    return re.match("(?:%s)\\Z" % "|".join(patterns.split()).replace("*", ".*"), identifier) is not None


def has_tag(state, tag):
    # type: (str, str) -> bool
    return not state.startswith("potted_") and matches_any(block_id(state), TAGS[tag])


def is_plant(state):
    # type: (str) -> bool
    """Wild growth and snow cover. Crops, logs and leaves that someone placed are not."""
    return block_id(state) in _PLANTS or ("_leaves[" in state and "persistent=false" in state)


def is_hazard(state):
    # type: (str) -> bool
    return block_id(state) in HAZARDS and "lit=false" not in state


def is_natural(state):
    # type: (str) -> bool
    return state in AIR or block_id(state) in GROUND or is_plant(state) or is_hazard(state)


def is_built(state):
    # type: (str) -> bool
    """Of a kind that only a builder places."""
    if state not in _built:
        name = block_id(state)
        is_wild = is_natural(state) or name in WATERY or (matches_any(name, _WILD) and not name.startswith("stripped_"))
        _built[state] = not is_wild
    return _built[state]


def is_furniture(state):
    # type: (str) -> bool
    """Someone has to be able to walk up to it."""
    return block_id(state) in JOB_SITES or block_id(state).endswith(_FURNITURE)


def is_restless(state):
    # type: (str) -> bool
    return block_id(state).endswith(_RESTLESS)


def is_fluid(state):
    # type: (str) -> bool
    return block_id(state) in WATERY or block_id(state) == "lava" or "waterlogged=true" in state


def is_bed(state):
    # type: (str) -> bool
    """Only the head half counts as a bed to a villager."""
    return "_bed[" in state and "part=head" in state


def holds_items(state):
    # type: (str) -> bool
    return block_id(state).endswith(_CONTAINERS)


def other_half(position, state):
    # type: (Position, str) -> Optional[Position]
    """Of a bed, a door or a tall plant."""
    details = properties(state)
    if "part" in details and block_id(state).endswith("_bed"):
        x, _, z = FACING[details.get("facing", "north")]
        return shifted(position, (x, 0, z) if details["part"] == "foot" else (-x, 0, -z))
    if details.get("half") in ("lower", "upper"):
        return shifted(position, (0, 1 if details["half"] == "lower" else -1, 0))
    return None


def counterpart(half):
    # type: (str) -> str
    """The state of the other half."""
    return re.sub("(?<==)(?:foot|head|lower|upper)", lambda word: _OPPOSITES[word.group()], half)


def are_halves(position, state, other):
    # type: (Position, str, str) -> bool
    """Whether the other state, where the other half belongs, makes it whole."""
    there = other_half(position, state)
    return there is not None and block_id(other) == block_id(state) and other_half(there, other) == position
