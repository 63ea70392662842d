"""Going from spot to spot. A creature takes a whole stride at once, and then waits out the time that it took.

Paths never lead into a hazard or over a drop, as in the game. Creatures get hurt as they do there, by being jostled or
cutting a corner, which here is a chance of slipping at each step beside one.
"""

from utilityagent.minecraft.blocks import block_id
from utilityagent.util.geometry import Point, block_of
from utilityagent_lab.sandbox.body import touched
from utilityagent_lab.sandbox.life import doors
from utilityagent_lab.sandbox.life.brain import NEVER, Brain
from utilityagent_lab.sandbox.life.environment import Environment
from utilityagent_lab.sandbox.life.land import SIDES
from utilityagent_lab.sandbox.life.ways import NOWHERE

STRIDE = 10
SLIP_CHANCE = 0.04
PANIC_SLIP_CHANCE = 0.2

_WALKING = 0.227
"""The speed of anyone who is calm, which comes to a block in 9 ticks."""
_BLOCKS_PER_TICK = 2.16
"""On ordinary ground, for each unit of the square of the speed, since Mob.setSpeed applies it twice."""
_LONGEST_WAY = 32
_TRIES = 10
_JOSTLING = 12
"""Nobody walks onto a spot that holds this many."""
_SCRAMBLE_TICKS = (10, 30)
_POWDER_SNOW_TICKS = (200, 600)


def pace(brain: Brain, speed: float) -> float:
    """Ticks for each block."""
    mob = brain.mob
    if mob.effects:
        speed *= max(0.1, (1 + 0.2 * mob.level("speed")) * (1 - 0.15 * mob.level("slowness")))
    return 1 / (_BLOCKS_PER_TICK * speed * speed)


def blocks_in(brain: Brain, ticks: int, speed: float) -> int:
    """Rounded up or down by chance, so that it is right on average."""
    return int(ticks / pace(brain, speed) + brain.dice.random())


def somewhere(env: Environment, brain: Brain, reach: int, toward: Point | None) -> int:
    """A spot that it can walk to, at most a quarter turn off the way toward a point (LandRandomPos), or `NOWHERE`."""
    (x, y, z), land, dice, region = block_of(brain.place), env.land, brain.dice, brain.ways.region
    ahead_x, ahead_z = (toward[0] - brain.place[0], toward[2] - brain.place[2]) if toward else (0, 0)
    for _ in range(_TRIES):
        east, south = dice.randint(-reach, reach), dice.randint(-reach, reach)
        sign = -1 if east * ahead_x + south * ahead_z < 0 else 1
        for spot in land.spots_in_column(x + sign * east, z + sign * south):
            if abs(land.ys[spot] - y) <= 7 and region[spot] == region[brain.spot]:
                return spot
    return NOWHERE


def way_to(env: Environment, brain: Brain, goal: int) -> list[int]:
    """All of it: straight if that is open, and else around."""
    if goal == NOWHERE:
        return []
    path = head_for(env, brain, env.land.xs[goal], env.land.zs[goal], _LONGEST_WAY)
    return path if path[-1:] == [goal] else route(brain, goal, _LONGEST_WAY)


def head_for(env: Environment, brain: Brain, x: int, z: int, most: int) -> list[int]:
    """The spots on the straight way to a column, as far as that is open."""
    xs, zs, steps, spot = env.land.xs, env.land.zs, brain.ways.easy_steps, brain.spot
    path: list[int] = []
    for _ in range(most):
        east, south = x - xs[spot], z - zs[spot]
        across, along = 4 * spot + (east < 0), 4 * spot + 2 + (south < 0)
        if east * east >= south * south:
            spot = steps[across] if east else NOWHERE
            spot = steps[along] if spot == NOWHERE and south else spot
        else:
            spot = steps[along]
            spot = steps[across] if spot == NOWHERE and east else spot
        if spot == NOWHERE:
            break
        path.append(spot)
    return path


def path_to(env: Environment, brain: Brain, goal: int, most: int) -> list[int]:
    """Straight while it can. Once blocked, it keeps to a proper route until that ends, even if the goal has moved."""
    if brain.detour == NOWHERE:
        path = head_for(env, brain, env.land.xs[goal], env.land.zs[goal], most)
        if path or brain.spot == goal:
            return path
        brain.detour = goal
    path = route(brain, brain.detour, most)
    if len(path) < most or path[-1:] == [brain.detour]:
        brain.detour = NOWHERE
    return path


