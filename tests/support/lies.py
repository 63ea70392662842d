"""Ways in which a server could differ from what we assume, for each check of `doctor` and `selftest`."""

import re
from collections.abc import Callable
from operator import attrgetter
from typing import NamedTuple
from unittest.mock import patch

from utilityagent.util.geometry import block_of


class Lie(NamedTuple):
    tell: Callable
    """Takes the server, and gives a context in which it lies."""
    caught_by: str
    """Words of the failure, which show that it was caught for the right reason."""


def answering(question, lie):
    """The lie is given the true answer's function, and then the question's arguments."""

    def tell(server):
        truth = getattr(server.answers["world"], question)
        return patch.object(server.answers["world"], question, lambda *arguments: lie(truth, *arguments))

    return tell


def setting(path, value):
    owner, _, name = path.rpartition(".")
    return lambda server: patch.object(attrgetter(owner)(server) if owner else server, name, value)


def rewording(pattern, replacement):
    return answering("command", lambda run, line, loaded: run(re.sub(pattern, replacement, line), loaded))


def retelling(change):
    return answering("command", lambda run, *arguments: (result := run(*arguments)) | change(result))


def with_messages(change):
    return retelling(lambda result: {"messages": [it | change(it) for it in result["messages"]]})


def only_claiming(verb):
    """It says that it worked, as when a plugin cancels the event."""
    return rewording(f"run minecraft:{verb} .*", "run minecraft:execute unless entity @s")


def describing(**facts):
    return answering("_describe", lambda describe, mob: describe(mob) | facts)


def without_events(kind):
    return answering("happenings", lambda take: [it for it in take() if it["type"] != kind])


def ignoring(question, answer=None):
    return answering(question, lambda *_: answer)


def _shifted_sections(read, x, z):
    chunk = read(x, z)
    return chunk | {"sections": chunk["sections"][1:] + chunk["sections"][:1]}


def _light(sections):
    return answering(
        "lit_chunk", lambda read, x, z: (chunk := read(x, z)) | {"light": [sections] * len(chunk["light"])}
    )


def _unsorted_states(read, *arguments):
    chunk = read(*arguments)
    swapped = [it.replace("facing=east,half=top", "half=top,facing=east") for it in (chunk or {}).get("palette", [])]
    return chunk and chunk | {"palette": swapped}


def _breaking(block):
    """In the tick after it is placed, when its command has long been called done."""

    def tell(server):
        def tick(truth):
            for at in server.world.grid(server.space).find(lambda state: state.startswith(block)):
                server.world.set_block(at, "air")
            truth()

        return answering("tick", tick)(server)

    return tell


def _dropping_late(verb):
    def tell(server):
        due = []

        def tick(truth):
            if not due and f"minecraft:{verb}" in server.commands[-1]:
                due.append(server.world.drop("beef", server.space.center))
            truth()

        return answering("tick", tick)(server)

    return tell


def _with_physics(server):
    def set_block(truth, position, state, physics):
        truth(position, state, True)
        if "half=upper" in state:
            server.world.set_block(block_of(position), "air")

    return answering("set_block", set_block)(server)


def _rushing_clock(server):
    """A day passes in each tick, as under a plugin that locks the time by setting it."""

    def tick(truth):
        server.world.full_time += 24_000
        truth()

    return answering("tick", tick)(server)


def _reviving(**changes):
    def tell(server):
        def spawn(truth, *arguments):
            before, has_spawned = set(server.world.mobs), truth(*arguments)
            for identity in server.world.mobs.keys() - before:
                mob = server.world.mobs[identity]
                for name, value in changes.items():
                    setattr(mob, name, value)
            return has_spawned

        return answering("spawn", spawn)(server)

    return tell


def _reverted_teleport(server):
    def tick(truth):
        for mob in server.world.living():
            mob.position = server.space.center if server.space.contains(mob.position) else mob.position
        truth()

    return answering("tick", tick)(server)


def _unloading(server):
    """Once its effect has begun to run down, the creature is no longer shown."""

    def entities(truth, *corners):
        return [it for it in truth(*corners) if it["effects"].get("slowness", [0, 1200])[1] == 1200]

    return answering("entities", entities)(server)


QUICK = {
    "feedback of success": [Lie(with_messages(lambda it: {"key": "changed"}), "was not reported as one")],
    "feedback of failure": [Lie(with_messages(lambda it: {"failed": False}), "not reported in red")],
    "dry run of a good line": [Lie(rewording("if entity @s run", "run"), "parsed and not run")],
    "dry run of a bad line": [Lie(retelling(lambda result: {"fault": ""}), "It was accepted")],
    "snapshots": [Lie(answering("lit_chunk", _shifted_sections), "differs from the world")],
    "clock": [Lie(setting("is_ticking", False), "does not tick"), Lie(setting("world.clock_runs", False), "frozen")],
}
"""`doctor` has these too."""

