"""What a plan is expected to change, from the village before it and after its rehearsal, and that in words."""

from __future__ import absolute_import, division, print_function, unicode_literals

import math
from typing import List

import attr

from utilityagent.messages.phrases import hazard_name, headcount
from utilityagent.minecraft.creatures import census
from utilityagent.planning.estimates.harm import Dangers
from utilityagent.util.text import counted, number
from utilityagent.world.host import Entity


@attr.s(frozen=True)
class Outlook(object):
    """The village as it bears on the coming day."""

    creatures = attr.ib()  # type: List[Entity]
    dangers = attr.ib()  # type: Dangers


@attr.s(frozen=True)
class Prospect(object):
    """The village without a plan and with it."""

    before = attr.ib()  # type: Outlook
    after = attr.ib()  # type: Outlook
    gain = attr.ib()  # type: float


def describe_prospect(prospect):
    # type: (Prospect) -> str
    before, after = prospect.before.dangers, prospect.after.dangers
    effects = _for_creatures(prospect.before.creatures, prospect.after.creatures)
    if after.is_sealed and not before.is_sealed:
        effects.append("its gap is closed" if before.wall else "zombies and raiders are shut out")
    for name, count in sorted(before.blocks().items()) if not effects else ():
        left = after.blocks().get(name, 0)
        if left < 0.9 * count:
            effects.append("%s goes from %s to %d" % (hazard_name(name), counted(count, "block"), left))
    effects += ["%s more" % counted(after.beds - before.beds, "bed")] if after.beds > before.beds else []
    return "%s (gain %s)" % ("; ".join(effects) or "less danger", number(prospect.gain))


def _for_creatures(before, after):
    # type: (List[Entity], List[Entity]) -> List[str]
    old, new = ({it.id: it for it in creatures} for creatures in (before, after))
    healed = [it for it in after if it.id in old and it.kind == old[it.id].kind and it.health > old[it.id].health]
    regained = math.fsum(it.health - old[it.id].health for it in healed)
    groups = (
        (healed, "%s regain" + "s" * (len(healed) == 1) + " %s health" % number(regained, 1)),
        ([it for it in after if it.id in old and old[it.id].hostile and not it.hostile], "%s restored"),
        ([it for it in before if it.id not in new], "%s gone"),
        ([it for it in after if it.id not in old], "%s more on guard"),
    )
    return [form % headcount(census(it.kind for it in group), 2) for group, form in groups if group]
