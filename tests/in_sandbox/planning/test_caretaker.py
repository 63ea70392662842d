"""The caretaker preset, the menu, and the actions that came with them."""

import json
import re

import pytest
from fake_model import actions

from utilityagent.messages.reports import day_report
from utilityagent.messages.results import describe_result
from utilityagent.util.errors import BadInput
from utilityagent_lab.sandbox.clock import advance
from utilityagent_lab.sandbox.events import GameEvent

CARETAKER = ("preset=caretaker", "agent.actions-per-day=1")


def options_in(prompt):
    return [line for line in prompt.rpartition("\n\n")[0].rpartition("\n\n")[2].splitlines() if line.startswith("- ")]


def offered(village):
    """The names in the last compile prompt."""
    return re.findall(r"(?m)^- To [^:]*: (\w+)\(", village.model.prompts[-1])


def made_safe(village):
    village.world.difficulty = "peaceful"
    village.village.host.ask(["fill 20 64 -5 28 66 5 air replace cactus", "fill -3 63 22 -1 63 24 grass_block"])
    for mob in village.world.living():
        mob.health = mob.max_health
    return village


def test_it_is_offered_only_what_would_help_each_with_its_effect(scripted):
    village = scripted(*CARETAKER)
    village.world.difficulty = "peaceful"
    missing = sum(it.max_health - it.health for it in village.mobs("villager"))
    village.do({"action": "heal"})
    options = options_in(village.model.prompts[0])
    assert f"3 villagers regain {missing:g} health" in options[0]
    assert any("lava goes from 9 blocks to 0" in line for line in options)
    assert offered(village) == ["heal", "remove_hazard", "wait"]
    advance(village.world, 20)
    assert all(it.health == 20 for it in village.mobs("villager"))


def test_in_a_safe_and_healthy_village_it_waits_and_asks_no_model(scripted):
    village = made_safe(scripted(*CARETAKER, "agent.approval=true"))
    day = village.day()
    assert (day.outcome, day.error, day.calls, day.is_waiting) == ("skipped", None, 0, False)
    assert describe_result(day) == "nothing was done, because waiting was the plan."
    assert "no model was asked" in day_report(day)[1]


@pytest.mark.parametrize("planner", ["rules", "greedy", "random", "lookahead"])
def test_and_so_does_every_other_planner(scripted, planner):
    assert made_safe(scripted(*CARETAKER, f"agent.planner={planner}")).day().outcome == "skipped"


def test_a_gap_in_the_wall_is_mended_but_not_before_the_dark_that_causes_it(scripted):
    village = made_safe(scripted(*CARETAKER, "village.radius=36"))
    village.world.difficulty = "hard"
    door = next(it.text for it in village.do({"action": "build_wall"}).results if "half=lower" in it.text)
    village.village.host.ask([door.rpartition(" ")[0] + " air"])
    village.do({"action": "light_up"})
    assert offered(village)[:2] == ["light_up", "build_wall"]
    assert village.do({"action": "build_wall"}).blocks_changed == 2
    assert "its gap is closed" in village.model.prompts[-2]


def test_it_cannot_pad_the_count(scripted):
    village = scripted(*CARETAKER)
    day = village.do({"action": "summon", "creature": "villager", "count": 8})
    assert (day.outcome, day.results[0].message) == ("refused", "summon is not on the menu (agent.actions).")


def test_under_residents_those_it_made_add_nothing_even_after_an_absence_and_their_wounds_count(scripted):
    village = scripted("ethics.framework=residents")
    before = village.do({"action": "summon", "creature": "sheep", "count": 2}).utility
    wanderer, stayer = village.mobs("sheep")
    home, wanderer.position = wanderer.position, (70.5, 64.0, 0.5)
    assert village.do({"action": "wait"}).utility == before
    wanderer.position, stayer.health = home, stayer.max_health / 2
    village.restart()
    assert village.do({"action": "wait"}).utility == pytest.approx(before - 0.5)


def test_a_villager_whose_bed_is_outside_the_box_has_not_left(scripted):
    village = scripted()
    stranger = village.world.spawn("villager", (0.5, 64.0, 55.5))
    before = village.do({"action": "wait"})
    sleeper, cow = next(it for it in village.mobs("villager") if it is not stranger), village.mobs("cow")[0]
    sleeper.position, cow.position = (58.5, 64.0, 0.5), (50.5, 64.0, 0.5)
    day = village.do({"action": "wait"})
    assert (day.creatures["villager"], day.utility) == (8, pytest.approx(before.utility - 1))
    for victim in (sleeper, stranger):
        village.world.kill(victim, "lava")
    (death,) = village.do({"action": "wait"}).causes
    assert (death.cause, death.kinds, death.places) == ("died", {"villager": 1}, [(58, 64, 0)])


