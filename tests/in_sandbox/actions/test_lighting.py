"""light_up, judged by the sandbox's own spread of light."""

import re

import pytest
from effect_support import EVERY_SAVE, act, land_of, refusal, site, uses
from lab_support import console

from utilityagent.minecraft.blocks import GROUND, block_id
from utilityagent.minecraft.passage import SPAWNABLE
from utilityagent_lab.sandbox.life.land import Land


def dark_spots(village):
    land, inside = land_of(village), village.box.grown(0, -1)
    around = Land(village.world, village.box.grown(14, 14))  # Light comes in from outside the box.
    spots = [(land.xs[it], land.ys[it], land.zs[it]) for it in range(len(land.xs)) if land.floor_of(it) in SPAWNABLE]
    return [at for at in spots if inside.contains(at) and not around.block_light[around.spot_at(*at)]]


def is_underground(village, spot):
    x, y, z = spot
    return any(block_id(village.world.block((x, up, z))) in GROUND for up in range(y, village.box.y2 + 1))


def told(shortfall):
    return sum(map(int, re.findall(r"(\d+) dark spot", shortfall.replace(",", ""))))


@pytest.mark.parametrize("where", [*EVERY_SAVE, "cliffs", "snow"])
def test_nothing_stays_dark_but_closed_caves_and_those_are_counted(scripted, where):
    village = scripted(**site(where))
    had, before = uses(village), village.world.grid(village.box)
    shortfall = act(village, "light_up")
    dark = dark_spots(village)
    assert [spot for spot in dark if not is_underground(village, spot)] == []
    assert len(dark) == pytest.approx(told(shortfall), rel=0.01)
    new = {at: block_id(state) for at, _, state in village.world.grid(village.box).changes_since(before)}
    lights = [at for at, name in new.items() if name in ("torch", "lantern")]
    posts = [at for at in new if at not in lights]
    assert all(new[x, y, z].endswith(("_fence", "_wall")) and (x, y + 1, z) in new for x, y, z in posts)
    assert all((x, y - 1, z) in posts for x, y, z in lights if new[x, y, z] == "lantern")
    assert not {block_id(before.at((x, y - 1, z))) for x, y, z in new} & {"dirt_path", "farmland"}
    assert len(lights) <= 50
    assert sum(new[at] == "torch" for at in lights) <= len(lights) / 3
    assert had <= uses(village)
    assert "already lit" in refusal(village, "light_up")


def test_a_named_side_is_all_of_that_side(scripted):
    village = scripted("village.radius=32")
    act(village, "light_up", area="north")
    assert min(z for _, _, z in dark_spots(village)) > 0
    act(village, "light_up", area="southeast")
    assert max(x for x, _, _ in dark_spots(village)) < 0
    act(village, "light_up", area="southwest")
    assert dark_spots(village) == []


def test_a_closed_room_is_lit_from_inside(scripted):
    village = scripted("village.radius=24")
    console(village.world, "fill 10 63 10 16 68 16 oak_planks hollow")
    act(village, "light_up")
    assert dark_spots(village) == []


def test_it_lights_around_what_was_built_earlier_that_day(scripted):
    village = scripted("village.radius=24")
    tower = {"action": "fill", "block": "cobblestone", "length": 16, "width": 2, "height": 8}
    village.do({"action": "light_up", "area": "center"}, tower, {"action": "light_up"})
    assert dark_spots(village) == []


def test_a_wall_and_a_house_light_the_shadows_that_they_cast(scripted):
    village = scripted("village.radius=32")
    for action in ("light_up", "build_wall", "build_house"):
        act(village, action)
        assert dark_spots(village) == []


def test_what_the_guard_would_spare_is_told_as_left(scripted):
    village = scripted("village.radius=32", "guard.keep-out=[[5, 0, -40, 40, 100, 40]]")
    shortfall = act(village, "light_up")
    assert "in a keep-out box" in shortfall
    assert told(shortfall) == len(dark_spots(village)) > 500
    assert len(village.world.grid(village.box).find(lambda state: state.startswith(("torch", "lantern")))) < 20
    assert "No torch can be placed" in refusal(village, "light_up")
