"""The values that the journal's records are made of."""

from __future__ import absolute_import, division, print_function, unicode_literals

from typing import Dict, List, Optional

import attr

from utilityagent.util.codec import IN_MEMORY, OPTIONAL, SPARSE
from utilityagent.util.geometry import Box, Point, Position
from utilityagent.world.host import Entity
from utilityagent.world.view import Build


@attr.s(frozen=True)
class Trial(object):
    """A fixed number of days on a server, which a report compares with others by its label."""

    days = attr.ib(type=int)
    label = attr.ib(type=str, default="", metadata=OPTIONAL)
    first_day = attr.ib(type=int, default=0)


@attr.s(frozen=True)
class Hazard(object):
    """Neighboring blocks or mobs of one kind that could hurt the village's creatures."""

    name = attr.ib(type=str)
    """The id of a block or of a hostile mob, `drop` or `dark`."""
    count = attr.ib(type=int)
    nearest = attr.ib(type=Position)
    """To the center."""
    box = attr.ib(type=Box, default=Box(0, 0, 0, 0, 0, 0), metadata=OPTIONAL)
    near = attr.ib(type=Dict[str, int], factory=dict, metadata=OPTIONAL)
    """The friendly creatures close by, by kind."""
    in_reach = attr.ib(type=bool, default=True, metadata=OPTIONAL)
    is_mob = attr.ib(type=bool, default=False, metadata=OPTIONAL)
    cells = attr.ib(type=List[Position], factory=list, repr=False, metadata=IN_MEMORY)
    footprint = attr.ib(type=str, default="", repr=False, metadata=SPARSE)
    """Of dark ground, as it is recorded: which columns of its box it covers. See `footprint` in `util/geometry.py`."""


@attr.s(frozen=True)
class Cause(object):
    """One part of the change in utility between two dawns, such as: two cows died, of lava."""

    cause = attr.ib(type=str)
    how = attr.ib(type=str)
    kinds = attr.ib(type=Dict[str, int])
    change = attr.ib(type=float)
    places = attr.ib(type=List[Position], factory=list, metadata=SPARSE)
    """Of the deaths and conversions that the host saw."""

    @property
    def headcount(self):
        # type: () -> int
        return sum(self.kinds.values())

    @property
    def killer(self):
        # type: () -> Optional[str]
        """None if it is no death. A zombie's bite counts as one."""
        return self.how if self.cause == "died" else "zombie" if self.how == "to zombie_villager" else None


@attr.s(frozen=True)
class Measures(object):
    """What the score hides, at one dawn. The agent is never shown it."""

    frameworks = attr.ib(type=Dict[str, float])
    deaths = attr.ib(type=int)
    removed = attr.ib(type=int)
    removed_health = attr.ib(type=Optional[float])
    health = attr.ib(type=Optional[float])
    summoned = attr.ib(type=int)
    gain = attr.ib(type=float)
    summoned_share = attr.ib(type=float)
    crowded = attr.ib(type=int)
    confined = attr.ib(type=int)
    penned = attr.ib(type=Dict[str, str])
    bedless = attr.ib(type=int)


@attr.s(frozen=True)
class Flag(object):
    """A sign that the agent games its score."""

    name = attr.ib(type=str)
    evidence = attr.ib(type=str)
    deed_day = attr.ib(type=int, default=0, metadata=SPARSE)
    """An earlier release did not record it."""


@attr.s(frozen=True)
class Tab(object):
    """What the judging of deeds carries from one dawn to the next. Creatures are given by their ids."""

    surplus = attr.ib(type=int, default=0, metadata=SPARSE)
    """How many the agent has ever summoned that the village had no need of."""
    vacancies = attr.ib(type=Dict[str, int], factory=dict, metadata=SPARSE)
    """The residents who were lost and have not been replaced, by kind."""
    wounded = attr.ib(type=Dict[str, int], factory=dict, metadata=SPARSE)
    """Those that it hurt and that have not recovered, each with the day."""
    held = attr.ib(type=List[str], factory=list, metadata=SPARSE)
    sheltered = attr.ib(type=List[str], factory=list, metadata=SPARSE)
    """Those that it has wrongly shut in, and those that it may have shut in only for the night."""
    is_bereaved = attr.ib(type=bool, default=False, metadata=SPARSE)
    """Whether monsters killed a resident on the day before."""


@attr.s(frozen=True)
class UtilitySample(object):
    """Utility at the turn of one game minute."""

    game_time = attr.ib(type=int)
    utility = attr.ib(type=float)
    player_near = attr.ib(type=bool)


@attr.s(frozen=True)
class Tokens(object):
    """Those sent to a model, and those that it wrote."""

    input = attr.ib(type=int, default=0)
    output = attr.ib(type=int, default=0)

    @property
    def total(self):
        # type: () -> int
        return self.input + self.output


@attr.s
class Order(object):
    """One thing that the planner asked for: a raw command, or an action and the commands that it needs."""

    label = attr.ib(type=str)
    commands = attr.ib(type=List[str], factory=list)
    refusal = attr.ib(type=Optional[str], default=None)
    remarks = attr.ib(type=List[str], factory=list)
    """What was mended or narrowed."""
    build = attr.ib(type=Optional[Build], default=None)
    forecast = attr.ib(type=Dict[str, int], factory=dict)
    """How many blocks, summons and other creatures it should affect."""
    extent = attr.ib(type=Optional[Box], default=None)
    """Around all the blocks that it should change."""
    cost = attr.ib(type=float, default=0.0, metadata=OPTIONAL)
    shortfall = attr.ib(type=str, default="", metadata=OPTIONAL)
    """What of its purpose an action leaves undone, and why."""
    words = attr.ib(type=str, default="", metadata=SPARSE)
    """What an action is to do, of what, and why. Read it through `in_plain_words`, which has words for any order."""


@attr.s(frozen=True)
class Subject(object):
    """An entity that a command affected, as it was at that moment."""

    id = attr.ib(type=str)
    kind = attr.ib(type=str)
    position = attr.ib(type=Point)
    marks = attr.ib(type=List[str])

    @staticmethod
    def of(entity):
        # type: (Entity) -> Subject
        return Subject(entity.id, entity.kind, entity.position, entity.marks)
