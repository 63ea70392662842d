"""How villagers keep safe, and what gets them all the same, against the game's own rules."""

import math
from itertools import pairwise

import pytest
from life_support import DOOR, NIGHT, Field, bed, lit, room

from utilityagent.util.geometry import block_of
from utilityagent_lab.sandbox.life import spawning

OPEN_DOOR = [command.replace("]", ",open=true]") for command in DOOR]
DUMMY = "summon villager 0 64 0 {NoAI:1b}"
GLASS_BOX = "fill -2 63 -2 2 67 2 glass hollow"


def blows(field, kind):
    return [(time, it.amount) for time, it in field.heard if it.type == "hurt" and it.other and it.other.kind == kind]


def away(mob, x=0.5, z=0.5):
    return math.dist(mob.position[::2], (x, z))


def test_a_villager_shuts_a_door_that_it_found_open_and_so_is_safe():
    field = lit(room(), *OPEN_DOOR, *bed(0, -2), "summon villager 0 64 9", difficulty="normal", time=NIGHT)
    layout = field.after(10).world.layout
    field.after(400).run("summon zombie 0 64 6")
    assert all("open=false" in field.world.block((0, y, 3)) for y in (64, 65))
    assert field.world.layout == layout
    assert [it for _, it in field.after(3000).heard if it.type in ("hurt", "block")] == []


def test_a_door_that_nobody_passes_stays_open_and_lets_a_zombie_in():
    field = lit(room(), *OPEN_DOOR, DUMMY, "summon zombie 0 64 9", difficulty="easy", time=NIGHT).after(600)
    assert field.mobs("villager") == [] and "open=true" in field.world.block((0, 64, 3))


def test_those_with_no_bed_spend_the_night_under_someone_elses_roof():
    field = Field(room(), *DOOR, *bed(0, -2), *["summon villager 9 64 9"] * 5, time=12_000)
    for _ in range(10):
        places = [block_of(mob.position) for mob in field.after(1000).mobs("villager")]
        assert all(max(abs(x), abs(z)) < 3 for x, _, z in places)
    assert len(set(places)) > 1


@pytest.mark.parametrize("seed", range(5))
def test_a_villager_outruns_a_zombie(seed):
    field = Field("summon villager 0 64 0", "summon zombie 5 64 0", difficulty="easy", time=NIGHT, radius=23, seed=seed)
    villager = field.mobs("villager")[0]
    trail = [field.after(20).mobs("villager")[0].position for _ in range(30)]
    assert villager.health >= 14
    assert sum(abs(a[0] - b[0]) + abs(a[2] - b[2]) in (6, 7) for a, b in pairwise(trail)) >= 3


def test_a_villager_finds_the_way_out_of_a_room_with_a_zombie_in_it():
    def gets_out(seed):
        mobs = ("summon villager 2 64 -2", "summon zombie -2 64 -2")
        field = lit(room(), *DOOR, *mobs, difficulty="easy", time=NIGHT, seed=seed).after(400)
        return bool(field.mobs("villager"))

    assert sum(map(gets_out, range(10))) >= 9


@pytest.mark.parametrize("screen, is_found", [("stone", False), ("glass", False), ("torch", True)])
def test_a_zombie_needs_sight_to_pick_a_villager(screen, is_found):
    """It is too far from the center to stroll."""
    mobs = ("summon villager 15 64 0 {NoAI:1b}", "summon zombie 40 64 0 {PersistenceRequired:1b}")
    field = Field(f"fill 17 64 -2 17 66 2 {screen}", *mobs, difficulty="easy", time=12_550, radius=42).after(600)
    assert bool(blows(field, "zombie")) == is_found


def test_a_zombie_follows_a_villager_out_of_sight():
    mobs = ("summon villager 15 64 0 {NoAI:1b}", "summon zombie 40 64 0")
    field = Field(*mobs, difficulty="easy", time=12_550, radius=42).after(20)
    field.run("fill 17 64 -2 17 66 2 stone")
    assert blows(field.after(600), "zombie")


