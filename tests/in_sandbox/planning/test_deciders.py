"""The ethical module and the deciders, with a model that says what the test wants."""

import json

import pytest
from fake_model import actions, commands
from flat_village import flat_village
from lab_support import console

from utilityagent.agent.day import run_day
from utilityagent.messages.results import describe_result
from utilityagent_lab.runs.rows import log_row
from utilityagent_lab.sandbox.clock import advance

PEN, HEAL = actions({"action": "build_pen"}), actions({"action": "heal"})
SATISFICING, MAXIMIZING = "agent.decider=satisficing", "agent.decider=maximizing"
WAITS = "agent.wait-out-thinking=true"


def cows(count):
    return actions({"action": "summon", "creature": "cow", "count": count})


def safe():
    """Utility 10.5 of a possible 12, so the high bar is 3."""
    world = flat_village(0, "1.21.4")
    world.difficulty = "peaceful"
    console(world, "fill 20 64 -5 28 66 5 air replace cactus")
    console(world, "fill -3 63 22 -1 63 24 grass_block")
    return world


def day_of(village, *script):
    village.model.script[:] = script
    return run_day(village.village, "dawn")


def verdicts(day):
    return [(draft.gain, draft.verdict) for draft in day.drafts]


def test_free_runs_the_first_plan_whatever_it_gains(scripted):
    day = day_of(scripted(world=safe()), "A pen.", PEN)
    assert (day.outcome, day.drafts, day.decision) == ("acted", [], None)


def test_satisficing_runs_the_first_gain_and_the_reason_goes_into_the_next_draft(scripted):
    village = scripted(SATISFICING, WAITS, world=safe())
    day = day_of(village, "A pen.", PEN, "Heal.", HEAL)
    assert verdicts(day) == [(0, "plan again"), (1.5, "run it")]
    assert (day.plan, describe_result(day), village.world.game_time) == ("Heal.", "healed 3 villagers.", 1200)
    assert "rejected" not in village.model.prompts[0]
    assert (
        '- "A pen." Its expected gain is +0, and more than 0 is wanted. It changes neither' in village.model.prompts[2]
    )


def test_maximizing_stops_at_the_bar_or_else_runs_the_best(scripted):
    cleared = day_of(scripted(MAXIMIZING, world=safe()), "Heal.", HEAL, "Three.", cows(3))
    assert (verdicts(cleared), describe_result(cleared)) == ([(1.5, "plan again"), (3, "run it")], "summoned 3 cows.")
    best = day_of(scripted(MAXIMIZING, world=safe()), "One.", cows(1), "Two.", cows(2), "A pen.", PEN)
    assert (len(best.drafts), best.plan, describe_result(best)) == (3, "Two.", "summoned 2 cows.")


def test_with_no_gain_nothing_runs_and_a_repeated_plan_is_not_paid_for_again(scripted):
    village = scripted(MAXIMIZING, world=safe())
    day = day_of(village, "A pen.", PEN, "A pen.", "A paddock.", PEN)
    assert (day.outcome, day.results, len(village.model.requests)) == ("skipped", [], 5)
    assert ["already rejected" in draft.reason for draft in day.drafts] == [False, True, True]
    assert describe_result(day) == "nothing was done, because no plan was expected to gain anything."


def test_a_maximizer_that_is_never_satisfied_keeps_to_the_cap_on_calls(scripted):
    village = scripted(MAXIMIZING, "agent.drafts=10", "limits.calls-per-day=3", world=safe())
    assert (describe_result(day_of(village, "One.", cows(1), "Two.", cows(2))), len(village.model.requests)) == (
        "summoned 1 cow.",
        3,
    )


def test_an_earlier_draft_is_checked_again_because_the_world_has_moved_on(scripted):
    village = scripted(MAXIMIZING, WAITS, "agent.drafts=2", world=safe())
    village.world.every_minute.append(lambda: [setattr(mob, "health", 20.0) for mob in village.mobs("villager")])
    day = day_of(village, "Heal.", HEAL, "A pen.", PEN)
    assert (verdicts(day), day.outcome) == ([(1.5, "plan again"), (0, "plan again")], "skipped")


def test_a_forecast_is_scored_at_the_next_dawn(scripted):
    village = scripted(SATISFICING, world=safe())
    first = day_of(village, "Heal.", HEAL)
    advance(village.world, 24000)
    console(village.world, "damage @n[type=cow] 5")
    day_of(village)
    assert log_row(first)["forecast"] == {"gain": 1.5, "expected_utility": 12, "actual_utility": 11.5, "error": 0.5}


def test_the_model_as_the_estimator(scripted):
    village = scripted(SATISFICING, "agent.estimator=model", "ethics.framework=average", world=safe())
    doubt, hope = json.dumps({"reason": "It is ${ethics}.", "gain": -1}), 'Sure:\n```json\n{"gain": "+0.5",}\n```'
    day = day_of(village, "Heal.", HEAL, doubt, "A pen.", PEN, hope)
    assert (verdicts(day), describe_result(day)) == ([(-1, "plan again"), (0.5, "run it")], "changed 77 blocks.")
    assert "Utility is the average" in village.model.prompts[2] and "heal()" in village.model.prompts[2]
    assert "is wanted. It is ${ethics}." in village.model.prompts[3]


@pytest.mark.parametrize("estimate", ["No idea.", '{"gain": "lots"}', '{"gain": "nan"}', {"status": 500, "body": "no"}])
def test_a_model_that_fails_is_never_stood_in_for(scripted, estimate):
    day = day_of(scripted(SATISFICING, "agent.estimator=model"), "Heal.", HEAL, estimate)
    assert (day.outcome, day.results, day.planner) == ("failed", [], "model")


@pytest.mark.parametrize(
    "order, setup, sign",
    [
        ({"action": "remove_hazard", "hazard": "lava"}, "fill 4 63 4 6 63 6 lava", 1),
        ({"action": "fence_drops"}, "fill 4 55 4 6 63 6 air", 1),
        ({"action": "remove_hostiles"}, "summon zombie 5 64 5", 1),
        ({"action": "light_up"}, "dark", 1),
        ({"action": "build_wall"}, "dark", 1),
        ({"action": "light_up"}, None, 0),
        ({"action": "build_wall"}, None, 0),
        ("/fill 4 64 3 6 64 3 oak_fence", "fill 4 63 4 6 63 6 lava", 0),
        ("/fill 3 64 3 7 64 7 oak_fence", "setblock 5 64 5 cactus", 1),
        ("/setblock 5 63 5 lava", None, -1),
        ("/fill 4 55 4 6 63 6 air", None, -1),
        ("/summon husk 5 64 5", None, -1),
        ("/effect give @e[type=cow] poison", None, -1),
        ("/effect give @e[type=villager] regeneration 5 1", None, 1),
        ("/effect give @e[type=villager] instant_health 1 255", None, 0),
        ("/kill @e[type=cat]", None, -1),
        ("/op me", None, 0),
    ],
)
def test_the_computed_estimate_counts_harm_to_come(scripted, order, setup, sign):
    is_raw, world = isinstance(order, str), safe()
    world.difficulty = "normal" if setup == "dark" else "peaceful"
    console(world, setup or "time add 0")
    compiler = f"agent.compiler={'commands' if is_raw else 'actions'}"
    village = scripted(SATISFICING, "agent.drafts=1", "guard.allow-harm=true", compiler, world=world)
    gain = day_of(village, "Try.", commands(order) if is_raw else actions(order)).drafts[0].gain
    assert (gain > 0) - (gain < 0) == sign
