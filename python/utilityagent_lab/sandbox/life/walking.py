"""Going from spot to spot. A creature takes a whole stride at once, and then waits out the time that it took.

Paths never lead into a hazard or over a drop, as in the game. Creatures get hurt as they do there, by being jostled or
cutting a corner, which here is a chance of slipping at each step beside one.
"""

from utilityagent.game.blocks import block_id
from utilityagent.geometry import Point, block_of
from utilityagent_lab.sandbox.body import touched
from utilityagent_lab.sandbox.life import doors
from utilityagent_lab.sandbox.life.being import NEVER, Being
from utilityagent_lab.sandbox.life.land import SIDES
from utilityagent_lab.sandbox.life.scene import Scene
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


def pace(being: Being, speed: float) -> float:
    """Ticks for each block."""
    mob = being.mob
    if mob.effects:
        speed *= max(0.1, (1 + 0.2 * mob.level("speed")) * (1 - 0.15 * mob.level("slowness")))
    return 1 / (_BLOCKS_PER_TICK * speed * speed)


def blocks_in(being: Being, ticks: int, speed: float) -> int:
    """Rounded up or down by chance, so that it is right on average."""
    return int(ticks / pace(being, speed) + being.dice.random())


def somewhere(scene: Scene, being: Being, reach: int, toward: Point | None) -> int:
    """A spot that it can walk to, at most a quarter turn off the way toward a point (LandRandomPos), or `NOWHERE`."""
    (x, y, z), land, dice, region = block_of(being.place), scene.land, being.dice, being.ways.region
    ahead_x, ahead_z = (toward[0] - being.place[0], toward[2] - being.place[2]) if toward else (0, 0)
    for _ in range(_TRIES):
        east, south = dice.randint(-reach, reach), dice.randint(-reach, reach)
        sign = -1 if east * ahead_x + south * ahead_z < 0 else 1
        for spot in land.spots_in_column(x + sign * east, z + sign * south):
            if abs(land.ys[spot] - y) <= 7 and region[spot] == region[being.spot]:
                return spot
    return NOWHERE


def way_to(scene: Scene, being: Being, goal: int) -> list[int]:
    """All of it: straight if that is open, and else around."""
    if goal == NOWHERE:
        return []
    path = head_for(scene, being, scene.land.xs[goal], scene.land.zs[goal], _LONGEST_WAY)
    return path if path[-1:] == [goal] else route(being, goal, _LONGEST_WAY)


def head_for(scene: Scene, being: Being, x: int, z: int, most: int) -> list[int]:
    """The spots on the straight way to a column, as far as that is open."""
    xs, zs, steps, spot = scene.land.xs, scene.land.zs, being.ways.easy_steps, being.spot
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


def path_to(scene: Scene, being: Being, goal: int, most: int) -> list[int]:
    """Straight while it can. Once blocked, it keeps to a proper route until that ends, even if the goal has moved."""
    if being.detour == NOWHERE:
        path = head_for(scene, being, scene.land.xs[goal], scene.land.zs[goal], most)
        if path or being.spot == goal:
            return path
        being.detour = goal
    path = route(being, being.detour, most)
    if len(path) < most or path[-1] == being.detour:
        being.detour = NOWHERE
    return path


def route(being: Being, goal: int, most: int) -> list[int]:
    following, spot = being.ways.route_to(goal).item, being.spot
    path: list[int] = []
    while len(path) < most and (spot := following(spot)) >= 0:
        path.append(spot)
    return path


def walk(
    scene: Scene, being: Being, path: list[int], speed: float = _WALKING, slip_chance: float = SLIP_CHANCE
) -> float:
    """Returns the ticks that it took. Afterward it may be off its feet, with `NOWHERE` for a spot."""
    risks, crowd, spot, taken = scene.land.risks, scene.crowd, being.spot, 0
    for step in path:
        if crowd.get(step, 0) >= _JOSTLING:
            break
        spot, taken = step, taken + 1
        if spot in risks and being.dice.random() < slip_chance:
            _slip(scene, being, spot, being.dice.choice(risks[spot]))
            return 0
    if taken:
        if scene.land.open_doors and being.mob.kind == "villager":
            _shut_doors(scene, [being.spot, *path[: taken - 1]])
        scene.stand(being, spot)
        being.place = being.mob.position = scene.land.point(spot)
    return taken * pace(being, speed)


def stroll(scene: Scene, being: Being, around: int, radius: int) -> float:
    """A stride toward somewhere near a spot. One who is far from it, or is hemmed in, finds the way there."""
    land, random = scene.land, being.dice.random
    x, z = land.xs[around], land.zs[around]
    path = []
    if max(abs(land.xs[being.spot] - x), abs(land.zs[being.spot] - z)) <= radius:
        span = 2 * radius + 1
        path = head_for(scene, being, x - radius + int(span * random()), z - radius + int(span * random()), STRIDE)
    if len(path) < 2:
        path = route(being, around, STRIDE) or path
    return walk(scene, being, path)


def knock_back(scene: Scene, being: Being, source: Point) -> None:
    """A blow throws it into a hazard or over an edge that is right behind it (LivingEntity.knockback)."""
    east, south = being.place[0] - source[0], being.place[2] - source[2]
    side = (east < 0) if abs(east) > abs(south) else 2 + (south < 0)
    if side in scene.land.risks.get(being.spot, ()):
        _slip(scene, being, being.spot, side)


def _shut_doors(scene: Scene, passed: list[int]) -> None:
    """One that was closed is opened and shut again within the stride."""
    for spot in passed:
        if spot in scene.land.open_doors:
            scene.change_door(doors.shut(scene.world, scene.land.doors[spot]))


def _slip(scene: Scene, being: Being, spot: int, side: int) -> None:
    world, (east, south), (x, y, z) = scene.world, SIDES[side], scene.land.point(spot)
    there = [world.block(block_of((x + east, y + up, z + south))) for up in (0, 1, -1)]
    # One can only brush against a cactus, but goes right into a fire or over an edge.
    reach = 0.25 if any(world.ids.shape(state) != "empty" for state in there[:2]) else 1.0
    being.place = being.mob.position = (x + reach * east, y, z + reach * south)
    being.slipped_from, being.detour, being.escape = spot, NOWHERE, []
    scene.stand(being, NOWHERE)
    scene.bodies.attend(being.mob)
    is_mired = "powder_snow" in map(block_id, there)
    being.next_turn = NEVER  # It must not get up before it has come down.
    scene.wake(being, being.dice.randint(*(_POWDER_SNOW_TICKS if is_mired else _SCRAMBLE_TICKS)))


def find_footing(scene: Scene, being: Being) -> bool:
    """For one with no spot: back to where it slipped from, or else onto a spot right beside it."""
    land, mob = scene.land, being.mob
    x, y, z = block_of(mob.position)
    came_from, being.slipped_from = being.slipped_from, NOWHERE
    ways_out = [came_from] if came_from != NOWHERE and land.ys[came_from] - y <= 2 else []
    ways_out.append(land.spot_of(mob.position))
    if ways_out[0] == NOWHERE and "wall" not in touched(scene.world, mob):
        ways_out += [land.spot_at(x + east, y + up, z + south) for up in (0, 1, -1) for east, south in SIDES]
    spot = next((spot for spot in ways_out if spot != NOWHERE), NOWHERE)
    if spot != NOWHERE:
        scene.stand(being, spot)
        being.place = mob.position = land.point(spot)
    return spot != NOWHERE
