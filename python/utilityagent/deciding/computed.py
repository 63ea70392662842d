"""The estimate that needs no model: the rehearsed village is observed, and scored after the harm of one more day.

The figures for harm are rough, and every creature is taken to bear the same share of it. Births are left out.
"""

from __future__ import absolute_import, division, print_function, unicode_literals

import math
from typing import Dict, List

import attr

from utilityagent.compile import Proposal
from utilityagent.deciding.forecast import Forecast
from utilityagent.ethics import Ethics
from utilityagent.game.blocks import LIGHTS, block_id, is_bed
from utilityagent.game.creatures import HUNTERS, UNDEAD
from utilityagent.game.passage import DANGER, passage
from utilityagent.geometry import Box, Position, block_of, distance
from utilityagent.host import Entity
from utilityagent.observe import DARK, Hazard, Observation, observe
from utilityagent.observe.conditions import with_crowding
from utilityagent.text import rounded, signed
from utilityagent.view import View

_FULL_HEALTH = 20
_MISHAPS = 0.012
"""A day, for each creature and for the square root of a hazard's size, where the creatures walk."""
_HAUNTS, _OUT_OF_THE_WAY = 24, 0.2
_DARK_PER_ZOMBIE = 2800
_ZOMBIE_TOLL = 0.75
"""The share of one creature's health that a night with one zombie costs a village that has no shelter."""
_SHELTERED = 0.15
_LESSER_THREAT = 0.1
"""Of a monster that is about to burn in the sun, or that does not hunt villagers."""
_WORST_LOSS = 0.9
# A light reaches this diamond's worth of ground, as boxes: across in x, and across in z.
_LIT = ((10, 1), (7, 3), (5, 5), (3, 7), (1, 10))
_TOO_FEW_TO_MATTER = 8
"""Blocks that are not a light, a bed or a hazard, and are not near one."""


class ComputedEstimator(object):
    def __init__(self, ethics, view, difficulty):
        # type: (Ethics, View, str) -> None
        self._ethics = ethics
        self._view = view
        self._now = observe(view, view.as_grid([]), difficulty=difficulty)
        self._loss = self._expected_loss(self._now)
        self._baseline = self._score(self._now.creatures, self._loss)

    def stake(self):
        # type: () -> float
        return self._ethics.stake(self._now.creatures)

    def forecast(self, proposal):
        # type: (Proposal) -> Forecast
        if not proposal.share_accepted():
            return Forecast.of_refusal(self._baseline, proposal.problems())
        after = self._observe(proposal.outcome)
        direct = rounded(self._score(after.creatures, self._loss) - self._baseline)
        gain = rounded(self._score(after.creatures, self._expected_loss(after)) - self._baseline)
        if not gain and not direct:
            return Forecast(0.0, self._baseline, "It changes neither the utility of those who count nor their danger.")
        reason = "That is %s at once, and %s from harm prevented." % (signed(direct), signed(gain - direct))
        return Forecast(gain, self._baseline, reason)

    def _observe(self, view):
        # type: (View) -> Observation
        """Walking the whole village again is slow, so it is done only if that could change anything."""
        written = {at: view.block(at) for at in view.placed_today}
        lights = [at for at, state in written.items() if block_id(state) in LIGHTS]
        if self._ethics.minds_conditions or self._alters_danger(written, lights):
            lit = [Box(x - dx, y - 2, z - dz, x + dx, y + 2, z + dz) for x, y, z in lights for dx, dz in _LIT]
            return observe(view, view.as_grid(lit), difficulty=self._now.difficulty)
        return attr.evolve(self._now, creatures=with_crowding([it for it in view.inhabitants() if it.is_creature]))

    def _alters_danger(self, written, lights):
        # type: (Dict[Position, str], List[Position]) -> bool
        states = set(written.values())
        if any(passage(self._view.ids, state) == DANGER or state == "air" for state in states):
            return True
        if not self._loss:
            return False
        close = [it.box.grown(1, 1) for it in self._now.hazards if it.name != DARK and not it.is_mob]
        is_near = any(box.contains(at) for at in written for box in close)
        return bool(lights) or is_near or len(written) > _TOO_FEW_TO_MATTER or any(map(is_bed, states))

    def _score(self, creatures, loss):
        # type: (List[Entity], float) -> float
        return self._ethics.utility(
            it if it.hostile else attr.evolve(it, health=it.health * (1 - loss)) for it in creatures
        )

    def _expected_loss(self, seen):
        # type: (Observation) -> float
        """The share of its health that each friendly creature loses in a day. Newcomers fare as the others do."""
        residents = self._now.friends()
        hazards = [it for it in seen.hazards if it.in_reach]
        accidents = math.fsum(_accidents(it, seen.center) for it in hazards if it.name != DARK and not it.is_mob)
        shut_out = {cell for it in seen.hazards if it.is_mob and not it.in_reach for cell in it.cells}
        hostiles = [it for it in seen.creatures if it.hostile and block_of(it.position) not in shut_out]
        monsters = math.fsum(1 if it.kind in HUNTERS and it.kind not in UNDEAD else _LESSER_THREAT for it in hostiles)
        monsters += sum(it.count for it in hazards if it.name == DARK) / _DARK_PER_ZOMBIE
        villagers = sum(it.kind == "villager" for it in residents)
        bedless = max(0, villagers - seen.beds) / villagers if villagers else 0
        night = monsters * _ZOMBIE_TOLL * (_SHELTERED + (1 - _SHELTERED) * bedless) / max(1, len(residents))
        return min(_WORST_LOSS, accidents + night)


def _accidents(hazard, center):
    # type: (Hazard, Position) -> float
    traffic = 1 if hazard.near or distance(hazard.nearest, center) <= _HAUNTS else _OUT_OF_THE_WAY
    return _MISHAPS * traffic * math.sqrt(hazard.count) * hazard.severity / _FULL_HEALTH
