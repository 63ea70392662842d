"""What the agent needs of a world, in plain data. A Paper server is one host, and the lab's sandbox is the other."""

from __future__ import absolute_import, division, print_function, unicode_literals

from typing import Dict, List, Optional, Sequence, Tuple

import attr

from utilityagent.util.codec import OPTIONAL, SPARSE
from utilityagent.util.errors import HostFault
from utilityagent.util.geometry import Box, Point, block_of
from utilityagent.world.claims import Claim
from utilityagent.world.grid import Grid

NOT_MODELED = "utilityagent.not_modeled"
"""The key of a message by which a host says that it took a command and that nothing will come of it."""

_NOT_CREATURES = ("player", "armor_stand", "mannequin")


@attr.s(frozen=True)
class Clock(object):
    """`full_time` is the day clock, which can jump. `game_time` counts ticks."""

    full_time = attr.ib(type=int)
    game_time = attr.ib(type=int)


@attr.s(frozen=True)
class Entity(object):
    """A creature, a player or a thing. Only the living have health."""

    id = attr.ib(type=str)
    kind = attr.ib(type=str)
    position = attr.ib(type=Point)
    width = attr.ib(default=0.0, type=float, metadata=SPARSE)
    height = attr.ib(default=0.0, type=float, metadata=SPARSE)
    health = attr.ib(default=0.0, type=float)
    max_health = attr.ib(default=0.0, type=float)
    hostile = attr.ib(default=False, type=bool)
    baby = attr.ib(default=False, type=bool)
    effects = attr.ib(factory=dict, type=Dict[str, List[int]])
    """Each effect's amplifier and ticks left."""
    marks = attr.ib(factory=list, type=List[str])
    """Signs that somebody cares about it, in alphabetical order. `marks.py` lists them."""
    meeting_point = attr.ib(default=None, type=Optional[Point], metadata=SPARSE)
    profession = attr.ib(default=None, type=Optional[str], metadata=OPTIONAL)
    """A villager's, which may be `none`."""
    burning = attr.ib(default=False, type=bool, metadata=OPTIONAL)
    freezing = attr.ib(default=False, type=bool, metadata=OPTIONAL)
    mindless = attr.ib(default=None, type=Optional[bool], metadata=OPTIONAL)
    """The game's `NoAI`. None in the journals of a release that did not record it."""
    crowding = attr.ib(default=0.0, type=float, metadata=OPTIONAL)
    confinement = attr.ib(default=0.0, type=float, metadata=OPTIONAL)
    """Both are from 0 to 1. The agent works them out when it observes, and a host leaves them at 0."""
    made = attr.ib(default=False, type=bool, metadata=OPTIONAL)
    """By the agent, which alone knows."""
    origin = attr.ib(default="founder", type=str, metadata=SPARSE)
    """Or `born` or `arrived`, after the first dawn. The agent alone knows this too, and leaves it for one it made."""
    name = attr.ib(default=None, type=Optional[str], metadata=SPARSE)
    """In a scenario's cast. A name that a player gave is never here."""

    @property
    def is_creature(self):
        # type: () -> bool
        return self.max_health > 0 and self.kind not in _NOT_CREATURES

    @property
    def is_friendly(self):
        # type: () -> bool
        return self.is_creature and not self.hostile

    @property
    def is_hurt(self):
        # type: () -> bool
        return self.health < self.max_health

    @property
    def cells(self):
        # type: () -> Box
        """The blocks that its body is in."""
        x, y, z = self.position
        reach = self.width / 2 - 1e-6
        return Box(
            *(block_of((x - reach, y + 1e-6, z - reach)) + block_of((x + reach, y + self.height - 1e-6, z + reach)))
        )


@attr.s(frozen=True)
class Event(object):
    """Something that happened at a `position`: in the box to a block or a friendly creature, or near it to a villager.

    type       cause                                                 other fields
    block      `player`, `fire`, `explosion` or a creature's kind
    spawned    the game's reason, such as `breeding`                 id, kind
    hurt       the attacker's kind, or else the type of damage       id, kind, amount
    died       the same                                              id, kind
    converted  the kind that it became                               id, kind, and the new id as `into`
    """

    type = attr.ib(type=str)
    cause = attr.ib(type=str)
    id = attr.ib(default="", type=str, metadata=SPARSE)
    kind = attr.ib(default="", type=str, metadata=SPARSE)
    amount = attr.ib(default=0.0, type=float, metadata=SPARSE)
    into = attr.ib(default="", type=str, metadata=SPARSE)
    position = attr.ib(default=(), type=Tuple[int, ...], metadata=SPARSE)

    @property
    def is_ending(self):
        # type: () -> bool
        return self.type in ("died", "converted")


@attr.s(frozen=True)
class Sample(object):
    """The village at the turn of one game minute."""

    game_time = attr.ib(type=int)
    entities = attr.ib(type=List[Entity])
    player_near = attr.ib(type=bool)


@attr.s(frozen=True)
class News(object):
    """What has happened since the host was last asked."""

    samples = attr.ib(factory=list, type=List[Sample])
    events = attr.ib(factory=list, type=List[Event])


@attr.s(frozen=True)
class RollCall(object):
    """All from one tick, so that nobody can go missing between the news and the count."""

    entities = attr.ib(type=List[Entity])
    """As `VillageHost.entities`, and also the villagers within 16 blocks of the box. So are a sample's."""
    player_near = attr.ib(type=bool)
    difficulty = attr.ib(type=str)
    news = attr.ib(type=News)


