"""Which creatures an action may touch, and selectors for them."""

from __future__ import absolute_import, division, print_function, unicode_literals

from typing import Iterable, List

from utilityagent.actions.definition import ActionContext
from utilityagent.guard.protection import why_spare_entity
from utilityagent.messages.phrases import headcount
from utilityagent.minecraft.commands import Selector
from utilityagent.minecraft.creatures import census
from utilityagent.world.host import Entity


def touchable(context, healing=False):
    # type: (ActionContext, bool) -> List[Entity]
    view = context.view
    return [it for it in view.creatures() if not why_spare_entity(context.policy, view, it, healing)]


def kinds_of(creatures):
    # type: (Iterable[Entity]) -> List[str]
    return sorted({creature.kind for creature in creatures}, key=lambda kind: (kind != "villager", kind))


def in_words(creatures):
    # type: (Iterable[Entity]) -> str
    return headcount(census(it.kind for it in creatures), 3)


def each_kind(context, creatures):
    # type: (ActionContext, List[Entity]) -> List[str]
    box = context.view.bounds
    span = tuple(high - low for low, high in zip(box.low, box.high))
    return [
        Selector("@e", (kind,), box.low, span).text()
        for kind in kinds_of(creatures)
        if kind in context.view.ids.entities
    ]


def nearest_to(creature):
    # type: (Entity) -> str
    """Picks out one creature, even if it takes a few steps before the command runs."""
    return Selector("@e", (creature.kind,), creature.position, farthest=16, limit=1, sort="nearest").text()
