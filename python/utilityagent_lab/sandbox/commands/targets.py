"""Selectors, with the game's meaning: `@e` takes in players, and with no area it reaches everywhere."""

import math
import re
from collections.abc import Callable

from utilityagent.minecraft.creatures import SWIMMERS, UNDEAD
from utilityagent.util.geometry import Point
from utilityagent_lab.sandbox.commands.source import Failure, Source
from utilityagent_lab.sandbox.commands.words import BadSyntax, Words, compound, decimal, split
from utilityagent_lab.sandbox.mob import Mob

Select = Callable[[Source], list[Mob]]

_SELECTOR = re.compile(r"@([aenprs])(?:\[(.*)\])?")
_NUMBERS = ("x", "y", "z", "dx", "dy", "dz")
_ILLAGERS = {"evoker", "illusioner", "pillager", "vindicator"}
_TAGS = {
    "aquatic": SWIMMERS,
    "arthropod": {"bee", "cave_spider", "endermite", "silverfish", "spider"},
    "illager": _ILLAGERS,
    "raiders": _ILLAGERS | {"ravager", "witch"},
    "skeletons": {"bogged", "skeleton", "skeleton_horse", "stray", "wither_skeleton"},
    "undead": UNDEAD,
    "zombies": {"drowned", "husk", "zoglin", "zombie", "zombie_horse", "zombie_villager", "zombified_piglin"},
}


def required(select: Select) -> Select:
    def find(source: Source) -> list[Mob]:
        if found := select(source):
            return found
        raise Failure("argument.entity.notfound.entity", "No entity was found")

    return find


def targets(words: Words, single: bool = False) -> Select:
    word = words.next()
    parts = _SELECTOR.fullmatch(word)
    if not parts:
        if not re.fullmatch(r"[\w.+-]{1,36}", word):
            raise BadSyntax("Invalid name or UUID")
        return lambda source: [it for it in source.visible() if word == it.id or (it.kind, it.name) == ("player", word)]
    selector = _Selector(parts[1], words)
    for option in filter(str.strip, split(parts[2] or "", ",")):
        name, _, value = option.partition("=")
        selector.add(name.strip(), value.strip())
    if single and selector.limit != 1:
        raise BadSyntax("Only one entity is allowed, but the provided selector allows more than one")
    return selector.select


def _range(text: str) -> tuple[float, float]:
    low, dots, high = text.partition("..")
    return decimal(low) if low or not dots else -math.inf, decimal(high) if high else math.inf if dots else decimal(low)


class _Selector:
    """One selector's tests, order and limit."""

    def __init__(self, base: str, words: Words) -> None:
        self.limit = 1 if base in "nprs" else None
        self._base = base
        self._ids = words.ids
        self._sort = {"n": "nearest", "p": "nearest", "r": "random"}.get(base, "arbitrary")
        self._numbers: dict[str, float] = {}
        self._distance = (0.0, math.inf)
        self._types: list[str] = []
        self._tests: list[Callable[[Mob], bool]] = [lambda mob: base not in "apr" or mob.kind == "player"]

    def add(self, name: str, value: str) -> None:
        if name in _NUMBERS and name not in self._numbers:
            self._numbers[name] = decimal(value)
        elif name == "distance":
            self._distance = _range(value)
        elif name == "limit" and self._base != "s":
            self.limit = int(decimal(value, 1))
        elif name == "sort" and value in ("nearest", "furthest", "random", "arbitrary") and self._base != "s":
            self._sort = value
        else:
            test, negated = self._test(name, value.removeprefix("!"), value.startswith("!")), value.startswith("!")
            self._tests.append(lambda mob: test(mob) != negated)

    def _test(self, name: str, value: str, negated: bool) -> Callable[[Mob], bool]:
        match name:
            case "type":
                return self._type_test(value.replace("minecraft:", ""), negated)
            case "name":
                return lambda mob: mob.label == value.strip("\"'")
            case "tag":
                return lambda mob: value in mob.tags if value else not mob.tags
            case "nbt":
                wanted = {key: item.snbt() for key, item in compound(value).items()}
                return lambda mob: wanted.items() <= mob.data.items()
            case "x_rotation" | "y_rotation":
                low, high = _range(value)
                return lambda mob: low <= 0 <= high
            case "team" | "scores":  # The sandbox has no scoreboard.
                return lambda mob: not value
        raise BadSyntax(f"Unknown option '{name}'")

    def _type_test(self, kind: str, negated: bool) -> Callable[[Mob], bool]:
        if "id" in self._types or (not negated and "negation" in self._types):
            raise BadSyntax("Option 'type' isn't applicable here")
        self._types.append("negation" if negated else "tag" if kind.startswith("#") else "id")
        if kind.startswith("#"):
            return lambda mob: mob.kind in _TAGS.get(kind[1:], ())
        if kind not in self._ids.entities:
            raise BadSyntax(f"Invalid or unknown entity type 'minecraft:{kind}'")
        return lambda mob: mob.kind == kind

    def select(self, source: Source) -> list[Mob]:
        x, y, z = (self._numbers.get(axis, base) for axis, base in zip("xyz", source.position, strict=True))
        pool = source.visible() if self._base != "s" else [source.executor] if source.executor else []
        found = [mob for mob in pool if all(test(mob) for test in self._tests) and self._is_in_area(mob, (x, y, z))]
        if self._sort == "random":
            source.world.random.shuffle(found)
        elif self._sort != "arbitrary":
            found.sort(key=lambda mob: math.dist(mob.position, (x, y, z)), reverse=self._sort == "furthest")
        return found[: self.limit]

    def _is_in_area(self, mob: Mob, origin: Point) -> bool:
        if not self._distance[0] <= math.dist(mob.position, origin) <= self._distance[1]:
            return False
        if not self._numbers.keys() & {"dx", "dy", "dz"}:
            return True
        (x, y, z), (dx, dy, dz) = origin, (self._numbers.get(axis, 0) for axis in ("dx", "dy", "dz"))
        low = (x + min(dx, 0), y + min(dy, 0), z + min(dz, 0))
        return mob.touches(low, (x + max(dx, 0) + 1, y + max(dy, 0) + 1, z + max(dz, 0) + 1))
