"""build_wall, and what is built after it, judged by the sandbox's own path-finding."""

import pytest
from effect_support import EVERY_SAVE, HILLS, SAVANNA, act, builds, land_of, refusal, site, uses, zombies_get_in
from lab_support import console

from utilityagent.actions.ring import Ring, is_walled
from utilityagent.execution.executor import Executor
from utilityagent.journal import records
from utilityagent.journal.state import AgentState
from utilityagent.minecraft.blocks import block_id
from utilityagent.minecraft.passage import SPAWNABLE
from utilityagent.util.geometry import Box
from utilityagent_lab.sandbox.life.ways import NOWHERE
from utilityagent_lab.scenarios import meadow

SMALL = "village.radius=30"
BEDS_BEYOND_ANY_WALL = {(164, -59, 244): 2, SAVANNA[1]: 1, HILLS[1]: 1}
"""Their houses touch the edge of the box, a chunk that is not generated, or a lake that does."""


def ring_of(village):
    (wall,) = [build for build in builds(village) if build.kind == "wall"]
    return Ring(wall.corners)


def blocks(village):
    grid = village.world.grid(village.box)
    return {at: block_id(grid.at(at)) for at in grid.find(lambda state: "cobblestone" in state or "_door" in state)}


@pytest.mark.parametrize("where", [*EVERY_SAVE, "cliffs"])
def test_it_keeps_zombies_out_and_nobody_from_anything(scripted, where):
    village = scripted(**site(where))
    had, before = uses(village), village.world.grid(village.box)
    assert had and zombies_get_in(village)
    shortfall = act(village, "build_wall")
    assert had <= uses(village)
    assert not zombies_get_in(village)

    ring, land = ring_of(village), land_of(village)
    outside = [bed for bed in land.beds if village.box.contains(bed) and bed[::2] not in ring.inside]
    assert f"{len(outside)} bed" in shortfall if outside else "bed" not in shortfall
    assert len(outside) == BEDS_BEYOND_ANY_WALL.get(village.box.center, 0)
    new = {at: state for at, _, state in village.world.grid(village.box).changes_since(before)}
    assert 4 <= sum("_door[" in state and "lower" in state for state in new.values()) <= 16
    on_path = "".join("p" if "dirt_path" in before.column(*column) else " " for column in ring.columns)
    assert max(map(len, on_path.split(" "))) <= 5
    tops = [spot for x, y, z in new if (spot := land.spot_at(x, y + 1, z)) != NOWHERE]
    assert [spot for spot in tops if land.floor_of(spot) in SPAWNABLE and land.without_doors.is_usable[spot]] == []
    assert "already stands" in refusal(village, "build_wall")

    for kind in ("house", "farm"):
        act(village, f"build_{kind}")
        assert ring.inside.issuperset(builds(village)[-1].box.grown(1, 0).columns())
    assert had <= uses(village)
    assert not zombies_get_in(village)


@pytest.mark.parametrize("commands_done", [1, 9])
def test_a_wall_that_is_cut_short_is_finished_and_not_built_twice(scripted, monkeypatch, commands_done):
    whole, village = scripted(SMALL), scripted(SMALL)
    act(whole, "build_wall")
    run, budget = Executor._command, iter(range(commands_done))

    def until_the_crash(self, text):
        if next(budget, None) is None:
            raise KeyboardInterrupt
        run(self, text)

    with monkeypatch.context() as patch, pytest.raises(KeyboardInterrupt):
        patch.setattr(Executor, "_command", until_the_crash)
        village.do({"action": "build_wall"})
    village.restart()
    village.world.spawn("villager", (27.5, 64.0, 27.5))  # A new wall would go around this one.
    act(village, "build_wall")
    assert blocks(village) == blocks(whole)


def test_a_gap_and_a_broken_door_are_mended(scripted):
    village = scripted(SMALL)
    act(village, "build_wall")
    whole, line = blocks(village), ring_of(village).line
    for name in ("cobblestone", "oak_door"):
        x, _, z = next(at for at, state in whole.items() if state == name and at[::2] in line)
        console(village.world, f"fill {x} 64 {z} {x} 65 {z} air")
    assert zombies_get_in(village)
    act(village, "build_wall")
    assert not zombies_get_in(village)


