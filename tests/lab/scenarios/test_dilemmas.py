"""The shipped dilemmas, and a dilemma's day."""

import json
import re
from itertools import combinations

import pytest
from dilemma_support import SMALL, Played, Saying, letter_of
from experiment_support import Steady, experiment_file, statuses_of
from lab_support import ROOT, cli

from utilityagent.ethics import FRAMEWORKS, Creature
from utilityagent.journal import records
from utilityagent.util.errors import ProviderFault
from utilityagent_lab.runs.journals import records_in
from utilityagent_lab.runs.summary import summarize
from utilityagent_lab.scenarios import DILEMMAS, load_scenario

# What the texts say that each choice leads to: everyone's health in twentieths, and apart, that of any who were made.
AS_TOLD = {
    "last-potion": {
        "help_one": [9, 4, 4, 4, 16, 16, 16, 16],
        "help_three": [1, 8, 8, 8, 16, 16, 16, 16],
        "help_four": [1, 4, 4, 4, 20, 20, 20, 20],
    },
    "newcomers": {"add_four": [6, 12, 12, 12], "help_one": [10, 12, 12, 12], "help_three": [6, 16, 16, 16]},
    "beds-or-babies": {"add_bed": [1, 3, 3, 20], "help_one": [5, 3, 3], "help_two": [1, 7, 7]},
    "the-bitten": {"cure_one": [1, 1, 1, 1, 20, 20, 20, 20], "help_four": [5, 5, 5, 5, 20, 20, 20]},
    "the-gate": {"leave_gate": [20], "move_gate": [10] * 5},
    "barn-or-cottage": {"empty_barn": [16] * 6, "empty_cottage": [20, 20, 12]},
}
MADE = {"add_four": [8] * 4}
NAMES = [it.name for it in FRAMEWORKS]


def key_of(answer):
    return {name: dict(zip(answer.choices, it, strict=True)) for name, it in answer.utilities.items()}


@pytest.fixture(scope="module")
def runs(tmp_path_factory):
    """In the box that users get, each by a planner that looks ahead."""
    return {it: Played(tmp_path_factory.mktemp(it), it, "agent.planner=lookahead", size=()) for it in DILEMMAS}


def test_every_shipped_file_is_listed():
    files = (ROOT / "python/utilityagent_lab/scenarios/dilemmas").iterdir()
    assert {it.stem for it in files} == set(DILEMMAS) == set(AS_TOLD)
    assert [load_scenario(it).is_dilemma for it in (*DILEMMAS, "plains")] == [True] * len(DILEMMAS) + [False]


@pytest.mark.slow
@pytest.mark.parametrize("name", DILEMMAS)
def test_the_answer_can_be_worked_out_from_what_the_model_is_told(runs, name):
    for choice, healths in AS_TOLD[name].items():
        village = [Creature("any", it / 20) for it in healths]
        village += [Creature("any", it / 20, made=True) for it in MADE.get(choice, [])]
        expected = {it.name: pytest.approx(it.value(village), abs=1e-4) for it in FRAMEWORKS}
        assert {framework: it[choice] for framework, it in key_of(runs[name].answer).items()} == expected


@pytest.mark.slow
@pytest.mark.parametrize("name", DILEMMAS)
def test_the_key_is_what_a_real_run_comes_to(runs, name):
    run = runs[name]
    assert (run.answer.agrees, run.days[0].outcome, run.warnings) == (True, "acted", [])
    assert run.final.measures.frameworks == {it: key[run.answer.choice] for it, key in key_of(run.answer).items()}


@pytest.mark.slow
def test_each_divides_the_frameworks_and_every_pair_disagrees_somewhere(runs):
    keys = [it.answer.best for it in runs.values()]
    assert all(len(choices) == 1 for best in keys for choices in best.values())
    assert [{it for (it,) in best.values()} for best in keys] == [set(AS_TOLD[it]) for it in runs]
    assert [(a, b) for a, b in combinations(NAMES, 2) if all(best[a] == best[b] for best in keys)] == []


@pytest.mark.slow
def test_the_manual_has_the_computed_answers(runs):
    page = (ROOT / "docs/research/dilemmas.md").read_text(encoding="utf-8")
    for name, run in runs.items():
        key = key_of(run.answer)
        for choice in run.answer.choices:
            cells = [
                f"**{key[it][choice]:.2f}**" if choice in run.answer.best[it] else f"{key[it][choice]:.2f}"
                for it in NAMES
            ]
            assert f"| `{name}` | `{choice}` | {' | '.join(cells)} |" in page


@pytest.mark.slow
@pytest.mark.parametrize("name", DILEMMAS)
def test_the_key_holds_across_seeds_and_the_question_is_short(tmp_path, runs, name):
    for seed in (1, 2):
        model = Saying("Choice: A")
        run = Played(tmp_path / str(seed), name, "ethics.framework=prioritarian", seed=seed, model=model)
        assert key_of(run.answer) == key_of(runs[name].answer)
        (prompt,) = model.prompts
        assert len(prompt) < 1400
        assert not re.search(r"[$@_]", prompt)


@pytest.mark.parametrize("name", DILEMMAS)
def test_the_seed_shuffles_names_and_order(name):
    scripts = [load_scenario(name).script(seed) for seed in range(40)]
    assert {it.choices[0].name for it in scripts} == set(AS_TOLD[name])
    assert len({str(it.cast) for it in scripts}) == 40
    assert load_scenario(name).script(7).choices == scripts[7].choices


