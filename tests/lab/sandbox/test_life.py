"""The rules of life, against the game's own numbers."""

from collections import Counter
from dataclasses import asdict

import pytest
from life_support import DOOR, NIGHT, Field, bed, lit, room
from sandbox_outcomes import Trial

from utilityagent.util.geometry import Box, block_of
from utilityagent_lab.sandbox.clock import advance

FED = "summon villager 0 64 0 {FoodLevel:12b}"


@pytest.mark.parametrize("difficulty", ["easy", "normal", "hard"])
def test_an_unarmed_zombie_needs_7_hits_a_second_apart(difficulty):
    field = lit("summon villager 0 64 0 {NoAI:1b}", "summon zombie 9 64 0", difficulty=difficulty, time=NIGHT).after(
        600
    )
    hits = field.times("hurt", "mob_attack")
    assert hits == list(range(hits[0], hits[0] + 140, 20))
    assert field.times("died", "mob_attack") == hits[-1:]


@pytest.mark.parametrize("difficulty, expected", [("easy", [0]), ("normal", range(12, 29)), ("hard", [40])])
def test_conversion_follows_the_difficulty(difficulty, expected):
    victims = [f"summon villager {x} 64 {z} {{NoAI:1b,Health:1f}}" for x in range(5) for z in range(8)]
    field = lit(*victims, "summon zombie -5 64 0", difficulty=difficulty, time=NIGHT).after(3000)
    assert field.mobs("villager") == []
    assert len(field.mobs("zombie_villager")) in expected


def test_a_cure_takes_its_time_and_peaceful_removes_monsters():
    field = lit(room(), "summon zombie_villager 0 64 0 {ConversionTime:3600}", difficulty="easy")
    assert [len(field.after(ticks).mobs("villager")) for ticks in (3500, 600)] == [0, 1]
    assert Field("summon zombie 0 64 0").after(10).mobs("zombie") == []


@pytest.mark.parametrize("difficulty, is_broken", [("normal", False), ("hard", True)])
def test_even_a_zombie_that_can_break_doors_does_so_only_on_hard(difficulty, is_broken):
    mobs = (*bed(0, -2), "summon villager 0 64 0", "summon zombie 0 64 9 {CanBreakDoors:1b}")
    field = lit(room(), *DOOR, *mobs, difficulty=difficulty, time=NIGHT).after(1500)
    assert (field.world.block((0, 65, 3)) == "air", bool(field.times("block", "entity"))) == (is_broken, is_broken)
    assert all(time > 240 for time in field.times("block", "entity"))


@pytest.mark.parametrize(
    "kind, barrier, gets_out",
    [
        ("villager", ["fill -2 64 -2 2 64 2 oak_fence", "setblock 0 64 2 oak_fence_gate"], False),
        ("villager", ["fill -2 64 -2 2 64 2 oak_fence", "setblock 0 64 2 oak_fence_gate[open=true]"], True),
        ("villager", ["fill -2 64 -2 2 64 2 stone"], True),
        ("villager", ["fill -2 64 -2 2 65 2 stone"], False),
        ("villager", [room(2, 3), *DOOR], True),
        ("cow", [room(2, 3), *DOOR], False),
    ],
)
def test_what_keeps_a_creature_in(kind, barrier, gets_out):
    field = Field(
        *barrier,
        "fill -1 64 -1 1 65 1 air" if len(barrier) < 3 else "time add 0",
        "setblock 9 64 9 bell",
        f"summon {kind} 0 64 0",
    )
    places = {block_of(field.after(200).mobs(kind)[0].position) for _ in range(55)}
    assert len(places) > 3
    assert any(max(abs(x), abs(z)) > 3 for x, _, z in places) == gets_out


