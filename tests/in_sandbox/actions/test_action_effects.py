"""The other actions on the game's own villages, each judged by what then happens in the sandbox."""

import re

import pytest
from effect_support import EVERY_SAVE, act, builds, land_of, refusal, shut_doors, site, uses
from lab_support import console

from utilityagent.minecraft.blocks import block_id, is_hazard, properties
from utilityagent.util.geometry import Box
from utilityagent_lab.runs.pressure import apply_pressure
from utilityagent_lab.sandbox.clock import advance
from utilityagent_lab.sandbox.life.ways import NOWHERE
from utilityagent_lab.sandbox.world import DAY
from utilityagent_lab.scenarios import meadow

FIXTURES = ("cacti", "berry-bushes", "fires", "lava-pools", "powder-snow", "drops")


def peaceful(scripted, where, *settings):
    village = scripted(*settings, **site(where))
    village.world.difficulty = "peaceful"
    village.world.area = village.box  # Creatures live their lives there.
    return village


def within(village, kind, box):
    return [mob for mob in village.mobs(kind) if box.grown(0, 1).contains(mob.position)]


def edges_in_reach(village):
    """The spots that a villager can walk to, from which one step is a fall that hurts."""
    land = land_of(village)
    starts = [spot for mob in village.mobs("villager") if (spot := land.spot_of(mob.position)) != NOWHERE]
    regions = set().union(*map(land.with_doors.regions_from, starts))
    spots = [spot for spot in land.risks if land.with_doors.region[spot] in regions]
    return [spot for spot in spots if village.box.grown(-1, -1).contains(land.point(spot))]


@pytest.mark.parametrize("where", EVERY_SAVE)
def test_no_hazard_or_drop_is_left_and_nobody_is_shut_in(scripted, where):
    village = peaceful(scripted, where, "agent.actions-per-day=5")
    apply_pressure(village.village.host, {f"pressure.{key}": 2 for key in FIXTURES}, print)
    had, near = uses(village), Box.around(village.box.center, 32, 8)
    laid = sorted({block_id(village.world.block(at)) for at in village.world.grid(near).find(is_hazard)})
    assert len(laid) >= 4  # The savanna has no level ground for lava.
    day = village.do(*({"action": "remove_hazard", "hazard": name} for name in laid))
    assert [order.shortfall or order.refusal for order in day.orders] == [None] * len(laid)
    assert village.world.grid(near).find(is_hazard) == []
    assert edges_in_reach(village)
    shortfall = act(village, "fence_drops")
    assert len(edges_in_reach(village)) <= sum(map(int, re.findall(r"(\d+) edge", shortfall)))
    assert had <= uses(village)


@pytest.mark.parametrize("where", EVERY_SAVE)
def test_buildings_serve_their_purpose(scripted, where):
    village = peaceful(scripted, where)
    world, had, leaves = village.world, uses(village), village.world.grid(village.box).find(lambda it: "_leaves" in it)
    village.do(*({"action": f"build_{kind}"} for kind in ("house", "farm", "pen", "breeder")))
    house, farm, pen, breeder = (build.box for build in builds(village))
    assert had <= uses(village)
    assert world.grid(village.box).find(lambda it: "_leaves" in it) == leaves

    shut_doors(village)
    land = land_of(village)
    beds = [bed for bed in land.beds if house.contains(bed)]
    assert len(beds) == 3 and set(beds) <= {at for _, at in uses(village)}
    bedside = land.spot_at(house.center[0], house.y1, house.center[2])
    outdoors = land.spots_beside(village.box.center, 4)
    assert (land.without_doors.route_to(bedside)[outdoors] < 0).all()

    village.mobs("villager")[0].health = 5
    village.do(
        {"action": "heal"},
        {"action": "summon", "creature": "cow", "count": 3, "where": "pen"},
        {"action": "move", "creature": "villager", "count": 2, "where": "breeder"},
    )
    assert len(within(village, "villager", breeder)) == 2
    advance(world, 10)
    assert all(mob.health == mob.max_health for mob in village.mobs("villager"))
    advance(world, 2 * DAY)
    assert len(within(village, "cow", pen)) >= 3
    assert len(within(village, "villager", breeder)) > 2
    crops = [world.block(at) for at in farm.positions() if block_id(world.block(at)) == "wheat"]
    assert len(crops) == 48 and sum(properties(it)["age"] != "0" for it in crops) > 24


def test_a_ledge_that_is_the_only_way_to_a_bed_is_left_open(scripted):
    village = scripted("village.radius=30")
    for command in ("fill 4 56 4 16 63 16 air", "fill 8 56 8 12 63 12 stone", "fill 10 56 4 10 63 7 stone"):
        console(village.world, command)
    console(village.world, "setblock 10 64 10 composter")
    had = uses(village)
    assert (10, 64, 10) in {at for _, at in had}
    assert "where a fence would shut someone in" in act(village, "fence_drops")
    assert had <= uses(village)
    assert "would shut someone in" in refusal(village, "fence_drops")


def test_a_house_is_refused_where_leveling_would_ruin_the_only_way_up(scripted):
    village = scripted("village.radius=16", world=meadow(0, "1.21.4"))
    creations = [
        "fill -16 63 -16 16 75 16 stone_bricks",
        "fill -12 64 -4 12 75 4 air",
        "fill 5 64 -4 12 69 4 stone_bricks",
    ]
    creations += ["fill -4 63 -4 4 63 4 dirt", *(f"fill {x} 64 -4 4 {66 + x} 4 dirt" for x in range(-2, 4))]
    for command in (*creations, "setblock 10 70 0 bell"):
        console(village.world, command)
    village.world.spawn("villager", (-10.5, 64.0, 0.5))
    assert uses(village)
    assert "would cut the villager at -11, 64, 0 off from the bell" in refusal(village, "build_house")


def test_a_hazard_that_the_guard_spares_is_told_as_left(scripted):
    village = scripted("guard.keep-out=[[25, 0, 0, 27, 100, 2]]")
    day = village.do({"action": "remove_hazard", "hazard": "cactus"})
    assert day.orders[0].shortfall == "It leaves 2 blocks of cactus that the guard spares."
