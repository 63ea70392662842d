"""The village as the agent believes it to be: one reading, plus whatever has changed or been rehearsed since."""

from __future__ import absolute_import, division, print_function, unicode_literals

import copy
from typing import AbstractSet, Any, Callable, Dict, FrozenSet, Iterable, Iterator, List, Optional, Set, Tuple

import attr

from utilityagent.minecraft.blocks import block_id
from utilityagent.minecraft.creatures import ONCE_A_VILLAGER
from utilityagent.minecraft.ids import Ids
from utilityagent.minecraft.passage import passage
from utilityagent.util.codec import OPTIONAL
from utilityagent.util.geometry import Box, Position
from utilityagent.world.claims import Claims
from utilityagent.world.grid import Grid
from utilityagent.world.host import Entity


def _columns(pairs):
    # type: (Iterable[Iterable[int]]) -> Tuple[Tuple[int, int], ...]
    return tuple((x, z) for x, z in pairs)


@attr.s(frozen=True)
class Build(object):
    """Something that the agent built. The box is where a creature can stand in it, or around a wall."""

    kind = attr.ib(type=str)
    box = attr.ib(type=Box)
    corners = attr.ib(default=(), converter=_columns, type=Tuple[Tuple[int, int], ...], metadata=OPTIONAL)
    """The x and z of each turn of a wall."""

    def turns(self):
        # type: () -> List[Tuple[int, int]]
        """A wall that was recorded without corners follows its box."""
        x1, _, z1, x2, _, z2 = self.box
        return list(self.corners) or [(x1, z1), (x2, z1), (x2, z2), (x1, z2)]

    def line(self):
        # type: () -> Set[Tuple[int, int]]
        turns = [(x, 0, z) for x, z in self.turns()]
        return {column for ends in zip(turns, turns[1:] + turns[:1]) for column in Box.holding(ends).columns()}


@attr.s
class Creations(object):
    """What the agent made on earlier days, and where players have been at work."""

    blocks = attr.ib(factory=dict)  # type: Dict[Position, str]
    creatures = attr.ib(factory=dict)  # type: Dict[str, List[str]]
    """The marks that each had when it was summoned."""
    builds = attr.ib(factory=list)  # type: List[Build]
    intended = attr.ib(factory=list)  # type: List[Build]
    """What today's orders are to build."""
    by_players = attr.ib(default=frozenset())  # type: AbstractSet[Position]
    """Where a player was the last to place or break a block."""


@attr.s(frozen=True)
class Roster(object):
    """Who is who, by their ids."""

    villagers = attr.ib(default=frozenset())  # type: FrozenSet[str]
    """Those counted at the last dawn."""
    made = attr.ib(default=frozenset())  # type: FrozenSet[str]
    """Every living creature that the agent made, even one that has been away. Curing a stranger makes a villager."""
    bitten = attr.ib(default=frozenset())  # type: FrozenSet[str]
    """The zombie villagers who used to live here."""
    founders = attr.ib(default=frozenset())  # type: FrozenSet[str]
    """Those at the first dawn that had anyone, the dead included, and whatever they have been converted into."""
    born = attr.ib(default=frozenset())  # type: FrozenSet[str]

    def is_stranger(self, identity, marks):
        # type: (str, Iterable[str]) -> bool
        """Of a zombie villager. One that someone knew may have been bitten before the first dawn."""
        return identity not in self.bitten and ONCE_A_VILLAGER.isdisjoint(marks)

    def counted(self, entities, bounds):
        # type: (Iterable[Entity], Box) -> List[Entity]
        """The creatures in the box. A villager who lives there has not left by going to a bed just outside it."""
        present = (
            it for it in entities if it.is_creature and (bounds.contains(it.position) or it.id in self.villagers)
        )
        return [self.traced(it) for it in present]

    def traced(self, creature):
        # type: (Entity) -> Entity
        """With where it came from."""
        if creature.id in self.made:
            return attr.evolve(creature, made=True)
        if creature.id in self.founders or not self.founders:
            return creature
        return attr.evolve(creature, origin="born" if creature.id in self.born else "arrived")


