"""The actions that search and sweep must choose the same blocks on both interpreters."""

from __future__ import absolute_import, division, print_function, unicode_literals

import zlib

import pytest
from samples import BOX, IDS, entity, grid, guard

from utilityagent.actions.buildings import build_house
from utilityagent.actions.definition import ActionContext
from utilityagent.actions.lighting import light_up
from utilityagent.actions.safety import fence_drops
from utilityagent.actions.wall import build_wall
from utilityagent.observation import observe
from utilityagent.util.geometry import Box
from utilityagent.world.view import Creations, View


@pytest.fixture(scope="module")
def scene():
    blocks = {(0, 64, 0): "bell", (5, 64, -7): "composter"}
    blocks.update(dict.fromkeys(Box(0, 63, 1, 1, 63, 12).positions(), "dirt_path"))
    blocks.update(dict.fromkeys(Box(4, 58, 4, 6, 63, 6).positions(), "air"))
    blocks.update(dict.fromkeys(Box(8, 64, -12, 12, 65, -6).positions(), "stone"))
    dark = grid(blocks, dark=set(BOX.positions()))
    view = View(IDS, BOX.center, dark, [entity("villager", 2, 2)], Creations())
    return ActionContext(view, observe(view), guard().policy)


@pytest.mark.parametrize(
    "action, parameters, checksum",
    [
        (build_wall, (), 3180219220),
        (light_up, ("everywhere",), 1714769776),
        (fence_drops, (), 3115853679),
        (build_house, ("west",), 3562534004),
    ],
)
def test_the_commands_are_the_same_on_both(scene, action, parameters, checksum):
    commands = action.work(scene, *parameters).commands
    assert zlib.crc32("\n".join(commands).encode("ascii")) & 0xFFFFFFFF == checksum
