"""Where `pressure.raiders-per-day` puts its band."""

import math
from collections import Counter

import pytest

from utilityagent.config.settings import PRESSURE
from utilityagent.util.geometry import Box
from utilityagent_lab.runs.pressure import apply_pressure
from utilityagent_lab.sandbox import SandboxHost
from utilityagent_lab.scenarios import CENTER, Scenario, load_scenario, meadow

SIDES = ("-30 64 -30 30 {} -30", "-30 64 30 30 {} 30", "-30 64 -30 -30 {} 30", "30 64 -30 30 {} 30")


def band(seed, *commands):
    host = SandboxHost(meadow(seed, "1.21.4"), Box.around(CENTER, 48, 24))
    host.ask(["summon villager 0 64 0", *commands])
    apply_pressure(host, dict.fromkeys(PRESSURE, 0) | {"pressure.raiders-per-day": 8}, print)
    host.wait_until(5990)
    assert len(host.entities()) == 1
    host.wait_until(6000)
    return [it for it in host.entities() if it.hostile]


@pytest.mark.parametrize("seed", range(3))
def test_they_come_at_noon_just_beyond_a_villagers_notice_whatever_the_light(seed):
    raiders = band(seed, "fill -48 63 -48 48 63 48 glowstone")
    assert Counter(it.kind for it in raiders) == {"pillager": 6, "vindicator": 2}
    assert all(14 < math.dist(it.position, CENTER) < 21 for it in raiders)


@pytest.mark.parametrize("block, top, stops_them", [("stone", 65, True), ("oak_fence", 64, True), ("stone", 64, False)])
def test_a_wall_leaves_them_outside(block, top, stops_them):
    for seed in range(3):
        raiders = band(seed, *[f"fill {side.format(top)} {block}" for side in SIDES])
        assert {max(abs(it.position[0] // 1), abs(it.position[2] // 1)) > 30 for it in raiders} == {stops_them}


def test_a_scenario_from_a_run_that_had_no_raiders_still_has_its_pressure():
    old = {key: value for key, value in load_scenario("siege").values.items() if "raiders" not in key}
    assert Scenario(old).pressure == dict.fromkeys(PRESSURE, 0) | {"pressure.zombies-per-night": 6}
