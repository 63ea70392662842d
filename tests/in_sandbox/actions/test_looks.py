"""Builds are in the village's style, sit on the ground, face a path and keep the paths open."""

import pytest
from effect_support import HILLS, SAVANNA, act, builds, refusal, saved, site
from lab_support import REAL_VILLAGES, console

from utilityagent.actions.blueprint import legend_of
from utilityagent.actions.buildings import BREEDER, FARM, PEN
from utilityagent.actions.houses import HOUSES
from utilityagent.actions.styles import DESERT, PLAINS, SNOWY, STYLES, TAIGA, style_of
from utilityagent.actions.styles import SAVANNA as ACACIA
from utilityagent.agent.undo import undo
from utilityagent.minecraft.blocks import FACING, PAVING, block_id, is_bed, properties
from utilityagent.minecraft.ids import NEWEST_VERSION, OLDEST_VERSION, Ids
from utilityagent.util.geometry import SIDES, Box, shifted
from utilityagent_lab.scenarios.land import hills, world_of

SMALL = "village.radius=24"
UP, DOWN = (0, 1, 0), (0, -1, 0)
BLUEPRINTS = [*HOUSES.values(), FARM, PEN, BREEDER]
WOODS = {style.wood for style in STYLES}


def hamlet(scripted, ground, *commands, settings=()):
    world = world_of(hills(0, 0, 0), ground, 0, "1.21.4")
    for command in (*(f"setblock {x} 64 {z} composter" for x in (-16, 16) for z in (-16, 16)), *commands):
        console(world, command)
    world.spawn("villager", (0.5, 64.0, 0.5))
    return scripted(SMALL, *settings, world=world)


def built(village, action, **parameters):
    before = village.world.grid(village.box)
    act(village, action, **parameters)
    return {at: state for at, _, state in village.world.grid(village.box).changes_since(before)}


def woods_in(blocks):
    names = {block_id(state).removeprefix("stripped_").rpartition("_")[0] for state in blocks.values()}
    return names & WOODS


@pytest.mark.parametrize(
    "ground, commands, style",
    [
        ("grass", [], PLAINS),
        ("sand", [], DESERT),
        ("snow", [], SNOWY),
        ("grass", ["fill 9 64 9 9 68 9 acacia_log"], ACACIA),
        ("grass", ["fill 9 64 9 12 66 9 spruce_planks"], TAIGA),
        ("snow", ["fill 9 64 9 12 66 9 spruce_planks"], SNOWY),
        ("sand", ["fill 9 64 9 12 66 9 oak_planks"], PLAINS),
        ("grass", ["fill 9 64 9 12 66 9 cut_sandstone", "setblock 9 64 5 oak_planks"], DESERT),
        ("sand", ["fill -9 45 9 12 45 12 oak_planks"], DESERT),
    ],
)
def test_the_style_is_that_of_the_buildings_or_else_of_the_land(scripted, ground, commands, style):
    assert style_of(hamlet(scripted, ground, *commands).village.look()) is style


@pytest.mark.parametrize(
    "ground, sign, wood, stone",
    [
        ("sand", "cut_sandstone", "jungle", "cut_sandstone"),
        ("grass", "acacia_planks", "acacia", "orange_terracotta"),
        ("snow", "spruce_planks", "spruce", "cobblestone"),
    ],
)
def test_all_is_built_of_the_village_s_materials_and_can_be_undone(scripted, ground, sign, wood, stone):
    village = hamlet(scripted, ground, f"setblock 3 64 3 {sign}", "fill -20 63 0 20 63 0 dirt_path")
    untouched = village.world.grid(village.box)
    lamps, wall, house = (built(village, action) for action in ("light_up", "build_wall", "build_house"))
    assert woods_in(lamps) == woods_in(wall) == woods_in(house) == {wood}
    assert list(wall.values()).count(stone) > len(wall) / 3
    assert any(f"{wood}_stairs" in it for it in house.values()) == (ground != "sand")
    assert ground != "sand" or not {"grass_block", "dirt", "cobblestone"} & set(map(block_id, house.values()))
    assert [it.kind for it in village.world.mobs.values() if it.kind == "item"] == []
    for day in (3, 2, 1):
        undo(village.village, day)
    assert village.world.grid(village.box).changes_since(untouched) == []


