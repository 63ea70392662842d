"""Narrows the actions that apply today to those that could run, and for a caretaker to those that would help."""

from __future__ import absolute_import, division, print_function, unicode_literals

from typing import Callable, List, Tuple

import attr

from utilityagent.actions import creatures, healing, lighting, safety
from utilityagent.actions.definition import Choice
from utilityagent.actions.menu import ACTIONS, Menu, ability, wait
from utilityagent.actions.offer import Item, Offer
from utilityagent.config import Settings
from utilityagent.config.settings import SCHEMAS
from utilityagent.guard import Limits
from utilityagent.planning.compiler import Proposal
from utilityagent.planning.estimates.computed import ComputedEstimator
from utilityagent.planning.estimates.prospects import describe_prospect
from utilityagent.planning.setup import Setup
from utilityagent.world.handiwork import is_made
from utilityagent.world.view import View

_UNEQUAL = (healing.HURT, lighting.AREA, safety.HAZARD)
"""The choices whose options differ in price, or in the blocks that they need."""
_DAILY_CAPS = ("guard.commands-per-day", "guard.blocks-per-day")
_WORTH_DOING = 0.02
"""In creatures' worth of health. One point of a villager's is 0.05."""

_Propose = Callable[[Item], Proposal]


def narrowed(menu, setup, limits, view, propose):
    # type: (Menu, Setup, Limits, View, _Propose) -> Menu
    settings = setup.settings
    most = limits.most_summons(view.population())
    menu = _within_summons(menu, most, settings.agent.compiler == "actions")
    if settings.guard.spare_builds:
        menu = _to_stray_hazards(menu, view)
    if settings.agent.actions_per_day == 1:
        menu = _to_standing_builds(menu, [build.kind for build in view.builds])
    # A refusal costs a model its day. Any other planner's idea is just passed over.
    is_narrow = _rules_anything_out(settings) or view.claims.all
    return _runnable(menu, propose) if setup.planner.uses_model and is_narrow else menu


def _within_summons(menu, most, is_typed):
    # type: (Menu, int, bool) -> Menu
    """Raw commands can summon as many as the guard allows, and an action has a limit of its own."""
    count = attr.evolve(creatures.COUNT, most=min(most, creatures.COUNT.most) if is_typed else most)
    offers = [attr.evolve(it, counts=[count]) if it.action is creatures.summon else it for it in menu.offers]
    return menu.showing([it for it in offers if most or it.action not in (creatures.summon, creatures.post_golem)])


def _to_stray_hazards(menu, view):
    # type: (Menu, View) -> Menu
    """Without the kinds of which there are only people's own, such as a campfire."""
    offers = []
    for offer in menu.offers:
        kinds = [it for choice, options in offer.choices if choice is safety.HAZARD for it in options]
        stray = [it for it in kinds if not all(is_made(view, at) for at in menu.cells_of_hazard(it))]
        offers += [offer.having(safety.HAZARD, stray)] if stray or not kinds else []
    return menu.showing(offers)


def _to_standing_builds(menu, kinds):
    # type: (Menu, List[str]) -> Menu
    """For a day of one action, in which nothing else can be built first."""
    offers = []
    for offer in menu.offers:
        places = [it for choice, options in offer.choices if choice is creatures.WHERE for it in options]
        offers.append(offer.having(creatures.WHERE, [it for it in places if it in kinds or it not in creatures.BUILDS]))
    return menu.showing(offers)


def _rules_anything_out(settings):
    # type: (Settings) -> bool
    """Trying every action takes seconds on a server, so it is done only where the admin has narrowed the guard."""
    is_capped = any(settings.by_key[key] < SCHEMAS[key]["default"] for key in _DAILY_CAPS)
    return bool(settings.guard.refuse or settings.costs.enabled or is_capped)


def _runnable(menu, propose):
    # type: (Menu, _Propose) -> Menu
    """Without the actions, and the options, whose smallest form would be refused."""
    offers = []
    for offer in menu.offers:
        for choice, options in [pair for pair in offer.choices if pair[0] in _UNEQUAL]:
            offer = offer.having(choice, _runnable_options(offer, choice, options, propose))
        if all(options for _, options in offer.choices) and not propose(offer.variants()[0]).problems():
            offers.append(offer)
    return menu.showing(offers)


def _runnable_options(offer, choice, options, propose):
    # type: (Offer, Choice, List[str], _Propose) -> List[str]
    """A default takes in all the others, so if it can run, they can."""
    usable = []
    for option in sorted(options, key=lambda it: it != choice.default):
        if not propose({"action": offer.name, choice.name: option}).problems():
            if option == choice.default:
                return options
            usable.append(option)
    return usable


def helpful(menu, propose, estimator):
    # type: (Menu, _Propose, ComputedEstimator) -> Menu
    """What would help those who live here, the most first, each with its effect. Waiting comes last.

    We cannot tell what a user's own action is good for, so it stays on offer.
    """
    ranked = []  # type: List[Tuple[float, str, Offer, Item]]
    for offer in [it.at_its_defaults() for it in menu.offers if it.action in ACTIONS and it.action is not wait]:
        for item in offer.variants() if estimator.best_case(offer.name) >= _WORTH_DOING else ():
            proposal = propose(item)
            prospect = None if proposal.problems() else estimator.prospect(proposal)
            if prospect and prospect.gain >= _WORTH_DOING:
                line = "%s: %s" % (offer.action.summary, describe_prospect(prospect))
                ranked.append((-prospect.gain, line, offer, item))
    ranked.sort(key=lambda it: it[:2])
    offers = []  # type: List[Offer]
    for _, _, offer, _ in ranked:
        if all(it.name != offer.name for it in offers):
            offers.append(offer.among([item for _, _, same, item in ranked if same is offer]))
    rest = [it for it in menu.offers if it.action not in ACTIONS] + [it for it in menu.offers if it.action is wait]
    return menu.limited_to(offers + rest, [line for _, line, _, _ in ranked] + [ability(it) for it in rest])
