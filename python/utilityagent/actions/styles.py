"""What a village is built of. No host tells the biome, and a village that players made may not match it anyway."""

from __future__ import absolute_import, division, print_function, unicode_literals

from typing import Dict, Optional, Sequence

import attr

from utilityagent.minecraft.blocks import block_id
from utilityagent.world.view import View

_DEEPEST = 10
"""Planks farther than this under the center are a mineshaft's."""
_SNOW_COVER = 200
_WOODWORK = ("_planks", "_stairs", "_slab", "_door")
_DRESSED_SANDSTONE = ("cut_sandstone", "smooth_sandstone")


@attr.s(frozen=True)
class Masonry(object):
    """What a wall is made of. No monster spawns on a slab, and one that spawned on the wall would drop inside."""

    stone = attr.ib()  # type: str
    """It does not burn, and `Terrain` does not take it for the ground."""
    coping = attr.ib()  # type: str
    door = attr.ib()  # type: str
    pier = attr.ib(default=None)  # type: Optional[str]
    cap = attr.ib(default=None)  # type: Optional[str]


@attr.s(frozen=True)
class Style(object):
    """The block for each part of a build. Where there are several, houses take them in turn."""

    material = attr.ib()  # type: str
    """The word for it, as in "an oak house"."""
    wood = attr.ib()  # type: str
    frame = attr.ib()  # type: str
    base = attr.ib()  # type: str
    infills = attr.ib()  # type: Sequence[str]
    beds = attr.ib()  # type: Sequence[str]
    flowers = attr.ib()  # type: Sequence[str]
    houses = attr.ib()  # type: Sequence[str]
    masonry = attr.ib()  # type: Masonry
    bollard = attr.ib(default="cobblestone_wall")  # type: str
    """The foot of a street lamp."""

    @property
    def fence(self):
        # type: () -> str
        return self.wood + "_fence"

    def parts(self, turn, crop="wheat"):
        # type: (int, str) -> Dict[str, str]
        """By the names that blueprints use."""
        choices = {"infill": self.infills, "bed": self.beds, "flower": self.flowers}
        parts = {name: options[turn % len(options)] for name, options in choices.items()}
        along = {axis: "[axis=%s]" % axis if self.frame.endswith("_log") else "" for axis in "xz"}
        parts.update(wood=self.wood, frame=self.frame, base=self.base, bollard=self.bollard, crop=crop)
        parts.update(beam_x=self.frame + along["x"], beam_z=self.frame + along["z"])
        return parts


def _timbered(wood):
    # type: (str) -> Style
    return Style(
        material=wood.replace("_", " "),
        wood=wood,
        frame=wood + "_log",
        base="cobblestone",
        infills=("white_terracotta", wood + "_planks"),
        beds=("red", "yellow", "white"),
        flowers=("poppy", "oxeye_daisy", "cornflower", "dandelion"),
        houses=("cottage", "hall", "lodge"),
        masonry=Masonry("cobblestone", "cobblestone_slab", wood + "_door", wood + "_log", wood + "_slab"),
    )


PLAINS = _timbered("oak")
SAVANNA = attr.evolve(
    _timbered("acacia"),
    base="acacia_wood",
    infills=("yellow_terracotta", "acacia_planks", "orange_terracotta"),
    beds=("orange", "red"),
    flowers=("dandelion", "poppy"),
    houses=("lodge", "hall"),
    masonry=Masonry("orange_terracotta", "acacia_slab", "acacia_door", "acacia_log", "acacia_slab"),
    bollard="acacia_fence",
)
TAIGA = attr.evolve(
    _timbered("spruce"),
    infills=("spruce_planks", "stripped_spruce_log", "cobblestone"),
    beds=("blue", "purple"),
    flowers=("fern", "poppy"),
    houses=("cottage", "hall"),
    masonry=Masonry("mossy_cobblestone", "spruce_slab", "spruce_door", "spruce_log", "spruce_slab"),
)
SNOWY = attr.evolve(
    TAIGA,
    frame="stripped_spruce_log",
    infills=("snow_block",),
    beds=("blue", "white", "red"),
    flowers=("potted_spruce_sapling",),
    masonry=Masonry("cobblestone", "spruce_slab", "spruce_door", "stripped_spruce_log", "spruce_slab"),
)
DESERT = Style(
    material="sandstone",
    wood="jungle",
    frame="cut_sandstone",
    base="cut_sandstone",
    infills=("smooth_sandstone",),
    beds=("cyan", "green", "lime"),
    flowers=("potted_cactus", "potted_dead_bush"),
    houses=("tower", "dome"),
    masonry=Masonry("cut_sandstone", "smooth_sandstone_slab", "jungle_door", "chiseled_sandstone", "sandstone_slab"),
    bollard="sandstone_wall",
)
_OTHER_WOODS = ("birch", "cherry", "dark_oak", "jungle", "mangrove", "pale_oak")
STYLES = [PLAINS, DESERT, SAVANNA, TAIGA, SNOWY] + [_timbered(wood) for wood in _OTHER_WOODS]


def style_of(view):
    # type: (View) -> Style
    """That of most of what others have built there. Where nobody has built, that of the land."""
    if "style" not in view.worked_out:
        view.worked_out["style"] = _prevailing(view.as_read())
    style = view.worked_out["style"]  # type: Style
    return style


def _prevailing(view):
    # type: (View) -> Style
    def built(style):
        # type: (Style) -> int
        signs = _DRESSED_SANDSTONE if style is DESERT else [style.wood + ending for ending in _WOODWORK]
        found = view.grid.find(lambda state: block_id(state) in signs)
        return sum(at[1] >= view.center[1] - _DEEPEST and not view.is_own(at) for at in found)

    # Of equals, the first wins. So taiga stands for both styles of spruce.
    best = max(STYLES, key=built)
    if built(best) and best is not TAIGA:
        return best
    marks = {"snow": "*", "sand": "s", "grass_block": "g", "acacia_log": "a", "spruce_log": "t", "oak_log": "o"}
    count = view.grid.classified(lambda state: marks.get(block_id(state), " ")).count
    if count("*") >= _SNOW_COVER:
        return SNOWY
    if best is TAIGA:
        return best
    if count("s") > 3 * count("g"):  # Sand lies about three deep.
        return DESERT
    return max((PLAINS, "o"), (SAVANNA, "a"), (TAIGA, "t"), key=lambda pair: count(pair[1]))[0]
