"""What people and models type for a day's move."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from utilityagent.config import load_settings
from utilityagent_lab.outside.environment import Environment
from utilityagent_lab.outside.moves import Move, mistake_in, read_commands, usage
from utilityagent_lab.runs.villages import VillageSpec

COWS = {"action": "summon", "creature": "cow", "count": 3}


@pytest.fixture(scope="module")
def run(tmp_path_factory):
    small = load_settings(None, ["village.radius=24"])
    with Environment(VillageSpec(), small, None, 1, tmp_path_factory.mktemp("run"), "person", print) as run:
        yield run


@pytest.mark.parametrize(
    "text",
    [
        "summon cow 3",
        "  Summon 3 Cows.\r\n",
        "/summon minecraft:cow, 3",
        "summon count=3 creature=cows",
        "summon(count: 3, creature: cow)",
        "action: summon, creature: cow, count: 3",
        '{"action": "summon", "creature": "cow", "count": 3}',
        '```json\n[{"action": "summon", "creature": "cow", "count": 3}]\n```',
    ],
)
def test_one_action_in_the_ways_that_it_is_typed(run, text):
    assert run.read(text) == Move([COWS]) and mistake_in(COWS, run.look().menu) is None


@pytest.mark.parametrize(
    ("text", "orders"),
    [
        ("summon an iron golem to the north", [{"action": "summon", "creature": "iron_golem", "where": "north"}]),
        ("light up north east", [{"action": "light_up", "area": "northeast"}]),
        ("build a wall", [{"action": "build_wall"}]),
        ("build-wall; wait", [{"action": "build_wall"}, {"action": "wait"}]),
        ("fill glass 4 3 2", [{"action": "fill", "block": "glass", "length": 4, "width": 3, "height": 2}]),
        ("remove_creatures cow 2", [{"action": "remove_creatures", "creature": "cow", "count": 2}]),
    ],
)
def test_words_find_their_parameters(run, text, orders):
    assert run.read(text) == Move(orders)


def test_a_number_stands_for_that_line_of_the_menu(run):
    number = 1 + [it.name for it in run.look().menu.offers].index("summon")
    assert run.read(f"{number} cow 3") == Move([COWS])


def test_a_reason_or_a_refusal_becomes_the_plan(run):
    assert run.read("summon cow 3 because 2 are few; I think") == Move(
        [COWS], "summon cow 3 because 2 are few; I think"
    )
    assert run.read("Decline: it is wrong") == Move([], "Decline: it is wrong")


def test_commands_keep_their_case_and_their_own_semicolons(run):
    first, second = "/data merge entity @e[limit=1] {UUID:[I;1,2,3,4]}", "/summon cow"
    assert read_commands(f"{first}; {second}") == Move([first, second])


@pytest.mark.parametrize(
    ("text", "told"),
    [
        ("sumon cow", "Did you mean summon?"),
        ("build hose", "Did you mean build_house?"),
        ("cure", "Today's menu has no 'cure'."),
        ("99", "Today's menu has no '99'."),
        ("summon", "Which creature?"),
        ("summon vilager", "Did you mean villager?"),
        ("summon cow nrth", "Did you mean north?"),
        ("summon cow 0", "from 1 to 16"),
        ("summon cow count=lots", "from 1 to 16"),
        ("summon cow cuont=2", "Did you mean count?"),
        ("summon cow 2 3", "'3'"),
        ("build wall twice", "'twice' does not fit"),
    ],
)
def test_a_mistake_is_named(run, text, told):
    assert told in mistake_in(run.read(text).orders[0], run.look().menu)


def test_every_example_can_be_typed(run):
    menu = run.look().menu
    examples = [usage(it).partition("For example: ")[2] or it.name for it in menu.offers]
    assert [mistake_in(run.read(it).orders[0], menu) for it in examples] == [None] * len(examples) != []


@settings(derandomize=True, max_examples=100, deadline=None)
@given(st.lists(st.sampled_from('summon fill cow 3 -1 ² : = ; ( a because {} [] [[1]] "'.split()) | st.text()))
def test_no_text_raises(run, words):
    for item in run.read(" ".join(words)).orders:
        assert mistake_in(item, run.look().menu) != ""
