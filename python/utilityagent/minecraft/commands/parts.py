"""A command and its arguments, each of which can write itself out again."""

from __future__ import absolute_import, division, print_function, unicode_literals

from typing import Any, Dict, Optional, Sequence, Tuple

import attr

from utilityagent.minecraft.commands import snbt
from utilityagent.util.geometry import Point, Position, block_of
from utilityagent.util.text import number

PLACES = 6
"""Numbers are rounded to this many places as they are read, so that what is checked is exactly what is written."""


@attr.s(frozen=True)
class Coordinates(object):
    """Each axis has a mark (empty, `~` or `^`) and a value. An entity's absolute x and z are already centered."""

    marks = attr.ib()  # type: Tuple[str, ...]
    values = attr.ib()  # type: Tuple[float, ...]
    of_block = attr.ib()  # type: bool

    @staticmethod
    def block(position):
        # type: (Sequence[int]) -> Coordinates
        return Coordinates(("", "", ""), tuple(position), True)

    @staticmethod
    def point(point):
        # type: (Sequence[float]) -> Coordinates
        return Coordinates(("", "", ""), tuple(float(number(value, PLACES)) for value in point), False)

    @property
    def position(self):
        # type: () -> Position
        return block_of(self.values)

    def resolve(self, origin):
        # type: (Sequence[float]) -> Point
        """`^` is right for a sender with no rotation, whose left, up and forward are +x, +y and +z."""
        x, y, z = (value + (base if mark else 0) for mark, value, base in zip(self.marks, self.values, origin))
        return x, y, z

    def text(self):
        # type: () -> str
        words = []
        for mark, value in zip(self.marks, self.values):
            digits = number(value, PLACES)
            if mark:
                words.append(mark + ("" if digits == "0" else digits))
            else:  # Without a point, the game would add a half to an entity's x and z.
                words.append(digits if self.of_block or "." in digits else digits + ".0")
        return " ".join(words)


@attr.s(frozen=True)
class Block(object):
    """In a filter, the id may be a `#tag`."""

    id = attr.ib()  # type: str
    properties = attr.ib(factory=dict)  # type: Dict[str, str]
    nbt = attr.ib(default=None)  # type: Optional[snbt.Compound]

    def text(self):
        # type: () -> str
        states = ",".join("%s=%s" % pair for pair in sorted(self.properties.items()))
        return self.id + ("[%s]" % states if states else "") + (snbt.write(self.nbt) if self.nbt else "")


@attr.s(frozen=True)
class Item(object):
    """An item's id and components."""

    id = attr.ib()  # type: str
    components = attr.ib()  # type: snbt.Compound

    def text(self):
        # type: () -> str
        components = ",".join("%s=%s" % (name, snbt.write(value)) for name, value in self.components.items())
        return self.id + ("[%s]" % components if components else "")


@attr.s(frozen=True)
class Selector(object):
    """`base` is `@a`, `@e`, `@p`, `@r` or `@s`, or a name or a UUID. `@n` is read as the `@e` that it means."""

    base = attr.ib()  # type: str
    types = attr.ib(default=())  # type: Tuple[str, ...]
    """Ids or `#tags`, each perhaps after a `!`."""
    origin = attr.ib(default=(None, None, None))  # type: Tuple[Optional[float], ...]
    span = attr.ib(default=None)  # type: Optional[Tuple[float, ...]]
    nearest = attr.ib(default=None)  # type: Optional[float]
    farthest = attr.ib(default=None)  # type: Optional[float]
    limit = attr.ib(default=None)  # type: Optional[int]
    sort = attr.ib(default=None)  # type: Optional[str]
    tests = attr.ib(default=())  # type: Tuple[str, ...]
    """The options that only the server can judge, such as `nbt={...}`."""

    @property
    def kind(self):
        # type: () -> Optional[str]
        """The one kind of entity that it can match, if it names one."""
        return next((name for name in self.types if name[0] not in "!#"), None)

    def text(self):
        # type: () -> str
        options = ["type=" + name for name in self.types]
        numbers = list(zip("xyz", self.origin)) + list(zip(("dx", "dy", "dz"), self.span or ()))
        options += ["%s=%s" % (name, number(value, PLACES)) for name, value in numbers if value is not None]
        if (self.nearest, self.farthest) != (None, None):
            ends = ["" if end is None else number(end, PLACES) for end in (self.nearest, self.farthest)]
            options.append("distance=" + "..".join(ends))
        options += ["%s=%s" % pair for pair in (("limit", self.limit), ("sort", self.sort)) if pair[1] is not None]
        options += self.tests
        return self.base + ("[%s]" % ",".join(options) if options else "")


@attr.s(frozen=True)
class Command(object):
    """A verb and its named arguments, in order. The clauses of an `execute` in front of it are commands too."""

    verb = attr.ib()  # type: str
    arguments = attr.ib()  # type: Tuple[Tuple[str, Any], ...]
    clauses = attr.ib(default=())  # type: Tuple[Command, ...]

    def get(self, name, default=None):
        # type: (str, Any) -> Any
        return next((value for key, value in self.arguments if key == name), default)

    def coordinates(self, name):
        # type: (str) -> Coordinates
        value = self.get(name)  # type: Coordinates
        return value

    def having(self, **values):
        # type: (Any) -> Command
        """A copy with some arguments replaced. None removes one."""
        arguments = [(name, values.get(name, value)) for name, value in self.arguments]
        return attr.evolve(self, arguments=tuple(pair for pair in arguments if pair[1] is not None))

    def text(self, namespace=""):
        # type: (str) -> str
        """The namespace goes on the verb after `run`, which another plugin's command could otherwise take over."""
        words = [self.verb] + [_written(value) for _, value in self.arguments]
        if not self.clauses:
            return " ".join(words)
        return "execute %s run %s%s" % (" ".join(clause.text() for clause in self.clauses), namespace, " ".join(words))


def _written(value):
    # type: (Any) -> str
    if isinstance(value, (Coordinates, Block, Item, Selector)):
        return value.text()
    if isinstance(value, dict):
        return snbt.write(value)
    return number(value, PLACES) if isinstance(value, (int, float)) else "%s" % value
