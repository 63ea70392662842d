"""What a block looks like in a drawing: a few boxes in colors of our own. Nothing comes from the game's art."""

from collections.abc import Callable
from functools import cache
from typing import NamedTuple

from PIL import ImageColor

from utilityagent.minecraft.blocks import AIR, FACING, UNKNOWN, block_id, has_tag, matches_any, properties
from utilityagent.minecraft.ids import NEWEST_VERSION, Ids
from utilityagent.util.geometry import Position, shifted

IDS = Ids(NEWEST_VERSION)
SIDES = ("north", "east", "south", "west")

Extent = tuple[float, float, float, float, float, float]
"""In sixteenths of a block, from the lowest corner to the highest."""
Color = tuple[int, ...]

# The first that a block's id contains decides.
_COLORS = """
    dirt_path #b99b5c   farmland #5d3d24   grass_block #7cb054   podzol #6b4a26   dirt #8a6444   red_sand #c27538
    cut_sandstone #d9c48b   chiseled_sandstone #cdb578   smooth_sandstone #eadcae   sandstone #dcc995   sand #e6d8a6
    mossy #74866a   cobble #8b8b8d   stone_brick #929296   diorite #cfcfd0   granite #a0715c   gravel #8f8883
    water #4a7fd0   lava #f0701e   ice #a9c8f2   snow #f3f7fb   glass #bfe3ee   spruce_leaves #3c6146   leaves #4c8a3a
    stripped_spruce #86653b   stripped_oak #b8945a   stripped_acacia #b4633c   spruce_log #45301b   acacia_log #6c665c
    acacia_wood #6c665c   birch_log #dcdcd2   dark_oak #4a3119   oak_log #6f5530   spruce #785832   acacia #b55f33
    jungle #a97a55   birch #cdbb82   cherry #e3b4ac   mangrove #7a3832   oak #b8945a   white_terracotta #d8bba8
    orange_terracotta #a85a28   yellow_terracotta #c4922c   terracotta #9c6044   hay #d2b035   pumpkin #dd8422
    jack_o #f2a132   cactus #4f8a35   wheat #a9b845   carrots #58a63a   potatoes #58a63a   beetroots #58a63a
    poppy #d8362c   dandelion #f2d230   cornflower #5573e0   daisy #f0f0e6   dead_bush #8a6634   grass #67a046
    fern #55894a   bell #eec440   composter #7d5630   crafting #9a6c3c   red #b8352f   yellow #e6c63a   white #ececec
    blue #3f58b0   cyan #2a949a   green #5a7a2a   lime #7cc030   orange #ea7f22   purple #8038ad   brown #75502e
""".split()
_FLAME, _IRON, _STICK = (255, 214, 110), (62, 64, 76), (120, 88, 48)


class Part(NamedTuple):
    """One box of a block."""

    extent: Extent
    color: Color
    top: Color | None = None
    glows: bool = False


@cache
def color_of(name: str) -> Color:
    pairs = zip(_COLORS[::2], _COLORS[1::2], strict=True)
    return ImageColor.getrgb(next((color for word, color in pairs if word in name), "#858588"))


@cache
def is_whole(state: str) -> bool:
    return state != UNKNOWN and IDS.shape(state) == "cube"


def parts_of(position: Position, block: Callable[[Position], str]) -> list[Part]:
    """Fences, panes and stairs are shaped by their neighbors. The game does that as it places them."""
    state = block(position)
    name, details = block_id(state), properties(state)
    if state in AIR or state == UNKNOWN:
        return []
    color, beside = color_of(name), {side: block(shifted(position, FACING[side])) for side in SIDES}
    if name.endswith("_stairs"):
        return [Part(it, color) for it in _stairs(details, beside)]
    if name.endswith(("_fence", "_wall", "_pane")):
        return [Part(it, color) for it in _joined(name, beside)]
    return _alone(state)