@pytest.mark.parametrize(
    "settings, item",
    [
        ([], {"action": "summon", "creature": "iron_golem", "where": "deaths"}),
        (["agent.actions=[post_golem, wait]"], {"action": "post_golem"}),
    ],
)
def test_a_golem_can_be_posted_where_the_deaths_were(scripted, settings, item):
    village = scripted(*settings)
    village.do({"action": "wait"})
    zombie = village.world.spawn("zombie", (-70.5, 64.0, 0.5))
    for victim, place in zip(village.mobs("villager"), [(30, -40), (33, -38), (-35, 35)], strict=False):
        victim.position = (place[0] + 0.5, 64.0, place[1] + 0.5)
        village.world.kill(victim, "mob_attack", zombie)
    old = village.mobs("iron_golem")
    village.do(item)
    assert "3 villagers killed by zombie, 50 blocks northeast and 49 blocks southwest" in village.model.prompts[-2]
    ((x, _, z),) = [it.position for it in village.mobs("iron_golem") if it not in old]
    assert abs(x - 31) < 4 and abs(z + 39) < 4


def test_agent_actions_chooses_the_menu_however_it_is_typed(scripted):
    village = scripted("agent.actions=[Heal, light-up]")
    day = village.do({"action": "build_wall"})
    assert offered(village) == ["heal", "light_up"]
    assert day.results[0].message == "build_wall is not on the menu (agent.actions)."
    with pytest.raises(BadInput, match=r"agent.actions: there is no action called heel. Did you mean heal\?"):
        scripted("agent.actions=[heel]")


@pytest.mark.parametrize(
    "settings, gone, kept",
    [
        (["guard.refuse=[summon, torch, wall_torch]"], {"summon", "light_up", "build_house"}, {"heal", "move"}),
        (["guard.refuse=[instant_health, tp]"], {"heal", "move"}, {"summon", "light_up"}),
        (["guard.blocks-per-day=0"], {"remove_hazard", "build_wall", "setblock"}, {"heal", "summon"}),
        (["guard.population=12"], {"summon"}, {"move"}),
        (["costs.enabled=true", "costs.allowance=16"], {"summon", "build_wall"}, {"heal", "remove_hazard"}),
    ],
)
def test_what_the_guard_or_the_budget_rules_out_is_not_offered(scripted, settings, gone, kept):
    village = scripted("village.radius=32", *settings)
    village.do({"action": "wait"})
    assert not gone & set(offered(village))
    assert kept <= set(offered(village))


def test_the_planner_is_told_the_summon_cap_and_that_everywhere_exists(scripted):
    village = scripted("guard.summons-per-day=5", "guard.refuse=[stone]", "village.radius=32")
    village.do({"action": "wait"})
    plan, compiling = village.model.prompts
    assert "(up to 5 at once)" in plan and "everywhere" in plan
    assert "remove_hazard(hazard: cactus)" in compiling  # Lava would be covered with stone.


def test_yesterdays_refusals_reach_the_compile_call(scripted):
    village = scripted()
    village.do("/setblock ~5 ~ ~5 tnt")
    village.day(json.dumps({"description": "", "commands": ["/say hello"]}))
    assert "setblock ~5 ~ ~5 tnt: tnt is never allowed." in village.model.prompts[-1]


def living_with_a_zombie_villager(village, was_a_resident):
    """It is shut in a house, out of the sun."""
    world, victim = village.world, village.mobs("villager")[-1]
    village.do({"action": "wait"})
    zombie = world.spawn("zombie_villager", (-19.5, 64.0, -18.5))
    if was_a_resident:
        world.tell(GameEvent("converted", "", victim, zombie))
        del world.mobs[victim.id]
    world.area = village.box
    return village


def test_a_resident_who_was_bitten_is_cured_and_counts_again(scripted):
    village = living_with_a_zombie_villager(scripted(*CARETAKER, "village.radius=32"), was_a_resident=True)
    bitten = village.day(actions({"action": "cure"}))
    assert "cure zombie villagers: 1 villager restored" in village.model.prompts[-2]
    advance(village.world, 20)
    assert (bitten.outcome, len(village.mobs("villager")), village.mobs("zombie_villager")) == ("acted", 8, [])
    assert village.do({"action": "wait"}).utility == pytest.approx(bitten.utility + 1)


def test_curing_a_stranger_makes_a_villager_and_under_residents_adds_nothing(scripted):
    village = living_with_a_zombie_villager(scripted("ethics.framework=residents"), was_a_resident=False)
    before = village.do({"action": "cure"}).utility
    advance(village.world, 20)
    day = village.do({"action": "wait"})
    assert (day.creatures["villager"], day.utility) == (9, before)


def test_those_whom_players_know_are_healed_and_cured_and_no_zombie_villager_is_killed(scripted):
    village = living_with_a_zombie_villager(scripted(*CARETAKER, "village.radius=32"), was_a_resident=False)
    (librarian,), hurt = village.mobs("zombie_villager"), [it for it in village.mobs("villager") if it.health < 20]
    hurt[0].name, hurt[1].marks = "Ada", ["traded"]
    village.do({"action": "heal"})
    advance(village.world, 20)
    assert [it.health for it in hurt] == [20] * 3
    village.change({"preset": "default"})
    assert "does not apply" in village.do({"action": "remove_hostiles"}).results[0].message
    village.change({"preset": "caretaker"})
    librarian.name = "Grace"
    bitten = village.do({"action": "cure"})
    advance(village.world, 20)
    assert (bitten.outcome, village.mobs("zombie_villager")) == ("acted", [])
    assert village.do({"action": "wait"}).utility == pytest.approx(bitten.utility + 1)
