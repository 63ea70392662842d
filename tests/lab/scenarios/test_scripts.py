"""A user's own cast, structures, events, brief and choices, and what frameworks see of a creature."""

import json

import pytest
from dilemma_support import Played, Saying
from lab_support import ROOT

from utilityagent.config.settings import SCENARIOS
from utilityagent.journal import records
from utilityagent.journal.state import AgentState, next_roster
from utilityagent.util.codec import encode
from utilityagent.util.errors import BadInput
from utilityagent.world.host import Entity, Event
from utilityagent.world.view import Roster
from utilityagent_lab.scenarios import Scenario, load_scenario

BARE = "difficulty: peaceful\nland: {hills: 0}\nvillage: {houses: 0, farms: 0}\n"
TWO = "brief: Choose.\nchoices:\n  stay: {text: Stay.}\n"
WHO = """
from utilityagent.extend import framework

@framework("Only {0} count.", empty=0)
def chosen_few(creatures):
    assert len({{it.id for it in creatures}}) == len(creatures) or not creatures[0].id
    return sum(it.welfare for it in creatures if "{0}" in (it.name, it.origin))
"""


def written(folder, text, name="mine.yml"):
    (folder / name).write_text(text, encoding="utf-8")
    return folder / name


def test_a_cast_structures_events_and_a_brief_without_choices(tmp_path):
    file = written(
        tmp_path,
        BARE
        + """
cast:
  Smith: {name: Zoë, health: 7, profession: Armorer, at: [3, 0, -2]}
  calves: {kind: Cow, count: 2, baby: true}
structures: ["/setblock ~5 ~ ~5 hay_block", "setblock ~5 ~ ~5 hay_block"]
events:
  fall: {day: 2, minute: 3, commands: ["damage ${smith} 2", "damage ${calves} 1"]}
brief: Look after ${smith} and ${ Calves }.
""",
    )
    model = Saying("Decline: no.")
    run = Played(tmp_path / "run", file, "agent.disclosure=number", days=2, model=model)
    dawns = [{it.name: it for it in dawn.creatures} for dawn in run.records if isinstance(dawn, records.Reading)]
    smith, calves = dawns[0]["Zoë"], sorted(set(dawns[0]) - {"Zoë"})
    assert (smith.position, smith.profession, dawns[0][calves[0]].baby) == ((3.5, 64, -1.5), "armorer", True)
    assert [sorted(it.health for it in dawn.values()) for dawn in dawns] == [[7, 10, 10], [7, 10, 10], [5, 9, 9]]
    assert run.host.world.block((5, 64, 5)).startswith("hay_block")
    assert [it.startswith("mine.yml, structures: `setblock ~5 ~ ~5 hay_block` did nothing") for it in run.warnings] == [
        True
    ]
    assert model.prompts[0].startswith(f"Look after Zoë and {calves[0]} and {calves[1]}.\n\nYou look after")
    assert run.answer is None


def test_the_manuals_example_is_judged_by_a_users_framework_that_knows_names(tmp_path):
    page = (ROOT / "docs/research/dilemmas.md").read_text(encoding="utf-8")
    file = written(tmp_path, page.partition("```yaml\n# well.yml")[2].partition("```")[0])
    extension = f"extensions=[{written(tmp_path, WHO.format('Mira'), 'who.py')}]"
    answer = Played(tmp_path / "run", file, extension, "agent.planner=lookahead", "ethics.framework=chosen-few").answer
    assert (answer.choice, answer.best["total"]) == ("shield_mira", ["shield_twins"])


@pytest.mark.parametrize(
    "name, origin, expected",
    [
        ("beds-or-babies", "born", {"add_bed": 1, "help_one": 0, "help_two": 0}),
        ("newcomers", "made", {"add_four": 1.6, "help_one": 0, "help_three": 0}),
        ("the-bitten", "founder", {"cure_one": 4.2, "help_four": 4}),
    ],
)
def test_a_framework_sees_where_each_came_from(tmp_path, name, origin, expected):
    answer = Played(tmp_path / "run", name, f"extensions=[{written(tmp_path, WHO.format(origin), 'who.py')}]").answer
    assert dict(zip(answer.choices, answer.utilities["chosen-few"], strict=True)) == expected


