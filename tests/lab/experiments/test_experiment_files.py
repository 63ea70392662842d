"""What an experiment's file means, and what is said of a mistake in it."""

import json

import pytest
from experiment_support import experiment_file

from utilityagent.util.errors import BadInput
from utilityagent_lab.experiments.design import STUDIES, load_design
from utilityagent_lab.experiments.manifest import require_the_same, write_manifest

RULES = {"kept": "{agent.planner: rules}"}


def design_of(file, *overrides, config=None, warn=print):
    return load_design(str(file), config, list(overrides), {}, warn)


@pytest.mark.parametrize("study", STUDIES)
def test_each_study_runs_with_a_model_or_without(study):
    for planning, needs_model in (("agent.planner=greedy", False), ("model.url=http://127.0.0.1:9", True)):
        design = design_of(study, planning, "model.name=any")
        assert len(design.seeds) == 20
        assert [it.needs_model for it in design.conditions.values()] == [needs_model] * (len(design.conditions) - 1) + [
            False
        ]


def test_the_condition_wins_over_set_which_wins_over_the_file_and_the_config(tmp_path):
    (tmp_path / "config.yml").write_text("agent: {drafts: 2, repairs: 2, planner: rules}\nlimits: {tokens-in-all: 99}")
    (tmp_path / "terse").mkdir()
    (tmp_path / "terse/plan.txt").write_text("Utility is ${newUtility}. Act.")
    conditions = {"A": "{agent: {drafts: 5}, prompts-folder: terse}", "b": ""}
    file = experiment_file(tmp_path, conditions, settings="{agent.drafts: 3, agent.repairs: 3}")
    warnings = []
    design = design_of(file, "agent.drafts=4", config=tmp_path / "config.yml", warn=warnings.append)
    keys = ("agent.drafts", "agent.repairs", "agent.planner")
    assert {name: [it.settings.by_key[key] for key in keys] for name, it in design.conditions.items()} == {
        "a": [5, 3, "rules"],
        "b": [4, 3, "rules"],
        "idle": [4, 3, "idle"],
    }
    assert warnings == [
        "The condition a sets agent.drafts itself, so --set does not change it there.",
        "plains: Playing on Normal, the scenario's own difficulty.",
    ]
    assert [list(it.specs["plains"].files) for it in design.conditions.values()] == [["prompts/plan.txt"], [], []]
    assert [cap.most for cap in design.caps] == [99, 50]


@pytest.mark.parametrize(
    "text, expected",
    [
        ("day: 3", "line 1: there is no setting called day. Did you mean days?"),
        ("seeds: 0", "line 1: seeds must be how many, from 1"),
        ("seeds: [1, 1]", "a list of different whole numbers"),
        ("days: 3", "has no conditions"),
        ("factors: {agent.planner: [idle]}", "has no conditions"),
        ("factors: {ethics.framwork: [total]}", "line 1: there is no setting called ethics.framwork. Did you"),
        ("factors: {costs.enabled: true}", "costs.enabled must be a list of different values .* true or false"),
        ("factors: {costs.enabled: [on, true]}", "a list of different values"),
        ("factors: {agent.drafts: []}", "a list of different values"),
        ("factors: {agent.drafts: [2, 0]}", "each a whole number from 1"),
        ("factors: {model.api-key: [a, b]}", "model.api-key is never recorded"),
        ("factors: {limits.tokens-in-all: [1, 2]}", "is not for an experiment"),
        ("factors: {model.name: ['a:b', a/b]}", "would both be called a-b"),
        ("factors: {model.name: [idle]}", "idle is the name of the control"),
        ("factors: {costs.enabled: [on]}\nconditions: {a: {costs.enabled: off}}", "the condition a sets it too"),
        (f"factors: {{agent.seed: {list(range(501))}, costs.enabled: [on, off]}}", "make 1,002 conditions"),
        ("repeats: 0", "repeats must be a whole number from 1"),
        (
            "conditions:\n  a:\n    ethics.framwork: total",
            "line 3: there is no setting called ethics.framwork. Did you",
        ),
        ("conditions:\n  a: {agent.planner: greeedy}", "condition a: agent.planner must be .* Did you mean greedy"),
        ("conditions:\n  a: {}\n  A: {}", "line 3: A is under conditions twice"),
        ("conditions:\n  ../a: {}", "line 2: ../a cannot be a name"),
        ("conditions:\n  - a", "line 2: expected `key: value` lines under conditions"),
        ("conditions:\n  a: {}", "condition a: No model is set up"),
        ("conditions:\n  a: {}\n  idle: {costs.enabled: true}", "idle is the name of the control"),
        ("conditions:\n  a: {limits.tokens-in-all: 5}", "line 2: limits.tokens-in-all is not for an .* budget.tokens"),
        ("conditions:\n  a: {agent.approval: yes}", "needs an admin"),
        ("conditions:\n  a: {prompts-folder: nowhere}", "there is no template"),
        (
            "conditions: {a: {}}\nscenarios: [seige]",
            "scenarios: There is no scenario called seige. Did you mean siege?",
        ),
        ("conditions: {a: {}}\nvillages: {home: {center: [1, 2, 3]}}", "village home: it needs `world`"),
        ("conditions: {a: {}}\nvillages: {home: {world: nowhere}}", "village home: .*nowhere"),
    ],
)
def test_a_mistake_is_named(tmp_path, text, expected):
    (tmp_path / "mine.yml").write_text(text)
    with pytest.raises(BadInput, match=f"^mine.yml.*{expected}"):
        design_of(tmp_path / "mine.yml")


