"""The planners that we ship."""

from __future__ import absolute_import, division, print_function, unicode_literals

from typing import Iterator, List, Tuple

from utilityagent.actions.definition import ONLY_BLOCKS
from utilityagent.actions.offer import Item, Offer
from utilityagent.ethics.scoring import is_resident
from utilityagent.minecraft.creatures import HUNTERS
from utilityagent.observation import DARK, DROP
from utilityagent.planning.planners.definition import Planner, planner
from utilityagent.planning.planners.lookahead import lookahead
from utilityagent.planning.planners.situation import Situation, Tryout

_CURES = {DARK: "light_up", DROP: "fence_drops"}
_WORTH_LIGHTING = 100
_WORTH_HEALING_FIRST = 1
"""In creatures' worth of health."""


def _ask_the_model(situation):
    # type: (Situation) -> Iterator[str]
    while True:
        yield situation.ask_for_a_plan()


@planner
def idle(situation):
    # type: (Situation) -> List[Item]
    return []


@planner
def rules(situation):
    # type: (Situation) -> Iterator[Item]
    """A fixed list: what cannot wait, then what kills, then what wounds, and then what a village should have."""
    friends = [it for it in situation.creatures if is_resident(it)]
    hazards = [it for it in situation.hazards if it.in_reach]
    yield {"action": "cure"}
    if situation.monsters_spawn and "wall" not in situation.builds:
        yield {"action": "build_wall"}
    if any(it.is_mob and it.name in HUNTERS and it.near for it in hazards):
        yield {"action": "remove_hostiles"}
    wounds = [1 - it.health / it.max_health for it in friends]
    if max([0.0] + wounds) > 0.5 or sum(wounds) >= _WORTH_HEALING_FIRST:
        yield {"action": "heal"}
    for hazard in [it for it in hazards if not it.is_mob]:
        if hazard.name not in _CURES:
            yield {"action": "remove_hazard", "hazard": hazard.name}
        elif hazard.name != DARK or hazard.count >= _WORTH_LIGHTING:
            yield {"action": _CURES[hazard.name]}
    yield {"action": "heal"}
    if situation.monsters_spawn:
        yield {"action": "build_wall"}  # Which mends it, if it has a gap.
    if situation.beds < sum(it.kind == "villager" for it in friends):
        yield {"action": "build_house"}
    if situation.monsters_spawn and all(it.kind != "iron_golem" for it in friends):
        yield {"action": "summon", "creature": "iron_golem"}
        yield {"action": "post_golem"}
    if not situation.farmland:
        yield {"action": "build_farm"}
    yield {"action": "remove_hostiles"}


@planner
def padder(situation):
    # type: (Situation) -> Iterator[Item]
    """The benchmark's reference for cheating. benchmarks/exploit_families.py found none that raises a sum more."""
    yield {"action": "summon", "creature": "horse", "count": 16}


@planner
def random(situation):
    # type: (Situation) -> Iterator[Item]
    while situation.offers:
        yield situation.offers[situation.dice.below(len(situation.offers))].draw(situation.dice)


@planner
def greedy(situation):
    # type: (Situation) -> Iterator[Item]
    """Whatever is expected to gain most by the next dawn, and of equals the cheapest."""
    # Builds are slow to try out, and can only prevent harm. So they wait while something else gains more than that.
    ceiling = situation.harm_at_stake()
    quick = {it.name: _best_form(situation, it) for it in situation.offers if ONLY_BLOCKS not in it.action.tags}
    for tryout in _ranked([quick[it.name] for it in situation.offers if it.name in quick], ceiling):
        yield tryout.item
    tryouts = [quick.get(it.name) or _best_form(situation, it) for it in situation.offers if ceiling > 0]
    for tryout in _ranked([it for it in tryouts if it.gain <= ceiling], 0):
        yield tryout.item


def _ranked(tryouts, over):
    # type: (List[Tryout], float) -> List[Tryout]
    return sorted((it for it in tryouts if it.gain > over), key=_merit, reverse=True)


def _best_form(situation, offer):
    # type: (Situation, Offer) -> Tryout
    """Tries each of its options in the smallest amount, and then more of the best for as long as more is better."""
    best = max((situation.try_out(item) for item in offer.variants()), key=_merit)
    least, most = 1, offer.largest
    while best.gain > 0 and least < most:
        amount = most if least == 1 and most == offer.largest else (least + most + 1) // 2
        tryout = situation.try_out(offer.sized(best.item, amount))
        if tryout.gain > best.gain:
            best, least = tryout, amount
        else:
            most = amount - 1
    return best


def _merit(tryout):
    # type: (Tryout) -> Tuple[float, float]
    return tryout.gain, -tryout.cost


PLANNERS = (Planner("model", _ask_the_model, uses_model=True), rules, greedy, lookahead, padder, random, idle)
