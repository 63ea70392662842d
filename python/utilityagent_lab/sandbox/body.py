"""What one step of time does to a creature's body: effects, falls, and whatever it is touching."""

import math

from utilityagent.minecraft.blocks import UNKNOWN, block_id, is_fluid, is_hazard
from utilityagent.minecraft.creatures import FLIERS, SAFE_FALL, SWIMMERS, UNDEAD
from utilityagent.util.geometry import Box, Point, block_of
from utilityagent_lab.sandbox.chunk import MAX_Y, MIN_Y
from utilityagent_lab.sandbox.mob import FULL_BREATH, Mob
from utilityagent_lab.sandbox.world import STEP, World

MODELED_EFFECTS = frozenset(
    """absorption fire_resistance health_boost instant_damage instant_health poison regeneration resistance slow_falling
    slowness speed strength water_breathing weakness wither""".split()
)

# For each thing that can be touched: the damage, its type, and how long it sets one alight.
_CONTACT = {
    "lava": (4, "lava", 300),
    "fire": (1, "in_fire", 160),
    "soul_fire": (2, "in_fire", 160),
    "campfire": (1, "campfire", 0),
    "soul_campfire": (2, "campfire", 0),
    "magma_block": (1, "hot_floor", 0),
    "cactus": (1, "cactus", 0),
    "sweet_berry_bush": (1, "sweet_berry_bush", 0),
    "wall": (1, "in_wall", 0),
}
_HEAT = ("lava", "in_fire", "campfire", "hot_floor", "on_fire")
_HURTS_UNDERFOOT = ("magma_block", "cactus", "campfire", "soul_campfire")
_PERIODS = {"regeneration": 50, "poison": 25, "wither": 40}
_FREEZES_AFTER = 140
_UNHURT_BY_FALLS = ("iron_golem", "snow_golem", "cat", "chicken", "ocelot")
_UNHURT_BY = {"fox": "sweet_berry_bush", "bee": "sweet_berry_bush", "snow_golem": "powder_snow", "stray": "powder_snow"}
_WIDEST = 0.6
"""Every creature walks as if it were one block wide, so it also touches things as if it were."""


class Bodies:
    """Attends only to those that something is happening to."""

    def __init__(self, world: World) -> None:
        self._world = world
        self._ailing: dict[str, Mob] = {}
        self._contacts: dict[str, tuple[Point, int, set[str]]] = {}

    def attend(self, mob: Mob) -> None:
        self._ailing[mob.id] = mob

    def step(self) -> None:
        for mob in list(self._ailing.values()) if self._ailing else ():
            if self._world.mobs.get(mob.id) is not mob or mob.died_at is not None or not self._step(mob):
                del self._ailing[mob.id]
                self._contacts.pop(mob.id, None)

    def _step(self, mob: Mob) -> bool:
        world = self._world
        if mob.effects or mob.boost or mob.absorption:
            _feel_effects(world, mob)
        position, layout, touching = self._contacts.get(mob.id, (None, 0, set()))
        if (position, layout) != (mob.position, world.layout):
            _fall(world, mob)
            touching = touched(world, mob)
            self._contacts[mob.id] = mob.position, world.layout, touching
        if touching or mob.burning or mob.frozen or mob.air < FULL_BREATH:
            _take_hits(world, mob, touching)
            return True
        return bool(mob.effects or mob.boost)


def _feel_effects(world: World, mob: Mob) -> None:
    boost = 4.0 * mob.level("health_boost")
    mob.max_health, mob.boost = mob.max_health + boost - mob.boost, boost
    mob.health = min(mob.health, mob.max_health)
    mob.absorption = min(mob.absorption, 4.0 * mob.level("absorption"))
    for name, (amplifier, left) in sorted(mob.effects.items()):
        ticks = STEP if left < 0 else min(STEP, left)
        if name.startswith("instant_"):
            heals = (name == "instant_health") != (mob.kind in UNDEAD)
            # The game shifts in 32 bits, so amplifier 255 does nothing.
            strength = ((4 if heals else 6) << (amplifier & 31)) & 0xFFFFFFFF
            _change_health(world, mob, (strength if strength < 2**31 else 0) * (ticks if heals else -1), "magic")
        elif name in _PERIODS:
            period = max(1, _PERIODS[name] >> (amplifier & 31))
            first = world.game_time - ticks if left < 0 else left - ticks
            pulses = (first + ticks) // period - first // period
            if name == "regeneration":
                _change_health(world, mob, pulses, name)
            elif pulses and (name == "wither" or mob.health > 1):
                _change_health(world, mob, -1, "wither" if name == "wither" else "magic")
        if 0 <= left <= ticks:
            del mob.effects[name]
        elif left > 0:
            mob.effects[name][1] -= ticks


def _change_health(world: World, mob: Mob, change: float, cause: str) -> None:
    if change < 0:
        world.hurt(mob, -change, cause)
    elif mob.died_at is None:
        mob.health = min(mob.max_health, mob.health + change)


