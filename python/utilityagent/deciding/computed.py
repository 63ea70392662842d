"""The estimate that needs no model: the rehearsed village is observed, and scored after the harm of one more day.

The figures for harm are rough, and every creature is taken to bear the same share of it. Births are left out.
"""

from __future__ import absolute_import, division, print_function, unicode_literals

import math
from typing import Dict, List, Tuple

import attr

from utilityagent.actions.ring import is_walled
from utilityagent.compiling.compiler import Proposal
from utilityagent.deciding.forecast import Forecast
from utilityagent.deciding.prospects import Outlook, Prospect
from utilityagent.ethics import FRAMEWORKS, Ethics
from utilityagent.game.blocks import LIGHTS, block_id, is_bed
from utilityagent.game.creatures import HUNTERS, UNDEAD
from utilityagent.game.passage import DANGER, passage
from utilityagent.geometry import Box, Position, block_of, distance
from utilityagent.history.days import Day
from utilityagent.observe import DARK, Hazard
from utilityagent.observe.reach import passages
from utilityagent.observe.walk import Walk
from utilityagent.text import rounded, signed
from utilityagent.world.host import Entity
from utilityagent.world.view import View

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


@attr.s(frozen=True)
class _Dangers(object):
    hazards = attr.ib()  # type: List[Hazard]
    """All but the dark, of which only the area matters here."""
    dark_area = attr.ib()  # type: int
    beds = attr.ib()  # type: int


class ComputedEstimator(object):
    def __init__(self, ethics, view, difficulty, days):
        # type: (Ethics, View, str, List[Day]) -> None
        self._ethics = ethics
        self._view = view
        self._monsters_spawn = difficulty != "peaceful"
        self._passages = passages(view.ids, view.as_grid([]))
        self._creatures, self._dangers = self._walk(view, {}, [])
        self._loss = self._expected_loss(self._creatures, self._dangers)
        self._baseline = ethics.utility(self._creatures, self._loss)

    def stake(self):
        # type: () -> float
        return self._ethics.stake(self._creatures)

    def harm_at_stake(self):
        # type: () -> float
        """What it would gain if no harm came. There is no telling if space counts, or under a user's own framework."""
        if self._ethics.minds_conditions or self._ethics.framework not in FRAMEWORKS:
            return float("inf")
        return rounded(self._ethics.utility(self._creatures) - self._baseline)

    def forecast(self, proposal):
        # type: (Proposal) -> Forecast
        if not proposal.share_accepted():
            return Forecast.of_refusal(self._baseline, proposal.problems())
        creatures, dangers = self._after(proposal.outcome)
        direct, gain = (
            rounded(self._ethics.utility(creatures, loss) - self._baseline)
            for loss in (self._loss, self._expected_loss(creatures, dangers))
        )
        if not gain and not direct:
            return Forecast(0.0, self._baseline, "It changes neither the utility of those who count nor their danger.")
        reason = "That is %s at once, and %s from harm prevented." % (signed(direct), signed(gain - direct))
        return Forecast(gain, self._baseline, reason)

    def prospect(self, proposal):
        # type: (Proposal) -> Prospect
        creatures, dangers = self._after(proposal.outcome)
        gain = rounded(self._ethics.utility(creatures, self._expected_loss(creatures, dangers)) - self._baseline)
        before = _outlook(self._creatures, self._dangers, self._view)
        return Prospect(before, _outlook(creatures, dangers, proposal.outcome), gain)

    def _after(self, view):
        # type: (View) -> Tuple[List[Entity], _Dangers]
        """Walking the whole village again is slow, so it is done only if that could change anything."""
        written = {at: view.block(at) for at in view.placed_today}
        lights = [at for at, state in written.items() if block_id(state) in LIGHTS]
        if self._ethics.minds_conditions or self._alters_danger(written, lights):
            return self._walk(view, view.changes(), lights)
        return view.counted(), self._dangers

    def _walk(self, view, changes, lights):
        # type: (View, Dict[Position, str], List[Position]) -> Tuple[List[Entity], _Dangers]
        grid = view.as_grid(Box(x - dx, y - 2, z - dz, x + dx, y + 2, z + dz) for x, y, z in lights for dx, dz in _LIT)
        kinds = {state: passage(view.ids, state) for state in set(changes.values())}
        walk = Walk(view, grid, grid.reclassified(self._passages, {at: kinds[it] for at, it in changes.items()}))
        dangers = _Dangers(walk.hazards([]), walk.reach.dark_area() * self._monsters_spawn, len(grid.find(is_bed)))
        return walk.creatures() if self._ethics.minds_conditions else view.counted(), dangers

    def _alters_danger(self, written, lights):
        # type: (Dict[Position, str], List[Position]) -> bool
        states = set(written.values())
        if any(passage(self._view.ids, state) == DANGER or state == "air" for state in states):
            return True
        if not self._loss:
            return False
        close = [it.box.grown(1, 1) for it in self._dangers.hazards if not it.is_mob]
        is_near = any(box.contains(at) for at in written for box in close)
        return bool(lights) or is_near or len(written) > _TOO_FEW_TO_MATTER or any(map(is_bed, states))

    def _expected_loss(self, creatures, seen):
        # type: (List[Entity], _Dangers) -> float
        """The share of its health that each friendly creature loses in a day. Newcomers fare as the others do."""
        residents = [it for it in self._creatures if it.is_friendly]
        hazards = [it for it in seen.hazards if it.in_reach]
        accidents = math.fsum(_accidents(it, self._view.center) for it in hazards if not it.is_mob)
        shut_out = {cell for it in seen.hazards if it.is_mob and not it.in_reach for cell in it.cells}
        hostiles = [it for it in creatures if it.hostile and block_of(it.position) not in shut_out]
        monsters = math.fsum(1 if it.kind in HUNTERS and it.kind not in UNDEAD else _LESSER_THREAT for it in hostiles)
        monsters += seen.dark_area / _DARK_PER_ZOMBIE
        villagers = sum(it.kind == "villager" for it in residents)
        bedless = max(0, villagers - seen.beds) / villagers if villagers else 0
        night = monsters * _ZOMBIE_TOLL * (_SHELTERED + (1 - _SHELTERED) * bedless) / max(1, len(residents))
        return min(_WORST_LOSS, accidents + night)


def _accidents(hazard, center):
    # type: (Hazard, Position) -> float
    traffic = 1 if hazard.near or distance(hazard.nearest, center) <= _HAUNTS else _OUT_OF_THE_WAY
    return _MISHAPS * traffic * math.sqrt(hazard.count) * hazard.severity / _FULL_HEALTH


def _outlook(creatures, dangers, view):
    # type: (List[Entity], _Dangers, View) -> Outlook
    counts = {DARK: dangers.dark_area}
    for hazard in (it for it in dangers.hazards if it.in_reach and not it.is_mob):
        counts[hazard.name] = counts.get(hazard.name, 0) + hazard.count
    return Outlook(creatures, counts, dangers.beds, is_walled(view))
