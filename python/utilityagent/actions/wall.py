"""A wall around the village, which is proved to keep zombies out and to shut no villager away from anything."""

from __future__ import absolute_import, division, print_function, unicode_literals

from typing import Dict, List

import attr

from utilityagent.actions.access import Access, permitted
from utilityagent.actions.definition import CARETAKING, ONLY_BLOCKS, ActionContext, Work, action, tagged
from utilityagent.actions.drawing import Drawing
from utilityagent.actions.earthworks import commands_over
from utilityagent.actions.lighting import relit
from utilityagent.actions.ring import Ring, standing_wall
from utilityagent.actions.wall_doors import doors
from utilityagent.actions.wall_dressing import masonry_of, piers
from utilityagent.actions.wall_route import HEIGHT, Route, to_enclose
from utilityagent.minecraft.blocks import block_id, is_plant
from utilityagent.minecraft.creatures import census
from utilityagent.util.errors import Refusal
from utilityagent.util.geometry import Position, shifted
from utilityagent.util.text import counted, some, spaced, triple
from utilityagent.world.terrain import AROUND, Column, Terrain

_TRIES = 3


@tagged(CARETAKING, ONLY_BLOCKS)
@action("build a wall with doors around the village")
def build_wall(context):
    # type: (ActionContext) -> Work
    terrain, access, ring = Terrain(context.view), Access(context.view), standing_wall(context.view)
    return _mend(context, _Wall(context, terrain, access, ring)) if ring else _build(context, terrain, access)


def _build(context, terrain, access):
    # type: (ActionContext, Terrain, Access) -> Work
    route = Route(context, terrain)
    for _ in range(_TRIES):
        wall = _Wall(context, terrain, access, route.ring())
        if not wall.losses and not wall.breaches:
            build = wall.ring.as_build(context.view.center[1])
            ways = counted(sum("half=lower" in it for it in wall.drawing.values()), "door")
            words = "Build %s wall with %s around the village, to keep zombies out" % (some(1, wall.material), ways)
            work = Work(wall.commands(), build, _left_outside(context, wall.ring), words)
            return relit(context, work, wall.drawing)
        cuts = [at for it in wall.losses for at in access.paths.hindrances(it.starts, it.goals, wall.paths)]
        route.avoid((x, z) for x, _, z in cuts + wall.breaches)
    raise Refusal(wall.losses[0].sentence if wall.losses else _gaps(wall.breaches))


def _mend(context, wall):
    # type: (ActionContext, _Wall) -> Work
    if wall.losses:
        raise Refusal(wall.losses[0].sentence)
    if not wall.drawing:
        raise Refusal(_gaps(wall.breaches) or "The wall already stands, with no gaps.")
    words = "Mend the wall with %s, to keep zombies out" % counted(len(wall.drawing), "block")
    return relit(context, Work(wall.commands(), None, _gaps(wall.breaches), words), wall.drawing)


def _gaps(breaches):
    # type: (List[Position]) -> str
    return (
        "Zombies could get past the wall at %s, where it cannot be closed." % triple(min(breaches)) if breaches else ""
    )


def _left_outside(context, ring):
    # type: (ActionContext, Ring) -> str
    left = census(name for name, column in to_enclose(context.view) if column not in ring.inside)
    things = ", ".join(counted(count, spaced(name)) for name, count in sorted(left.items()))
    return "It leaves outside %s, at the edge of the village or beyond water." % things if left else ""


