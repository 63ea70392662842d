"""Pieces of sentences that prompts, chat and reports share."""

from __future__ import absolute_import, division, print_function, unicode_literals

from typing import Callable, Dict, List, Tuple

from utilityagent.observation import DARK, DROP
from utilityagent.util.geometry import Position, direction, distance
from utilityagent.util.text import counted, listed, plain, spaced

_HARMS = {
    "agent": "you",
    "drown": "drowning",
    "fall": "a fall",
    "freeze": "freezing",
    "generic": "an injury",
    "generic_kill": "a command",
    "hot_floor": "magma",
    "in_fire": "fire",
    "in_wall": "suffocation",
    "magic": "poison or harming",
    "on_fire": "burning",
    "player": "a player",
    "unknown": "an unknown cause",
}


def fitted(lines, budget, left_out):
    # type: (List[str], int, Callable[[int], str]) -> str
    """As many of the first lines as fit, as a list. `left_out` is given their number, and words the rest."""
    shown, used = 0, 0
    for line in lines:
        used += len(line) + 3
        if shown and used > budget:
            break
        shown += 1
    kept = lines[:shown] + (["not listed, to save space: " + left_out(shown)] if shown < len(lines) else [])
    return "\n".join("- " + line for line in kept) or "none"


def bearing(position, center):
    # type: (Position, Position) -> str
    away = distance((position[0], 0, position[2]), (center[0], 0, center[2]))
    return "%d blocks %s" % (away, direction(center, position)) if away >= 3 else "at the center"


def where(position, center):
    # type: (Position, Position) -> str
    return "%s (%s)" % (bearing(position, center), " ".join("~%d" % (a - b) for a, b in zip(position, center)))


def hazard_name(name):
    # type: (str) -> str
    return {DARK: "dark ground", DROP: "unfenced drop"}.get(name) or name_of(name)


def name_of(identifier):
    # type: (str) -> str
    """A data pack can make up ids, so their length is not trusted."""
    return plain(spaced(identifier), 32)


def harm(cause):
    # type: (str) -> str
    return _HARMS.get(cause) or name_of(cause)


def commonest(counts):
    # type: (Dict[str, int]) -> List[Tuple[str, int]]
    return sorted(counts.items(), key=lambda pair: (-pair[1], pair[0]))


def headcount(counts, most, others="of other kinds"):
    # type: (Dict[str, int], int, str) -> str
    """Such as "3 villagers, 1 cat and 2 of other kinds". One kind more is no longer than that, so it is named."""
    ranked = commonest(counts)
    shown = len(ranked) if len(ranked) == most + 1 else most
    rest = sum(count for _, count in ranked[shown:])
    words = [counted(count, name_of(kind)) for kind, count in ranked[:shown]]
    words += ["%d %s" % (rest, others)] if rest else []
    return " and ".join(part for part in (", ".join(words[:-1]), "".join(words[-1:])) if part)


def names(counts, most):
    # type: (Dict[str, int], int) -> str
    return listed([name_of(name) for name, _ in commonest(counts)], most)
