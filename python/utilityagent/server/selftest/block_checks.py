"""Checks of reading, placing and restoring blocks."""

from __future__ import absolute_import, division, print_function, unicode_literals

from typing import Dict, List, Tuple

from utilityagent.minecraft.blocks import block_id, properties
from utilityagent.minecraft.features import features_in
from utilityagent.planning.rehearsal import DRY_RUN
from utilityagent.server.paper_checks import PASSES, Verdict
from utilityagent.server.selftest.bench import Bench, require
from utilityagent.server.selftest.check import check
from utilityagent.util.geometry import Box, Position, shifted
from utilityagent.util.text import listed

_Build = List[Tuple[Position, str]]
"""In the order of building."""

_FRAGILE = [
    ((-3, 0, -3), "cobblestone"),
    ((-2, 0, -3), "wall_torch[facing=east]"),
    ((-3, 0, -1), "oak_door[facing=north,half=lower]"),
    ((-3, 1, -1), "oak_door[facing=north,half=upper]"),
    ((-1, 0, -1), "red_bed[facing=north,part=foot]"),
    ((-1, 0, -2), "red_bed[facing=north,part=head]"),
]  # type: _Build
"""Each but the first breaks if the game updates it while its neighbor is missing."""
_FIELD = [
    ((-3, 0, 1), "dirt_path"),
    ((-4, 0, 2), "cobblestone"),
    ((-3, 0, 3), "cobblestone"),
    ((-2, 0, 2), "farmland[moisture=7]"),
    ((-3, 0, 2), "water"),
    ((-3, 1, 2), "oak_slab"),
    ((-2, 1, 2), "carrots[age=7]"),
]  # type: _Build
_FITTINGS = """torch lantern bell composter grindstone lectern oak_fence oak_fence_gate oak_stairs oak_trapdoor
    cobblestone_wall glass_pane red_carpet potted_cactus""".split()
_ONE_OF_EACH = (
    _FRAGILE
    + _FIELD
    + [((-4, 0, -3), "ladder[facing=west]"), ((-1, 0, 4), "dirt"), ((-1, 1, 4), "poppy")]
    + [((4, 1, 4), "cobblestone"), ((4, 0, 4), "lantern[hanging=true]")]
    + list(zip([(x, 0, z) for x in (0, 2, 4) for z in (-4, -2, 0, 2, 4)], _FITTINGS))
)
"""A test holds this to what the actions place."""
_SETTLING_TICKS = 12
"""Water flows after five."""
_BREAD = '{Items:[{Slot:0b,id:"minecraft:bread",count:5}]}'


@check("light")
def _light(bench):
    # type: (Bench) -> Verdict
    def is_lit():
        # type: () -> bool
        grid = bench.host.blocks()
        return grid.light[grid.index(shifted(bench.box.center, (1, 0, 0)))] == "1"

    require(bench.soon(lambda: not is_lit()), "The empty space reads as lit, so dark places would be missed.")
    bench.do("setblock ~ ~ ~ torch")
    require(bench.soon(is_lit), "The block beside a torch reads as dark, so torches would be placed without end.")
    return True, "The empty space reads as dark, and a torch lights it."


@check("setblock")
def _setblock(bench):
    # type: (Bench) -> Verdict
    state = "oak_stairs[facing=east,half=top,shape=straight,waterlogged=false]"
    bench.do("setblock ~ ~ ~ oak_stairs[half=top,facing=east]")
    _require_blocks(bench, [((0, 0, 0), state)])
    found = bench.blocks()[0, 0, 0]
    require(found == state, "A block's state is spelled %s, and not %s." % (found, state))
    again = bench.send("setblock ~ ~ ~ " + state)[-1]
    require(again.status == "no-effect", "Setting the same block again gave %s: %s" % (again.status, again.message))
    return True, "It sets a block in the state asked for, and setting it again has no effect."


@check("fill")
def _fill(bench):
    # type: (Bench) -> Verdict
    bench.do("fill ~-1 ~ ~-1 ~1 ~1 ~1 stone", "fill ~-2 ~1 ~-2 ~2 ~1 ~2 cobblestone replace stone")
    _require_blocks(bench, [(at, "cobblestone" if at[1] else "stone") for at in Box(-1, 0, -1, 1, 1, 1).positions()])
    return True, "It fills its box and no more, and heeds a filter."