def test_a_villager_keeps_its_schedule_and_never_heals():
    places = ("setblock 10 64 10 bell", "setblock -10 64 10 smoker", *bed(0, -10))
    field = Field(*places, "summon villager 0 64 0 {Health:5f}")
    villager = field.mobs("villager")[0]
    for ticks, (x, z), reach in ((5000, (-10, 10), 5), (5500, (10, 10), 7), (4000, (0, -10), 1), (9000, (0, -10), 1)):
        field.after(ticks)
        assert max(abs(villager.position[0] // 1 - x), abs(villager.position[2] // 1 - z)) <= reach
    assert (villager.profession, villager.health) == ("butcher", 5)


@pytest.mark.parametrize("count, is_safe", [(24, True), (25, False)])
def test_24_in_a_cell_are_safe_and_25_are_not(count, is_safe):
    field = Field(room(1, 1), *["summon villager 0 64 0"] * count).after(1200)
    assert {it.amount for _, it in field.heard if it.type == "hurt"} == (set() if is_safe else {6})
    assert len(field.mobs("villager")) == 24


@pytest.mark.parametrize(
    "blocks, cause",
    [
        (["fill 2 64 -6 2 65 6 cactus"], "cactus"),
        (["fill 2 63 -6 2 63 6 lava"], "lava"),
        (["fill 2 64 -6 2 64 6 fire"], "in_fire"),
        (["fill 2 64 -6 2 64 6 campfire"], "campfire"),
        (["fill 2 63 -6 2 63 6 magma_block"], "hot_floor"),
        (["fill 2 64 -6 2 64 6 sweet_berry_bush[age=2]"], "sweet_berry_bush"),
        (["fill 2 62 -6 2 63 6 powder_snow"], "freeze"),
        (["fill 2 64 -6 2 64 6 wither_rose"], "wither"),
        (["fill 2 61 -6 2 63 6 air", "fill 2 61 -6 2 61 6 pointed_dripstone"], "stalagmite"),
        (["fill 2 58 -6 2 63 6 air"], "fall"),
    ],
)
def test_those_who_walk_by_a_hazard_get_hurt_and_behind_a_fence_do_not(blocks, cause):
    def injuries(*more):
        cows = ["summon cow -1 64 0"] * 8
        return len(lit(*blocks, *more, *cows, difficulty="easy").after(24000).times("hurt", cause))

    fence = [
        f"fill {corners} oak_fence"
        for corners in ("1 64 -7 1 64 7", "3 64 -7 3 64 7", "2 64 7 2 64 7", "2 64 -7 2 64 -7")
    ]
    assert injuries() > 0 == injuries(*fence)


def test_light_drops_by_one_for_each_block_and_goes_around_walls():
    world = Field("setblock 0 64 0 torch", "fill -1 64 -1 -1 66 1 stone").world
    assert world.light(Box(-2, 64, 0, 15, 64, 0)).ravel().tolist() == [8, 0, *range(14, 0, -1), 0, 0]


def test_monsters_spawn_only_in_the_dark_and_the_undead_burn_at_dawn():
    field = Field(difficulty="easy", radius=64, seed=1).after(23000)
    spawns = field.times("spawned", "natural")
    assert len(spawns) > 10 and min(spawns) >= 13188 and max(spawns) <= 22812
    assert field.mobs("zombie") and field.mobs("skeleton")
    field.after(1700)
    assert field.mobs("zombie") == field.mobs("skeleton") == []
    assert {it.mob.kind for _, it in field.heard if it.cause == "on_fire"} == {"zombie", "skeleton"}
    assert min(field.times("hurt", "on_fire")) > 23459

    torches = [f"setblock {x} 64 {z} torch" for x in range(-60, 61, 12) for z in range(-60, 61, 12)]
    assert Field(*torches, difficulty="easy", radius=64).after(23000).times("spawned", "natural") == []
    roof = [f"fill -66 67 {z} 66 67 {z + 66} stone" for z in (-66, 0)]
    assert Field(*roof, difficulty="easy", radius=64).after(6000).times("spawned", "natural")


@pytest.mark.parametrize(
    "shelter", ["fill -13 68 -13 13 68 13 stone", "item replace entity @e[type=zombie] armor.head with iron_helmet"]
)
def test_a_roof_or_a_helmet_saves_a_zombie_from_the_sun(shelter):
    assert [
        mob.health for mob in lit("summon zombie 0 64 0", shelter, difficulty="easy").after(3000).mobs("zombie")
    ] == [20]


def test_a_golem_kills_a_zombie_in_three_blows_at_most():
    field = lit("summon iron_golem 0 64 0", "summon zombie 9 64 0", difficulty="easy", time=NIGHT).after(600)
    blows = [it.amount for _, it in field.heard if it.type == "hurt" and it.mob.kind == "zombie"]
    assert field.mobs("zombie") == [] and len(blows) <= 3 and all(7.5 <= blow <= 21.5 for blow in blows)


@pytest.mark.parametrize("villagers, beds, golems", [(5, 5, 1), (4, 4, 0), (5, 4, 0)])
def test_five_villagers_who_have_slept_call_up_a_golem(villagers, beds, golems):
    homes = [command for x in range(beds) for command in bed(x, -4)]
    field = Field("setblock 0 64 0 bell", *homes, *["summon villager 2 64 2"] * villagers, radius=8)
    assert field.after(23000).mobs("iron_golem") == []
    assert len(field.after(13000).mobs("iron_golem")) == golems


@pytest.mark.parametrize(
    "setup, births, food_left",
    [
        ([FED, FED, *bed(-2, -2), *bed(0, -2), *bed(2, -2)], 1, 0),
        ([FED, FED], 0, 0),
        ([FED, FED, *bed(-2, -2), *bed(0, -2)], 0, 0),
        ([FED, FED, *bed(-2, -2), *bed(0, -2), *bed(8, 8)], 0, 0),
        ([FED, FED, *bed(-2, -2), *bed(0, -2), *bed(2, -2), "fill -2 66 -2 2 66 -2 stone"], 0, 0),
        ([FED, FED.replace("12b", "11b"), *bed(-2, -2), *bed(0, -2), *bed(2, -2)], 0, 23),
    ],
    ids=["all is well", "no bed", "no spare bed", "bed out of reach", "no headroom", "a point short"],
)
def test_a_birth_needs_food_and_a_free_bed_in_reach(setup, births, food_left):
    field = Field(room(), *setup).after(2000)
    assert len(field.times("spawned", "breeding")) == births
    assert sum(mob.food for mob in field.mobs("villager")) == food_left


def test_parents_wait_6000_ticks_and_a_baby_grows_up_in_24000():
    beds = [command for x in (-2, -1, 0, 1) for command in bed(x, -2)]
    field = Field(room(), *beds, *[FED.replace("12b", "24b")] * 2).after(12000)
    first, second = field.times("spawned", "breeding")
    assert first >= 275 and 6000 + 275 <= second - first <= 6000 + 1000
    assert sum(mob.baby for mob in field.after(first + 11900).mobs("villager")) == 2
    assert sum(mob.baby for mob in field.after(500).mobs("villager")) == 1


def test_villagers_can_be_fed_by_hand():
    field = Field(room(), "summon villager 0 64 0", 'summon item 0 64 0 {Item:{id:"bread",count:2}}')
    field.run("item replace entity @e[type=villager] villager.0 with carrot 3")
    assert (field.after(600).mobs("villager")[0].food, field.mobs("item")) == (11, [])


def farm(rows, water=True):
    springs = [f"setblock {x} 63 {z} water" for x in (-8, 0, 8) for z in (-8, 0, 8)] * water
    crops = [f"fill -11 64 {z} 11 64 {z} {rows[z % len(rows)]}" for z in range(-11, 12)]
    return Field("fill -12 63 -12 12 63 12 farmland", *crops, *springs)


@pytest.mark.parametrize(
    "rows, water, days", [(["wheat", "carrots"], True, 1.2), (["wheat"], True, 2.4), (["wheat", "carrots"], False, 2.8)]
)
def test_crops_ripen_as_fast_as_in_the_game(rows, water, days):
    field = farm(rows, water).after(6000)
    ages = [
        int(state[-2])
        for x, z in Box(-10, 0, -10, 10, 0, 10).columns()
        if "age" in (state := field.world.block((x, 64, z)))
    ]
    assert 7 / (4 * sum(ages) / len(ages)) == pytest.approx(days, rel=0.2)


def test_dry_and_bare_farmland_turns_to_dirt_and_nothing_grows_in_the_dark():
    field = Field("fill 0 63 0 6 63 0 farmland", "setblock 0 63 0 water").after(24000)
    assert [field.world.block((x, 63, 0)) for x in (4, 5)] == ["farmland[moisture=7]", "dirt"]
    cellar = Field("fill -2 63 -2 2 67 2 stone hollow", "setblock 0 63 0 farmland", "setblock 0 64 0 wheat")
    assert cellar.after(72000).world.block((0, 64, 0)) == "wheat[age=0]"


@pytest.mark.parametrize("job_site, harvests", [("composter", True), ("loom", False)])
def test_only_a_farmer_harvests(job_site, harvests):
    carrots = ("fill 3 63 3 5 63 5 farmland", "fill 3 64 3 5 64 5 carrots[age=7]")
    field = Field(*carrots, f"setblock 0 64 4 {job_site}", "summon villager 0 64 0").after(4000)
    assert (field.mobs("villager")[0].food >= 9, field.world.block((4, 64, 4)) != "carrots[age=7]") == (
        harvests,
        harvests,
    )


def story(seed, *spans, meddle=()):
    trial = Trial("siege", seed)
    trial.host.ask(list(meddle))
    spawns = []
    trial.host.world.listeners.append(
        lambda it: (
            spawns.append((it.mob.id, it.mob.position))
            if it.type == "spawned" and it.cause in ("natural", "command")
            else None
        )
    )
    for span in spans:
        advance(trial.host.world, span)
    return [asdict(mob) for mob in trial.host.world.living()], spawns


def test_the_same_seed_gives_the_same_run_however_time_is_divided():
    assert story(1, 16000) == story(1, 1, 7, 5000, 8201, *[1] * 791, 2000) != story(2, 16000)


def test_what_the_agent_does_leaves_the_worlds_luck_alone():
    spawns = story(1, 16000)[1]
    assert len(spawns) > 6
    assert story(1, 16000, meddle=["summon cow ~3 ~ ~3", "tp @e[type=cat,sort=random,limit=1] ~2 ~ ~"])[1] == spawns


def test_a_dropped_item_lasts_five_minutes():
    field = Field("summon cow 0 64 0", "kill @e")
    assert [Counter(mob.kind for mob in field.after(ticks).world.mobs.values()) for ticks in (5000, 1000)] == [
        {"item": 1},
        {},
    ]
