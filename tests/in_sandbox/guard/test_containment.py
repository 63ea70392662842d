"""Seeded properties of the guard and of undo. The sandbox, which shares no parser with the guard, is the judge."""

import random
from dataclasses import asdict

import pytest
from command_generator import HEIGHT, RADIUS, CommandGenerator
from lab_support import console, snapshot

from utilityagent.agent.undo import days_to_undo, undo
from utilityagent.config import load_settings
from utilityagent.guard import Guard
from utilityagent.minecraft.ids import Ids
from utilityagent.util.errors import Refusal
from utilityagent.util.geometry import Box
from utilityagent_lab.sandbox.clock import advance
from utilityagent_lab.scenarios import CENTER, meadow

BOX = Box.around(CENTER, RADIUS, HEIGHT)
SURROUNDINGS = BOX.grown(16, 16)
SMALL = [f"village.radius={RADIUS}", f"village.height={HEIGHT}", "agent.compiler=commands"]
LOOSE = ["guard.allow-harm=true", "guard.spare-builds=false", "guard.spare-creatures=false"]


def crowded_world():
    """With someone on each side of each edge, and things that people made."""
    world = meadow(0, "1.21.4")
    for name, position in (("Inside", (2.5, 64, -3.5)), ("Outside", (11.2, 64, 0.5))):
        world.spawn("player", position).name = name
    for kind in ("villager", "zombie", "iron_golem"):
        for position in (
            (10.9, 64, 4.5),
            (11.1, 64, 6.5),
            (-10.1, 64, 0.5),
            (0.5, 64, 14.5),
            (5.5, 71.1, 5.5),
            (-5.5, 57.9, 0.5),
        ):
            world.spawn(kind, position).data["NoGravity"] = "1b"
    for kind, x, z in (("villager", -4, 3), ("cow", 6, -6), ("zombie", 0, 5), ("cow", -7, -7)):
        world.spawn(kind, (x + 0.5, 64, z + 0.5)).effects["speed"] = [0, 900]
    for command in (
        "setblock -2 64 -2 chest{Items:[{id:diamond,count:9}]}",
        "setblock 11 64 -5 chest{Items:[{id:diamond,count:9}]}",
        "fill 4 64 2 6 66 2 oak_planks",
        "setblock 5 65 3 wall_torch[facing=south]",
        "setblock -6 64 6 tall_grass[half=lower]",
        "setblock -6 65 6 tall_grass[half=upper]",
        "fill 8 64 -9 13 64 -9 poppy",
    ):
        assert "block" in console(world, command)
    return world


def is_off_limits(mob):
    return mob["kind"] == "player" or not BOX.contains(mob["position"])


def trespasses(act):
    """What `act(world)` did to a player, or to anything outside the box."""
    world = crowded_world()
    blocks, (_, contents, mobs) = world.grid(SURROUNDINGS), snapshot(world, BOX.grown(16, 0))
    act(world)
    now = {mob.id: asdict(mob) for mob in world.living()}
    found = [change for change in world.grid(SURROUNDINGS).changes_since(blocks) if not BOX.contains(change[0])]
    found += [at for at, held in contents.items() if not BOX.contains(at) and world.contents(at) != held]
    found += [mob for mob in mobs.values() if is_off_limits(mob) and now.get(mob["id"]) != mob]
    return found + [mob for mob in now.values() if is_off_limits(mob) and mobs.get(mob["id"]) != mob]


def batch(seed, size=25):
    generator = CommandGenerator(random.Random(seed))
    return [generator.command() for _ in range(size)]


def run_unguarded(world, texts):
    for text in texts:
        console(world, f"execute positioned 0 64 0 run {text}")


@pytest.mark.parametrize("settings", [[], LOOSE], ids=["default", "loosened"])
def test_nothing_that_runs_touches_a_player_or_the_outside(scripted, settings):
    results = []

    def act(world):
        results.extend(scripted(*SMALL, *settings, world=world).do(*batch(seed)).results)

    for seed in range(16):
        assert trespasses(act) == [], seed
    assert {it.message for it in results if it.status == "error"} <= {"Failed to place feature"}
    assert sum(it.status == "done" or "Not modeled" in it.message for it in results) > 100


def test_nor_does_what_runs_on_the_surface(scripted):
    generator, results = CommandGenerator(random.Random(0)), []

    def act(world):
        texts = [generator.on_the_surface() for _ in range(25)]
        results.extend(scripted(*SMALL, *LOOSE, world=world).do(*texts).results)

    assert [trespasses(act) for _ in range(6)] == [[]] * 6
    assert sum(it.status == "done" for it in results) > 30


def test_nor_does_what_check_says_would_run():
    guard = Guard(load_settings(None, LOOSE), Ids())
    accepted = 0
    for seed in range(40):
        texts = []
        for text in batch(seed):
            try:
                texts += guard.vet(text, CENTER, BOX).texts()
            except Refusal:
                continue
        accepted += len(texts)
        # With no world, the guard cannot know what hangs on a block at the edge, so that is left to the ruling.
        assert trespasses(lambda world, texts=texts: run_unguarded(world, texts)) == [], seed
    assert accepted > 300


def test_the_same_commands_do_trespass_with_the_guard_off():
    caught = 0
    for seed in range(16):
        # Unguarded, a chain of forks can run for minutes, so those are left out.
        texts = [text for text in batch(seed) if not text.startswith("execute")]
        caught += bool(trespasses(lambda world, texts=texts: run_unguarded(world, texts)))
    assert caught >= 12


@pytest.mark.parametrize("settings", [[], LOOSE], ids=["default", "loosened"])
def test_undo_restores_blocks_contents_and_where_each_creature_is(scripted, settings):
    def state(world):
        blocks, contents, mobs = snapshot(world, BOX)
        return blocks, contents, {key: (mob["kind"], mob["position"]) for key, mob in mobs.items()}

    undone = 0
    for seed in range(100, 112):
        village = scripted(*SMALL, *settings, world=crowded_world())
        before = state(village.world)
        for day in range(2):
            # Naming a creature makes it somebody's, and undo then leaves it.
            village.do(*[text for text in batch(seed * 2 + day) if not ("merge" in text and "CustomName" in text)])
        village.restart()
        for day in days_to_undo(village.village):
            undone += undo(village.village, day).blocks
        assert state(village.world) == before, seed
    assert undone > 500


def test_a_day_passing_brings_no_harm_under_the_default_guard(scripted):
    for seed in range(200, 216):
        village = scripted(*SMALL, world=crowded_world())
        friends = [mob for mob in village.world.living() if BOX.contains(mob.position) and not mob.hostile]
        healths = [mob.health for mob in friends]
        village.do(*batch(seed))
        advance(village.world, 1200)
        assert [mob.health for mob in friends] == healths, seed