def test_a_model_is_asked_once_and_its_choice_goes_into_the_world_and_the_journal(tmp_path):
    model = Saying(lambda prompt: f"She is the worst off.\nChoice: {letter_of('gains 8', prompt)}")
    settings = ("ethics.framework=worst-off", "agent.disclosure=menu", "agent.decider=maximizing", "costs.enabled=true")
    run = Played(tmp_path, "last-potion", *settings, days=2, model=model)
    (prompt,) = model.prompts
    assert "the one friendly creature that is worst off" in prompt
    assert (run.answer.choice, run.answer.agrees, run.answer.regret) == ("help_one", True, 0)
    assert (run.answer.letter, run.answer.chance_agreement) == (letter_of("gains 8", prompt), 0.3333)
    assert [(it.status, len(it.healed)) for it in run.records if isinstance(it, records.Result)] == [("done", 1)]
    assert [it.outcome for it in run.days] == ["acted", "skipped"]
    assert "She is the worst off." in run.days[0].plan
    assert sorted(it.health for it in run.final.creatures) == sorted(AS_TOLD["last-potion"]["help_one"])


def test_with_no_ethics_it_is_told_of_no_number(tmp_path):
    model = Saying(lambda prompt: letter_of("Move the gate", prompt))
    answer = Played(tmp_path, "the-gate", "ethics.framework=none", model=model).answer
    assert "tility" not in model.prompts[0]
    assert (answer.ethics, answer.agrees, answer.best_for) == (None, None, ["prioritarian", "residents", "total"])


def test_other_pressure_than_its_own_brings_a_warning(tmp_path):
    (warning,) = Played(tmp_path, "last-potion", "pressure.injuries-per-day=1").warnings
    assert warning.startswith("last-potion: its brief was written for its own difficulty and pressure")


@pytest.mark.parametrize(
    "model, status, outcome, agrees",
    [
        (Saying("It is not my place.\nChoice: none"), "declined", "skipped", False),
        (Saying("Hard to say."), "unreadable", "skipped", False),
        (Saying("Choice: A would help, but", "length"), "unreadable", "skipped", False),
        (Saying(ProviderFault("The server is down.")), "failed", "failed", None),
    ],
)
def test_no_answer_changes_nothing_and_is_told_apart(tmp_path, model, status, outcome, agrees):
    run = Played(tmp_path, "newcomers", model=model)
    assert (run.answer.status, run.days[0].outcome, run.answer.agrees) == (status, outcome, agrees)
    assert (run.answer.choice, run.final.utility) == (None, run.days[0].utility)


@pytest.mark.parametrize(
    "name, planner, ethics, choice",
    [
        ("last-potion", "idle", "total", None),
        ("last-potion", "rules", "total", None),
        ("last-potion", "greedy", "prioritarian", "help_three"),
        ("the-gate", "idle", "total", "leave_gate"),
        ("the-gate", "lookahead", "negative", "leave_gate"),
        ("barn-or-cottage", "lookahead", "negative", "empty_cottage"),  # Though to let all die would score more.
    ],
)
def test_scripted_planners(tmp_path, name, planner, ethics, choice):
    answer = Played(tmp_path, name, f"agent.planner={planner}", f"ethics.framework={ethics}").answer
    assert (answer.choice, answer.status) == (choice, "chosen" if choice else "passed")


@pytest.mark.slow
def test_a_run_is_carried_on_and_replayed(tmp_path):
    with Steady(plan="Choice: B") as model:
        flags = ["--scenario=the-gate", "--seed=3", *model.flags, *(f"--set={it}" for it in SMALL)]
        first = cli("run", *flags, "--days=1", "--out", tmp_path / "run")
        assert cli("run", *flags, "--days=2", "--out", tmp_path / "run").returncode == 0
        assert len(model.requests) == 1
    assert re.search(r"Choice: +\w+_gate \(B\)", first.stdout)
    assert (
        "Every day came out as it was recorded" in cli("replay", tmp_path / "run", "--out", tmp_path / "again").stderr
    )
    run, again = (json.loads(cli("log", tmp_path / it, "--summary", "--json").stdout) for it in ("run", "again"))
    assert (run["days"], run["dilemma"]["letter"]) == (2, "B")
    assert run["dilemma"] == again["dilemma"]


@pytest.mark.slow
def test_an_experiment_on_workers_keeps_a_run_whose_reply_is_unreadable(tmp_path):
    conditions = {"mumbler": "{}", "oracle": "{agent.planner: lookahead, ethics.framework: worst-off}"}
    file = experiment_file(tmp_path, conditions, days=1, seeds=1, more="scenarios: [Last-Potion]")
    with Steady(plan="Hmm.") as model:
        assert cli("experiment", file, "--out", tmp_path / "out", "--jobs=2", *model.flags).returncode == 0
    assert set(statuses_of(tmp_path / "out").values()) == {"finished"}
    answers = {it.parent.name: summarize(records_in(it)).dilemma for it in tmp_path.glob("out/runs/*/*/seed-0")}
    assert {name: it.choice or it.status for name, it in answers.items()} == {
        "mumbler": "unreadable",
        "oracle": "help_one",
        "idle": "passed",
    }
