"""Farmland and what grows on it, a game minute at a time."""

import random

import numpy as np

from utilityagent.minecraft.blocks import block_id, is_fluid, properties
from utilityagent.util.geometry import Position, shifted
from utilityagent_lab.sandbox.events import GameEvent
from utilityagent_lab.sandbox.life.land import Land
from utilityagent_lab.sandbox.life.ways import NOWHERE
from utilityagent_lab.sandbox.mob import Mob
from utilityagent_lab.sandbox.world import MINUTE, World

_RIPE_AT = {"wheat": 7, "carrots": 7, "potatoes": 7, "beetroots": 3}
_RANDOM_TICK = 3 / 4096
_LEAST_LIGHT = 9
_WATERING = 4
_DOWN, _UP = (0, -1, 0), (0, 1, 0)
_DIAGONALS = [(east, 0, south) for east in (-1, 1) for south in (-1, 1)]
_AXES = ([(1, 0, 0), (-1, 0, 0)], [(0, 0, 1), (0, 0, -1)])


class Crops:
    """All the farmland of a world."""

    def __init__(self, world: World, land: Land) -> None:
        self._world = world
        self._land = land
        self.ripe: dict[Position, int] = {}
        """Each with the spot where a farmer stands to harvest it."""
        soil = land.find(lambda state: block_id(state) == "farmland")
        water = land.find(lambda state: is_fluid(state) and block_id(state) != "lava") if soil else []
        self._is_wet = _watered(soil, water)
        self._unsettled = [at for at in soil if not (self._is_wet[at] and world.block(at) == "farmland[moisture=7]")]
        self._plants = [at for below in soil if block_id(world.block(at := shifted(below, _UP))) in _RIPE_AT]
        self._chances = np.array([self._chance_to_grow(at) for at in self._plants])
        self.note_the_ripe()

    def note_the_ripe(self) -> None:
        self.ripe = {}
        for at in self._plants:
            self._grow(at, 0)

    def pass_a_minute(self) -> None:
        if not self._is_wet:
            return
        dice = np.random.default_rng(self._world.dice("crops").getrandbits(64))
        stages = dice.binomial(MINUTE, _RANDOM_TICK * self._chances)
        for index in np.flatnonzero(stages).tolist():
            self._grow(self._plants[index], int(stages[index]))
        ticked = dice.binomial(MINUTE, _RANDOM_TICK, len(self._unsettled)).tolist()
        self._unsettled = [
            at for at, ticks in zip(self._unsettled, ticked, strict=True) if not ticks or self._settle(at, ticks)
        ]

    def harvest(self, at: Position, farmer: Mob, dice: random.Random) -> float:
        """Replants it, and returns the food points that are left over."""
        crop = block_id(self._world.block(at))
        del self.ripe[at]
        self._world.tell(GameEvent("block", "entity", farmer, position=at))
        self._world.set_block(at, f"{crop}[age=0]")
        if crop in ("carrots", "potatoes"):
            return 1 + sum(dice.random() < 4 / 7 for _ in range(3))
        return 4 / 3 if crop == "wheat" else 1  # Three wheat make a loaf.

    def _grow(self, at: Position, stages: int) -> None:
        state = self._world.block(at)
        crop = block_id(state)
        age = min(int(properties(state)["age"]) + stages, _RIPE_AT[crop])
        if at not in self.ripe and stages:
            self._world.set_block(at, f"{crop}[age={age}]")
        if age == _RIPE_AT[crop]:
            self.ripe[at] = self._land.spot_at(*at)

    def _settle(self, at: Position, ticks: int) -> bool:
        """Returns whether it has further to go."""
        world = self._world
        moisture = 7 if self._is_wet[at] else int(properties(world.block(at))["moisture"]) - ticks
        is_bare = world.block(shifted(at, _UP)) == "air"
        world.set_block(at, "dirt" if moisture < 0 and is_bare else f"farmland[moisture={max(0, moisture)}]")
        return 0 <= moisture < 7

    def _chance_to_grow(self, at: Position) -> float:
        """In one random tick."""
        land, spot, crop = self._land, self._land.spot_at(*at), block_id(self._world.block(at))
        # With no room for a farmer above it, it has no spot, and takes the light of one beside it.
        spots = [spot] if spot != NOWHERE else land.spots_beside(at, 0)
        if all(max(land.sky_light[it], land.block_light[it]) < _LEAST_LIGHT for it in spots):
            return 0

        def soil(by: Position) -> int:
            below = shifted(shifted(at, by), _DOWN)
            return 3 if self._is_wet.get(below) else below in self._is_wet

        def has_the_same(sides: list[Position]) -> bool:
            return any(block_id(self._world.block(shifted(at, by))) == crop for by in sides)

        speed = 1 + soil((0, 0, 0)) + sum(soil(by) for by in _DIAGONALS + _AXES[0] + _AXES[1]) / 4
        speed /= 2 if has_the_same(_DIAGONALS) or all(map(has_the_same, _AXES)) else 1
        return (2 / 3 if crop == "beetroots" else 1) / (25 // speed + 1)


def _watered(soil: list[Position], water: list[Position]) -> dict[Position, bool]:
    """Water within four blocks, on its level or one above."""
    springs = np.array(water, int).reshape(-1, 3)
    levels = {y: springs[(springs[:, 1] == y) | (springs[:, 1] == y + 1)][:, ::2] for y in {at[1] for at in soil}}
    return {(x, y, z): bool((np.abs(levels[y] - (x, z)).max(axis=1) <= _WATERING).any()) for x, y, z in soil}