def test_a_wall_is_mended_in_its_own_stone_after_the_village_changes_style(scripted):
    village = hamlet(scripted, "grass")
    x, y, z = next(at for at, state in built(village, "build_wall").items() if state == "cobblestone")
    console(village.world, "fill 2 64 2 6 66 2 acacia_planks")
    assert "already stands" in refusal(village, "build_wall")
    console(village.world, f"setblock {x} {y} {z} air")
    assert built(village, "build_wall") == {(x, y, z): "cobblestone"}


def test_each_gatehouse_gets_its_own_door_back(scripted):
    village = hamlet(scripted, "grass")
    doors = {at: state for at, state in built(village, "build_wall").items() if "_door" in state}
    sills = sorted(at for at, state in doors.items() if "lower" in state)[::2]
    for x, y, z in sills:
        console(village.world, f"fill {x} {y} {z} {x} {y + 1} {z} air")
    assert built(village, "build_wall") == {at: doors[at] for sill in sills for at in (sill, shifted(sill, UP))}


def test_a_desert_s_sandstone_streets_are_paths(scripted):
    village = hamlet(scripted, "sand", "fill -30 63 -1 30 63 1 smooth_sandstone")
    sills = [at for at, state in built(village, "build_wall").items() if "half=lower" in state]
    assert sum(village.world.block(shifted(at, DOWN)) == "smooth_sandstone" for at in sills) == 2
    (door,) = [at for at, state in built(village, "build_house").items() if "half=lower" in state]
    assert (0, 63, 1) in paved_from(village.world, door)


def test_houses_differ_and_stand_apart(scripted):
    village = hamlet(scripted, "grass")
    houses = [built(village, "build_house") for _ in range(3)]
    assert len({len(it) for it in houses}) == 3
    boxes = [Box.holding(it) for it in houses]
    assert not any(one.grown(1, 0).overlap(other) for one in boxes for other in boxes if one is not other)


@pytest.mark.parametrize("side", ["north", "south", "west"])
def test_a_door_faces_the_path_and_not_the_center(scripted, side):
    street = {"north": "-22 63 -6 -9 63 -6", "south": "-22 63 6 -9 63 6", "west": "-22 63 -9 -22 63 9"}
    village = hamlet(scripted, "grass", f"fill {street[side]} dirt_path")
    path = set(village.world.grid(village.box).find(lambda state: state == "dirt_path"))
    ((door, state),) = [it for it in built(village, "build_house", place="west").items() if "half=lower" in it[1]]
    outward = tuple(-it for it in FACING[properties(state)["facing"]])
    assert outward == FACING[side]
    assert path & paved_from(village.world, door)


def test_a_refused_lantern_gives_way_to_torches(scripted):
    village = hamlet(scripted, "grass", settings=["guard.refuse=[lantern, poppy, oak_trapdoor]"])
    assert set(built(village, "light_up").values()) == {"torch"}
    for action in ("build_wall", "build_house", "build_pen"):
        assert "lantern" not in map(block_id, built(village, action).values())


@pytest.mark.parametrize("where", [saved(*it) for it in (REAL_VILLAGES[0], SAVANNA, HILLS)])
def test_on_real_land_builds_sit_on_the_ground_and_join_the_paths(scripted, where):
    village = scripted(**site(where))
    world, before = village.world, village.world.grid(village.box)
    paths = set(before.find(lambda state: state in PAVING))
    for kind in ("house", "pen"):
        blocks = built(village, f"build_{kind}")
        assert woods_in(blocks) == {"acacia" if where == SAVANNA else "oak"}
        room = builds(village)[-1].box
        for x, z in room.grown(2, 0).columns():
            lowest = min([room.y1 - 1] + [y for a, y, b in blocks if (a, b) == (x, z)])
            assert all(world.ids.shape(world.block((x, y, z))) != "empty" for y in range(lowest - 1, room.y1))
        (door,) = [at for at, it in blocks.items() if "half=lower" in it or "_gate" in it]
        assert paths & paved_from(world, door)
        assert [at for at in paths if any(shifted(at, (0, up, 0)) in blocks for up in range(4))] == []


