"""Pressure on a server, where it meets the guard and can be taken back."""

from flat_village import flat_village
from lab_support import snapshot
from stand_in import IDLE, Session

from utilityagent.util.geometry import Box
from utilityagent_lab.runs.journals import days_in
from utilityagent_lab.scenarios import CENTER

BOX = Box.around(CENTER, 48, 24)
PRESSURE = "pressure:\n  scenario: lava\n  drops: 1\n  newcomers: 2\n  zombies-per-night: 3\n  injuries-per-day: 4\n"


def test_fixtures_are_laid_once_visits_come_daily_and_pets_are_spared(tmp_path):
    world = flat_village(0, "1.21.4")
    for mob in world.living():
        mob.marks = ["traded"] * (mob.kind == "villager" and mob.health < 20)
    spared = {mob.id: mob.health for mob in world.living() if mob.marks}
    before = snapshot(world, BOX)[0]

    def count(block):
        return len(world.grid(BOX).find(lambda state: state.startswith(block)))

    def pass_minutes(server, minutes):
        for _ in range(minutes):
            server.pass_time(1200)
            server.settle()

    with Session(tmp_path, world, IDLE + PRESSURE) as server:
        server.ask("start world 0 64 0", "Day 1")
        pass_minutes(server, 11)
        server.expect("Laid the hazards")
    with Session(tmp_path, world) as server:
        server.expect("Carrying on")
        pass_minutes(server, 9)
        assert (count("lava"), count("fire"), sum(mob.kind == "zombie" for mob in world.living())) == (9 + 18, 6, 3)
        first, second = days_in(tmp_path)
        assert (first.outcome, first.results, second.creatures["villager"]) == ("skipped", [], 10)
        assert {(it.cause, it.how) for it in second.causes} == {("summoned", ""), ("hurt", "generic")}
        assert {identity: world.mobs[identity].health for identity in spared} == spared
        server.ask("undo pressure", "and 2 creatures.")
        pass_minutes(server, 1)
    assert snapshot(world, BOX)[0] == before


def test_raiders_come_at_noon(tmp_path):
    world = flat_village(0, "1.21.4")
    with Session(tmp_path, world, IDLE + "pressure:\n  raiders-per-day: 4\n") as server:
        server.ask("start world 0 64 0", "Day 1")
        for _ in range(5):
            assert not any(mob.hostile for mob in world.living())
            server.pass_time(1200)
            server.settle()
    assert sorted(mob.kind for mob in world.living() if mob.hostile) == ["pillager"] * 3 + ["vindicator"]
