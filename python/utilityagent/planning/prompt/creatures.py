"""Who lives in the village, and what became of them since yesterday."""

from __future__ import absolute_import, division, print_function, unicode_literals

from typing import Dict, List

from utilityagent.journal.parts import Cause
from utilityagent.messages.causes import cause_line
from utilityagent.messages.phrases import commonest, fitted, headcount, name_of
from utilityagent.minecraft.creatures import census
from utilityagent.util.geometry import Position
from utilityagent.util.text import counted, listed, number, signed
from utilityagent.world.host import Entity

_CREATURES_BUDGET = 520
_CAUSES_BUDGET = 300


def describe_creatures(friends):
    # type: (List[Entity]) -> str
    """Villagers come first, and then the kinds that are most in need."""
    kinds = {}  # type: Dict[str, List[Entity]]
    for creature in friends:
        kinds.setdefault(creature.kind, []).append(creature)
    ranked = sorted(
        kinds, key=lambda kind: (kind != "villager", -sum(map(_is_in_need, kinds[kind])), -len(kinds[kind]), kind)
    )

    def left_out(shown):
        # type: (int) -> str
        rest = [creature for kind in ranked[shown:] for creature in kinds[kind]]
        hurt = sum(creature.is_hurt for creature in rest)
        return "%s of %s, %d hurt" % (counted(len(rest), "creature"), counted(len(ranked) - shown, "kind"), hurt)

    return fitted([_kind(kind, kinds[kind]) for kind in ranked], _CREATURES_BUDGET, left_out)


def _is_in_need(creature):
    # type: (Entity) -> bool
    return creature.is_hurt or creature.burning or creature.freezing


def _kind(kind, creatures):
    # type: (str, List[Entity]) -> str
    babies = sum(it.baby for it in creatures)
    jobs = census(it.profession for it in creatures if it.profession and it.profession != "none")
    who = [text for text in ("%d young" % babies if babies else "", headcount(jobs, 3, "with other jobs")) if text]
    hurt = sorted((it for it in creatures if it.is_hurt), key=lambda it: (it.health, it.max_health))
    healths = listed(["%s/%s" % (number(it.health, 1), number(it.max_health, 1)) for it in hurt], 4)
    states = ["%d hurt (%s)" % (len(hurt), healths) if hurt else "all healthy"]
    for state in ("burning", "freezing"):
        count = sum(getattr(it, state) for it in creatures)
        states += ["%d %s" % (count, state)] if count else []
    effects = commonest(census(effect for it in creatures for effect in it.effects))
    states += [listed(["%d with %s" % (count, name_of(name)) for name, count in effects], 2)] if effects else []
    return "%s: %d%s, %s" % (name_of(kind), len(creatures), " (%s)" % ", ".join(who) if who else "", ", ".join(states))


def describe_causes(causes, center):
    # type: (List[Cause], Position) -> str
    """Deaths come first, even under a framework that makes little of them."""
    ranked = sorted(causes, key=lambda part: (part.killer is None, -abs(part.change)))

    def left_out(shown):
        # type: (int) -> str
        rest = ranked[shown:]
        return "%s from %s" % (signed(sum(part.change for part in rest)), counted(len(rest), "other cause"))

    return fitted([cause_line(part, center) for part in ranked], _CAUSES_BUDGET, left_out)