class _Wall(object):
    """The blocks that a ring still lacks, and what would be wrong once they stood."""

    def __init__(self, context, terrain, access, ring):
        # type: (ActionContext, Terrain, Access, Ring) -> None
        self.ring = ring
        self._context, self._terrain = attr.evolve(context, view=context.view.copy()), terrain
        self._context.view.intended = [ring.as_build(0)]
        self._masonry = masonry = masonry_of(context.view, terrain, ring)
        self.material = masonry.stone.rpartition("_")[2]
        self._solids = [it for it in (masonry.pier, masonry.stone) if it]
        self._caps = [it for it in (masonry.coping, masonry.cap, "lantern") if it]
        self._piers = {}  # type: Dict[Column, str]
        """Each with its cap."""
        tops = self._tops()
        wanted = dict.fromkeys(self._lamps_in_the_way(), "air")
        for column, top in tops.items():
            wanted.update(self._section(column, top))
        openings = doors(context.view, terrain, ring, access, self._lacking(wanted), masonry.door)
        for column, top, cap in piers(masonry, ring, tops, openings, context.policy.allows("lantern")):
            self._piers[column] = cap
            wanted.update(self._section(column, top))
        for _ in range(_TRIES):
            wanted.update(openings)
            self.drawing = self._lacking(wanted)
            self.paths = access.paths.after(self.drawing)
            steps = access.breaches(self.paths, ring)
            if not steps:
                break
            for source, breach in sorted(steps):
                more = self._stopping(source, breach)
                wanted.update({at: state for at, state in more.items() if wanted.get(at) not in self._solids})
        self.breaches = [breach for _, breach in steps]
        self.losses = access.losses(self.paths)

    def commands(self):
        # type: () -> List[str]
        """The doorways stay open until last, so a wall that is cut short shuts nobody in."""
        return commands_over(self._context.view, self.drawing, self._solids + self._caps)

    def _tops(self):
        # type: () -> Dict[Column, int]
        """It rises with the ground beside it, so that nothing can step onto it from a slope."""
        tops = {}
        for x, z in self.ring.columns:
            around = (self._terrain.ground((x + dx, z + dz)) for dx, dz in AROUND + [(0, 0)])
            levels = [it for it in around if it is not None]
            if levels:
                tops[x, z] = max(levels) + HEIGHT
        return tops

    def _lamps_in_the_way(self):
        # type: () -> List[Position]
        """One that stood beside it would be a step to its top."""
        near = {(x + dx, z + dz) for x, z in self.ring.columns for dx, dz in AROUND}
        return [at for light in map(self._terrain.own_light, near) if len(light) > 1 for at in light]

    def _section(self, column, top):
        # type: (Column, int) -> Drawing
        view, (x, z), ground = self._context.view, column, self._terrain.ground(column)
        if ground is None:
            return {}
        highest = (x, self._terrain.top(column) or 0, z)
        standing = block_id(view.block(highest))
        if standing in self._solids + self._caps and view.is_own(highest):  # It is never made lower.
            top = max(top, highest[1] + (standing in self._solids))
        solid = self._solids[0] if column in self._piers else self._masonry.stone
        cap = self._piers.get(column, self._masonry.coping)
        return {(x, y, z): cap if y == top else solid for y in range(ground + 1, top + 1)}

    def _stopping(self, source, breach):
        # type: (Position, Position) -> Drawing
        """The wall is raised against a way over it, and a tunnel under it is filled to its roof."""
        ground = self._terrain.ground(breach[::2])
        if ground is None or breach[1] > ground:
            return self._section(breach[::2], source[1] - 1 + HEIGHT)
        plug = {}
        while not self._context.view.is_solid(breach):
            plug[breach], breach = self._masonry.stone, shifted(breach, (0, 1, 0))
        return plug

    def _lacking(self, wanted):
        # type: (Drawing) -> Drawing
        view, masonry = self._context.view, self._solids + self._caps

        def serves(position, new):
            # type: (Position, str) -> bool
            old = view.block(position)
            if block_id(old).endswith("_door"):
                return True
            if block_id(old) == block_id(new) or (block_id(old) in self._caps and new in self._caps):
                return position not in self._terrain.own_light(position[::2])
            return new in masonry and view.ids.shape(old) == "cube" and not is_plant(old)

        return permitted(self._context, {at: new for at, new in wanted.items() if not serves(at, new)})


ACTIONS = [build_wall]
