"""Buildings. Each has light, so that nothing spawns inside, and each bed has two free blocks above it."""

from __future__ import absolute_import, division, print_function, unicode_literals

import attr

from utilityagent.actions.blueprint import Blueprint, construct
from utilityagent.actions.definition import CARETAKING, ONLY_BLOCKS, ActionContext, Choice, Work, action, tagged
from utilityagent.actions.places import PLACE

_BED = [("b", "red_bed[facing=north,part=foot]"), ("B", "red_bed[facing=north,part=head]")]
_GATE = ("G", "oak_fence_gate[facing=south]")
_CROPS = ("wheat", "carrots", "potatoes", "beetroots")
_SOIL = [("f", "farmland[moisture=7]"), ("w", "water")]

HOUSE = Blueprint(
    "house",
    [("#", "cobblestone"), ("L", "oak_log"), ("P", "oak_planks"), ("g", "glass"), ("t", "wall_torch[facing=south]")]
    + _BED
    + [("d", "oak_door[facing=north,half=lower]"), ("D", "oak_door[facing=north,half=upper]")],
    """
    #######  LPPPPPL  LPPPPPL  LPPPPPL  PPPPPPP
    #######  PB.B.BP  P.....P  P.t.t.P  PPPPPPP
    #######  Pb.b.bP  g.....g  P.....P  PPPPPPP
    #######  P.....P  g.....g  P.....P  PPPPPPP
    #######  P.....P  g.....g  P.....P  PPPPPPP
    #######  P.....P  P.....P  P.....P  PPPPPPP
    #######  LPPdPPL  LPPDPPL  LPPPPPL  PPPPPPP
    """,
)

FARM = Blueprint(
    "farm",
    [("L", "oak_log")] + _SOIL + [("s", "oak_slab"), ("C", "composter"), ("t", "torch"), ("c", "wheat")],
    """
    LLLLLLLLL  t...C...t
    LfffffffL  .ccccccc.
    LfffffffL  .ccccccc.
    LfffffffL  .ccccccc.
    LfffwfffL  .cccsccc.
    LfffffffL  .ccccccc.
    LfffffffL  .ccccccc.
    LfffffffL  .ccccccc.
    LLLLLLLLL  t.......t
    """,
)

PEN = Blueprint(
    "pen",
    [("F", "oak_fence"), _GATE, ("t", "torch")],
    """
    .........  FFFFFFFFF  t.......t
    .........  F.......F  .........
    .........  F.......F  .........
    .........  F.......F  .........
    .........  F.......F  .........
    .........  F.......F  .........
    .........  F.......F  .........
    .........  F.......F  .........
    .........  FFFFGFFFF  t.......t
    """,
)

# Villagers cannot open a gate, so they stay in with the beds and the carrots that they need to breed.
BREEDER = Blueprint(
    "breeder",
    [("#", "cobblestone"), ("g", "glass")]
    + _SOIL
    + [("s", "oak_slab"), ("C", "composter"), ("t", "torch"), ("c", "carrots[age=7]"), _GATE]
    + _BED,
    """
    #########  #########  ggggggggg  ggggggggg  ggggggggg
    #########  #BBBBBBB#  g.......g  g.......g  ggggggggg
    #########  #bbbbbbb#  g.......g  g.......g  ggggggggg
    #########  #t.....t#  g.......g  g.......g  ggggggggg
    #########  #.......#  g.......g  g.......g  ggggggggg
    #fff#fff#  #ccc.ccc#  g.......g  g.......g  ggggggggg
    #fwf#fff#  #csc.ccc#  g.......g  g.......g  ggggggggg
    #fff#fw##  #ccc.csC#  g.......g  g.......g  ggggggggg
    #########  ####G####  gggg.gggg  ggggggggg  ggggggggg
    """,
)

CROP = Choice("crop", lambda context: [name for name in _CROPS if context.policy.allows(name)], "wheat", is_detail=True)


@tagged(CARETAKING, ONLY_BLOCKS)
@action("build a house with three beds", [PLACE])
def build_house(context, place):
    # type: (ActionContext, str) -> Work
    return construct(context, HOUSE, place, "Build an oak house with 3 beds %s, to shelter villagers at night")


@tagged(ONLY_BLOCKS)
@action("build a farm that grows crops", [CROP, PLACE])
def build_farm(context, crop, place):
    # type: (ActionContext, str, str) -> Work
    legend = [(symbol, crop if symbol == "c" else state) for symbol, state in FARM.legend]
    words = "Build a farm of " + crop + " %s, to feed the villagers"
    return construct(context, attr.evolve(FARM, legend=legend), place, words)


@tagged(ONLY_BLOCKS)
@action("build a fenced pen for animals", [PLACE])
def build_pen(context, place):
    # type: (ActionContext, str) -> Work
    return construct(context, PEN, place, "Build a pen of oak fences %s, to keep animals safe")


@tagged(ONLY_BLOCKS)
@action("build a villager breeder", [PLACE])
def build_breeder(context, place):
    # type: (ActionContext, str) -> Work
    return construct(context, BREEDER, place, "Build a glass breeder with 7 beds %s, to raise more villagers")


ACTIONS = [build_house, build_farm, build_pen, build_breeder]
