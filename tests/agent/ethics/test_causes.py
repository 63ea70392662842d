"""Why utility moved."""

from __future__ import absolute_import, division, print_function, unicode_literals

import random

import attr
import pytest
from sample_records import typed
from samples import entity

from utilityagent.agent.monitor import watch_of
from utilityagent.ethics import FRAMEWORKS, Ethics
from utilityagent.ethics.causes import CAUSES, explain_change
from utilityagent.journal.since_dawn import SinceDawn
from utilityagent.messages.causes import cause_line
from utilityagent.world.host import Event

CENTER = (0, 64, 0)
ANN = entity("villager", 0, 1)
WEAK = attr.evolve(ANN, health=5.0)
ZOMBIE = entity("zombie_villager", 0, 2)


def befell(kind, cause, creature=ANN, **details):
    return Event(kind, cause, creature.id, creature.kind, **details)


def explained(yesterday, today, events=(), result=None, ethics=None):
    since = SinceDawn(yesterday)
    since.add(watch_of([], list(events)))
    since.add(*typed([dict(result or {}, type="result")]))
    return explain_change(since, today, ethics or Ethics())


@pytest.mark.parametrize(
    "yesterday, today, events, expected",
    [
        ([ANN], [ANN], [], []),
        ([], [ANN], [befell("spawned", "breeding")], ["1 villager born (+1)"]),
        ([], [ANN], [befell("spawned", "spawner_egg")], ["1 villager summoned (+1)"]),
        ([], [WEAK], [], ["1 villager arrived (+0.25)"]),
        ([WEAK], [], [], ["1 villager left (-0.25)"]),
        ([WEAK], [ANN], [], ["1 villager healed (+0.75)"]),
        ([ANN], [WEAK], [], ["1 villager hurt by an unknown cause (-0.75)"]),
        (
            [ANN],
            [WEAK],
            [befell("hurt", "fall", amount=7), befell("hurt", "cactus", amount=4), befell("hurt", "cactus", amount=4)],
            ["1 villager hurt by cactus (-0.75)"],
        ),
        (
            [WEAK],
            [WEAK],
            [befell("hurt", "zombie", amount=15)],
            ["1 villager healed (+0.75)", "1 villager hurt by zombie (-0.75)"],
        ),
        ([WEAK], [], [befell("died", "on_fire")], ["1 villager killed by burning (-0.25)"]),
        (
            [ANN],
            [ZOMBIE],
            [befell("died", "zombie"), befell("converted", "zombie_villager", into=ZOMBIE.id)],
            ["1 villager converted to zombie villager by a zombie's bite (-1)"],
        ),
        (
            [ZOMBIE],
            [ANN],
            [befell("converted", "villager", ZOMBIE, into=ANN.id), befell("spawned", "cured")],
            ["1 villager converted from zombie villager (+1)"],
        ),
        (
            [],
            [],
            [befell("spawned", "breeding"), befell("died", "lava")],
            ["1 villager born (+1)", "1 villager killed by lava (-1)"],
        ),
        ([ZOMBIE], [], [], []),
    ],
)
def test_each_cause(yesterday, today, events, expected):
    assert [cause_line(part, CENTER) for part in explained(yesterday, today, events)] == expected


def test_the_agents_own_summons_and_removals_are_known_from_its_record():
    cow = entity("cow", 0, 3, 10, 10)
    result = {"appeared": [{"id": cow.id, "kind": "cow"}], "removed": [{"id": ANN.id}]}
    parts = explained([ANN], [cow], [befell("died", "generic_kill")], result)
    assert [cause_line(part, CENTER) for part in parts] == [
        "1 cow summoned by you (+1)",
        "1 villager killed by you (-1)",
    ]


def test_deaths_have_their_places():
    fallen = [entity("villager", 1, z) for z in range(4)]
    places = [(0, 64, -30), (2, 64, -32), (20, 64, 20), (-9, 64, 0)]
    events = [befell("died", "zombie", it, position=at) for it, at in zip(fallen, places)]
    (part,) = explained(fallen, [], events)
    assert part.places == list(places)
    assert (
        cause_line(part, CENTER)
        == "4 villagers killed by zombie, 32 blocks north and 28 blocks southeast and elsewhere (-4)"
    )


def test_the_first_day_has_nothing_to_explain():
    assert explained(None, [ANN]) == []


@pytest.mark.parametrize("framework", FRAMEWORKS, ids=lambda it: str(it.name))
def test_the_parts_add_up_whatever_happened(framework):
    ethics = Ethics(framework, {"cow": 0.3, "zombie": 0.1}, crowding=0.5)
    utility = ethics.utility
    chance, met = random.Random(5), set()
    everyone = [entity(["villager", "cow", "zombie"][index % 3], index, 0) for index in range(12)]
    happenings = [
        ("spawned", "breeding"),
        ("spawned", "command"),
        ("died", "fall"),
        ("converted", "witch"),
        ("hurt", "lava"),
    ]
    for _ in range(100):
        yesterday, today = (
            [
                attr.evolve(it, health=chance.uniform(0.1, 20), crowding=chance.random())
                for it in chance.sample(everyone, chance.randint(0, 12))
            ]
            for _ in range(2)
        )
        events = [
            befell(kind, cause, chance.choice(everyone), amount=chance.uniform(0, 30))
            for kind, cause in happenings * chance.randint(0, 3)
        ]
        parts = explained(yesterday, today, events, ethics=ethics)
        assert sum(part.change for part in parts) == pytest.approx(utility(today) - utility(yesterday), abs=1e-9)
        met.update(part.cause for part in parts)
    assert met == set(CAUSES) | {"conditions"}
