"""What the self-test may leave in its space, and the note by which the next start finds that after a crash."""

from __future__ import absolute_import, division, print_function, unicode_literals

import os
from typing import List

import attr

from utilityagent.util.codec import Json, Malformed, decode
from utilityagent.util.errors import BadInput
from utilityagent.util.files import read_json, replace_json
from utilityagent.util.geometry import Box

FORMAT = 1

TAG = "utilityagent_selftest"
MARKER = "structure_void"
"""It is laid first and swept last, and no player can get one. Without it, only what has the tag is swept."""
FLOOR = "white_stained_glass"
"""It casts no shadow in which monsters could spawn, and none spawns on it."""
PROPS = """bell carrots chest cobblestone cobblestone_wall composter dirt dirt_path farmland glass_pane grindstone
    ladder lantern lectern oak_door oak_fence oak_fence_gate oak_slab oak_stairs oak_trapdoor poppy potted_cactus
    red_bed red_carpet stone torch wall_torch water ice snow""".split()
"""Every block that a check may place, and what the weather can add."""
KINDS = ["cow", "villager", "zombie_villager", "item", "experience_orb"]
"""Every entity that a check may make. A server that is not as we assume might leave the tag off one."""


def litter(is_all):
    # type: (bool) -> Json
    """For the Java host's `Litter`. Between two checks, the floor stays."""
    return {"marker": MARKER, "blocks": PROPS + [FLOOR, MARKER] * is_all, "kinds": KINDS, "tag": TAG}


@attr.s(frozen=True)
class Space(object):
    """Where the self-test works. The box lies in one chunk, which the game saves whole or not at all."""

    world_id = attr.ib(type=str)
    world_name = attr.ib(type=str)
    box = attr.ib(type=Box)

    def describe(self):
        # type: () -> str
        return "%s in %s" % (self.box.describe(), self.world_name)


class UsedSpaces(object):
    """`selftest.json`. A space stays in it after a test, since a crash can bring back a save from the middle of one."""

    def __init__(self, folder):
        # type: (str) -> None
        self._path = os.path.join(folder, "selftest.json")

    def read(self):
        # type: () -> List[Space]
        if not os.path.exists(self._path):
            return []
        try:
            return decode(List[Space], read_json(self._path, FORMAT).get("spaces"))
        except Malformed:
            raise BadInput("%s is damaged. It lists where the self-test has run, and can be deleted." % self._path)

    def add(self, space):
        # type: (Space) -> None
        self._write([it for it in self.read() if it != space] + [space])

    def forget(self, space):
        # type: (Space) -> None
        self._write([it for it in self.read() if it != space])

    def _write(self, spaces):
        # type: (List[Space]) -> None
        if spaces:
            replace_json(self._path, {"format": FORMAT, "spaces": spaces})
        else:
            os.remove(self._path)