@pytest.mark.parametrize("time, comes", [(12_550, True), (1000, False)])
def test_at_night_a_zombie_makes_for_the_houses(time, comes):
    house = ("fill 17 63 -3 23 67 3 glowstone hollow", *bed(20, 0), "summon villager 20 64 2")
    zombie = ("summon zombie 42 64 0", "item replace entity @e[type=zombie] armor.head with iron_helmet")
    field = Field(*house, *zombie, difficulty="easy", time=time, radius=44)
    assert (min(away(field.after(20).mobs("zombie")[0], 20.5) for _ in range(25)) < 6) == comes


def test_a_golem_starts_where_it_is_put_and_then_roams_the_village():
    homes = [command for x in (-24, 0, 24) for command in (*bed(x, 20), f"summon villager {x} 64 18")]
    field = Field("setblock 0 64 0 bell", *homes, "summon iron_golem 28 64 20", radius=60)
    assert away(field.after(100).mobs("iron_golem")[0], 28.5, 20.5) < 15
    trail = [field.after(400).mobs("iron_golem")[0].position for _ in range(240)]
    assert all(any(math.dist(at, (x, 64, 20)) < 12 for at in trail) for x in (-24, 0, 24))
    assert sum(abs(x) < 48 and -32 < z < 48 for x, _, z in trail) > 0.95 * len(trail)


@pytest.mark.parametrize("difficulty, expected", [("normal", [0]), ("hard", range(3, 17))])
def test_only_a_few_zombies_break_doors_and_only_on_hard(difficulty, expected):
    def breaks(seed):
        field = Field(GLASS_BOX, *[it.replace(" 3 ", " 2 ") for it in OPEN_DOOR], DUMMY, **options, seed=seed)
        field.run("summon zombie 0 64 6")
        field.after(20).run("setblock 0 64 2 oak_door[half=lower]", "setblock 0 65 2 oak_door[half=upper]")
        return field.after(400).world.block((0, 64, 2)) == "air"

    options = {"difficulty": difficulty, "time": NIGHT, "radius": 7}
    assert sum(map(breaks, range(60 if difficulty == "hard" else 20))) in expected


def test_monsters_keep_to_the_games_density_and_24_blocks_from_the_player():
    field, births = Field(difficulty="easy", radius=64, time=13_000), []
    field.world.listeners.append(lambda it: births.append(away(it.mob)) if it.type == "spawned" else None)
    counts = [sum(mob.hostile for mob in field.after(500).world.living()) for _ in range(19)][6:]
    assert 24 < min(births) < 28
    assert sum(counts) / len(counts) == pytest.approx(70 * (129**2 - 1810) / (math.pi * 128**2 - 1810), rel=0.3)


def besieged(*more, seed=0):
    homes = [it for x in (-20, 20) for z in (-20, 20) for it in (*bed(x, z), f"summon villager {x} 64 {z + 2}")]
    field, places = Field(*homes, *more, difficulty="easy", time=17_900, radius=42, seed=seed), []
    field.world.listeners.append(lambda it: places.append(away(it.mob)) if it.cause == "village_invasion" else None)
    return field.after(200), places


def test_one_midnight_in_ten_brings_a_siege():
    nights = [besieged(seed=seed) for seed in range(40)]
    sieges = [(field, places) for field, places in nights if places]
    assert 1 <= len(sieges) <= 9
    for field, places in sieges:
        assert set(field.times("spawned", "village_invasion")) == {100}
        assert 15 <= len(places) <= 20 and all(20 <= it <= 45 for it in places)


def test_light_stops_a_siege_and_with_no_village_there_is_none(monkeypatch):
    monkeypatch.setattr(spawning, "_SIEGE_CHANCE", 1)
    torches = [f"setblock {x} 64 {z} torch" for x in range(-42, 43, 12) for z in range(-42, 43, 12)]
    assert besieged()[1]
    assert besieged(*torches)[1] == besieged("kill @e[type=villager]")[1] == []


