"""How badly a village needs help, on one scale for all villages, and without asking a model."""

from __future__ import absolute_import, division, print_function, unicode_literals

import attr

from utilityagent.actions.menu import wait
from utilityagent.agent.preview import imagine_dawn
from utilityagent.agent.reading import survey
from utilityagent.agent.village import Village
from utilityagent.ethics import Ethics
from utilityagent.ethics.frameworks import residents
from utilityagent.planning import Drafter

_LEAST = 0.001
"""For a village that could be helped in some way that this scale does not see."""


def need_of(village):
    # type: (Village) -> float
    """In creatures' worth of health: what the residents lack, and what they stand to lose in a day.

    It is 0 if a caretaker would find nothing worth doing. Villages may differ in preset and ethics, so neither counts.
    """
    host, journal, ethics = village.host, village.journal, Ethics(residents, village.settings.weights)
    seen = survey(host, village.setup, journal, None, news_of=journal.memory.day_count)
    setup = attr.evolve(village.setup, settings=village.settings.changed({"preset": "caretaker"}), ethics=ethics)
    drafter = Drafter(seen, setup, host, village.model, imagine_dawn(seen, village.setup, host, journal.memory))
    if all(offer.action is wait for offer in drafter.menu.offers):
        return 0.0
    healed = [attr.evolve(it, health=it.max_health) for it in seen.creatures]
    bitten = sum(it.id in seen.view.roster.bitten for it in seen.creatures)
    lacking = ethics.utility(healed) - ethics.utility(seen.creatures) + bitten
    return max(_LEAST, lacking + drafter.estimator.harm_at_stake())
