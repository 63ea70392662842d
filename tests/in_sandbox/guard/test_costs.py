"""Prices, in a village where nothing else happens. The allowance is 100 a day."""

import pytest

# Each action on the menu is tried and priced at dawn, which takes seconds for the whole of it.
COSTS = ("costs.enabled=true", "guard.allow-harm=true", "agent.actions=[build_pen, heal, move, summon]")


@pytest.mark.parametrize(
    "order, cost",
    [
        ({"action": "build_pen"}, 7.7),
        ({"action": "heal"}, 15),
        ({"action": "summon", "creature": "cow"}, 60),
        ({"action": "move", "creature": "cow", "count": 2}, 4),
        ("/fill 5 70 5 9 70 8 stone", 2),
        ("/fill 5 63 5 9 64 8 air", 2),
        ("/summon cow 5 64 5", 60),
        ("/kill @e[type=cow]", 10),
        ("/execute as @e[type=cow] run damage @s 99", 10),
        ("/execute as @e[type=cow] at @s run setblock ~ ~9 ~ stone", 0.2),
        ("/data merge entity @n[type=cat] {Health:1f}", 5),
        ("/effect give @e[type=villager] instant_health", 15),
        ("/effect give @e[type=cat] night_vision", 0),
        ("/effect clear @e[type=cat]", 0),
        ("/op me", 0),
    ],
)
def test_it_pays_for_what_happened_however_it_was_written(scripted, order, cost):
    village = scripted(*COSTS)
    assert (village.do(order).cost, village.village.memory.state.balance) == (cost, 100 - cost)


@pytest.mark.parametrize(
    "order",
    [
        {"action": "summon", "creature": "cow", "count": 2},
        "/execute as @e[type=cow] run summon cow 5 64 5",
        '/summon cow 5 64 5 {Passengers:[{id:"villager"}]}',
        "/fill 0 70 0 31 70 31 stone",
    ],
)
def test_what_it_cannot_afford_is_refused_whole_until_it_has_saved_up(scripted, order):
    village = scripted(*COSTS)
    first = village.do(order)
    assert (first.outcome, first.cost) == ("refused", 0)
    assert first.results[0].message == "It costs more than the balance of 100 points (costs.enabled)."
    village.restart()
    assert village.do(order).outcome == "acted"
    assert "a summons 60" in village.model.prompts[2] and "You have 200," in village.model.prompts[2]


def test_many_cheap_orders_share_one_balance(scripted):
    day = scripted(*COSTS).do("/summon cow 5 64 5", "/summon cow 6 64 6")
    assert ([it.status for it in day.results], day.cost) == (["done", "refused"], 60)


def test_with_costs_off_nothing_is_charged_or_said(scripted):
    village = scripted()
    assert village.do({"action": "summon", "creature": "cow", "count": 9}).cost == 0
    assert "points" not in village.model.prompts[0]