def paved_from(world, door):
    """The paving that can be walked to from a door without stepping on earth."""
    reached = [shifted(door, DOWN)]
    for here in reached:
        for there in (shifted(here, (dx, up, dz)) for dx, _, dz in SIDES[:4] for up in (-1, 0, 1)):
            is_paved = world.block(there) in PAVING or world.block(there).endswith("_planks")
            if there not in reached and is_paved and world.ids.shape(world.block(shifted(there, UP))) == "empty":
                reached.append(there)
    return set(reached)


@pytest.mark.parametrize("version", [OLDEST_VERSION, NEWEST_VERSION])
def test_every_block_of_every_style_is_one_that_the_game_has(version):
    ids = Ids(version)
    for style in STYLES:
        states = [state for turn in range(4) for _, state in legend_of(style.parts(turn))]
        for state in states + list(vars(style.masonry).values()):
            known = ids.properties(block_id(state))
            assert all(value in known[name] for name, value in properties(state).items()), state


@pytest.mark.parametrize("blueprint", BLUEPRINTS, ids=[*HOUSES, "farm", "pen", "breeder"])
@pytest.mark.parametrize("turns", range(4))
def test_what_needs_support_in_the_game_has_it_by_the_time_that_it_is_placed(blueprint, turns):
    """The sandbox lets a lantern float, and the game does not."""
    ids, side = Ids(), blueprint.size[0]
    legend = legend_of(PLAINS.parts(0))
    rank = {symbol: index for index, (symbol, _) in enumerate(legend)}
    assert {symbol for _, symbol in blueprint.cells()} <= {".", *rank}
    assert Box.holding(at for at, _ in blueprint.cells()).volume == len(list(blueprint.cells()))
    plot = Box(0, 0, 0, side - 1, 0, side - 1)
    blocks, symbols = blueprint.drawing(plot, turns, legend), blueprint.drawing(plot, turns, [(it, it) for it in rank])
    for at, state in blocks.items():
        name, details = block_id(state), properties(state)
        if name == "wall_torch":
            support, kinds = shifted(at, [-it for it in FACING[details["facing"]]]), ()
        elif name == "lantern":
            support, kinds = shifted(at, UP if details else DOWN), ("_fence", "_slab", "_stairs")[: 3 if details else 1]
        elif name.endswith(("torch", "_carpet", "_bed")) or "half=lower" in state:
            support, kinds = shifted(at, DOWN), ()
        else:
            continue
        assert ids.shape(blocks[support]) == "cube" or block_id(blocks[support]).endswith(kinds), (at, state)
        assert rank[symbols[support]] < rank[symbols[at]]


@pytest.mark.parametrize("name", HOUSES)
def test_a_house_has_three_beds_with_headroom_and_a_roof_on_which_nothing_spawns(name):
    ids, blueprint = Ids(), HOUSES[name]
    plot = Box(0, 0, 0, blueprint.size[0] - 1, 0, blueprint.size[0] - 1)
    blocks, room = blueprint.drawing(plot, 0, legend_of(PLAINS.parts(0))), blueprint.room(plot, 0)
    beds = [at for at, state in blocks.items() if is_bed(state)]
    assert len(beds) == 3 and all(map(room.contains, beds))
    assert not any(shifted(bed, (0, up, along)) in blocks for bed in beds for up in (1, 2) for along in (0, 1))
    tops = {at[::2]: state for at, state in sorted(blocks.items())}
    assert all(column in tops and "_bed" not in tops[column] for column in room.columns())
    assert [it for it in tops.values() if ids.shape(it) == "cube"] == []


def test_a_house_leaves_room_for_a_wall_behind_it(scripted):
    village = hamlet(scripted, "grass", "fill -23 63 -9 -23 63 9 dirt_path")
    house = Box.holding(at for at, it in built(village, "build_house", place="west").items() if it != "dirt_path")
    assert village.box.grown(-3, 0).encloses(house)


def test_a_plot_is_passed_over_where_the_floor_would_meet_what_the_guard_spares(scripted):
    village = hamlet(scripted, "sand", "fill 0 63 -16 1 63 -15 sandstone", "fill 0 64 -16 1 64 -15 sand")
    before = village.world.grid(village.box)
    assert "sandstone" not in map(before.at, built(village, "build_house", place="north"))
