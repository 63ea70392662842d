"""A framework with its weights, applied to the creatures of a village."""

from __future__ import absolute_import, division, print_function, unicode_literals

from typing import Dict, Iterable, List, Optional

import attr

from utilityagent.config import Settings
from utilityagent.ethics.frameworks import FRAMEWORKS, NO_ETHICS, Creature, Framework
from utilityagent.minecraft.creatures import is_passing_through
from utilityagent.util.text import listed, number, rounded, spaced
from utilityagent.world.host import Entity


def is_resident(entity):
    # type: (Entity) -> bool
    """Whether it counts under the default weights."""
    return entity.is_friendly and (entity.made or not is_passing_through(entity.kind, entity.marks))


def _value(framework, counted):
    # type: (Framework, List[Creature]) -> float
    return rounded(framework.value(counted) if counted else framework.empty) + 0.0


class Ethics(object):
    """Computes utility."""

    def __init__(self, framework=FRAMEWORKS[0], weights=None, crowding=0.0, confinement=0.0):
        # type: (Framework, Optional[Dict[str, float]], float, float) -> None
        """The last two are the shares of its welfare that a creature loses to each at its worst."""
        self.framework = framework
        self.weights = weights or {}
        self._crowding = crowding
        self._confinement = confinement

    @staticmethod
    def of(framework, settings):
        # type: (Framework, Settings) -> Ethics
        return Ethics(framework, settings.weights, settings.ethics.crowding, settings.ethics.confinement)

    def under(self, framework):
        # type: (Framework) -> Ethics
        return Ethics(framework, self.weights, self._crowding, self._confinement)

    @property
    def minds_conditions(self):
        # type: () -> bool
        return bool(self._crowding or self._confinement)

    @property
    def is_the_usual(self):
        # type: () -> bool
        return self.framework is FRAMEWORKS[0] and not self.weights and not self.minds_conditions

    def weight(self, entity):
        # type: (Entity) -> float
        return self.weights.get(entity.kind, float(is_resident(entity))) if entity.is_creature else 0.0

    def utility(self, entities, loss=0.0):
        # type: (Iterable[Entity], float) -> float
        """After the friendly ones lose that share of their health."""
        return _value(self.framework, self._counted(entities, loss))

    def by_framework(self, entities):
        # type: (List[Entity]) -> Dict[str, float]
        """With these weights, under each of the frameworks that we ship."""
        counted = self._counted(entities, 0.0)
        return {it.name: _value(it, counted) for it in FRAMEWORKS}

    def stake(self, entities):
        # type: (List[Entity]) -> float
        """The difference between all of them in full health and all at death's door, which sets a framework's scale."""
        best, worst = ([attr.evolve(it, health=it.max_health * share) for it in entities] for share in (1, 0))
        return abs(self.utility(best) - self.utility(worst))

    def explanation(self, present=()):
        # type: (Iterable[Entity]) -> str
        """For the plan prompt."""
        if self.framework is NO_ETHICS:
            return ""
        wild = {
            spaced(it.kind) for it in present if it.is_friendly and not (it.kind in self.weights or is_resident(it))
        }
        weights = ["%s %s" % (spaced(kind), number(weight)) for kind, weight in sorted(self.weights.items())]
        sentences = [self.framework.sentence]
        sentences += ["These kinds have a weight of their own, not 1: %s." % listed(weights, 12)] if weights else []
        sentences += (
            ["Wild ones of these kinds come and go, and count 0: %s." % listed(sorted(wild), 6)] if wild else []
        )
        for share, state in ((self._crowding, "crowded"), (self._confinement, "shut in a small space")):
            if share:
                sentences.append(
                    "A creature that is %s counts as up to %d%% less healthy." % (state, 100 * share + 0.5)
                )
        return " ".join(sentences)

    def _counted(self, entities, loss):
        # type: (Iterable[Entity], float) -> List[Creature]
        """A framework always gets them in one order."""
        return [self._creature(it, loss) for it in sorted(entities, key=lambda it: it.id) if self.weight(it)]

    def _creature(self, entity, loss):
        # type: (Entity, float) -> Creature
        # Health is taken as the journal has it, so that a day can be scored again from there.
        health = min(1.0, rounded(entity.health * (1 if entity.hostile else 1 - loss)) / rounded(entity.max_health))
        welfare = health * (1 - self._crowding * entity.crowding) * (1 - self._confinement * entity.confinement)
        who = entity.id, entity.name, "made" if entity.made else entity.origin
        return Creature(entity.kind, welfare, self.weight(entity), entity.baby, entity.profession, entity.made, *who)
