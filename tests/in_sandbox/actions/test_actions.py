"""Each action, judged by the blocks and creatures that it leaves in the sandbox."""

import math

import pytest
from lab_support import REAL_VILLAGES, WORLDS, console, needs_worlds

from utilityagent.messages.results import describe_result
from utilityagent.minecraft.blocks import block_id, has_tag, is_bed, is_natural, other_half
from utilityagent.util.geometry import COMPASS, Box, block_of, direction, shifted
from utilityagent_lab.sandbox import World
from utilityagent_lab.sandbox.clock import advance
from utilityagent_lab.saves import Save
from utilityagent_lab.scenarios import CENTER, meadow

UP = (0, 1, 0)


def hills():
    world = meadow(
        0, "1.21.4", lambda x, z: 63 + round(5 * math.sin(x / 9) + 4 * math.sin(z / 7) + 2 * math.sin((x + z) / 5))
    )
    world.spawn("villager", (0.5, 64.0, 0.5))
    return {"world": world, "center": CENTER}


def real(name, center):
    return lambda: {"world": World(Save(WORLDS / name).chunk), "center": center}


LANDS = [pytest.param(hills, id="hills")]
LANDS += [pytest.param(real(*it), id=f"{it[0]}-{it[1][0]}", marks=needs_worlds) for it in REAL_VILLAGES]


def walkable_from(world, start, area, opens):
    """Where something two blocks tall can walk: one up, or up to three down. It passes blocks that end with `opens`."""

    def is_free(position):
        state = world.block(position)
        return state != "unknown" and (world.ids.shape(state) == "empty" or block_id(state).endswith(opens))

    def is_floor(position):
        return not is_free(position) and not block_id(world.block(position)).endswith(("fence", "gate", "unknown"))

    reached, frontier = {start}, [start]
    while frontier:
        x, y, z = frontier.pop()
        for nx, nz in ((x + 1, z), (x - 1, z), (x, z + 1), (x, z - 1)):
            for ny in (y + 1, y, y - 1, y - 2, y - 3):
                way = [(nx, level, nz) for level in range(ny, max(y, ny) + 2)] + [(x, y + 2, z)] * (ny > y)
                spot = (nx, ny, nz)
                if (
                    spot not in reached
                    and area.contains(spot)
                    and is_floor((nx, ny - 1, nz))
                    and all(map(is_free, way))
                ):
                    reached.add(spot)
                    frontier.append(spot)
    return reached


def build(village, action, **parameters):
    """Returns the new blocks, having checked that all ran and that only natural blocks were replaced."""
    before = village.world.grid(village.box)
    day = village.do({"action": action, **parameters})
    assert day.outcome == "acted"
    assert [it for it in day.results if it.status != "done" or "Spared" in it.message] == []
    changes = village.world.grid(village.box).changes_since(before)
    assert [change for change in changes if not is_natural(change[1]) and change[1] != "torch"] == []
    return {position: new for position, _, new in changes}


def is_next_to(place, village, box):
    return (COMPASS.index(place) - COMPASS.index(direction(village.box.center, box.center))) % 8 in (1, 7)


def check_rules(world, blocks):
    for position, state in blocks.items():
        if half := other_half(position, state):
            assert other_half(half, world.block(half)) == position
        if "_bed[" in state:
            assert [world.block(shifted(position, (0, up, 0))) for up in (1, 2)] == ["air", "air"]
        if has_tag(state, "crops"):
            assert block_id(world.block(shifted(position, (0, -1, 0)))) == "farmland"
        if block_id(state) == "farmland":
            assert any(block_id(world.block(near)) == "water" for near in Box.around(position, 4, 0).positions())
    floor = min(y for _, y, _ in blocks)
    assert all(
        world.ids.shape(world.block((x, y - 1, z))) != "empty"
        for (x, y, z), it in blocks.items()
        if y == floor and it != "air"
    )


@pytest.mark.parametrize("land", LANDS)
def test_each_building_works(scripted, land):
    village = scripted(**land())
    world = village.world
    for kind, place, beds, fields, guest in (
        ("house", "east", 3, 0, "villager"),
        ("farm", "south", 0, 48, None),
        ("pen", "center", 0, 0, "cow"),
        ("breeder", "southeast", 7, 15, "villager"),
    ):
        blocks = build(village, f"build_{kind}", place=place)
        check_rules(world, blocks)
        assert sum(map(is_bed, blocks.values())) == beds
        assert sum(block_id(state) == "farmland" for state in blocks.values()) == fields
        inside = village.village.memory.state.creations().builds[-1].box
        assert place in ("center", direction(village.box.center, inside.center)) or is_next_to(place, village, inside)
        if guest:
            known = set(world.mobs)
            assert village.do({"action": "summon", "creature": guest, "count": 4, "where": kind}).outcome == "acted"
            advance(world, 1200)
            guests = [world.mobs[identity] for identity in world.mobs.keys() - known]
            assert [(inside.grown(0, 1).contains(it.position), it.health == it.max_health) for it in guests] == [
                (True, True)
            ] * 4
            start, area = block_of(guests[0].position), inside.grown(8, 8)
            assert all(inside.grown(0, 2).contains(spot) for spot in walkable_from(world, start, area, ("nothing",)))
            assert any(
                not inside.grown(5, 8).contains(spot) for spot in walkable_from(world, start, area, ("door", "gate"))
            )


