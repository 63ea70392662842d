"""Villages to try actions on, and the sandbox's own path-finding as the judge of what they did."""

import pytest
from lab_support import REAL_VILLAGES, WORLDS, needs_worlds

from utilityagent_lab.sandbox import World
from utilityagent_lab.sandbox.life.land import Land
from utilityagent_lab.sandbox.life.ways import NOWHERE
from utilityagent_lab.saves import Save
from utilityagent_lab.scenarios import CENTER, generate, load_scenario

SAVANNA, HILLS = ("savanna-1.21", (8828, 71, 9611)), ("hills-1.18.1", (2188, 70, 158))
SAVES = [*REAL_VILLAGES, SAVANNA, HILLS]


def saved(name, center):
    return pytest.param((name, center), id=f"{name}-{center[0]}", marks=[needs_worlds, pytest.mark.slow])


EVERY_SAVE = [saved(*it) for it in SAVES]


def site(where):
    """What `scripted` takes, for a save and its center or for the name of a scenario."""
    if isinstance(where, str):
        return {"world": generate(load_scenario(where), 0, "1.21.4"), "center": CENTER}
    return {"world": World(Save(WORLDS / where[0]).chunk), "center": where[1]}


def land_of(village):
    return Land(village.world, village.box)


def act(village, action, **parameters):
    """Returns the shortfall, having checked that the guard took every command as it was."""
    day = village.do({"action": action, **parameters})
    assert day.outcome == "acted", day.results
    assert [it for it in day.results if it.status != "done" or "Spared" in it.message] == []
    return day.orders[0].shortfall


def refusal(village, action, **parameters):
    day = village.do({"action": action, **parameters})
    assert day.outcome == "refused"
    return day.results[0].message


def uses(village):
    """Each villager with each bed, job site and bell that it can walk to and back from."""
    land = land_of(village)
    region = land.with_doors.region
    heights = dict.fromkeys([*land.beds, *land.job_sites], 1) | dict.fromkeys(land.bells, 4)
    served = {at: {region[spot] for spot in land.spots_beside(at, height)} for at, height in heights.items()}
    spots = {mob.id: land.spot_of(mob.position) for mob in village.mobs("villager")}
    return {(who, at) for who, spot in spots.items() for at in served if spot != NOWHERE and region[spot] in served[at]}


def shut_doors(village):
    for at in land_of(village).find(lambda state: "_door[" in state and "open=true" in state):
        village.world.set_block(at, village.world.block(at).replace("open=true", "open=false"))


def builds(village):
    return village.village.memory.state.creations().builds


def zombies_get_in(village):
    """Whether any spot around the edge of the box has a way to the bell that opens no door."""
    shut_doors(village)
    land, inner = land_of(village), village.box.grown(-1, 50)
    rim = [it for it, at in enumerate(zip(land.xs, land.ys, land.zs, strict=True)) if not inner.contains(at)]
    routes = [land.without_doors.route_to(goal) for goal in land.spots_beside(village.box.center, 4)]
    assert rim and routes
    return any((route[rim] >= 0).any() for route in routes)
