"""What time does to creatures: effects, falls and contact damage. They do not walk."""

from utilityagent.game.blocks import UNKNOWN, block_id, is_hazard
from utilityagent.game.creatures import SAFE_FALL, UNDEAD
from utilityagent.geometry import Box, block_of
from utilityagent_lab.sandbox.chunk import MIN_Y
from utilityagent_lab.sandbox.mob import Mob
from utilityagent_lab.sandbox.world import DAY, MINUTE, World

STEP = 10
"""After a hit a creature is safe for ten ticks, so contact damage lands this often."""

_CORPSE_TICKS = 20
_CONTACT = {"lava": 4, "soul_fire": 2, "soul_campfire": 2, "fire": 1, "campfire": 1, "cactus": 1, "magma_block": 1}
_BURN_TICKS = {"lava": 300, "fire": 160, "soul_fire": 160}
_PERIODS = {"regeneration": 50, "poison": 25, "wither": 40}
_UNHURT_BY_FALLS = ("iron_golem", "snow_golem", "cat", "chicken", "ocelot")
_FLIERS = ("allay", "bat", "bee", "blaze", "ghast", "happy_ghast", "parrot", "phantom", "vex")


def advance(world: World, ticks: int) -> None:
    """The result does not depend on how a span of time is divided between calls."""
    while ticks:
        span = min(ticks, MINUTE - world.game_time % MINUTE)
        _advance(world, span)
        ticks -= span
        for task in world.every_minute if world.game_time % MINUTE == 0 else ():
            task()


def _advance(world: World, ticks: int) -> None:
    start, end = world.game_time, world.game_time + ticks
    for mob in list(world.living()):
        if mob.max_health and mob.kind != "player":
            _live(world, mob, start, end)
    world.game_time = end
    world.full_time += ticks if world.clock_runs else 0
    for mob in list(world.mobs.values()):
        if mob.died_at is not None and end - mob.died_at >= _CORPSE_TICKS:
            del world.mobs[mob.id]


def ticks_to_dawn(world: World) -> int:
    return DAY - world.full_time % DAY


def _live(world: World, mob: Mob, now: int, end: int) -> None:
    touching: set[str] | None = None
    while now < end and mob.died_at is None:
        span = min(end - now, STEP - now % STEP)
        now += span
        world.game_time = now
        _feel_effects(world, mob, now - span, now)
        if now % STEP == 0 and mob.died_at is None:
            if touching is None:
                _fall(world, mob)
                touching = _touching(world, mob)
            _take_hits(world, mob, touching, now)
            if not (touching or mob.effects or mob.burning):
                return


def _feel_effects(world: World, mob: Mob, start: int, end: int) -> None:
    for name, (amplifier, left) in sorted(mob.effects.items()):
        ticks = end - start if left < 0 else min(end - start, left)
        if name.startswith("instant_"):
            heals = (name == "instant_health") != (mob.kind in UNDEAD)
            # The game shifts in 32 bits, so amplifier 255 does nothing.
            strength = ((4 if heals else 6) << (amplifier & 31)) & 0xFFFFFFFF
            _change_health(world, mob, (strength if strength < 2**31 else 0) * ticks * (1 if heals else -1))
        elif name in _PERIODS:
            period = max(1, _PERIODS[name] >> (amplifier & 31))
            first = start if left < 0 else left - ticks
            pulses = (first + ticks) // period - first // period
            loss = min(pulses, max(0, mob.health - 1)) if name == "poison" else pulses
            _change_health(world, mob, pulses if name == "regeneration" else -loss)
        if 0 <= left <= ticks:
            del mob.effects[name]
        elif left > 0:
            mob.effects[name][1] -= ticks


def _change_health(world: World, mob: Mob, change: float) -> None:
    if change < 0:
        world.hurt(mob, -change)
    elif mob.died_at is None:
        mob.health = min(mob.max_health, mob.health + change)


def _cells(mob: Mob, below: float = 0.0) -> Box:
    (x, y, z), (width, height) = mob.position, mob.size
    reach = width / 2 - 1e-6
    return Box(
        *block_of((x - reach, y - below + 1e-6, z - reach)), *block_of((x + reach, y + height - 1e-6, z + reach))
    )


def _fall(world: World, mob: Mob) -> None:
    if mob.kind in _FLIERS or mob.vehicle or "NoGravity" in mob.data:
        return
    x, y, z = mob.position
    feet = _cells(mob, below=0.01)
    for level in range(feet.y1, MIN_Y - 1, -1):
        floor = [world.block((across, level, along)) for across, along in feet.columns()]
        if any(state == UNKNOWN or world.ids.shape(state) != "empty" or block_id(state) == "water" for state in floor):
            mob.position = (x, min(y, level + 1.0), z)
            drop = y - (level + 1)
            if drop > SAFE_FALL and mob.kind not in _UNHURT_BY_FALLS and "water" not in map(block_id, floor):
                world.hurt(mob, -((SAFE_FALL - drop) // 1))
            return
    world.kill(mob)


def _touching(world: World, mob: Mob) -> set[str]:
    inside = {block_id(state) for cell in _cells(mob).positions() if is_hazard(state := world.block(cell))}
    x, y, z = mob.position
    underfoot = block_id(world.block(block_of((x, y - 0.01, z))))
    eyes = world.block(block_of((x, y + mob.size[1] * 0.85, z)))
    smothers = world.ids.shape(eyes) == "cube" and not block_id(eyes).endswith(("glass", "leaves", UNKNOWN))
    causes = (inside | ({underfoot} & {"magma_block", "cactus"})) & set(_CONTACT)
    return causes | ({"wall"} if smothers else set())


def _take_hits(world: World, mob: Mob, touching: set[str], now: int) -> None:
    mob.burning = max(mob.burning - STEP, *(_BURN_TICKS.get(cause, 0) for cause in touching), 0)
    causes = touching | ({"burning"} if mob.burning and now % 20 == 0 else set())
    if "fire_resistance" in mob.effects:
        causes &= {"cactus", "wall"}
    if causes:
        world.hurt(mob, max(_CONTACT.get(cause, 1) for cause in causes))