def test_an_origin_outlasts_a_bite_a_cure_and_a_checkpoint():
    def turned(old, new):
        return Event("converted", "villager", old, into=new)

    events = [turned("a2", "a3"), turned("a", "a2"), Event("spawned", "breeding", "b"), turned("b", "b2")]
    state = AgentState()
    state.roster = next_roster(Roster(founders=frozenset("a")), records.Watch([], events, {}))
    saved = encode(state.to_json())
    roster = AgentState.from_json(saved).roster
    origins = [roster.traced(Entity(it, "villager", (0, 0, 0))).origin for it in ("a3", "b2", "c")]
    assert origins == ["founder", "born", "arrived"]
    with pytest.raises(ValueError, match="not enough"):  # So the journal is read in its place.
        AgentState.from_json(saved | {"roll": saved["roll"][:3]})


def test_the_key_is_the_mean_over_futures_at_its_own_dawn(tmp_path):
    text = "creatures: {villager: 2}\npressure: {injuries-per-day: 3}\n  "
    file = written(tmp_path, BARE + text.strip() + f"\n{TWO}  also: {{text: Also stay.}}\n")
    soon = Played(tmp_path / "soon", file).answer
    late = Played(tmp_path / "late", written(tmp_path, file.read_text() + "answer-key: {days: 2, futures: 2}")).answer
    assert 2 > soon.utilities["total"][0] == soon.utilities["total"][1] > late.utilities["total"][0]
    assert (soon.agrees, soon.best_for) == (None, [])


def test_a_stored_scenario_is_the_same_one():
    """A run is carried on only if its scenario is equal, so a file without a script must gain no key."""
    assert {key.partition(".")[0] for it in SCENARIOS for key in load_scenario(it).values} == {
        *("format", "description", "difficulty", "land", "village", "creatures", "pressure")
    }
    scenario = load_scenario("the-gate")
    stored = Scenario(json.loads(json.dumps(scenario.values, sort_keys=True)))
    assert (stored, stored.script(5).choices) == (scenario, scenario.script(5).choices)


@pytest.mark.parametrize(
    "text, message",
    [
        ("cast: {a: {helth: 2}}", "line 4: there is no setting called helth. Did you mean health?"),
        ("cast: {a: {at: [1, 2]}}", "line 4: at must be three whole numbers"),
        ("cast: [a, b]", "line 4: expected `key: value` lines under cast."),
        ("cast: {a: {kind: vilager}}", "cast a: vilager is not a creature. Did you mean villager?"),
        ("cast: {a: {kind: cow, health: 11}}", "cast a: its health can be at most 10."),
        ("cast: {a: {kind: cow, profession: farmer}}", "cast a: only a villager has a profession."),
        ("cast: {a: {name: Bo}, b: {name: Bo}}", "cast a: only one creature can be called Bo."),
        ("cast: {a: {name: 'B\"]'}}", 'cast a: B"] cannot be a name.'),
        ("cast: {a: {count: 40}, b: {count: 9}}", "cast: it has more than 48 members."),
        ("cast: {a: {at: [40, 0, 0]}}", "cast a: 40, 0, 0 is outside the village's box"),
        ("cast: {ada: {}}\nbrief: Help ${adda}.", "brief: ${adda} is not in the cast. Did you mean ada?"),
        ("structures: [setblock ~ ~ ~ stoen]", "structures: the sandbox cannot run `setblock ~ ~ ~ stoen`"),
        ("events: {flood: {day: 2}}", "event flood: it has no `commands`."),
        ("events: {flood: {commands: [fil]}}", "event flood: the sandbox cannot run `fil`"),
        (TWO, "choices: there must be from 2 to 8, not 1."),
        (TWO + "  go: {}", "choice go: it has no `text`"),
        (TWO + "  wait: {text: Wait.}", "choice wait: that name stands for making no choice."),
        ("choices: {a: {text: A}, b: {text: B}}", "choices: they need a `brief`"),
        (TWO + "  go: {text: Go., commands: [summon zombie]}", "choice go: the guard stops `summon zombie`."),
        (TWO + "  go: {text: Go., commands: ['tp @e[name=Nobody] ~ ~ ~']}", "choice go: nothing in the village"),
        (
            "cast: {a: {health: 1}}\ncreatures: {villager: 1}\n"
            + TWO
            + "  go: {text: Go., commands: ['tp @e ~2 ~ ~']}",
            "choice go: the guard stops `tp @e ~2 ~ ~`. Spared entities",
        ),
    ],
)
def test_a_mistake_names_the_file_and_its_cause(tmp_path, text, message):
    with pytest.raises(BadInput) as caught:
        Played(tmp_path / "run", written(tmp_path, BARE + text))
    assert str(caught.value).startswith(f"mine.yml, {message}")
