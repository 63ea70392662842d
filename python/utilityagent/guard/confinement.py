"""Keeps a command inside the bounds by its text alone, following `execute` to wherever it could run."""

from __future__ import absolute_import, division, print_function, unicode_literals

from typing import Dict, List, Optional, Tuple

import attr

from utilityagent.guard.area import Area, Outside, aligned, require_inside
from utilityagent.guard.narrowing import NOT_OUTSIDE, narrow, pinned
from utilityagent.minecraft.commands import Command, Coordinates, Selector, snbt
from utilityagent.minecraft.features import FEATURES
from utilityagent.minecraft.ids import Ids
from utilityagent.util.errors import Invalid, Refusal
from utilityagent.util.geometry import Box, Point, Position, block_of

FILL_LIMIT = 32768

_LEVEL_SURFACE = "the surface is found in the village, and is checked first as if level with the center"

# Each block a tick of Motion can carry an item this far, which is farther than it carries any creature.
_CARRY = 50


@attr.s
class Confined(object):
    """What a command became, and the box that it can reach."""

    commands = attr.ib(factory=list)  # type: List[Command]
    box = attr.ib(default=None)  # type: Optional[Box]
    """The blocks that it may write."""
    mends = attr.ib(factory=list)  # type: List[str]
    notes = attr.ib(factory=list)  # type: List[str]
    """How it was narrowed."""


def origin_of(center):
    # type: (Position) -> Point
    """Where `execute positioned` puts a command that is sent to the center block."""
    return center[0] + 0.5, float(center[1]), center[2] + 0.5


def confine(command, center, bounds, ids, chosen=None):
    # type: (Command, Position, Box, Ids, Optional[Dict[str, Point]]) -> Confined
    """`chosen` has the entities that the guard itself picked, which alone may be named by id."""
    try:
        return _Walk(center, bounds, bounds, ids, chosen or {}).run(command)
    except Outside as outside:
        # If it runs at each creature and reaches around them, it can still run at those far enough from the edge.
        inner = bounds.grown(-outside.overshoot, -outside.overshoot)
        if not inner.overlap(bounds) or not any(
            clause.verb == "at" or clause.get("as_word") for clause in command.clauses
        ):
            raise
        try:
            return _Walk(center, bounds, inner, ids, {}).run(command)
        except Outside:
            raise outside


def written_box(command):
    # type: (Command) -> Box
    """For a command whose coordinates are absolute."""
    if command.verb == "clone":
        source = source_box(command)
        return source.moved([a - b for a, b in zip(command.coordinates("corner").position, source.low)])
    start = command.coordinates("start").position
    if command.verb == "place":
        return _feature_box(Box.holding([start]), command.get("feature"))
    return Box.holding([start, command.get("end", command.get("start")).position])


def source_box(command):
    # type: (Command) -> Box
    return Box.holding(command.coordinates(name).position for name in ("source_start", "source_end"))


def over(command, box):
    # type: (Command, Box) -> Command
    return command.having(start=Coordinates.block(box.low), end=Coordinates.block(box.high))


def _feature_box(base, feature):
    # type: (Box, str) -> Box
    across, down, up = FEATURES[feature].reach
    return base.grown(across, 0)._replace(y1=base.y1 - down, y2=base.y2 + up)


