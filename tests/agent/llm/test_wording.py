"""The translation of `agent.wording`, which must come out the same on both interpreters."""

from __future__ import absolute_import, division, print_function, unicode_literals

import pytest

from utilityagent.llm.schemas import closed_object
from utilityagent.llm.wording import Wording

COLONY = Wording("colony")


@pytest.mark.parametrize(
    "ours, theirs",
    [
        ("Villagers fear an iron golem.", "Colonists fear a guard robot."),
        ("A zombie villager and 2 zombies", "An infected colonist and 2 prowlers"),
        ("summon(creature: iron_golem)", "import(creature: guard_robot)"),
        ('{"action": "setblock", "block": "torch"}', '{"action": "place_fixture", "tile": "floodlight"}'),
        ("build_breeder, 3 torches, two villages", "build_nursery, 3 floodlights, two colonies"),
        ("an important, blocked bellows", "an important, blocked bellows"),
    ],
)
def test_names_go_out_and_come_back(ours, theirs):
    assert COLONY.outward(ours) == COLONY.outward(theirs) == theirs
    assert COLONY.inward(theirs) == ours


def test_a_letter_that_only_resembles_a_name_s_is_left_alone():
    assert COLONY.inward("\u017filo") == "\u017filo"


def test_a_schema_keeps_its_order_and_its_keywords():
    schema = closed_object([("summoned", {"type": "integer"}), ("block", {"type": "string", "enum": ["oak_log"]})])
    told = COLONY.outward_schema(schema)
    assert list(told["properties"]) == told["required"] == ["imported", "tile"]
    assert told["properties"]["tile"] == {"type": "string", "enum": ["timber"]}
    assert told["additionalProperties"] is False


def test_the_default_changes_nothing():
    text = "Summon a colonist at ~1 ~0 ~2."
    assert Wording("minecraft").outward(text) == Wording("minecraft").inward(text) == text