@check("clone")
def _clone(bench):
    # type: (Bench) -> Verdict
    bench.do("setblock ~ ~ ~ stone", "clone ~ ~ ~ ~ ~ ~ ~2 ~ ~")
    _require_blocks(bench, [((0, 0, 0), "stone"), ((2, 0, 0), "stone")])
    return True, "It copies a block."


@check("builds")
def _builds(bench):
    # type: (Bench) -> Verdict
    bench.do(*_commands(_ONE_OF_EACH))
    bench.wait(_SETTLING_TICKS)
    _require_blocks(bench, _ONE_OF_EACH)
    return True, "A door, a bed, a watered field, torches and every other kind of fitting stay as they were built."


@check("item")
def _item(bench):
    # type: (Bench) -> Verdict
    bench.do("setblock ~ ~ ~ chest")
    result = bench.do("item replace block ~ ~ ~ container.0 with bread 5")
    require(result.contents, "A chest that was given bread reads the same as an empty one.")
    return True, "It puts bread in a chest, and that is seen."


@check("place, particle and playsound")
def _only_parsed(bench):
    # type: (Bench) -> Verdict
    """A tree would not fit, and the others are for players to see and hear."""
    require(not bench.host.ask([DRY_RUN + PASSES])[0].messages, "Not tried, because a dry run would really run.")
    commands = ["place feature %s ~ ~ ~" % name for name in features_in(bench.ids)]
    commands += ["particle heart ~ ~ ~ 0 0 0 0 1", "playsound entity.villager.yes neutral @a[distance=..1] ~ ~ ~"]
    heard = bench.host.ask([DRY_RUN + it for it in commands])
    unknown = [command.partition(" ~")[0] for command, feedback in zip(commands, heard) if not feedback.parsed]
    require(not unknown, "The server does not know: %s." % listed(unknown, 4))
    return True, "All %d forms parse. They were not run." % len(commands)


@check("undo of blocks")
def _undo_blocks(bench):
    # type: (Bench) -> Verdict
    bench.do(*_commands(_FRAGILE))
    before = bench.blocks()
    bench.do("fill ~-3 ~ ~-3 ~-1 ~1 ~-1 stone")
    bench.undo()
    bench.wait(_SETTLING_TICKS)
    _require_blocks(bench, sorted(before.items()))
    return True, "A door, a bed and a torch that were built over come back whole."


@check("undo of containers")
def _undo_containers(bench):
    # type: (Bench) -> Verdict
    bench.do("setblock ~ ~ ~ chest" + _BREAD, "setblock ~2 ~ ~ chest")
    before = bench.read().contents
    require(len(set(before.values())) == 2, "A full chest and an empty one are not both saved, or are saved alike.")
    bench.do("setblock ~ ~ ~ stone")
    bench.undo()
    after = bench.read()
    require(not after.entities, "The chest's items lie beside it, so undo would double them.")
    is_whole = all(bench.host.are_alike(saved, after.contents.get(key, "")) for key, saved in before.items())
    require(is_whole, "A chest that was built over came back without its items, or not at all.")
    return True, "A chest that was built over comes back with its items, and none is spilled."


def _commands(build):
    # type: (_Build) -> List[str]
    return ["setblock ~%d ~%d ~%d %s" % (at + (state,)) for at, state in build]


def _require_blocks(bench, build):
    # type: (Bench, _Build) -> None
    """These and no others. A property that is not given may have any value."""
    wanted, found = dict(build), bench.blocks()  # type: Tuple[Dict[Position, str], Dict[Position, str]]
    pairs = [(found.get(at, "air"), wanted.get(at, "air")) for at in sorted(set(found) | set(wanted))]
    wrong = [
        "%s in place of %s" % (state, asked)
        for state, asked in pairs
        if block_id(state) != block_id(asked) or not set(properties(asked).items()) <= set(properties(state).items())
    ]
    require(not wrong, "The world has %s." % listed(wrong, 3, "; "))


CHECKS = [_light, _setblock, _fill, _clone, _builds, _item, _only_parsed, _undo_blocks, _undo_containers]