@cache
def _alone(state: str) -> list[Part]:
    name, details = block_id(state), properties(state)
    color, facing = color_of(name), details.get("facing", "north")
    if name in ("torch", "wall_torch"):
        y, z = (0, 7) if name == "torch" else (3, 13)
        flame = Part(_turned((6.5, y + 8, z - 0.5, 9.5, y + 12, z + 2.5), facing), _FLAME, glows=True)
        return [Part(_turned((7, y, z, 9, y + 8, z + 2), facing), _STICK), flame]
    if name == "lantern":
        chain = [Part((7.5, 9, 7.5, 8.5, 16, 8.5), _IRON)] * (details["hanging"] == "true")
        glass = Part((5, 1, 5, 11, 7, 11), _FLAME, glows=True)
        return [Part((5, 0, 5, 11, 1, 11), _IRON), glass, Part((5.5, 7, 5.5, 10.5, 9, 10.5), _IRON), *chain]
    if name.startswith("potted_"):
        return [Part((5, 0, 5, 11, 6, 11), color_of("terracotta")), Part((6, 6, 6, 10, 14, 10), color)]
    if name.endswith(("_door", "_trapdoor")):
        color = tuple(int(it * 0.78) for it in color)
    if name.endswith("_log") and details["axis"] == "y":
        return [Part((0, 0, 0, 16, 16, 16), color, color_of(name.removesuffix("_log").removeprefix("stripped_")))]
    if name in ("grass_block", "dirt_path"):
        return [Part((0, 0, 0, 16, 16 if name == "grass_block" else 15, 16), color_of("dirt"), color)]
    return [Part(_turned(it, facing), color, glows=name == "jack_o_lantern") for it in _extents(state)]


def _extents(state: str) -> list[Extent]:
    """As it is when it faces north."""
    name, details = block_id(state), properties(state)
    if name.endswith("_slab") and details["type"] != "double":
        return [(0, 0, 0, 16, 8, 16) if details["type"] == "bottom" else (0, 8, 0, 16, 16, 16)]
    if name.endswith("_door") and details["half"] == "upper":
        bars: list[Extent] = [(x, 5, 13, x + 3, 13, 16) for x in (0, 6.5, 13)]
        return [(0, 0, 13, 16, 5, 16), *bars, (0, 13, 13, 16, 16, 16)]
    if name.endswith(("_door", "ladder")) or (name.endswith("_trapdoor") and details["open"] == "true"):
        return [(0, 0, 13, 16, 16, 16)]
    if name.endswith("_fence_gate"):
        return [(0, 6, 7, 16, 9, 9), (6, 9, 7, 10, 12, 9), (0, 12, 7, 16, 15, 9)]
    if has_tag(state, "crops"):
        return [(1, -1, z, 15, 2 + 1.5 * int(details.get("age", 3)), z + 2) for z in (3, 11)]
    heights = {"*_bed": 9, "*_carpet *_plate lily_pad": 1, "snow": 2, "*_trapdoor": 3, "water lava": 14, "farmland": 15}
    for names, height in heights.items():
        if matches_any(name, names):
            return [(0, 0, 0, 16, height, 16)]
    if IDS.shape(state) == "empty":
        return [(4, 0, 5, 6, 5, 7), (9, 0, 4, 11, 7, 6), (7, 0, 10, 9, 6, 12)]
    return [(0, 0, 0, 16, 16, 16) if is_whole(state) or name.endswith("_slab") else (2, 0, 2, 14, 14, 14)]


def _stairs(details: dict[str, str], beside: dict[str, str]) -> list[Extent]:
    facing, (low, high) = details["facing"], (0, 8) if details["half"] == "bottom" else (8, 0)
    quarters = {(x, z): {"west" if x == 0 else "east", "north" if z == 0 else "south"} for x in (0, 8) for z in (0, 8)}

    def crossing(side: str) -> str | None:
        other = properties(beside[side]) if "_stairs" in beside[side] else {}
        is_across = other.get("half") == details["half"] and (SIDES.index(other["facing"]) - SIDES.index(facing)) % 2
        return other["facing"] if is_across else None

    outer, inner = crossing(facing), crossing(SIDES[SIDES.index(facing) - 2])
    raised = [at for at, sides in quarters.items() if (sides == {facing, outer} if outer else sides & {facing, inner})]
    return [(0, low, 0, 16, low + 8, 16), *((x, high, z, x + 8, high + 8, z + 8) for x, z in raised)]


def _joined(name: str, beside: dict[str, str]) -> list[Extent]:
    kind = name.rpartition("_")[2]
    post, arm, rails = {
        "fence": (2, 1, [(6, 9), (12, 15)]),
        "wall": (4, 3, [(0, 14)]),
        "pane": (1, 1, [(0, 16)]),
    }[kind]
    sides = [side for side, it in beside.items() if f"_{kind}" in it or (is_whole(it) and "_leaves" not in it)]
    arms = [_turned((8 - arm, low, 0, 8 + arm, high, 8 - post), side) for side in sides for low, high in rails]
    return [(8 - post, 0, 8 - post, 8 + post, 16, 8 + post), *arms]


def _turned(extent: Extent, facing: str) -> Extent:
    x1, y1, z1, x2, y2, z2 = extent
    for _ in range(SIDES.index(facing) if facing in SIDES else 0):
        x1, z1, x2, z2 = 16 - z2, x1, 16 - z1, x2
    return x1, y1, z1, x2, y2, z2
