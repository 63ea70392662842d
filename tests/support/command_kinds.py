"""The commands that the actions send, sorted into kinds that the game could treat differently."""

from contextlib import suppress

from flat_village import flat_village
from lab_support import console

from utilityagent.actions.menu import ACTIONS, Menu
from utilityagent.config import load_settings
from utilityagent.guard import Guard
from utilityagent.journal.state import AgentState
from utilityagent.minecraft.blocks import has_tag, is_plant
from utilityagent.minecraft.commands import parse
from utilityagent.observation.looking import look
from utilityagent.observation.observation import observe
from utilityagent.util.errors import Refusal
from utilityagent.util.geometry import Box
from utilityagent_lab.sandbox import SandboxHost
from utilityagent_lab.scenarios import CENTER

_TROUBLES = ("summon zombie 8 64 8", "summon zombie_villager -8 64 8", "fill 5 55 -9 8 63 -6 air")


def commands_of_every_action():
    """In each of its variants, in a village that has a use for them all."""
    world = flat_village(0, "1.21.4")
    for trouble in _TROUBLES:
        console(world, trouble)
    view = look(SandboxHost(world, Box.around(CENTER, 48, 24)), world.ids, AgentState())
    menu = Menu(view, observe(view), Guard(load_settings(None, ["guard.allow-harm=true"]), world.ids).policy)
    commands = {it.name: [] for it in ACTIONS if it.name != "wait"}
    for offer in menu.offers:
        for item in offer.variants() if offer.name in commands else ():
            with suppress(Refusal):
                commands[offer.name] += menu.work(item, view.copy()).commands
    assert [name for name, sent in commands.items() if not sent] == [], "give the village a use for these"
    return {command for sent in commands.values() for command in sent}


def kinds_in(text, ids):
    """Its verb, alone and with each mode, effect and NBT key; and its block's family, unless that is a plain cube."""
    command = parse(text, ids).command
    block = command.get("block")
    details = [command.get(name) for name in ("mode", "operation", "effect", "attribute", "feature")]
    details += [*command.get("nbt", ()), *((block and block.nbt) or ()), "filter" * bool(command.get("filter"))]
    kinds = {command.verb} | {f"{command.verb} {it}" for it in details if it}
    is_plain = not block or block.id == "air" or ids.shape(block.id) == "cube"
    return kinds if is_plain else kinds | {f"block {_family(block.id)}"}


def _family(block):
    if block.startswith(("potted_", "wall_")):
        return block.partition("_")[0] + "_*"
    return "crop" if has_tag(block, "crops") else "plant" if is_plant(block) else block.rpartition("_")[2]
