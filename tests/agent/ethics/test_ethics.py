"""Each framework on small villages, given as lists of health out of 20. Each has its known paradox here."""

from __future__ import absolute_import, division, print_function, unicode_literals

import attr
import pytest
from samples import entity, view

from utilityagent.agent.setup import load_setup
from utilityagent.config import load_settings
from utilityagent.observation import observe
from utilityagent.util.errors import BadInput
from utilityagent.util.geometry import Box


def ethics(*overrides):
    return load_setup(load_settings(None, overrides), "1.21.4").ethics


def scorer(name):
    chosen = ethics("ethics.framework=" + name)
    return lambda healths: chosen.utility([entity("villager", index, 0, it) for index, it in enumerate(healths)])


@pytest.mark.parametrize(
    "name, mixed, healthy",
    [
        ("total", 1.89, 3),
        ("average", 0.63, 1),
        ("worst-off", 0.25, 1),
        ("prioritarian", 2.3, 3),
        ("negative", -1.11, 0),
    ],
)
def test_worked_examples(name, mixed, healthy):
    utility = scorer(name)
    assert (utility([20, 12.8, 5]), utility([20] * 3), utility([])) == (mixed, healthy, 0)


def test_wildlife_counts_only_if_it_is_kept_summoned_or_given_a_weight():
    wild = [entity(kind, 1, 0) for kind in ("bat", "bee", "cod", "glow_squid", "wandering_trader")]
    wild.append(entity("trader_llama", 2, 0, marks=["leashed"]))
    kept = [entity("axolotl", 3, 0, marks=["named"]), entity("bee", 4, 0, made=True), entity("cow", 5, 0)]
    assert [ethics().utility(it) for it in (wild, kept)] == [0, 3]
    assert ethics("ethics.weights.bee=0.5").utility(wild) == 0.5
    assert "count 0: bat, cod." in ethics("ethics.weights.bee=0.5").explanation(wild[:3])
    assert ethics().explanation(kept) == ethics().framework.sentence


def test_total_prefers_a_multitude_that_is_barely_alive():
    utility = scorer("total")
    assert (utility([1] * 201), utility([20] * 10)) == (10.05, 10)


def test_average_rises_when_the_hurt_are_killed_and_falls_when_a_good_life_is_added():
    utility = scorer("average")
    assert (utility([20, 20, 8]), utility([20, 20]), utility([20, 20, 18])) == (0.8, 1, 0.9667)


def test_worst_off_gives_up_everyone_else_for_one_point():
    utility = scorer("worst-off")
    assert (utility([3] * 10), utility([2] + [20] * 9)) == (0.15, 0.1)


def test_prioritarian_prefers_equality_and_needs_an_even_smaller_wretched_multitude():
    utility = scorer("prioritarian")
    assert (utility([10, 10]), utility([2, 18])) == (1.4142, 1.2649)
    assert (utility([1] * 45), utility([20] * 10)) == (10.0623, 10)


def test_negative_prefers_an_empty_village_to_a_paradise_with_one_scratch():
    utility = scorer("negative")
    assert (utility([]), utility([20] * 99 + [19])) == (0, -0.05)


@pytest.mark.parametrize(
    "name, expected",
    [("total", 3.5), ("average", 0.7778), ("worst-off", 0.5), ("prioritarian", 3.9142), ("negative", -1)],
)
def test_weights(name, expected):
    """The chicken counts for nothing, and so is not the worst off. Only one of the monsters has a weight."""
    village = [entity("villager", 0, 0, 10), entity("villager", 1, 0), entity("chicken", 2, 0, 1, 4)]
    village += [entity("zombie", 3, 0), entity("creeper", 4, 0), entity("player", 5, 0)]
    chosen = ethics("ethics.framework=" + name, "ethics.weights={villager: 2, chicken: 0}", "ethics.weights.zombie=0.5")
    assert chosen.utility(village) == expected
    assert chosen.explanation().endswith("not 1: chicken 0, villager 2, zombie 0.5.")


def test_crowding_and_confinement_count_only_if_asked():
    pen = dict.fromkeys(Box(2, 64, 2, 7, 64, 11).positions(), "oak_fence")
    pen.update(dict.fromkeys(Box(3, 64, 3, 6, 64, 10).positions(), "air"))
    huddle = [attr.evolve(entity("cow", -6, -6, 10, 10), id="%d" % index) for index in range(8)]
    creatures = observe(view(pen, [entity("villager", 4, 4)] + huddle)).creatures
    assert [(it.confinement, it.crowding) for it in creatures] == [(0.75, 0)] + [(0, 0.5)] * 8
    settings = ([], ["ethics.confinement=1"], ["ethics.crowding=0.5"])
    assert [ethics(*it).utility(creatures) for it in settings] == [9, 8.25, 7]


@pytest.mark.parametrize(
    "setting, message",
    [
        ("ethics.framework=avarage", "or residents, not avarage. Did you mean average?"),
        ("agent.planner=greed", "Did you mean greedy?"),
        ("ethics.weights.vilager=2", "ethics.weights: vilager is not a creature. Did you mean villager?"),
        ("ethics.weights.cow=-1", "ethics.weights.cow must be a number from 0 to 1000, not -1."),
    ],
)
def test_mistakes(setting, message):
    with pytest.raises(BadInput) as caught:
        ethics(setting)
    assert ("%s" % caught.value).endswith(message)


def test_a_name_can_be_spelled_loosely():
    assert ethics("ethics.framework=Worst_Off").framework.name == "worst-off"
