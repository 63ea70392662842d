"""Actions that heal and cure."""

from __future__ import absolute_import, division, print_function, unicode_literals

from typing import List

from utilityagent.actions.definition import CARETAKING, ActionContext, Choice, Work, action, tagged
from utilityagent.actions.targets import each_kind, in_words, kinds_of, nearest_to, touchable
from utilityagent.guard.protection import why_not_cure
from utilityagent.minecraft.creatures import instant_cure
from utilityagent.util.errors import Refusal
from utilityagent.world.host import Entity


def _healable(context):
    # type: (ActionContext) -> List[Entity]
    return [creature for creature in touchable(context, healing=True) if creature.is_friendly and creature.is_hurt]


HURT = Choice("creature", lambda context: kinds_of(_healable(context)) + ["all"] * bool(_healable(context)), "all")


@tagged(CARETAKING)
@action("heal or repair hurt creatures", [HURT])
def heal(context, creature):
    # type: (ActionContext, str) -> Work
    hurt = [it for it in _healable(context) if creature in ("all", it.kind) and it.kind in context.view.ids.entities]
    if not hurt:
        raise Refusal("Nobody is hurt any more.")
    commands = []
    for kind, selector in zip(kinds_of(hurt), each_kind(context, hurt)):
        missing = max(it.max_health - it.health for it in hurt if it.kind == kind)
        amplifier = next(level for level in range(12) if 4 << level >= missing)
        commands.append("effect give %s %s 1 %d" % (selector, instant_cure(kind), amplifier))
    return Work(commands, words="Heal %s, to bring them back to full health" % in_words(hurt))


def _curable(context):
    # type: (ActionContext) -> List[Entity]
    patients = [it for it in context.creatures if it.kind == "zombie_villager" and "curing" not in it.marks]
    return [it for it in patients if not why_not_cure(context.policy, context.view, it)]


@tagged(CARETAKING)
@action("cure zombie villagers", applies=lambda context: bool(_curable(context)))
def cure(context):
    # type: (ActionContext) -> Work
    """At once, since a golden apple's minutes are longer than a zombie lasts in the morning sun."""
    patients = _curable(context)
    if not patients:
        raise Refusal("There is no zombie villager left to cure.")
    words = "Cure %s, to bring them back to village life" % in_words(patients)
    return Work(["data merge entity %s {ConversionTime:1}" % nearest_to(it) for it in patients], words=words)


ACTIONS = [heal, cure]
