"""Plain blocks on free ground, for plans that no other action fits."""

from __future__ import absolute_import, division, print_function, unicode_literals

from utilityagent.actions.definition import ONLY_BLOCKS, ActionContext, Choice, Count, Work, action, tagged
from utilityagent.actions.drawing import fill_text
from utilityagent.actions.earthworks import commands_over, level
from utilityagent.actions.free_land import FreeLand
from utilityagent.actions.places import ANY_PLOT, PLACE, Design, settle, whereabouts
from utilityagent.util.geometry import Box
from utilityagent.util.text import some, spaced
from utilityagent.world.terrain import Terrain

_MATERIALS = ("cobblestone", "stone_bricks", "oak_planks", "oak_log", "oak_fence", "glass", "dirt", "hay_block")
_FITTINGS = (
    "bell",
    "lantern",
    "torch",
    "composter",
    "lectern",
    "barrel",
    "smoker",
    "loom",
    "grindstone",
    "crafting_table",
)

MATERIAL = Choice("block", lambda context: [name for name in _MATERIALS if context.policy.allows(name)])
FITTING = Choice("block", lambda context: [name for name in _FITTINGS if context.policy.allows(name)])


@tagged(ONLY_BLOCKS)
@action(
    "fill a box of any other shape with building blocks",
    [MATERIAL, Count("length", 16), Count("width", 16), Count("height", 8), PLACE],
)
def fill(context, block, length, width, height, place):
    # type: (ActionContext, str, int, int, int, str) -> Work
    terrain = Terrain(context.view)
    # Its length runs around the village rather than away from it.
    across, along = (width, length) if place in ("east", "west") else (length, width)

    def design(plot):
        # type: (Box) -> Design
        box = plot._replace(y1=plot.y1 + 1, y2=plot.y1 + height)
        leveled, lights = level(context.view, terrain, plot, height), map(terrain.own_light, plot.columns())
        lit = {at for light in lights for at in light}
        blocks = {at: state for at, state in leveled.items() if not box.contains(at) or at in lit}
        what = some(1, spaced(block)) if box.volume == 1 and block in _FITTINGS else _pile(box, block)
        words = "Place %s %s" % (what, whereabouts(context.view, plot.center))
        work = Work(commands_over(context.view, blocks) + [fill_text(box, block)], words=words)
        blocks.update(dict.fromkeys(box.positions(), block))
        return Design(work, blocks)

    return settle(context, terrain, FreeLand(context, terrain), place, (across, height, along), design, ANY_PLOT).work


@tagged(ONLY_BLOCKS)
@action("place one block, such as a bell or a job site", [FITTING, PLACE])
def setblock(context, block, place):
    # type: (ActionContext, str, str) -> Work
    return fill.work(context, block, 1, 1, 1, place)


def _pile(box, block):
    # type: (Box, str) -> str
    return "%s of %s" % (some(box.volume, "block"), spaced(block))


ACTIONS = [fill, setblock]
