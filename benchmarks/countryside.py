"""Many villages in one world, and a scripted model that takes the first thing on each menu."""

import copy
import json
import math
import re
from typing import Any

from flat_village import flat_village

from utilityagent.minecraft.blocks import is_hazard
from utilityagent.util.geometry import Box, Position, shifted
from utilityagent_lab.sandbox import Mob, World
from utilityagent_lab.sandbox.chunk import Chunk
from utilityagent_lab.scenarios import CENTER, meadow

_SPACING = 20
"""In chunks."""
_CHARACTERS_IN_A_TOKEN = 4


def bell_of(village: int) -> Position:
    return shifted(CENTER, (16 * _SPACING * village, 0, 0))


def copies(first: World, villages: int, between: Chunk | None = None) -> World:
    """From west to east. They share their blocks until one is changed."""

    def generate(x: int, z: int) -> Chunk | None:
        village = round(x / _SPACING)
        if not (0 <= village < villages and abs(z) <= _SPACING // 2):
            return None
        chunk = copy.deepcopy(first.chunk(x - _SPACING * village, z) or between)
        if chunk:
            chunk.contents = {shifted(at, (bell_of(village)[0], 0, 0)): it for at, it in chunk.contents.items()}
        return chunk

    world = World(generate)
    for east, y, south in map(bell_of, range(villages)):
        for original in first.mobs.values():
            x, up, z = original.position
            mob = world.spawn(original.kind, (x + east, up, z))
            mob.meeting_point = original.meeting_point and (east, y, south)
    return world


def countryside(villages: int, is_wild: bool = False) -> World:
    """Copies of `flat_village`, all in good health. Wild ones are on Normal, and the others have nothing to fear."""
    first = flat_village(0, "1.21.4")
    for at in [] if is_wild else first.grid(Box.around(CENTER, 32, 2)).find(is_hazard):
        first.set_block(at, "grass_block[snowy=false]" if at[1] < CENTER[1] else "air")
    world = copies(first, villages, between=meadow(0, "1.21.4").chunk(0, 0))
    world.difficulty = "normal" if is_wild else "peaceful"
    return world


def villagers_of(world: World, village: int) -> list[Mob]:
    return [it for it in world.mobs.values() if it.kind == "villager" and it.meeting_point == bell_of(village)]


def first_option(request: dict[str, Any]) -> dict[str, Any]:
    """A step of a `FakeModel`'s script. It bills by length, for the schema too."""
    prompt, schema = request["messages"][0]["content"], request.get("response_format")
    if action := re.search(r"^- To .*: (\w+)\((?:(\w+): (\w+))?", prompt, re.MULTILINE):
        item = {"action": action[1]} | ({action[2]: action[3]} if action[2] else {})
        reply = json.dumps({"description": "As planned.", "actions": [item]})
    else:
        reply = "I will " + prompt.partition("is first.\n- ")[2].partition(":")[0] + "."
    sizes = {"prompt_tokens": len(prompt + (json.dumps(schema) if schema else "")), "completion_tokens": len(reply)}
    usage = {name: math.ceil(size / _CHARACTERS_IN_A_TOKEN) for name, size in sizes.items()}
    return {"body": {"choices": [{"message": {"content": reply}, "finish_reason": "stop"}], "usage": usage}}