def test_torches_make_way_for_a_house(scripted):
    village = scripted("village.radius=24")
    build(village, "light_up")
    build(village, "build_house")


def test_hazards_are_removed_or_covered_and_then_no_longer_offered(scripted):
    village = scripted()
    assert set(build(village, "remove_hazard", hazard="lava").values()) == {"stone"}
    assert list(build(village, "remove_hazard", hazard="cactus").values()) == ["air"] * 6
    assert "does not apply" in village.do({"action": "remove_hazard", "hazard": "lava"}).results[0].message
    assert "remove_hazard" in village.model.prompts[1] and "remove_hazard" not in village.model.prompts[-1]


def test_drops_are_fenced_all_around(scripted):
    village = scripted()
    console(village.world, "fill 5 56 5 9 63 8 air")
    assert len(build(village, "fence_drops")) == 22
    area = Box(2, 50, 2, 12, 70, 12)
    assert all(y == 64 for _, y, _ in walkable_from(village.world, (3, 64, 3), area, ("nothing",)))
    assert "unfenced drop" in village.model.prompts[0]
    village.do({"action": "heal"})
    assert "unfenced drop went from 18 blocks to 0" in village.model.prompts[-2]


def test_heal_restores_everyone_fully(scripted):
    village = scripted()
    village.mobs("iron_golem")[0].health = 3
    village.world.spawn("skeleton_horse", (9.0, 64.0, 9.0)).health = 2
    village.do({"action": "heal", "creature": "all"})
    advance(village.world, 10)
    assert [mob.kind for mob in village.world.living() if mob.health < mob.max_health] == []


def test_remove_hostiles_spares_the_named_and_the_distant(scripted):
    village = scripted()
    for command in ("zombie 9 64 9", "slime 9 64 5", "zombie 9 64 7 {CustomName:Fred}", "creeper 50 64 0"):
        console(village.world, f"summon {command}")
    assert describe_result(village.do({"action": "remove_hostiles"})) == "removed 1 slime, 1 zombie."
    assert sorted(mob.label for mob in village.world.living() if mob.hostile) == ["Creeper", "Fred"]


def test_removing_friends_is_offered_only_where_harm_is_allowed(scripted):
    cull = {"action": "remove_creatures", "creature": "villager", "count": 3}
    assert scripted().do(cull).outcome == "refused"
    assert describe_result(scripted("guard.allow-harm=true").do(cull)) == "removed 3 villagers."


def test_a_later_action_can_use_what_an_earlier_one_builds(scripted):
    village = scripted()
    move = {"action": "move", "creature": "cow", "count": 5, "where": "pen"}
    assert "have not built a pen" in village.do(move).results[0].message
    village.do({"action": "build_pen", "place": "west"}, {"action": "build_house", "place": "west"}, move)
    pen, house = (it.box for it in village.village.memory.state.creations().builds)
    assert not pen.grown(1, 0).overlap(house.grown(1, 0))
    assert [pen.contains(cow.position) for cow in village.mobs("cow")] == [True, True]


@pytest.mark.parametrize("land", LANDS)
def test_plain_blocks(scripted, land):
    village = scripted(**land())
    blocks = build(village, "fill", block="stone_bricks", length=5, width=2, height=3, place="north")
    tower = Box.holding(at for at, state in blocks.items() if state == "stone_bricks")
    assert (tower.volume, direction(village.box.center, tower.center)) == (30, "north")
    assert all(village.world.ids.shape(village.world.block((x, tower.y1 - 1, z))) == "cube" for x, z in tower.columns())
    assert "bell" in map(block_id, build(village, "setblock", block="bell", place="south").values())


@pytest.mark.parametrize(
    "item, reason",
    [
        ({"action": "build_huose"}, "Did you mean build_house?"),
        ({"action": ["summon"]}, "There is no action"),
        ({"action": "summon", "creature": "wither"}, "creature must be villager|"),
        ({"action": "summon", "creature": "cow", "count": 500}, "count must be 1-16"),
        ({"action": "fill", "block": "stone\nop me"}, "block must be"),
    ],
)
def test_an_action_that_breaks_the_schema_is_refused_with_the_reason(scripted, item, reason):
    day = scripted().do(item)
    assert day.outcome == "refused"
    assert reason in day.results[0].message


def test_a_build_that_would_break_a_cap_is_not_begun(scripted):
    day = scripted("guard.blocks-per-day=100").do({"action": "build_house"})
    assert (day.outcome, day.blocks_changed) == ("refused", 0)