class View(object):
    """The blocks and creatures of the box, which a rehearsal can copy and change."""

    def __init__(self, ids, center, grid, entities, creations, roster=None):
        # type: (Ids, Position, Grid, List[Entity], Creations, Optional[Roster]) -> None
        self.roster = roster or Roster()
        self.ids = ids
        self.center = center
        self.bounds = grid.box
        self.entities = entities
        self.builds = list(creations.builds)
        self.intended = creations.intended
        self.by_players = creations.by_players
        self.claims = Claims()
        """Whoever plans or acts asks for them afresh, through `guard/claims.py`."""
        self.summoned = dict(creations.creatures)
        self.placed_today = {}  # type: Dict[Position, str]
        self.columns_by_place = {}  # type: Dict[str, List[Tuple[int, int]]]
        self.surfaces = {}  # type: Dict[Tuple[int, int], Any]
        self.worked_out = {}  # type: Dict[str, Any]
        """These three are worked out by others, and kept here because every copy can share them."""
        self.grid = grid
        """As it was read."""
        self._placed_earlier = creations.blocks
        self._newer = {}  # type: Dict[Position, str]
        self._newer_columns = set()  # type: Set[Tuple[int, int]]
        self._lines = {}  # type: Dict[Build, Set[Tuple[int, int]]]
        self._passages = ""
        self._unclassified = set()  # type: Set[Position]

    def copy(self):
        # type: () -> View
        other = copy.copy(self)
        for name in ("builds", "summoned", "placed_today", "_newer", "_newer_columns", "_unclassified"):
            setattr(other, name, copy.copy(getattr(self, name)))
        return other

    def as_read(self):
        # type: () -> View
        creations = Creations(self._placed_earlier, by_players=self.by_players)
        return View(self.ids, self.center, self.grid, self.entities, creations)

    def passages(self):
        # type: () -> str
        """Each cell's `passage` character as it is now, in the grid's order."""
        if "passages" not in self.worked_out:
            self.worked_out["passages"] = self.grid.classified(lambda state: passage(self.ids, state))
        changes = {at: passage(self.ids, self._newer[at]) for at in self._unclassified}
        self._passages = self.grid.reclassified(self._passages or self.worked_out["passages"], changes)
        self._unclassified = set()
        return self._passages

    def block(self, position):
        # type: (Position) -> str
        return self._newer.get(position) or self.grid.at(position)

    def is_as_read(self, column):
        # type: (Tuple[int, int]) -> bool
        return column not in self._newer_columns

    def changes(self):
        # type: () -> Dict[Position, str]
        """Since it was read."""
        return self._newer

    def as_grid(self):
        # type: () -> Grid
        """With all the blocks that have changed, and the light as it was read."""
        return self.grid.patched(self._newer)

    def column(self, x, z):
        # type: (int, int) -> List[str]
        """The states from the bottom of the bounds to their top."""
        states = self.grid.column(x, z)
        if (x, z) not in self._newer_columns:
            return states
        return [self._newer.get((x, y, z), state) for y, state in enumerate(states, self.bounds.y1)]

    def column_under_air(self, x, z):
        # type: (int, int) -> List[str]
        """The same, but air at its top may be left out."""
        return self.grid.column_under_air(x, z) if self.is_as_read((x, z)) else self.column(x, z)

    def blocks_in(self, box):
        # type: (Box) -> Iterator[Tuple[Position, str]]
        for x, z in box.columns():
            states = self.column(x, z)
            for y in range(box.y1, box.y2 + 1):
                yield (x, y, z), states[y - self.bounds.y1]

    def find(self, matches):
        # type: (Callable[[str], bool]) -> List[Position]
        candidates = set(self.grid.find(matches)) | set(self._newer)
        return sorted(position for position in candidates if matches(self.block(position)))

    def is_solid(self, position):
        # type: (Position) -> bool
        return self.ids.shape(self.block(position)) != "empty"

    def is_own(self, position):
        # type: (Position) -> bool
        placed = self.placed_today.get(position) or self._placed_earlier.get(position)
        return placed == block_id(self.block(position))

    def is_in_the_wall(self, position):
        # type: (Position) -> bool
        """On the line of the village's wall, whether that stands or is being built."""
        for wall in (it for it in self.builds + self.intended if it.kind == "wall"):
            if wall not in self._lines:
                self._lines[wall] = wall.line()
            if position[::2] in self._lines[wall]:
                return True
        return False

    def inhabitants(self):
        # type: () -> List[Entity]
        """The entities inside the bounds, players aside."""
        return [it for it in self.entities if self._inhabits(it)]

    def _inhabits(self, entity):
        # type: (Entity) -> bool
        return entity.kind != "player" and self.bounds.contains(entity.position)

    def creatures(self):
        # type: () -> List[Entity]
        return [entity for entity in self.inhabitants() if entity.is_creature]

    def counted(self):
        # type: () -> List[Entity]
        """Those whose welfare is the village's. Only `creatures` can be touched."""
        return self.roster.counted(self.entities, self.bounds)

    def population(self):
        # type: () -> int
        return len(self.creatures())

    def entity(self, identity):
        # type: (str) -> Optional[Entity]
        return next((it for it in self.entities if it.id == identity and self._inhabits(it)), None)

    def refresh(self, grid):
        # type: (Grid) -> None
        for position, state in self.blocks_in(grid.box):
            if grid.at(position) != state:
                self._set(position, grid.at(position))

    def place(self, writes):
        # type: (Dict[Position, str]) -> None
        for position, state in writes.items():
            if block_id(state) != block_id(self.block(position)):
                self.placed_today[position] = block_id(state)
            self._set(position, state)

    def _set(self, position, state):
        # type: (Position, str) -> None
        self._newer[position] = state
        self._unclassified.add(position)
        self._newer_columns.add((position[0], position[2]))