def test_a_pillager_shoots_over_a_fence_by_day_and_does_not_burn():
    pen = ("fill -2 64 -2 2 64 2 oak_fence", "fill -1 64 -1 1 64 1 air")
    field = lit(*pen, DUMMY, "summon pillager 11 64 0", difficulty="hard", time=6000).after(600)
    times, amounts = zip(*blows(field, "pillager"), strict=True)
    assert amounts == (4,) * 5 and all(45 <= b - a <= 70 for a, b in pairwise(times))
    assert [mob.health for mob in field.mobs("pillager")] == [24] and field.mobs("zombie_villager") == []


def test_a_pillager_comes_no_nearer_than_8_blocks():
    field = Field(DUMMY, "summon pillager 21 64 0", difficulty="hard", radius=22).after(150)
    assert away(field.mobs("pillager")[0]) == 8


@pytest.mark.parametrize("kind", ["pillager", "vindicator"])
def test_raiders_get_nobody_behind_glass_or_a_door_and_spare_children(kind):
    for safe in ([GLASS_BOX, DUMMY], [room(), *DOOR, DUMMY], ["summon villager 0 64 0 {Age:-9999}"]):
        assert blows(lit(*safe, f"summon {kind} 7 64 0", difficulty="hard").after(1500), kind) == []


def test_a_vindicator_runs_a_villager_down_in_two_blows_and_a_golem_beats_it():
    field = lit("summon villager 0 64 0", "summon vindicator 5 64 0", difficulty="easy", radius=6).after(2000)
    assert [amount for _, amount in blows(field, "vindicator")] == [13, 13]
    field.run("summon iron_golem 0 64 0")
    assert field.after(600).mobs("vindicator") == [] and field.mobs("iron_golem")[0].health < 100


def test_a_blow_knocks_a_villager_off_a_ledge_and_the_wound_stays():
    ledge = ("fill -4 58 -4 4 63 4 air", "fill -4 57 -4 4 57 4 glowstone", "fill 0 63 0 1 63 0 glowstone")
    field = Field(*ledge, "summon zombie 1 64 0", "summon villager 0 64 0", difficulty="easy", time=NIGHT).after(40)
    field.run("kill @e[type=zombie]")
    assert [(it.cause, it.amount) for _, it in field.heard if it.type == "hurt"] == [("mob_attack", 3), ("fall", 3)]
    assert field.after(48_000).mobs("villager")[0].health == 14


@pytest.mark.parametrize("held", ["", ",NoAI:1b"])
def test_a_villager_comes_back_from_a_cure_with_its_name_trade_and_marks(held):
    nbt = f'{{Health:1f,Xp:5,CustomName:"Ada",Tags:["elder"],VillagerData:{{profession:"mason"}}{held}}}'
    mobs = (f"summon villager 0 64 0 {nbt}", "summon zombie 0 64 0")
    field = lit(room(1, 1), *mobs, difficulty="hard").after(1000)
    field.run("kill @e[type=zombie]", "data merge entity @e[type=zombie_villager,limit=1] {ConversionTime:3600}")
    assert field.after(3590).mobs("villager") == []
    (cured,) = field.after(10).mobs("villager")
    assert field.mobs("zombie_villager") == []
    marks = ["mindless"] * bool(held) + ["named", "tagged", "traded"]
    assert (cured.name, cured.tags, field.world.marks(cured)) == ("Ada", ["elder"], marks)
    assert (field.after(2000).mobs("villager")[0].profession, cured.health) == ("mason", 20)


def test_a_cure_can_be_called_off():
    field = lit(room(), "summon zombie_villager 0 64 0 {ConversionTime:100}", difficulty="easy").after(50)
    field.run("data merge entity @e[type=zombie_villager,limit=1] {ConversionTime:-1}")
    assert field.after(500).mobs("villager") == []
