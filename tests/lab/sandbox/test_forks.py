"""A fork is a world of its own, which starts where the original is."""

from dataclasses import asdict

import pytest

from utilityagent.config import load_settings
from utilityagent_lab.runs.villages import VillageSpec, open_village
from utilityagent_lab.sandbox.world import DAY

MIDNIGHT = 18_000
MEDDLING = [
    "fill -6 64 -6 6 66 6 lava",
    'setblock 9 70 9 chest{Items:[{Slot:0b,id:"bread",count:1}]}',
    "effect give @e regeneration 600",
    "execute as @e run data merge entity @s {Health:3f,Glowing:1b}",
    "summon zombie 8 70 8",
    "kill @e[type=cow]",
]


def village(scenario="siege", ticks=0):
    host = open_village(VillageSpec(scenario=scenario, seed=3), load_settings(), lambda _: None)
    host.wait_until(ticks)
    return host


def state(host):
    grid = host.blocks()
    blocks = [grid.column(*column) for column in grid.box.columns()]
    return host.clock(), [asdict(mob) for mob in host.world.mobs.values()], blocks, grid.light


def future(host, days=1):
    host.wait_until(host.clock().game_time + days * DAY)
    return state(host)


@pytest.mark.parametrize(("scenario", "ticks", "seed"), [("siege", 0, None), ("siege", MIDNIGHT, 3), ("lava", 5005, 3)])
def test_with_the_same_seed_it_has_the_same_future(scenario, ticks, seed):
    host = village(scenario, ticks)
    fork = host.fork(seed).fork()
    for each in (fork, host):
        each.ask(["summon cow 3 70 3"])
    assert future(fork) == future(host)


def test_another_seed_gives_other_luck_from_the_same_start():
    host = village("attrition", 1000)
    first, twin, other = host.fork(1), host.fork(1), host.fork(2)
    assert state(first) == state(host)
    assert future(first) == future(twin)
    future(other), future(host)
    for sign in ("position", "health"):  # The creatures' own dice, and those of the pressure.
        assert len({tuple(getattr(it, sign) for it in each.entities()) for each in (first, other, host)}) == 3


def test_nothing_done_to_a_fork_reaches_the_original():
    host, twin = village(ticks=MIDNIGHT), village(ticks=MIDNIGHT)
    heard = []
    host.world.listeners.append(heard.append)
    host.news(), twin.news()
    fork = host.fork(9)
    assert all(answer.parsed for answer in fork.ask(MEDDLING))
    future(fork)
    assert not heard
    assert state(host) == state(twin)
    assert future(host) == future(twin)
    assert host.news() == twin.news()


def test_nothing_done_to_the_original_reaches_a_fork():
    host, twin = village(ticks=1000), village(ticks=1000)
    fork = host.fork()
    host.ask(MEDDLING)
    future(host)
    assert future(fork) == future(twin)
