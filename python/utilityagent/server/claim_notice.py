"""What `start` and `status` say of the claims in a village's box."""

from __future__ import absolute_import, division, print_function, unicode_literals

from typing import List

from utilityagent.guard.claims import claims_to_plan_around
from utilityagent.messages.claims import partly_claimed, wholly_claimed
from utilityagent.messages.colors import QUIET, WARNING, colored
from utilityagent.server.adopted import AdoptedVillage
from utilityagent.util.errors import OffLimits


def claim_lines(adopted):
    # type: (AdoptedVillage) -> List[str]
    host = adopted.host
    try:
        claims = claims_to_plan_around(host, adopted.setup.settings.guard.allow_claims)
    except OffLimits as off_limits:
        return [colored(WARNING, "%s" % off_limits)]
    if not claims.all:
        return []
    villagers = [it.position for it in host.entities() if it.kind == "villager" and host.box.contains(it.position)]
    # A box is larger than most villages, so a claim can take in every house and still leave the box's rim.
    around = claims.enclosing(lambda some: bool(some.at(host.box.center)) and all(map(some.at, villagers)))
    if around:
        return [colored(WARNING, wholly_claimed(around, "work only on the land around it"))]
    inside = sum(bool(claims.at(it)) for it in villagers)
    return [colored(QUIET, partly_claimed(claims.all, claims.share_of(host.box), inside, len(villagers)))]