def _cells(mob: Mob, below: float = 0.0) -> Box:
    (x, y, z), (width, height) = mob.position, mob.size
    reach = min(width, _WIDEST) / 2 - 1e-6
    return Box(
        *block_of((x - reach, y - below + 1e-6, z - reach)), *block_of((x + reach, y + height - 1e-6, z + reach))
    )


def _is_water(state: str) -> bool:
    return is_fluid(state) and block_id(state) != "lava"


def _fall(world: World, mob: Mob) -> None:
    if mob.kind in FLIERS or mob.vehicle or "NoGravity" in mob.switches or "NoAI" in mob.switches:
        return
    x, y, z = mob.position
    feet = _cells(mob, below=0.01)
    for level in range(feet.y1, MIN_Y - 1, -1):
        floor = [world.block((across, level, along)) for across, along in feet.columns()]
        if any(it == UNKNOWN or world.ids.shape(it) != "empty" or is_fluid(it) for it in floor):
            # One sinks into lava, and floats on water.
            sinks = all(block_id(state) == "lava" for state in floor)
            mob.position = (x, min(y, level + (0.0 if sinks else 1.0)), z)
            _land(world, mob, y - (level + 1), floor)
            _swim_up(world, mob)
            return
    world.kill(mob, "out_of_world")


def _land(world: World, mob: Mob, drop: float, floor: list[str]) -> None:
    is_cushioned = any(map(is_fluid, floor)) or block_id(world.block(block_of(mob.position))) == "powder_snow"
    if drop <= 0 or is_cushioned or mob.kind in _UNHURT_BY_FALLS or "slow_falling" in mob.effects:
        return
    if any(state.startswith("pointed_dripstone") and "direction=up" in state for state in floor):
        world.hurt(mob, math.ceil(2 * (drop + 2 - SAFE_FALL)), "stalagmite")
    else:
        world.hurt(mob, math.ceil((drop - SAFE_FALL) * (0.2 if block_id(floor[0]) == "hay_block" else 1)), "fall")


def _swim_up(world: World, mob: Mob) -> None:
    """Unless it is roofed in."""
    x, y, z = block_of(mob.position)
    if mob.kind not in SWIMMERS and _is_water(world.block((x, y, z))):
        top = next((up for up in range(y, MAX_Y) if not _is_water(world.block((x, up, z)))), y)
        if all(world.ids.shape(world.block((x, up, z))) == "empty" for up in range(y, top + 2)):
            mob.position = (mob.position[0], float(top), mob.position[2])


def touched(world: World, mob: Mob) -> set[str]:
    """The hazards by their ids, `wall` or `water` if its eyes are in one, and `wet`."""
    states = [world.block(cell) for cell in _cells(mob).positions()]
    x, y, z = mob.position
    underfoot, eyes = (world.block(block_of((x, y + up, z))) for up in (-0.01, mob.size[1] * 0.85))
    found = {block_id(it) for it in states if is_hazard(it) and it != "sweet_berry_bush[age=0]"}
    found |= {block_id(underfoot)} if is_hazard(underfoot) and block_id(underfoot) in _HURTS_UNDERFOOT else set()
    if world.ids.shape(eyes) == "cube" and not block_id(eyes).endswith(("glass", "leaves", UNKNOWN)):
        found.add("wall")
    if _is_water(eyes) and not (mob.kind in UNDEAD or mob.kind in SWIMMERS or mob.kind == "iron_golem"):
        found.add("water")
    if mob.burning and any(map(_is_water, [*states, underfoot])):
        found.add("wet")
    return found - {"pointed_dripstone", _UNHURT_BY.get(mob.kind, "")}


def _take_hits(world: World, mob: Mob, touching: set[str]) -> None:
    now, contacts = world.game_time, [_CONTACT[name] for name in sorted(touching) if name in _CONTACT]
    mob.burning = 0 if "wet" in touching else max(mob.burning - STEP, *(alight for *_, alight in contacts), 0)
    mob.frozen = min(mob.frozen + STEP, _FREEZES_AFTER) if "powder_snow" in touching else max(0, mob.frozen - 2 * STEP)
    is_breathing = "water" not in touching or "water_breathing" in mob.effects
    mob.air = min(mob.air + 4 * STEP, FULL_BREATH) if is_breathing else mob.air - STEP
    if "wither_rose" in touching and mob.kind not in UNDEAD and world.difficulty != "peaceful":
        mob.effects.setdefault("wither", [0, 40])
    hits = [(amount, cause) for amount, cause, _ in contacts]
    hits += [(1, "on_fire")] if mob.burning and now % 20 == 0 and not contacts else []
    hits += [(1, "freeze")] if mob.frozen >= _FREEZES_AFTER and now % 40 == 0 else []
    if mob.air <= -20:
        mob.air = 0
        hits.append((2, "drown"))
    if hits := [hit for hit in hits if not (hit[1] in _HEAT and "fire_resistance" in mob.effects)]:
        world.hurt(mob, *max(hits))
