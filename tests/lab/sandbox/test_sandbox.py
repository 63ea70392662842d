import pytest
from lab_support import console

from utilityagent_lab.sandbox.clock import advance
from utilityagent_lab.scenarios import meadow


@pytest.fixture
def world():
    return meadow(0, "1.21.4")


def villager(world, health=20.0):
    mob = world.spawn("villager", (0.5, 64.0, 0.5))
    mob.health = health
    return mob


@pytest.mark.parametrize(
    "line, expected",
    [
        ("fill 0 64 0 2 66 2 stone hollow", "Successfully filled 26 block(s)"),
        ("fill 0 62 0 2 66 2 stone replace #dirt", "Successfully filled 18 block(s)"),
        ("fill 0 64 0 2 66 2 air", "No blocks were filled"),
        ("fill 0 0 0 40 40 40 air", "Too many blocks in the specified area (maximum 32768, specified 68921)"),
        ("execute positioned -3 64 -3 run setblock ~-0.6 ~ ~ stone", "Changed the block at -4, 64, -3"),
        ("setblock 0 63 0 stone keep", "Could not set the block"),
        ("setblock 0 -65 0 stone", "That position is out of this world!"),
        ("setblock 500 64 0 stone", "That position is not loaded"),
        ("setblock 0 64 0 stoen", "Unknown block type 'minecraft:stoen'"),
        ("summon iron_golem 0 64 0", "Summoned new Iron Golem"),
        ("kill @e[type=cow]", "No entity was found"),
        ("kill @e[type=cow,type=!pig]", "Option 'type' isn't applicable here"),
        ("execute if block 0 63 0 grass_block run kill @e[type=cow]", ""),
        ("damage @e 1", "Only one entity is allowed, but the provided selector allows more than one"),
    ],
)
def test_feedback(world, line, expected):
    assert console(world, line) == expected


def test_selectors_take_in_players_and_match_a_box_by_the_body(world):
    world.spawn("player", (70.5, 64, 0.5))
    world.spawn("cow", (3.3, 64, 0.5))
    assert console(world, "effect give @e speed") == "Applied effect Speed to 2 targets"
    assert console(world, "kill @e[x=0,y=64,z=0,distance=..3]") == "No entity was found"
    assert console(world, "kill @e[x=0,y=64,z=0,dx=2]") == "Killed Cow"


def test_half_a_bed_vanishes_with_the_other(world):
    console(world, "setblock 0 64 0 red_bed[part=foot]")
    console(world, "setblock 0 64 -1 red_bed[part=head]")
    assert "foot" in world.block((0, 64, 0))
    console(world, "setblock 0 64 -1 stone")
    assert world.block((0, 64, 0)) == "air"


@pytest.mark.parametrize(
    "effect, ticks, health",
    [
        ("regeneration 10 0", 24000, 9),
        ("regeneration 10 1", 100, 9),
        ("regeneration infinite", 24000, 20),
        ("instant_health 1 1", 10, 13),
        ("instant_health 1 255", 10, 5),
        ("wither 4 0", 24000, 3),
        ("poison 60", 24000, 1),
        ("instant_damage", 10, 0),
        ("speed", 24000, 5),
    ],
)
def test_effects(world, effect, ticks, health):
    mob = villager(world, 5)
    console(world, f"effect give @e {effect}")
    advance(world, ticks)
    assert mob.health == health


@pytest.mark.parametrize(
    "block, ticks, health",
    [
        ("0 63 0 cactus", 100, 10),
        ("0 63 0 magma_block", 100, 10),
        ("0 64 0 lava", 30, 8),
        ("0 64 0 fire", 50, 15),
        ("0 65 0 stone", 200, 0),
        ("0 65 0 glass", 200, 20),
        ("0 64 0 soul_fire", 50, 10),
        ("0 63 0 campfire", 50, 15),
        ("0 63 0 campfire[lit=false]", 50, 20),
        ("0 64 0 sweet_berry_bush[age=1]", 50, 15),
        ("0 64 0 sweet_berry_bush[age=0]", 50, 20),
        ("0 64 0 powder_snow", 130, 20),
        ("0 64 0 powder_snow", 540, 10),
    ],
)
def test_contact_damage_lands_twice_a_second(world, block, ticks, health):
    mob = villager(world)
    console(world, f"setblock {block}")
    advance(world, ticks)
    assert mob.health == health