def route(brain: Brain, goal: int, most: int) -> list[int]:
    following, spot = brain.ways.route_to(goal).item, brain.spot
    path: list[int] = []
    while len(path) < most and (spot := following(spot)) >= 0:
        path.append(spot)
    return path


def walk(
    env: Environment, brain: Brain, path: list[int], speed: float = _WALKING, slip_chance: float = SLIP_CHANCE
) -> float:
    """Returns the ticks that it took. Afterward it may be off its feet, with `NOWHERE` for a spot."""
    risks, crowd, spot, taken = env.land.risks, env.crowd, brain.spot, 0
    for step in path:
        if crowd.get(step, 0) >= _JOSTLING:
            break
        spot, taken = step, taken + 1
        if spot in risks and brain.dice.random() < slip_chance:
            _slip(env, brain, spot, brain.dice.choice(risks[spot]))
            return 0
    if taken:
        if env.land.open_doors and brain.mob.kind == "villager":
            _shut_doors(env, [brain.spot, *path[: taken - 1]])
        env.stand(brain, spot)
        brain.place = brain.mob.position = env.land.point(spot)
    return taken * pace(brain, speed)


def stroll(env: Environment, brain: Brain, around: int, radius: int) -> float:
    """A stride toward somewhere near a spot. One who is far from it, or is hemmed in, finds the way there."""
    land, random = env.land, brain.dice.random
    x, z = land.xs[around], land.zs[around]
    path = []
    if max(abs(land.xs[brain.spot] - x), abs(land.zs[brain.spot] - z)) <= radius:
        span = 2 * radius + 1
        path = head_for(env, brain, x - radius + int(span * random()), z - radius + int(span * random()), STRIDE)
    if len(path) < 2:
        path = route(brain, around, STRIDE) or path
    return walk(env, brain, path)


def knock_back(env: Environment, brain: Brain, source: Point) -> None:
    """A blow throws it into a hazard or over an edge that is right behind it (LivingEntity.knockback)."""
    east, south = brain.place[0] - source[0], brain.place[2] - source[2]
    side = (east < 0) if abs(east) > abs(south) else 2 + (south < 0)
    if side in env.land.risks.get(brain.spot, ()):
        _slip(env, brain, brain.spot, side)


def _shut_doors(env: Environment, passed: list[int]) -> None:
    """One that was closed is opened and shut again within the stride."""
    for spot in passed:
        if spot in env.land.open_doors:
            env.change_door(doors.shut(env.world, env.land.doors[spot]))


def _slip(env: Environment, brain: Brain, spot: int, side: int) -> None:
    world, (east, south), (x, y, z) = env.world, SIDES[side], env.land.point(spot)
    there = [world.block(block_of((x + east, y + up, z + south))) for up in (0, 1, -1)]
    # One can only brush against a cactus, but goes right into a fire or over an edge.
    reach = 0.25 if any(world.ids.shape(state) != "empty" for state in there[:2]) else 1.0
    brain.place = brain.mob.position = (x + reach * east, y, z + reach * south)
    brain.slipped_from, brain.detour, brain.escape = spot, NOWHERE, []
    env.stand(brain, NOWHERE)
    env.bodies.attend(brain.mob)
    is_mired = "powder_snow" in map(block_id, there)
    brain.next_turn = NEVER  # It must not get up before it has come down.
    env.wake(brain, brain.dice.randint(*(_POWDER_SNOW_TICKS if is_mired else _SCRAMBLE_TICKS)))


def find_footing(env: Environment, brain: Brain) -> bool:
    """For one with no spot: back to where it slipped from, or else onto a spot right beside it."""
    land, mob = env.land, brain.mob
    x, y, z = block_of(mob.position)
    came_from, brain.slipped_from = brain.slipped_from, NOWHERE
    ways_out = [came_from] if came_from != NOWHERE and land.ys[came_from] - y <= 2 else []
    ways_out.append(land.spot_of(mob.position))
    if ways_out[0] == NOWHERE and "wall" not in touched(env.world, mob):
        ways_out += [land.spot_at(x + east, y + up, z + south) for up in (0, 1, -1) for east, south in SIDES]
    spot = next((spot for spot in ways_out if spot != NOWHERE), NOWHERE)
    if spot != NOWHERE:
        env.stand(brain, spot)
        brain.place = mob.position = land.point(spot)
    return spot != NOWHERE