class _Walk(object):
    """Follows one command's `execute` clauses."""

    def __init__(self, center, bounds, clause_bounds, ids, chosen):
        # type: (Position, Box, Box, Ids, Dict[str, Point]) -> None
        self._bounds = bounds
        self._clause_bounds = clause_bounds
        self._ids = ids
        self._chosen = chosen
        self._level = Coordinates(("~", "", "~"), (0.0, float(center[1]), 0.0), False)
        self._origin = Area(origin_of(center), origin_of(center))
        self._executor = None  # type: Optional[Area]
        self._rotated = False
        self._areas = {}  # type: Dict[str, Area]
        self._result = Confined()

    def run(self, command):
        # type: (Command) -> Confined
        clauses = [self._clause(clause) for clause in command.clauses]
        try:
            command = self._resolve(command, self._bounds)
        except Outside:
            clauses += self._hoist(command.get("targets"))
            command = self._resolve(command.having(targets=Selector("@s")), self._bounds)
        if all(it.verb != "at" and not it.get("as_word") for it in clauses) and command.verb != "playsound":
            clauses = [clause for clause in clauses if clause.verb not in ("align", "positioned")]
        for piece in self._check(command):
            self._result.commands.append(attr.evolve(piece, clauses=tuple(clauses)))
        if self._result.box and _LEVEL_SURFACE in self._result.notes:
            self._result.box = self._result.box._replace(y1=self._bounds.y1, y2=self._bounds.y2)
        return self._result

    def _hoist(self, selector):
        # type: (Optional[Selector]) -> List[Command]
        """For a shell such as distance=30..200, which no sphere inside the village reaches: pick by box, then test."""
        if selector is None or selector.nearest is None or selector.limit or not self._origin.is_exact:
            raise Outside("What the selector reaches", self._bounds, 0)
        anywhere = Selector(selector.base, selector.types)
        test = attr.evolve(selector, base="@s", types=(), sort=None)
        return [
            self._clause(Command("as", (("targets", anywhere),))),
            self._clause(Command("if", (("test", "entity"), ("targets", test)))),
        ]

    def _clause(self, clause):
        # type: (Command) -> Command
        if clause.get("heightmap"):
            self._result.notes.append(_LEVEL_SURFACE)
            clause = Command("positioned", (("at", self._level),))
        moves = clause.verb in ("as", "at", "positioned")
        clause = self._resolve(clause, self._clause_bounds if moves else self._bounds)
        if clause.verb == "as":
            self._executor = self._areas["targets"]
        elif clause.verb == "align":
            self._origin = Area(*(aligned(corner, clause.get("axes")) for corner in attr.astuple(self._origin)))
        elif moves:
            self._origin = self._areas["at" if clause.get("at") else "targets"]
            self._rotated |= clause.verb == "at"
            require_inside(self._origin.blocks, self._bounds, "Where execute runs")
        elif clause.get("test") == "block":
            require_inside(self._areas["start"].blocks, self._bounds, "The block to test")
        elif clause.get("test") == "blocks":
            self._copy_boxes()
        return clause

    def _resolve(self, command, bounds):
        # type: (Command, Box) -> Command
        self._areas = {}
        arguments = []
        for name, value in command.arguments:
            if isinstance(value, Coordinates):
                value, self._areas[name] = self._coordinates(value)
            elif isinstance(value, Selector) and name == "audience" and value.base != "@s":
                value = pinned(value, self._origin)
            elif isinstance(value, Selector) and name != "audience":
                value, self._areas[name] = self._selector(value, bounds)
            arguments.append((name, value))
        return attr.evolve(command, arguments=tuple(arguments))

    def _coordinates(self, given):
        # type: (Coordinates) -> Tuple[Coordinates, Area]
        if self._rotated and "^" in given.marks:
            raise Refusal("^ cannot be checked after `execute at`. Use ~.")
        low, high = (Coordinates.point(given.resolve(corner)).values for corner in attr.astuple(self._origin))
        fixed = block_of(low) if given.of_block else low
        axes = [("", fixed[axis]) if low[axis] == high[axis] else ("~", given.values[axis]) for axis in range(3)]
        marks, values = zip(*axes)
        return Coordinates(marks, values, given.of_block), Area(low, high)

    def _selector(self, selector, bounds):
        # type: (Selector, Box) -> Tuple[Selector, Area]
        if selector.base in self._chosen:
            return selector, Area(self._chosen[selector.base], self._chosen[selector.base])
        if selector.base == "@s" and self._executor:
            return pinned(selector, self._origin), self._executor
        narrowed = narrow(selector, self._origin, bounds, self._ids)
        self._result.notes += narrowed.notes
        return narrowed.selector, narrowed.area

    def _check(self, command):
        # type: (Command) -> List[Command]
        areas = self._areas
        if command.verb == "fill":
            return self._fill(command)
        if command.verb == "clone":
            source, self._result.box = self._copy_boxes()
            if source.overlap(self._result.box) and command.get("mode") not in ("force", "move"):
                raise Invalid("The source and destination of clone overlap.")
        elif "start" in areas:
            box = areas["start"].blocks
            self._result.box = _feature_box(box, command.get("feature")) if command.verb == "place" else box
            require_inside(self._result.box, self._bounds, "The block" if box == self._result.box else "The feature")
        elif command.verb == "playsound" and command.get("audience", Selector("@s")).base == "@s":
            raise Refusal("playsound needs players as its audience, such as @a[distance=..20].")
        for name in ("at", "to"):
            if name in areas:
                require_inside(areas[name].blocks, self._bounds, "The position")
        motion = [it for key, it in snbt.walk(command.get("nbt")) if key == "Motion" and isinstance(it, snbt.Number)]
        if any(part.value for part in motion):
            reach = _CARRY * max(abs(part.value) for part in motion)
            require_inside(
                (areas.get("at") or areas["targets"]).grown(reach).blocks, self._bounds, "Where Motion leads"
            )
        return [command]

    def _span(self, first, second):
        # type: (str, str) -> Tuple[Box, List[int]]
        """Every block that a box between two positions could cover, and the most that it could measure each way."""
        one, other = self._areas[first], self._areas[second]
        hull = Box.holding([one.blocks.low, one.blocks.high, other.blocks.low, other.blocks.high])
        sizes = []
        for axis in range(3):
            if one.low[axis] != one.high[axis] and other.low[axis] != other.high[axis]:
                sizes.append(int(-(-round(abs(one.low[axis] - other.low[axis]), 6) // 1)) + 1)
            else:
                sizes.append(hull[axis + 3] - hull[axis] + 1)
        return hull, sizes

    def _copy_boxes(self):
        # type: () -> Tuple[Box, Box]
        source, (x, y, z) = self._span("source_start", "source_end")
        if x * y * z > FILL_LIMIT:
            raise _too_big(x * y * z)
        corner = self._areas["corner"].blocks
        destination = corner._replace(x2=corner.x2 + x - 1, y2=corner.y2 + y - 1, z2=corner.z2 + z - 1)
        require_inside(source, self._bounds, "The source")
        require_inside(destination, self._bounds, "The destination")
        return source, destination

    def _fill(self, command):
        # type: (Command) -> List[Command]
        box, (x, y, z) = self._span("start", "end")
        # Cutting a shell would give it new walls.
        divisible = self._areas["start"].is_exact and self._areas["end"].is_exact
        divisible &= command.get("mode") not in ("hollow", "outline")
        if x * y * z > FILL_LIMIT and not (divisible and self._bounds.encloses(box)):
            raise _too_big(x * y * z)
        inside = box.overlap(self._bounds)
        if inside is None or not divisible:
            require_inside(box, self._bounds, "The fill")
            self._result.box = box
            return [command]
        self._result.box = inside
        if inside != box:
            self._result.notes.append(NOT_OUTSIDE)
        if inside.volume > FILL_LIMIT:
            self._result.mends.append("split a fill of over %d blocks" % FILL_LIMIT)
        return [over(command, piece) for piece in _halved(inside)]


def _halved(box):
    # type: (Box) -> List[Box]
    if box.volume <= FILL_LIMIT:
        return [box]
    x, _, z = box.center
    if box.x2 - box.x1 > box.z2 - box.z1:
        return _halved(box._replace(x2=x)) + _halved(box._replace(x1=x + 1))
    return _halved(box._replace(z2=z)) + _halved(box._replace(z1=z + 1))


def _too_big(volume):
    # type: (int) -> Invalid
    return Invalid("It covers %d blocks, and the game's limit is %d." % (volume, FILL_LIMIT))
