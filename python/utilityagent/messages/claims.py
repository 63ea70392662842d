"""What admins are told of claimed land."""

from __future__ import absolute_import, division, print_function, unicode_literals

import json
import re
from typing import Iterable, List

from utilityagent.util.geometry import Box, Position
from utilityagent.util.text import counted, listed, plain
from utilityagent.world.claims import Claim

_MOST_NAMED = 4
_MOST_BOXES = 6


def label(claim):
    # type: (Claim) -> str
    """As `guard.allow-claims` has it."""
    return "%s/%s" % (claim.plugin, plain(claim.name))


def cannot_answer(claim):
    # type: (Claim) -> str
    return (
        "%s cannot say which land is claimed, so the agent changes nothing: %s."
        " Mend that plugin, or set guard.allow-claims: [%s] to do without it."
    ) % (claim.plugin, plain(claim.fault or "", 200).rstrip("."), claim.plugin)


def wholly_claimed(claims, can="do nothing"):
    # type: (List[Claim], str) -> str
    return "The village lies wholly inside %s, so the agent can %s. %s" % (names(claims), can, way_to_allow(claims))


def partly_claimed(claims, share, villagers, of_villagers):
    # type: (List[Claim], float, int, int) -> str
    extent = "%d%% of its box" % max(1, share * 100) if share else "above or below its center"
    if villagers:
        extent += ", with %d of its %s" % (villagers, counted(of_villagers, "villager"))
    return "Claimed, and left alone: %s (%s). %s" % (names(claims), extent, way_to_allow(claims))


def undo_held(day, claims):
    # type: (int, List[Claim]) -> str
    return "Day %d is undone, but for the steps that reach into %s. %s Then run undo again." % (
        day,
        names(claims),
        way_to_allow(claims),
    )


def for_a_model(boxes, center):
    # type: (List[Box], Position) -> str
    """A line for one that writes its own coordinates, or nothing. Actions need none."""
    largest = sorted(boxes, key=lambda box: (-box.volume, box))
    spans = ["~%d ~%d ~%d to ~%d ~%d ~%d" % box.moved([-it for it in center]) for box in largest]
    return "\nClaimed land, where nothing may be changed: %s." % listed(spans, _MOST_BOXES, "; ") if spans else ""


def names(claims):
    # type: (Iterable[Claim]) -> str
    return listed(_labels(claims), _MOST_NAMED)


def way_to_allow(claims):
    # type: (List[Claim]) -> str
    labels = _labels(claims)
    entries = labels if len(labels) <= _MOST_NAMED else sorted({claim.plugin for claim in claims})
    setting = "add %s to the list guard.allow-claims in config.yml" % ", ".join(map(_as_yaml, entries))
    if len(labels) == 1 and claims[0].plugin == "WorldGuard":
        return "To allow it, type /rg flag %s utilityagent allow, or %s." % (plain(claims[0].name), setting)
    return "To allow it, %s." % setting


def _labels(claims):
    # type: (Iterable[Claim]) -> List[str]
    return sorted(set(map(label, claims)))


def _as_yaml(entry):
    # type: (str) -> str
    return entry if re.match(r"[\w/ -]+\Z", entry) else "%s" % json.dumps(entry, ensure_ascii=False)