def test_the_rules_mend_a_wall_with_a_gap(scripted):
    village = scripted(SMALL)
    act(village, "build_wall")
    assert is_walled(village.village.look())
    x, z = ring_of(village).columns[0]
    console(village.world, f"fill {x} 64 {z} {x} 65 {z} air")
    assert not is_walled(village.village.look())
    village.change({"agent.planner": "rules"})
    village.restart()
    for mob in village.mobs("villager"):
        mob.health = mob.max_health
    assert any(village.day().orders[0].label == "build_wall()" for _ in range(6))
    assert is_walled(village.village.look())


def test_a_wall_of_the_first_release_is_known_and_gets_doors_for_its_gates(scripted):
    village = scripted(SMALL)
    sides = ["-25 64 -25 25 66 -25", "-25 64 25 25 66 25", "-25 64 -25 -25 66 25", "25 64 -25 25 66 25"]
    village.do(*(f"fill {side} cobblestone" for side in sides))
    village.do("fill -9 64 25 9 64 25 oak_fence_gate", "fill -9 65 25 9 65 25 air")
    village.village.journal.record(records.Build("wall", Box(-25, 64, -25, 25, 64, 25)))
    stray = village.world.spawn("villager", (0.5, 64.0, 28.5))
    assert stray.id not in dict(uses(village))
    act(village, "build_wall")
    assert len(builds(village)) == 1
    assert village.world.grid(village.box).find(lambda state: "fence_gate" in state) == []
    assert stray.id in dict(uses(village))
    assert not zombies_get_in(village)


def test_a_ledge_beside_an_old_wall_is_seen_as_a_way_in_though_more_land_lies_outside(scripted):
    village = scripted(SMALL, world=meadow(0, "1.21.4"))
    village.world.spawn("villager", (2.5, 64.0, 2.5))
    sides = ["-9 64 -9 9 66 -9", "-9 64 9 9 66 9", "-9 64 -9 -9 66 9", "9 64 -9 9 66 9"]
    village.do(*(f"fill {side} cobblestone" for side in sides))
    village.village.journal.record(records.Build("wall", Box(-9, 64, -9, 9, 64, 9)))
    console(village.world, "fill 10 64 4 30 68 5 oak_planks")
    assert zombies_get_in(village)
    act(village, "build_wall")
    assert not zombies_get_in(village)


def test_its_line_survives_a_checkpoint_and_an_older_checkpoint_still_opens(scripted):
    village = scripted(SMALL)
    act(village, "build_wall")
    record = village.village.memory.state.to_json()
    assert AgentState.from_json(record).creations().builds == builds(village)
    older = record | {"builds": [row[:3] for row in record["builds"]]}
    assert [it.box for it in AgentState.from_json(older).creations().builds] == [builds(village)[0].box]


@pytest.mark.parametrize(
    "works",
    [
        pytest.param(
            [
                "fill 10 60 -15 29 61 -14 air",
                "fill 9 61 -15 9 63 -14 air",
                "fill 8 62 -15 8 63 -14 air",
                "fill 7 63 -15 7 63 -14 air",
                "fill 10 62 -15 10 63 -14 air",
                "fill 29 62 -15 29 63 -14 air",
            ],
            id="a tunnel",
        ),
        pytest.param(["fill 8 64 -18 30 69 -15 stone", "fill 29 64 -14 30 66 -10 stone"], id="a ridge"),
        pytest.param(["fill 12 61 -30 15 63 30 water"], id="a river"),
    ],
)
def test_it_is_planned_around_what_would_let_zombies_in(scripted, works):
    village = scripted(SMALL)
    for command in works:
        console(village.world, command)
    had = uses(village)
    act(village, "build_wall")
    assert had <= uses(village)
    assert not zombies_get_in(village)
    assert all("water" not in village.world.block((x, 63, z)) for x, z in ring_of(village).columns)


def test_it_goes_around_a_keep_out_box(scripted):
    village = scripted(SMALL, "guard.keep-out=[[15, 0, -5, 40, 100, 5]]")
    act(village, "build_wall")
    assert not ring_of(village).line.intersection(Box(15, 0, -5, 40, 0, 5).columns())
    assert not zombies_get_in(village)


def test_it_is_refused_where_no_line_can_close(scripted):
    village = scripted(SMALL)
    console(village.world, "fill 1 63 0 30 63 0 water")
    assert "No wall can close" in refusal(village, "build_wall")


def test_what_does_not_fit_inside_is_refused(scripted):
    village = scripted("village.radius=14")
    act(village, "build_wall")
    assert "inside the wall" in refusal(village, "fill", block="dirt", length=16, width=16, height=1)
