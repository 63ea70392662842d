"""The blocks at the last reading, each as no more than its material. The script works earlier days out from these."""

from __future__ import absolute_import, division, print_function, unicode_literals

import base64
import zlib
from typing import Dict, Optional

from utilityagent.minecraft.blocks import AIR, LIGHTS, TAGS, UNKNOWN, WATERY, block_id, is_plant, matches_any
from utilityagent.observation.baseline import load_baseline
from utilityagent.util.codec import Json

# The name and the color of each material, and patterns of its blocks. The first that matches is taken.
_MATERIALS = (
    ("nothing", "#c9ccd1", " ".join([UNKNOWN] + sorted(AIR))),
    ("grass", "#86b85c", "grass_block moss_block"),
    ("water", "#4f8fdc", " ".join(sorted(WATERY))),
    ("light", "#ffe873", " ".join(sorted(LIGHTS))),
    ("lava or fire", "#f0641e", "lava *fire magma_block"),
    ("thorns", "#2f7d4f", "cactus sweet_berry_bush"),
    ("leaves", "#4c8a3f", "*_leaves"),
    ("crops", "#cdbb4f", TAGS["crops"] + " hay_block melon pumpkin"),
    ("farmland", "#7d5b3c", "farmland mud podzol"),
    ("path", "#cdb27a", "dirt_path"),
    ("dirt", "#a07c58", "*dirt mycelium"),
    ("sand", "#e6dbb0", "*sand"),
    ("sandstone", "#d4bf85", "*sandstone*"),
    ("snow or ice", "#eef3f8", "*snow* *ice"),
    ("glass", "#c4dfe6", "*glass*"),
    ("bell", "#f2c230", "bell"),
    ("cloth or clay", "#c2605c", "*_bed *_wool *_carpet *terracotta brick*"),
    ("stone", "#93949a", "*stone* *slate* granite* diorite* andesite* tuff gravel clay *_ore bedrock iron_*"),
    ("dark wood", "#74522f", "*spruce* *dark_oak* *mangrove*"),
    ("acacia", "#b9643a", "*acacia*"),
    ("wood", "#b98e55", "*oak* *birch* *jungle* *cherry* *bamboo* chest barrel composter"),
    ("other", "#8b7f8f", "*"),
)
_NOTHING = 0
_known = {}  # type: Dict[str, int]


def material(state):
    # type: (str) -> int
    if state not in _known:
        name = block_id(state)
        is_too_small = is_plant(state) and name != "snow" and not name.endswith("_leaves")
        matches = (index for index, (_, _, patterns) in enumerate(_MATERIALS) if matches_any(name, patterns))
        _known[state] = _NOTHING if is_too_small else next(matches)
    return _known[state]


def land_of(folder):
    # type: (str) -> Json
    """Its `cells` are a byte for each block, in a `Grid`'s order. Without a baseline there are none."""
    grid = load_baseline(folder)
    cells = grid.classified(lambda state: chr(material(state))) if grid else None  # type: Optional[str]
    return {
        "materials": [[name, color] for name, color, _ in _MATERIALS],
        "box": grid and grid.box,
        "cells": cells and packed(cells),
    }


def packed(text):
    # type: (str) -> str
    """Deflated and in Base64, as `unpack` in the script reads it."""
    return base64.b64encode(zlib.compress(text.encode("ascii"))).decode("ascii")
