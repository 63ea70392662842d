"""The estimate that needs no model: the rehearsed village is observed, and scored after the harm of one more day.

Every creature is taken to bear the same share of it. Births are left out.
"""

from __future__ import absolute_import, division, print_function, unicode_literals

from typing import Dict, List, Tuple

import attr

from utilityagent.actions.ring import is_walled, standing_wall
from utilityagent.actions.torchlight import Torchlight
from utilityagent.ethics import FRAMEWORKS, Ethics
from utilityagent.ethics.scoring import is_resident
from utilityagent.journal.days import Day
from utilityagent.minecraft.blocks import LIGHTS, block_id, is_bed
from utilityagent.minecraft.passage import DANGER, passage
from utilityagent.observation.reach import passages
from utilityagent.observation.walk import Walk
from utilityagent.planning.compiler import Proposal
from utilityagent.planning.estimates.forecast import Forecast
from utilityagent.planning.estimates.harm import Dangers, Harm
from utilityagent.planning.estimates.prospects import Outlook, Prospect
from utilityagent.util.geometry import Position
from utilityagent.util.text import rounded, signed
from utilityagent.world.host import Entity
from utilityagent.world.view import View

_TOO_FEW_TO_MATTER = 8
"""Blocks that are not a light, a bed or a hazard, and are not near one."""
_PREVENTION = 2
"""Harm that is prevented counts this many times in a prospect, since a wound can be healed later and a death cannot."""


class ComputedEstimator(object):
    """Compares each plan's rehearsal with the village as it is."""

    def __init__(self, ethics, view, difficulty, days):
        # type: (Ethics, View, str, List[Day]) -> None
        self._ethics = ethics
        self._view = view
        self._monsters_spawn = difficulty != "peaceful"
        self._passages = passages(view.ids, view.as_grid())
        self._creatures, self._dangers = self._walk(view, {}, [])
        residents = [it for it in self._creatures if is_resident(it)]
        self._harm = Harm(view.center, residents, self._monsters_spawn, days)
        self._loss = self._harm.share(self._creatures, self._dangers)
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
        direct, gain = self._gains(*self._after(proposal.outcome))
        if not gain and not direct:
            return Forecast(0.0, self._baseline, "It changes neither the utility of those who count nor their danger.")
        reason = "That is %s at once, and %s from harm prevented." % (signed(direct), signed(gain - direct))
        return Forecast(gain, self._baseline, reason)

    def prospect(self, proposal):
        # type: (Proposal) -> Prospect
        creatures, dangers = self._after(proposal.outcome)
        direct, gain = self._gains(creatures, dangers)
        worth = rounded(direct + _PREVENTION * (gain - direct))
        return Prospect(Outlook(self._creatures, self._dangers), Outlook(creatures, dangers), worth)

    def best_case(self, action):
        # type: (str) -> float
        """The most that its prospect could be. A build takes seconds to work out on a server, and this takes none."""
        dangers = self._dangers
        if action == "build_wall":
            return float("inf") if self._monsters_spawn and not dangers.is_sealed else 0.0
        ideals = {"light_up": attr.evolve(dangers, dark=[]), "build_house": attr.evolve(dangers, beds=dangers.beds + 3)}
        return _PREVENTION * self._gains(self._creatures, ideals[action])[1] if action in ideals else float("inf")

    def _gains(self, creatures, dangers):
        # type: (List[Entity], Dangers) -> Tuple[float, float]
        """Without the harm that it prevents, and with it."""
        direct, whole = (
            self._ethics.utility(creatures, it) for it in (self._loss, self._harm.share(creatures, dangers))
        )
        return rounded(direct - self._baseline), rounded(whole - self._baseline)

    def _after(self, view):
        # type: (View) -> Tuple[List[Entity], Dangers]
        """Walking the whole village again is slow, so it is done only if that could change anything."""
        written = {at: view.block(at) for at in view.placed_today}
        lights = [at for at, state in written.items() if block_id(state) in LIGHTS]
        if self._ethics.minds_conditions or self._alters_danger(written, lights):
            return self._walk(view, view.changes(), lights)
        return view.counted(), attr.evolve(self._dangers, is_sealed=is_walled(view)) if written else self._dangers

    def _walk(self, view, changes, lights):
        # type: (View, Dict[Position, str], List[Position]) -> Tuple[List[Entity], Dangers]
        grid = view.as_grid()
        kinds = {state: passage(view.ids, state) for state in set(changes.values())}
        walk = Walk(view, grid, grid.reclassified(self._passages, {at: kinds[it] for at, it in changes.items()}))
        dark = walk.reach.dark_ground() if self._monsters_spawn else []
        if dark and lights:
            light = Torchlight(view.ids, grid)
            lit = light.lit_by(lights)
            dark = [at for at in dark if light.cell(at) not in lit]
        dangers = Dangers(walk.hazards([]), dark, len(grid.find(is_bed)), standing_wall(view), is_walled(view))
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
