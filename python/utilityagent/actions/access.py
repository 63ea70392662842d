"""The proof that a build harms nobody: all can still get where they could, and the wall still holds."""

from __future__ import absolute_import, division, print_function, unicode_literals

from typing import List, Optional, Set, Tuple

import attr

from utilityagent.actions.definition import ActionContext
from utilityagent.actions.drawing import Drawing
from utilityagent.actions.paths import Paths
from utilityagent.actions.ring import Ring, standing_wall
from utilityagent.guard.protection import BlockProtection
from utilityagent.minecraft.blocks import JOB_SITES, block_id, is_bed
from utilityagent.minecraft.creatures import FLIERS, SWIMMERS
from utilityagent.observation.reach import surroundings
from utilityagent.util.geometry import Box, Position, block_of
from utilityagent.util.text import spaced, triple
from utilityagent.world.view import View

_BELL_HEIGHT = 4
"""A bell may hang this far above those who meet under it."""


@attr.s(frozen=True)
class Loss(object):
    """Someone could walk from some spots to others, and no longer can."""

    sentence = attr.ib()  # type: str
    starts = attr.ib()  # type: Set[int]
    goals = attr.ib()  # type: Set[int]


def permitted(context, drawing):
    # type: (ActionContext, Drawing) -> Drawing
    """The part of it that the guard will not spare."""
    view, sparing = context.view, BlockProtection(context.policy, context.view, context.view.bounds)
    return {at: new for at, new in drawing.items() if not sparing.why_spare(at, view.block(at), new, drawing)}


def places_of_use(view):
    # type: (View) -> List[Tuple[str, Position]]
    """Each bed, job site and bell."""
    found = view.find(lambda state: is_bed(state) or block_id(state) == "bell" or block_id(state) in JOB_SITES)
    return [("bed" if is_bed(view.block(at)) else block_id(view.block(at)), at) for at in found]


class Access(object):
    """Nobody can tell which bed is whose, so each that a resident can walk to must stay in its reach."""

    def __init__(self, view, with_animals=False):
        # type: (View, bool) -> None
        self.paths = Paths.of(view)
        self._view = view
        self._wall = standing_wall(view)
        self._places = places_of_use(view)
        walkers = [it for it in view.creatures() if it.is_friendly and not (it.kind in FLIERS or it.kind in SWIMMERS)]
        self._residents = [(it.kind, block_of(it.position)) for it in walkers if with_animals or it.kind == "villager"]
        self.home = self._home(self.paths)
        """The spots of the village: between any two there is a way."""

    def losses(self, after):
        # type: (Paths) -> List[Loss]
        """The first for each group of residents that share their lot."""
        places = [(name, at, _beside(self.paths, name, at), _beside(after, name, at)) for name, at in self._places]
        losses, judged = [], set()  # type: Tuple[List[Loss], Set[Tuple[int, int]]]
        for kind, position in sorted(self._residents):
            for start in self.paths.footing(position):
                now = (after.footing(position) or [start])[0]
                had, has = self.paths.range_of(start), after.range_of(now)
                if (id(had), id(has)) in judged:
                    continue
                judged.add((id(had), id(has)))
                for name, at, old, new in places:
                    words = "It would cut the %s at %s off from the %s at %s."
                    sentence = words % (spaced(kind), triple(position), spaced(name), triple(at))
                    if old & had.onward and not new & has.onward:
                        losses.append(Loss(sentence, {start}, old & new or old))
                        break
                    if old & had.and_back and not new & has.and_back:
                        losses.append(Loss(sentence, new & has.onward & had.and_back, {start}))
                        break
        return losses

    def is_at_hand(self, plot):
        # type: (Box) -> bool
        """Whether some of it can be walked to from the village, and back."""
        return not self.home or not self.home.isdisjoint(self.paths.spots_in(plot.grown(0, 2)))

    def matters(self, after, spots):
        # type: (Paths, Set[int]) -> bool
        """Whether a resident, or a place of use, is at one of these."""
        return any(spots.intersection(after.footing(at)) for _, at in self._residents) or any(
            spots & _beside(after, name, at) for name, at in self._places
        )

    def breaches(self, after, ring):
        # type: (Paths, Ring) -> List[Tuple[Position, Position]]
        """Each step onto or through the wall by which a zombie gets from outside into the village.

        It may start anywhere but on leaves, even on a roof.
        """
        zombie, bounds = after.of_a_zombie(), self._view.bounds

        def is_outside(spot):
            # type: (int) -> bool
            return ring.is_outside(zombie.position(spot)[::2])

        def is_in_the_wall(spot):
            # type: (int) -> bool
            return zombie.position(spot)[::2] in ring.line

        beside = [it for x, z in ring.skirt() for it in zombie.spots_in(Box(x, bounds.y1, z, x, bounds.y2, z))]
        entries = [(here, there) for here in beside for there in zombie.steps(here) if is_in_the_wall(there)]
        if entries:
            prowled = zombie.reached(filter(is_outside, after.spots()), is_outside)
            entries = [(here, there) for here, there in entries if here in prowled]
        if entries:
            within = zombie.reached([there for _, there in entries], lambda spot: not is_outside(spot))
            lived_in = {spot for region in self._regions(after) for spot in region & within}
            village = [it for it in lived_in if zombie.position(it)[::2] in ring.inside]
            leading_in = zombie.leading_to(village, within)
            entries = [(here, there) for here, there in entries if there in leading_in]
        return [(zombie.position(here), zombie.position(there)) for here, there in entries]

    def harm(self, drawing, way_in=None):
        # type: (Drawing, Optional[Position]) -> str
        """Why this must not be built, if so. `way_in` is the ground before its door."""
        after = self.paths.after(drawing)
        for loss in self.losses(after):
            return loss.sentence
        if way_in and self.home and not self._home(after).intersection(after.footing(way_in)):
            return "Nobody could walk to it."
        breaches = set(self.breaches(after, self._wall)) if self._wall else set()
        if self._wall and breaches and breaches - set(self.breaches(self.paths, self._wall)):
            return "It would let zombies past the wall."
        return ""

    def _home(self, paths):
        # type: (Paths) -> Set[int]
        return max(self._regions(paths) or [set()], key=len)

    def _regions(self, paths):
        # type: (Paths) -> List[Set[int]]
        """Where each villager can go and come back from, and likewise for the center."""
        starts = [at for kind, at in sorted(self._residents) if kind == "villager"] + surroundings(self._view.center)
        regions = [paths.range_of(spot).and_back for at in starts for spot in paths.footing(at)]
        return [region for index, region in enumerate(regions) if not any(region is it for it in regions[:index])]


def _beside(paths, name, position):
    # type: (Paths, str, Position) -> Set[int]
    """The spots from which it can be used."""
    around = Box.around(position, 1, 1)
    return set(paths.spots_in(around._replace(y1=position[1] - _BELL_HEIGHT) if name == "bell" else around))
