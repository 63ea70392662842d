"""Which claims of other plugins hold: all but those that `guard.allow-claims` names."""

from __future__ import absolute_import, division, print_function, unicode_literals

from typing import Sequence

from utilityagent.messages.claims import cannot_answer, label, wholly_claimed
from utilityagent.util.errors import BadInput, OffLimits
from utilityagent.util.text import lowered, plain, suggestion
from utilityagent.world.claims import Claim, Claims
from utilityagent.world.host import VillageHost

PROTECTION_PLUGINS = ("WorldGuard", "GriefPrevention", "Towny", "Lands")


def claims_in_force(host, allowed):
    # type: (VillageHost, Sequence[str]) -> Claims
    """As of now. Raises `OffLimits` if a plugin cannot answer."""
    entries = set(map(_folded, allowed))
    claims = [it for it in host.claims() if entries.isdisjoint([_folded(it.plugin), _folded(label(it))])]
    for claim in claims:
        if claim.fault:
            raise OffLimits(cannot_answer(claim))
    return Claims(claims)


def claims_to_plan_around(host, allowed):
    # type: (VillageHost, Sequence[str]) -> Claims
    """It also raises `OffLimits` if they leave nowhere to work, so that no model is paid to be refused."""
    claims = claims_in_force(host, allowed)
    around = claims.enclosing(lambda some: some.share_of(host.box) == 1)
    if around:
        raise OffLimits(wholly_claimed(around))
    return claims


def why_claimed(claim):
    # type: (Claim) -> str
    return "on land that %s protects (guard.allow-claims)" % claim.plugin


def check_allowed(allowed):
    # type: (Sequence[str]) -> None
    for entry in allowed:
        plugin = plain(entry.partition("/")[0], 40)
        if lowered(plugin) not in map(lowered, PROTECTION_PLUGINS):
            raise BadInput(
                "guard.allow-claims: %s is not one of %s.%s Write a plugin, such as Towny, or one of its claims, such"
                " as Towny/Riverside." % (plugin, ", ".join(PROTECTION_PLUGINS), suggestion(plugin, PROTECTION_PLUGINS))
            )


def _folded(entry):
    # type: (str) -> str
    return "/".join(lowered(plain(part)) for part in entry.split("/"))
