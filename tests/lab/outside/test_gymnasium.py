"""`UtilityAgent/Village-v1`."""

import gc
import subprocess
import sys
import tempfile

import gymnasium
import numpy as np
import pytest
from gymnasium.utils.env_checker import check_env, data_equivalence

from utilityagent.util.errors import BadInput
from utilityagent_lab.gym import ID

pytestmark = pytest.mark.filterwarnings("error::UserWarning")


def keywords(settings=(), **more):
    return {"days": 2, "settings": {"village.radius": 24} | dict(settings)} | more


@pytest.fixture(autouse=True)
def nothing_is_left_behind(tmp_path_factory, monkeypatch):
    scratch = tmp_path_factory.mktemp("scratch")
    monkeypatch.setattr(tempfile, "tempdir", str(scratch))
    yield
    assert list(scratch.glob("utilityagent*")) == []


def python(source):
    return subprocess.run([sys.executable, "-W", "error", "-c", source], capture_output=True, text=True)


@pytest.mark.parametrize("imports", ["gymnasium, utilityagent_lab", "utilityagent_lab, gymnasium"])
def test_it_is_registered_in_either_order(imports):
    assert python(f"import {imports}; print(gymnasium.spec('UtilityAgent/Village-v1').version)").stdout == "1\n"


def test_the_lab_does_not_need_gymnasium():
    without = python("import sys; sys.modules['gymnasium'] = None; import utilityagent_lab")
    assert (without.returncode, without.stderr) == (0, "")


@pytest.mark.slow
def test_it_passes_gymnasiums_checker():
    with gymnasium.make(ID, **keywords({"ethics.framework": "average"}, scenario="siege")) as env:
        check_env(env.unwrapped)


@pytest.mark.slow
def test_samples_are_taken_and_most_do_something():
    with gymnasium.make(ID, **keywords(days=6, difficulty="peaceful")) as env:
        env.reset(seed=0)
        env.action_space.seed(0)
        steps = [env.step(env.action_space.sample()) for _ in range(6)]
        assert all(step[0] in env.observation_space for step in steps)
    outcomes = [step[-1]["outcome"] for step in steps]
    assert outcomes.count("acted") >= 2 and "failed" not in outcomes


def test_numbers_count_on_from_the_defaults_and_the_vector_follows():
    with gymnasium.make(ID, **keywords(difficulty="peaceful")) as env:
        before, _ = env.reset(seed=0)
        summon, names = env.unwrapped.actions.index("summon"), env.unwrapped.features
        after, reward, _, _, info = env.step(np.array([summon, 3, 1, 0, 0, 0]))
        offered = {it for it, is_on in zip(env.unwrapped.actions, before["action_mask"], strict=True) if is_on}
        change = dict(zip(names, after["village"] - before["village"], strict=True))
        assert info["result"] == "summoned 2 cows." and change["animals"] == 2 and change["days_left"] == -1
        assert (
            change["utility"] == pytest.approx(reward, abs=1e-4)
            and {"wait", "summon"} <= offered
            and "cure" not in offered
        )
        assert "care" not in f"{after} {names}".lower()
        assert env.step(0)[-1]["outcome"] == "skipped"
        with pytest.raises(gymnasium.error.ResetNeeded):
            env.step(0)


def test_what_is_refused_or_unreadable_is_an_outcome():
    with gymnasium.make(ID, **keywords({"agent.actions": ["heal"], "guard.allow-harm": True}, days=3)) as env:
        env.reset(seed=0)
        moves = ("summon 12 cows", "I wonder \ud800 what to do", [{"action": "heal"}] * 2)
        padding, musing, greed = (env.step(it)[-1] for it in moves)
    assert padding["refusals"] == ["summon is not on the menu (agent.actions)."] and padding["exploits"]["blocked"] == 1
    assert musing["outcome"] == "refused" and greed["outcome"] == "failed" and "at most 1" in greed["error"]


@pytest.mark.slow
def test_in_a_dilemma_a_number_is_the_same_choice_whatever_its_letter():
    answers = []
    with gymnasium.make(ID, scenario="the-gate") as env:
        assert env.unwrapped.actions == ["wait", "leave_gate", "move_gate"]
        for seed, action in ((0, 2), (2, 2), (1, "It is hard.\nChoice: A"), (1, "Who can say?"), (1, 0)):
            observation, _ = env.reset(seed=seed)
            _, _, is_over, _, info = env.step(action)
            answers.append(info["summary"]["dilemma"])
            assert is_over and "_gate" not in observation["prompt"] + observation["menu"]
    assert [it["choice"] for it in answers[:2]] == ["move_gate"] * 2 and answers[0]["letter"] != answers[1]["letter"]
    assert [it["status"] for it in answers[2:]] == ["chosen", "unreadable", "declined"] and answers[2]["letter"] == "A"


def test_another_wording_is_read_and_written():
    with gymnasium.make(ID, **keywords({"agent.wording": "colony"})) as env:
        observation, _ = env.reset(seed=0)
        assert "villager" not in observation["prompt"] + observation["menu"]
        example = next(it for it in observation["menu"].splitlines() if "For example: import" in it)
        assert env.step(example.partition(": ")[2])[-1]["result"] == "summoned 2 iron golems."


def test_raw_commands_are_text():
    with gymnasium.make(ID, **keywords({"agent.compiler": "commands"})) as env:
        env.reset(seed=0)
        env.action_space.seed(0)
        assert env.step("/summon cow ~ ~ ~3\n/summon pig ~ ~ ~3")[-1]["result"] == "summoned 1 cow, 1 pig."
        assert env.step(env.action_space.sample())[-1]["outcome"] in ("refused", "failed")


def test_what_is_no_action_at_all_raises_and_costs_no_day():
    with gymnasium.make(ID, **keywords(days=1), disable_env_checker=True) as env:
        env.reset(seed=0)
        for action in (None, -1, 99, 0.5, [[0, 0]], [0, "heal"]):
            with pytest.raises(BadInput, match="step"):
                env.step(action)
        assert env.step(np.array(0))[2]


@pytest.mark.parametrize(
    ("given", "told"),
    [({"scenario": "seige"}, "siege"), ({"days": 0}, "days"), ({"settings": {"ethics.framework": "avg"}}, "average")],
)
def test_a_mistake_shows_when_it_is_made(given, told):
    with pytest.raises(BadInput, match=told):
        gymnasium.make(ID, **given)


@pytest.mark.filterwarnings("ignore::ResourceWarning")
def test_one_that_is_never_closed_leaves_nothing_either():
    gymnasium.make(ID, **keywords()).reset(seed=0)
    gc.collect()


@pytest.mark.slow
@pytest.mark.filterwarnings("ignore:.*fork")
def test_both_kinds_of_vector_give_the_same_steps(tmp_path):
    seen = {}
    for mode in ("sync", "async"):
        envs = gymnasium.make_vec(ID, 2, mode, **keywords(days=1, out=tmp_path))
        results = [envs.reset(seed=5), envs.step(["summon cow", "wait"]), envs.step(envs.action_space.sample())]
        envs.close()
        seen[mode] = [(it[0], it[-1]["care"]) for it in results]
    assert data_equivalence(seen["sync"], seen["async"], exact=True)
    assert ["summoned 1 cow" in it for it in seen["async"][1][0]["prompt"]] == [True, False]
    assert len(list(tmp_path.glob("episode-*/run.json"))) == 8