VITAL = [
    Lie(ignoring("set_block"), "is not seen there"),
    Lie(rewording(r"if block (\S+) \d+", r"if block \1 200"), "may run in another world"),
    Lie(
        answering("set_block", lambda put, at, state, physics: state.endswith(":air") or put(at, state, physics)),
        "could not be removed",
    ),
]
"""Of the check of the space, after which nothing else is tried."""

LIES = {
    "light": [Lie(_light(""), "reads as dark"), Lie(_light("AQEB" * 1365 + "AQ=="), "reads as lit")],
    "setblock": [
        Lie(rewording("half=top", "half=bottom"), "in place of oak_stairs"),
        Lie(answering("chunk", _unsorted_states), "is spelled"),
        Lie(with_messages(lambda it: {"key": it["key"].replace("failed", "unchanged")}), "again gave error"),
    ],
    "fill": [Lie(only_claiming("fill"), "nothing changed"), Lie(rewording(" replace .*", ""), "in place of air")],
    "clone": [Lie(rewording("(minecraft:clone .*)", r"\1 replace move"), "air in place of stone")],
    "builds": [Lie(_breaking("oak_door"), "air in place of oak_door"), Lie(_breaking("carrots"), "of carrots")],
    "item": [Lie(only_claiming("item"), "same as an empty one")],
    "place, particle and playsound": [
        Lie(rewording("pile_hay", "hay_pile"), "does not know: place feature pile_hay"),
        Lie(rewording("if entity @s run", "run"), "a dry run would really run"),
    ],
    "undo of blocks": [Lie(_with_physics, "air in place of oak_door")],
    "undo of containers": [
        Lie(ignoring("load_block"), "without its items"),
        Lie(ignoring("block_entities", []), "not both saved"),
        Lie(_dropping_late("setblock"), "undo would double them"),
    ],
    "summon": [
        Lie(only_claiming("summon"), "may forbid spawning"),
        Lie(rewording(r"(summon .*) \{.*", r"\1"), "not seen to be tagged"),
        Lie(rewording(r"(summon \S+ \S+) (\d+)", lambda it: f"{it[1]} {int(it[2]) + 1}"), "not where it was summoned"),
    ],
    "reading a villager": [
        Lie(describing(name=None), "not seen to be named"),
        Lie(describing(profession="none"), "profession is none"),
        Lie(describing(health=20.0), "health is 20"),
    ],
    "reading a monster": [
        Lie(describing(data={}), "seen to be traded"),
        Lie(describing(switches=[]), "to be persistent"),
    ],
    "selectors": [Lie(rewording("tag=!", "tag="), "whether a creature has a tag")],
    "effect": [Lie(rewording("instant_health 1 1", "instant_health 1 0"), "health is 12")],
    "damage": [Lie(rewording(r"(damage \S+) 4", r"\1 2"), "health is 18")],
    "attribute": [Lie(only_claiming("attribute"), "max_health is 20")],
    "tp": [Lie(_reverted_teleport, "not where it was sent")],
    "kill": [
        Lie(only_claiming("kill"), "nothing changed"),
        Lie(_dropping_late("kill"), "still: item"),
    ],
    "data": [
        Lie(rewording("ConversionTime:1", "ConversionTime:900000"), "was not cured"),
        Lie(without_events("converted"), "No event said"),
    ],
    "events": [Lie(without_events(kind), f"causes: {kind}.") for kind in ("spawned", "hurt", "died")],
    "undo of a summons and a move": [
        Lie(ignoring("teleport", True), "is not back"),
        Lie(ignoring("remove"), "is still there"),
    ],
    "undo of a death": [
        Lie(ignoring("spawn", False), "would not let a creature come back"),
        Lie(ignoring("load_entity"), "did not come back"),
        Lie(_reviving(profession="none"), "profession is none"),
    ],
    "staying awake": [Lie(setting("state.is_paused", lambda: True), "paused though asked")],
    "tickets": [Lie(setting("is_ticking", False), "does not tick"), Lie(_unloading, "was unloaded")],
    "dawn": [Lie(setting("world.clock_runs", False), "No dawn came"), Lie(_rushing_clock, "dawns came")],
    "main thread": [],  # It is only ever a note, which a test of its own brings about.
}