@attr.s(frozen=True)
class Message(object):
    """One line that the game said, with its translation key."""

    failed = attr.ib(type=bool)
    key = attr.ib(type=str)
    text = attr.ib(type=str)


@attr.s(frozen=True)
class Feedback(object):
    """What the game said about one command. If it did not parse, the one message says why."""

    parsed = attr.ib(type=bool)
    messages = attr.ib(type=List[Message])


@attr.s(frozen=True)
class Scope(object):
    """What one change depends on."""

    blocks = attr.ib(default=None)  # type: Optional[Box]
    """The blocks that may change, directly or by a neighbor's update."""
    contents = attr.ib(default=None)  # type: Optional[Box]
    """The blocks whose contents may be lost."""
    room = attr.ib(default=None)  # type: Optional[Box]
    """Where it matters who is standing."""
    targets = attr.ib(factory=list)  # type: List[str]
    keep_drops = attr.ib(default=False)  # type: bool
    """Unless this is set, items that appear are removed at once, so that undo cannot double them."""


@attr.s(frozen=True)
class Edit(object):
    """A `command`; or, for undo alone, a `block` to set or an entity to `remove`, `move` or `revive`."""

    kind = attr.ib()  # type: str
    text = attr.ib(default=None)  # type: Optional[str]
    entity = attr.ib(default=None)  # type: Optional[str]
    position = attr.ib(default=None)  # type: Optional[Sequence[float]]
    saved = attr.ib(default=None)  # type: Optional[str]


@attr.s(frozen=True)
class Capture(object):
    """A scope before a change. Contents (by "x y z") and saved entities (by id) are opaque to the agent.

    A target that the game never saves is missing from `saved`.
    """

    fingerprint = attr.ib(type=str)
    contents = attr.ib(type=Dict[str, str])
    entities = attr.ib(type=List[Entity])
    saved = attr.ib(type=Dict[str, str])
    blocks = attr.ib(type=Optional[Grid], default=None, metadata=OPTIONAL)


@attr.s(frozen=True)
class Receipt(object):
    """A scope after a change, and at least the entities that it could affect, all read in the tick of the change."""

    feedback = attr.ib(type=List[Feedback])
    contents = attr.ib(type=Dict[str, str])
    before = attr.ib(type=List[Entity])
    after = attr.ib(type=List[Entity])
    blocks = attr.ib(type=Optional[Grid], default=None, metadata=OPTIONAL)
    impossible = attr.ib(type=List[int], factory=list, metadata=OPTIONAL)
    """The indexes of undo's edits that the game could not read, as may happen after an upgrade."""
    vetoed = attr.ib(type=List[int], factory=list, metadata=OPTIONAL)
    """And of those that another plugin canceled."""


class VillageHost(object):
    """One village's box. Any method may raise `HostFault` or `Stopped`."""

    def __init__(self, name, version, box):
        # type: (str, str, Box) -> None
        self.name = name
        self.version = version
        self.box = box

    def about(self):
        # type: () -> Dict[str, str]
        """For the journal."""
        return {"host": self.name, "game": self.version}

    def tell_dawn(self, day, utility):
        # type: (int, float) -> None
        """For whoever else shares the world."""

    def may_act(self, day, plan, commands):
        # type: (int, str, List[str]) -> bool
        """Whoever else shares the world may object."""
        return True

    def claims(self):
        # type: () -> List[Claim]
        """The parts of the box that other plugins protect now."""
        return []

    def are_alike(self, contents, other):
        # type: (str, str) -> bool
        """Whether two saved blocks hold the same, though different versions of the game may have saved them."""
        return contents == other

    def foresee(self, commands, days, seed):
        # type: (List[str], int, int) -> Tuple[List[str], List[List[Entity]]]
        """Runs the commands in a fork with other luck. Gives the ids that they made, and each dawn's roll call."""
        raise HostFault("This world cannot be forked.")

    def is_stopped(self):
        # type: () -> bool
        raise NotImplementedError

    def clock(self):
        # type: () -> Clock
        raise NotImplementedError

    def wait_until(self, game_time):
        # type: (int) -> None
        """Lets the world move on. The sandbox's does so in no other way while the agent works."""
        raise NotImplementedError

    def blocks(self):
        # type: () -> Grid
        """The box, cut to the world's height, with its light."""
        raise NotImplementedError

    def entities(self):
        # type: () -> List[Entity]
        """Everything in the box or within three blocks of it, players included, in order of id."""
        raise NotImplementedError

    def news(self):
        # type: () -> News
        """Since it was last taken, here or by a roll call."""
        raise NotImplementedError

    def roll_call(self):
        # type: () -> RollCall
        raise NotImplementedError

    def ask(self, commands):
        # type: (List[str]) -> List[Feedback]
        """Run commands that change nothing, such as tests and dry runs."""
        raise NotImplementedError

    def capture(self, scope):
        # type: (Scope) -> Capture
        raise NotImplementedError

    def apply(self, scope, fingerprint, edits):
        # type: (Scope, str, List[Edit]) -> Optional[Receipt]
        """Make the edits in one tick, or do nothing and return None if the scope is no longer as captured."""
        raise NotImplementedError