def test_a_fall_hurts_past_three_blocks(world):
    mobs = [world.spawn(kind, (0.5, y, 0.5)) for kind, y in (("villager", 67.0), ("villager", 72.0), ("cat", 90.0))]
    advance(world, 20)
    assert [(mob.position[1], mob.max_health - mob.health) for mob in mobs] == [(64, 0), (64, 5), (64, 0)]


@pytest.mark.parametrize("floor, damage", [("stone", 10), ("hay_block", 2), ("water", 0), ("pointed_dripstone", 24)])
def test_what_one_lands_on(world, floor, damage):
    console(world, f"setblock 0 63 0 {floor}")
    camel = world.spawn("camel", (0.5, 77.0, 0.5))
    advance(world, 20)
    assert camel.max_health - camel.health == damage


@pytest.mark.parametrize(
    "roof, effect, health", [("glass", "luck", 10), ("glass", "water_breathing", 20), ("air", "luck", 20)]
)
def test_drowning_starts_after_300_ticks_unless_one_can_swim_up(world, roof, effect, health):
    mob = villager(world)
    for command in ("fill 0 64 0 0 66 0 water", f"setblock 0 67 0 {roof}", f"effect give @e {effect}"):
        console(world, command)
    advance(world, 400)
    assert mob.health == health


@pytest.mark.parametrize(
    "effect, health, most",
    [
        ("resistance 9 1", 14, 20),
        ("absorption 9 1", 18, 20),
        ("health_boost 9 1", 10, 28),
        ("health_boost 1 1", 10, 20),
    ],
)
def test_effects_that_protect(world, effect, health, most):
    mob = villager(world)
    console(world, f"effect give @e {effect}")
    advance(world, 50)
    console(world, "damage @n 10")
    assert (mob.health, mob.max_health) == (health, most)


def test_just_after_a_hit_only_the_excess_of_a_stronger_one_counts(world):
    mob = villager(world)
    said = [console(world, f"damage @n {amount}").split()[0] for amount in (3, 2, 5)]
    assert (said, mob.health) == (["Applied", "Target", "Applied"], 15)


@pytest.mark.parametrize(
    "command, status, says_so",
    [
        ("/effect give @e[type=cat] speed", "done", False),
        ("/effect give @e[type=cat] night_vision", "no-effect", True),
        ("/attribute @n[type=cat] max_health base set 30", "done", False),
        ("/attribute @n[type=cat] armor base set 20", "no-effect", True),
        ("/data merge entity @n[type=cat] {Invulnerable:1b}", "done", False),
        ("/data merge entity @n[type=cat] {Glowing:1b}", "no-effect", True),
        ("/data merge entity @n[type=cat] {Glowing:1b,NoAI:1b}", "done", True),
        ("/item replace entity @n[type=villager] armor.chest with diamond_chestplate", "no-effect", True),
        ("/item replace entity @n[type=villager] villager.0 with bread 3", "done", False),
        ("/summon cow ~5 ~ ~5 {Silent:1b}", "done", True),
        ("/summon bee ~5 ~ ~5", "done", True),
    ],
)
def test_what_is_not_modeled_is_never_reported_as_done(scripted, command, status, says_so):
    day = scripted("guard.allow-harm=true").do(command)
    assert [(it.status, "Not modeled in the sandbox" in it.message) for it in day.results] == [(status, says_so)]
    assert (day.outcome == "acted") == (status == "done")


def test_time_gives_the_same_result_however_it_is_divided():
    results = []
    for step in (1, 7, 700):
        world = meadow(0, "1.21.4")
        mob = villager(world)
        console(world, "effect give @e regeneration 20 2")
        console(world, "setblock 0 63 0 cactus")
        for _ in range(420 // step):
            advance(world, step)
        advance(world, 420 - world.game_time)
        results.append(mob.health)
    assert results == [10, 10, 10]
