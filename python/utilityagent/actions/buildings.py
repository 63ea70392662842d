"""Houses, farms, pens and breeders, in the village's own style."""

from __future__ import absolute_import, division, print_function, unicode_literals

from utilityagent.actions.blueprint import Blueprint
from utilityagent.actions.construction import construct
from utilityagent.actions.definition import CARETAKING, ONLY_BLOCKS, ActionContext, Choice, Work, action, tagged
from utilityagent.actions.houses import HOUSES
from utilityagent.actions.places import GENTLE_PLOT, PLACE
from utilityagent.actions.styles import style_of
from utilityagent.util.dice import Dice
from utilityagent.util.errors import Refusal
from utilityagent.util.text import some, spaced, triple

_CROPS = ("wheat", "carrots", "potatoes", "beetroots")

# A scarecrow stands at the back. The slab keeps the water from freezing, and creatures out of it.
FARM = Blueprint(
    "farm",
    """
    ...........  ...........  ...........  ...........
    .L-------L.  .FF..F..FF.  ....FHF....  .....J.....
    .|~~~~~~~|.  .FcccccccF.  ...........  ...........
    .|~~~~~~~|.  ..ccccccc..  ...........  ...........
    .|~~~~~~~|.  ..ccccccc..  ...........  ...........
    .|~~~w~~~|.  ..cccsccc..  ...........  ...........
    .|~~~~~~~|.  ..ccccccc..  ...........  ...........
    .|~~~~~~~|.  ..ccccccc..  ...........  ...........
    .|~~~~~~~|.  .FcccccccF.  ...........  ...........
    .L-------L.  .FFC....FF.  .l.......l.  ...........
    ...........  ...........  ...........  ...........
    """,
)

# Nothing in it is a step from which an animal could get over the fence.
PEN = Blueprint(
    "pen",
    """
    ...........  ...........  ...........  ...........  ...........
    ...........  .LFFFFFFFL.  .L.......L.  .L.......L.  .vvvvvvvvv.
    ..HH....H..  .F.......F.  ...........  .....h.....  .sssssssss.
    ..H........  .L.......L.  .L.......L.  .L.......L.  .^^^^^^^^^.
    ...........  .F.......F.  ...........  ...........  ...........
    ...........  .F.......F.  ...........  ...........  ...........
    ...........  .F.......F.  ...........  ...........  ...........
    ...........  .F.......F.  ...........  ...........  ...........
    ...........  .F.......F.  ...........  ...........  ...........
    ...........  .LFFF=FFFL.  .F.......F.  .l.......l.  ...........
    ...........  ...........  ...........  ...........  ...........
    """,
)

# Villagers cannot open a gate, so they stay in with the beds and the carrots that they need to breed.
BREEDER = Blueprint(
    "breeder",
    """
    ...........  ...........  ...........  ...........  ...........
    .#########.  .L#######L.  .LGGGGGGGL.  .LGGGGGGGL.  .vvvvvvvvv.
    .#########.  .#BBBBBBB#.  .G.......G.  .G.......G.  .>GGGGGGG<.
    .#########.  .#bbbbbbb#.  .G.......G.  .G.......G.  .>GGGGGGG<.
    .#########.  .#i.....i#.  .G.......G.  .G.......G.  .>GGGGGGG<.
    .#########.  .#.......#.  .G.......G.  .G.......G.  .>GGGGGGG<.
    .#~~~#~~~#.  .#ccc.ccc#.  .G.......G.  .G.......G.  .>GGGGGGG<.
    .#~w~#~~~#.  .#csc.ccc#.  .G.......G.  .G.......G.  .>GGGGGGG<.
    .#~~~#~w##.  .#ccc.csC#.  .G.......G.  .G.......G.  .>GGGGGGG<.
    .#########.  .L###=###L.  .LGGG.GGGL.  .LGGGGGGGL.  .^^^^^^^^^.
    ...........  ...........  ...........  ...........  ...........
    """,
)

CROP = Choice("crop", lambda context: [name for name in _CROPS if context.policy.allows(name)], "wheat", is_detail=True)


@tagged(CARETAKING, ONLY_BLOCKS)
@action("build a house with three beds", [PLACE])
def build_house(context, place):
    # type: (ActionContext, str) -> Work
    """Each differs from the one before, and villages begin with different ones."""
    view, style = context.view, style_of(context.view)
    turn = Dice(triple(view.center)).below(12) + sum(build.kind == "house" for build in view.builds)
    wanted, smallest = (HOUSES[style.houses[index % len(style.houses)]] for index in (turn, 0))
    words = "Build " + some(1, style.material) + " house with 3 beds %s, to shelter villagers at night"
    if wanted.size[0] > smallest.size[0]:
        try:
            return construct(context, wanted, style.parts(turn), place, words, GENTLE_PLOT)
        except Refusal:  # On a slope, a large house would stand on a cliff of its own making.
            wanted = smallest
    return construct(context, wanted, style.parts(turn), place, words)


@tagged(ONLY_BLOCKS)
@action("build a farm that grows crops", [CROP, PLACE])
def build_farm(context, crop, place):
    # type: (ActionContext, str, str) -> Work
    words = "Build a farm of " + crop + " %s, to feed the villagers"
    return construct(context, FARM, style_of(context.view).parts(0, crop), place, words)


@tagged(ONLY_BLOCKS)
@action("build a fenced pen for animals", [PLACE])
def build_pen(context, place):
    # type: (ActionContext, str) -> Work
    style = style_of(context.view)
    words = "Build a pen of " + spaced(style.fence) + "s with a shelter %s, to keep animals safe"
    return construct(context, PEN, style.parts(0), place, words)


@tagged(ONLY_BLOCKS)
@action("build a villager breeder", [PLACE])
def build_breeder(context, place):
    # type: (ActionContext, str) -> Work
    words = "Build a glass breeder with 7 beds %s, to raise more villagers"
    return construct(context, BREEDER, style_of(context.view).parts(0, "carrots[age=7]"), place, words)


ACTIONS = [build_house, build_farm, build_pen, build_breeder]
