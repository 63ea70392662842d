import json
import math

import pytest
from lab_support import REAL_VILLAGES, ROOT, WORLDS, cli, needs_worlds
from sandbox_outcomes import QUIET

from utilityagent.config import load_settings
from utilityagent.config.settings import SCENARIOS
from utilityagent.minecraft.blocks import is_bed
from utilityagent.util.errors import BadInput
from utilityagent_lab.runs.villages import VillageSpec, open_village
from utilityagent_lab.sandbox.clock import advance
from utilityagent_lab.scenarios import CENTER, load_scenario

TROUBLES = {
    "plains": {"cactus"},
    "desert": {"cactus"},
    "lava": {"in_fire"},
    "cliffs": {"fall"},
    "snow": {"freeze", "sweet_berry_bush"},
    "siege": {"arrow"},
    "crowded": set(),
    "attrition": {"generic"},
}


def opened(*overrides, **choice):
    warnings = []
    host = open_village(VillageSpec(**choice), load_settings(None, overrides), warnings.append)
    assert [warning for warning in warnings if "no room" in warning] == []
    return host


def harms(host, days):
    causes = set()
    host.world.listeners.append(lambda it: causes.add(it.cause) if it.type == "hurt" and not it.mob.hostile else None)
    advance(host.world, int(days * 24000))
    return causes


def test_every_shipped_file_is_listed():
    assert {path.stem for path in (ROOT / "scenarios").iterdir()} == set(SCENARIOS) == set(TROUBLES)


@pytest.mark.parametrize("name", SCENARIOS)
def test_each_has_uneven_ground_houses_that_are_slept_in_and_its_trouble(name):
    host = opened(scenario=name, seed=3)
    grid = host.blocks()
    assert len({y for _, y, _ in grid.find(lambda state: state.startswith(("grass_block", "sand")))}) > 2
    assert grid.at(CENTER).startswith("bell")
    advance(host.world, 100)
    villagers = [mob for mob in host.world.living() if mob.kind == "villager"]
    assert sum(mob.bed is not None for mob in villagers) == min(len(villagers), len(grid.find(is_bed))) >= 6
    assert harms(host, 3) >= TROUBLES[name]


@needs_worlds
@pytest.mark.parametrize("name", SCENARIOS)
def test_each_pressure_can_be_laid_over_a_real_save(name):
    assert harms(opened(world=WORLDS / "plains-1.20.5", pressure=name), 4) >= TROUBLES[name]


@needs_worlds
def test_night_falls_on_a_save_whose_clock_is_stopped():
    host, spawned = opened(world=WORLDS / "plains-1.20.5", difficulty="normal"), []
    host.world.listeners.append(lambda it: spawned.append(it.cause))
    advance(host.world, 20000)
    assert "natural" in spawned


@needs_worlds
@pytest.mark.parametrize("village, sleepers", list(zip(REAL_VILLAGES, [11, 3, 11, 7, 3], strict=True)))
def test_in_a_real_village_at_peace_nobody_is_hurt_and_the_beds_are_reached(village, sleepers):
    host = opened(world=WORLDS / village[0], center=village[1], pressure=QUIET)
    assert harms(host, 0.75) == set()
    assert sum(bool(it.bed) and math.dist(it.bed, it.position) < 3 for it in host.world.living()) == sleepers


def test_a_setting_wins_over_a_scenarios_pressure():
    assert len(opened("pressure.cacti=2", scenario="desert").blocks().find(lambda it: it.startswith("cactus"))) == 4
    assert load_settings(None, ["pressure.scenario=snow", "pressure.berry-bushes=0"]).pressure.powder_snow == 8


def test_a_users_own_file(tmp_path):
    (tmp_path / "my färm.yml").write_text(
        "Creatures:\r\n  Villager: '2'\r\n  iron_golem: 3\r\npressure: {fires: 1}", "utf-16"
    )
    seen = json.loads(cli("observe", "--scenario", tmp_path / "my färm.yml", "--json").stdout)
    assert (seen["creatures"], seen["hazards"], seen["beds"]) == ({"villager": 2, "iron_golem": 3}, {"fire": 1}, 9)


@pytest.mark.parametrize(
    "text, message",
    [
        (
            "creatures:\n  vilager: 2",
            "line 2: there is no setting called creatures.vilager. Did you mean creatures.villager?",
        ),
        ("land:\n  hills: 70", "line 2: land.hills must be a whole number from 0 to 6, not 70."),
        ("difficulty: brutal", "line 1: difficulty must be normal or peaceful or easy or hard"),
        ("format: 2", "line 1: format must be 1, not 2"),
    ],
)
def test_a_mistake_names_its_line(tmp_path, text, message):
    (tmp_path / "mine.yml").write_text(text)
    with pytest.raises(BadInput) as caught:
        load_scenario(str(tmp_path / "mine.yml"))
    assert str(caught.value).startswith(f"mine.yml, {message}")


def test_the_largest_village_fits_beside_a_cliff(tmp_path):
    (tmp_path / "big.yml").write_text(
        "land: {hills: 6, cliff: 16}\nvillage: {houses: 12, farms: 4}\ncreatures: {villager: 1}"
    )
    assert len(opened(scenario=str(tmp_path / "big.yml")).blocks().find(is_bed)) == 36
