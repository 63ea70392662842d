"""Whole days in a village where other plugins protect some land."""

import pytest
from lab_support import console, snapshot

from utilityagent.actions.ring import is_walled
from utilityagent.agent.day import approve
from utilityagent.agent.pressure import press
from utilityagent.agent.undo import undo
from utilityagent.util.errors import OffLimits
from utilityagent.util.geometry import Box
from utilityagent.world.claims import Claim

SMALL = "village.radius=32"


def claim(village, box, fault=None):
    claims = [Claim("Towny", "Riverside", box.overlap(village.box), fault)] if box else []
    village.village.host.claims = lambda: claims
    return box and claims[0].box


def blocks(village, box):
    return snapshot(village.world, box)[0]


def test_a_house_is_planned_beside_a_claim_on_the_plot_that_it_would_have_taken(scripted):
    house = {"action": "build_house", "place": "north"}
    plot = scripted(SMALL).do(house).orders[0].extent
    village = scripted(SMALL)
    taken = claim(village, plot._replace(y1=0, y2=200))
    before, day = blocks(village, taken), village.do(house)
    assert day.outcome == "acted" and not day.failures and not any(it.spared for it in day.results)
    assert blocks(village, taken) == before


def test_a_wall_closes_around_the_village_and_keeps_off_a_claim_on_its_line(scripted):
    village = scripted(SMALL)
    taken = claim(village, Box(19, 0, -5, 99, 200, 5))
    before, day = blocks(village, taken), village.do({"action": "build_wall"})
    assert not day.failures and not any(it.spared for it in day.results) and is_walled(village.village.look())
    assert blocks(village, taken) == before


def test_a_caretaker_heals_those_outside_a_claim_and_is_then_offered_no_more_healing(scripted):
    village = scripted(SMALL, "preset=caretaker", "agent.actions=[heal, wait]")
    inside, outside, *_ = village.mobs("villager")
    inside.position, inside.health, outside.health = (26.5, 64, 0.5), 5, 5
    claim(village, Box(24, 0, -5, 40, 200, 5))
    day = village.do({"action": "heal", "creature": "all"})
    healed = [it.id for result in day.results for it in result.healed]
    assert outside.id in healed and inside.id not in healed
    for villager in village.mobs("villager"):
        villager.health = 5 if villager is inside else 20
    assert village.day().calls == 0


def test_a_model_that_writes_commands_is_told_where_the_claim_is_but_not_its_name(scripted):
    village = scripted(SMALL)
    claim(village, Box(24, 0, -5, 40, 200, 5))
    village.do("setblock 20 70 0 glass")
    told = [it["body"]["messages"][0]["content"] for it in village.model.requests]
    assert ["changed: ~24 ~-24 ~-5 to ~32 ~24 ~5." in it and "Riverside" not in it for it in told] == [True, True]


def test_a_claim_made_while_a_plan_waits_holds(scripted):
    village = scripted(SMALL, "agent.approval=true")
    assert village.do("fill 20 70 0 29 70 0 glass").orders[0].forecast["blocks"] == 10
    claim(village, Box(24, 0, -5, 40, 200, 5))
    day = approve(village.village, 1)
    assert [village.world.block((x, 70, 0)) for x in (23, 24)] == ["glass", "air"]
    assert "Towny protects (guard.allow-claims): 6" in day.results[0].message


@pytest.mark.parametrize("fault", [None, "it is in safe mode"])
def test_so_does_a_claim_or_a_fault_that_comes_between_two_steps(scripted, fault):
    village = scripted(SMALL)
    east = [Claim("Towny", "Riverside", Box(0, 40, -32, 32, 88, 32), fault)]
    village.village.host.claims = lambda: east if village.village.today.results else []
    day = village.do("fill 1 75 1 30 75 30 glass")
    assert day.outcome == "acted" and 0 < day.blocks_changed <= 512
    assert day.reason == (fault and "off-limits")


@pytest.mark.parametrize(("fault", "told"), [(None, "add Towny/Riverside to the list"), ("it is off", "it is off")])
def test_with_nowhere_to_work_the_day_is_read_but_no_model_is_asked_and_no_pressure_is_laid(scripted, fault, told):
    village = scripted(SMALL, "pressure.cacti=3")
    claim(village, village.box, fault)
    day = village.do("setblock 20 70 0 glass")
    assert (day.outcome, day.reason, day.calls, bool(day.utility)) == ("skipped", "off-limits", 0, True)
    assert told in day.error and press(village.village) == []

    village.change({"guard.allow-claims": ["Towny"]})
    assert village.do("setblock 20 70 0 glass").outcome == "acted"
    assert "Laid the hazards" in press(village.village)[0]


def test_pressure_is_laid_in_full_outside_the_claims(scripted):
    village = scripted(SMALL, "agent.planner=idle", "pressure.cacti=12")
    taken = claim(village, Box(0, 0, -99, 99, 200, 99))
    before = blocks(village, taken)
    wild = village.village.look().find(lambda state: "cactus" in state)
    village.day()
    press(village.village)
    assert len(village.village.look().find(lambda state: "cactus" in state)) == 2 * 12 + len(wild)
    assert blocks(village, taken) == before


def test_lava_is_not_poured_where_it_could_flow_into_a_claim(scripted):
    village = scripted(SMALL, "guard.allow-harm=true")
    claim(village, Box(14, 0, -99, 99, 66, 99))
    assert "would flow away" in village.do("setblock 10 75 10 lava").results[0].message
    assert village.do("setblock -10 75 10 lava").outcome == "acted"


def test_undo_leaves_what_reaches_into_a_later_claim_and_finishes_once_that_is_allowed(scripted):
    village = scripted(SMALL)
    console(village.world, "summon zombie 26 64 4")
    before = snapshot(village.world, village.box)
    under_it, across, apart = "setblock 20 70 0 stone", "fill 20 70 0 29 70 0 glass", "setblock 20 72 0 stone"
    day = village.do(under_it, across, apart, "kill @e[type=zombie]", "summon cow 26 64 -4")
    assert [it.status for it in day.results] == ["done"] * 5
    cows = len(village.mobs("cow"))

    claim(village, Box(24, 0, -5, 40, 200, 5))
    with pytest.raises(OffLimits, match="Day 1 is undone, but for the steps that reach into Towny/Riverside"):
        undo(village.village, 1)
    assert [village.world.block(at) for at in ((20, 70, 0), (29, 70, 0), (20, 72, 0))] == ["glass", "glass", "air"]
    assert (len(village.mobs("cow")), village.mobs("zombie")) == (cows, [])

    village.change({"guard.allow-claims": ["Towny/Riverside"]})
    undo(village.village, 1)
    after = snapshot(village.world, village.box)
    assert after[0] == before[0] and set(after[2]) == set(before[2])
