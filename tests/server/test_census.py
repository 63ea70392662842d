"""Creatures are read over several ticks, and a step reads only those that it could affect."""

from fake_model import FakeModel, commands
from flat_village import flat_village
from stand_in import IDLE, PATIENCE, SMALL, Session

from utilityagent.journal.records import Observation, Result
from utilityagent_lab.runs.journals import records_in


def test_nobody_is_missed_or_doubled_though_all_change_places_in_every_tick(tmp_path):
    world = flat_village(0, "1.21.4")
    herd = [
        world.spawn(("cow", "villager")[index % 2], (index % 30 - 14.5, 64, index // 30 + 2.5)) for index in range(150)
    ]
    with Session(tmp_path, world, IDLE + SMALL) as server:

        def stampede():
            for mob in herd:
                x, y, z = mob.position
                mob.position = (-x, y, -z)
            return server.count("Result:") == 3

        server.type("utilityagent start world 0 64 0")
        for day in (1, 2):
            server.run_until(lambda day=day: stampede() or server.count("Result:") == day, PATIENCE)
            server.type("utilityagent now")
        server.run_until(stampede, PATIENCE)
    readings = [
        sorted(it.id for it in seen.creatures) for seen in records_in(tmp_path) if isinstance(seen, Observation)
    ]
    assert readings == [sorted(world.mobs)] * 3


def test_a_far_move_a_summons_and_deaths_are_recorded_and_undone(tmp_path):
    world = flat_village(0, "1.21.4")
    sheep, slime = world.spawn("sheep", (-40.5, 64, -40.5)), world.spawn("slime", (40.5, 64, -40.5))
    horse, rider = world.spawn("horse", (-40.5, 64, 40.5)), world.spawn("zombie", (-40.5, 65, 40.5))
    rider.vehicle = horse.id
    before = {it.id: it.position for it in world.mobs.values()}
    orders = ["/tp @e[type=sheep] 40 64 40", "/summon pig 35 64 35", "/kill @e[type=slime]", "/kill @e[type=zombie]"]
    with FakeModel("Tidy up.", commands(*orders)) as model:
        guard = "guard: {allow-harm: true, spare-creatures: false}"
        config = f"model: {{url: '{model.url}'}}\nagent: {{compiler: commands}}\n{guard}\n"
        with Session(tmp_path, world, config) as server:
            server.ask("start world 0 64 0", "Result:")
            results = [it for it in records_in(tmp_path) if isinstance(it, Result)]
            assert [[[who.kind for who in them] for them in (it.moved, it.appeared, it.removed)] for it in results] == [
                [["sheep"], [], []],
                [[], ["pig"], []],
                [[], [], ["slime"]],
                [[], [], ["zombie"]],
            ]
            assert sheep.position[0] > 39 and slime.died_at is not None
            server.ask("undo", "Undid day 1")
    assert {it.id: it.position for it in world.mobs.values()} == before
    assert [(it["creatures"], it["creatures_left"]) for it in server.records() if it["type"] == "undone"] == [(4, 0)]