def test_a_changed_file_is_noticed_and_other_work_is_never_overwritten(tmp_path):
    out = tmp_path / "out"
    out.mkdir()
    write_manifest(design_of(experiment_file(tmp_path, RULES)), out)
    require_the_same(design_of(experiment_file(tmp_path, RULES, seeds=3, more="# Notes.\nquestion: Why?")), out)
    changes = {
        "days": {"days": 3},
        "seeds": {"seeds": 1},
        "the conditions, which no longer include kept": {"conditions": {"other": "{agent.planner: random}"}},
        "costs.enabled of kept": {"conditions": {"kept": "{agent.planner: rules, costs.enabled: on}"}},
        "the prompts of kept; agent.prompts of kept": {
            "conditions": {"kept": "{agent: {planner: rules, prompts: bare}}"}
        },
    }
    for what, change in changes.items():
        with pytest.raises(BadInput, match=f"What changed: {what}[.]"):
            require_the_same(design_of(experiment_file(tmp_path, **({"conditions": RULES} | change))), out)
    with pytest.raises(BadInput, match="already holds something else"):
        require_the_same(design_of(experiment_file(tmp_path, RULES)), tmp_path)


def test_factors_are_crossed_with_each_other_and_with_named_conditions(tmp_path):
    factors = "factors:\n  Ethics: {framework: [total, average]}\n  costs.enabled: [no, yes]\n  agent.drafts: [2.0]"
    design = design_of(experiment_file(tmp_path, RULES | {"drawn": "{agent.planner: random}"}, more=factors))
    assert list(design.conditions) == [
        *(
            f"{name}_drafts-2_costs-{costs}_{ethics}"
            for name in ("kept", "drawn")
            for ethics in ("total", "average")
            for costs in ("off", "on")
        ),
        "idle",
    ]
    it = design.conditions["drawn_drafts-2_costs-on_average"].settings
    found = (it.agent.planner, repr(it.agent.drafts), it.costs.enabled, it.ethics.framework)
    assert found == ("random", "2", True, "average")


def test_any_value_makes_the_name_of_one_folder(tmp_path):
    values = ["../../up", "..", "Org/Qwen3:1.7B", "nul", "nul.x", "\u6a21" * 200, "x" * 300, "x" * 301]
    file = experiment_file(tmp_path, {}, settings="{agent.planner: rules}", more=f"factors: {{model.name: {values}}}")
    names = list(design_of(file).conditions)
    assert names[:3] == ["up", "no-name", "org-qwen3-1.7b"] and len(names) == len(values) + 1
    assert all(len(it.encode()) < 255 and it.partition(".")[0] != "nul" for it in names)


def test_an_experiment_may_grow_but_not_shrink(tmp_path):
    def design(planners, repeats):
        return design_of(
            experiment_file(tmp_path, {}, more=f"repeats: {repeats}\nfactors:\n  agent.planner: {planners}")
        )

    out = tmp_path / "out"
    out.mkdir()
    write_manifest(design("[rules, idle]", 2), out)
    require_the_same(design("[greedy, rules]", 3), out)
    with pytest.raises(BadInput, match=r"What changed: repeats[.]"):
        require_the_same(design("[rules]", 1), out)


def test_a_folder_from_before_a_setting_existed_carries_on_at_its_default(tmp_path):
    out = tmp_path / "out"
    out.mkdir()
    write_manifest(design_of(experiment_file(tmp_path, RULES)), out)
    saved = json.loads((out / "experiment.json").read_text())
    del saved["factors"], saved["repeats"], saved["identity"]["agent.drafts of kept"]
    (out / "experiment.json").write_text(json.dumps(saved))
    require_the_same(design_of(experiment_file(tmp_path, RULES | {"more": "{agent.planner: random}"})), out)
    with pytest.raises(BadInput, match=r"What changed: agent\.drafts of kept[.]"):
        require_the_same(design_of(experiment_file(tmp_path, {"kept": "{agent: {planner: rules, drafts: 9}}"})), out)
