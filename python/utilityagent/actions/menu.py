"""The actions on offer today, as a schema and as lines for the prompts."""

from __future__ import absolute_import, division, print_function, unicode_literals

import copy
from typing import Any, List, Optional, Sequence, Tuple

import attr
import jsonschema

from utilityagent.actions import blocks, buildings, creatures, healing, lighting, safety, wall
from utilityagent.actions.definition import (
    CARETAKING,
    NOT_OTHERWISE,
    Action,
    ActionContext,
    Choice,
    Count,
    Parameter,
    Work,
    action,
    tagged,
)
from utilityagent.actions.offer import Item, Offer
from utilityagent.guard.policy import Policy
from utilityagent.llm.schemas import closed_object
from utilityagent.observation import Observation
from utilityagent.util.codec import Json
from utilityagent.util.errors import Invalid
from utilityagent.util.geometry import Position
from utilityagent.util.text import capitalized, listed, lowered, plain, spaced, suggestion
from utilityagent.world.view import View


@tagged(CARETAKING)
@action("wait, and change nothing today")
def wait(context):
    # type: (ActionContext) -> Work
    return Work([], words="Wait, and change nothing today")


ACTIONS = [it for module in (healing, safety, lighting, creatures, buildings, wall, blocks) for it in module.ACTIONS]
ACTIONS.append(wait)


def offered_by(preset):
    # type: (str) -> List[Action]
    return [it for it in ACTIONS if (CARETAKING in it.tags if preset == "caretaker" else NOT_OTHERWISE not in it.tags)]


class Menu(object):
    """The actions that apply to the village today, with their options."""

    def __init__(self, view, observation, policy, actions=ACTIONS, deaths=()):
        # type: (View, Observation, Policy, Sequence[Action], Sequence[Position]) -> None
        self._context = context = ActionContext(view, observation, policy, deaths)
        self._actions = actions
        offers = [_offer_of(it, context) for it in actions if it.applies(context)]
        self.offers = self._accepted = [it for it in offers if all(options for _, options in it.choices)]
        self._lines = None  # type: Optional[List[str]]

    def showing(self, offers):
        # type: (List[Offer]) -> Menu
        """One that is not shown can still be asked for, so that the guard can say why not."""
        menu = copy.copy(self)
        menu.offers = offers
        return menu

    def limited_to(self, offers, lines):
        # type: (List[Offer], List[str]) -> Menu
        """With these lines for the plan prompt. A parameter that an offer leaves out has its default."""
        menu = self.showing(offers)
        menu._accepted, menu._lines = offers, lines
        return menu

    def accepts(self, item):
        # type: (Item) -> bool
        return any(it.name == _word(item.get("action")) for it in self._accepted)

    def cells_of_hazard(self, name):
        # type: (str) -> List[Position]
        return safety.cells_of(self._context, name)

    def abilities(self):
        # type: () -> str
        """For the plan prompt."""
        return "\n".join("- " + line for line in self._lines or map(ability, self.offers))

    def listing(self):
        # type: () -> str
        """For the compile prompt. A choice that several actions share is spelled out once, at the end.

        The name follows the purpose, since a small model copies what comes after the words that it recognizes.
        """
        uses = [pair for offer in self.offers for pair in offer.parameters() if isinstance(pair[1], list)]
        names = [name for name, _ in uses]
        shared = [
            it for index, it in enumerate(uses) if 1 < uses.count(it) == names.count(it[0]) and it not in uses[:index]
        ]
        lines = []
        for offer in self.offers:
            parameters = [pair[0] if pair in shared else _spelled(*pair) for pair in offer.parameters()]
            lines.append("- To %s: %s(%s)" % (offer.action.summary, offer.name, ", ".join(parameters)))
        return "\n".join(lines + [_spelled(*pair) for pair in shared])

    def schema(self):
        # type: () -> Json
        """For one action. Those that take the same parameters share a branch, since some providers charge for it."""
        branches = []  # type: List[Tuple[List[Tuple[str, Any]], List[str]]]
        for offer in self.offers:
            if all(parameters != offer.parameters() for parameters, _ in branches):
                branches.append(
                    (offer.parameters(), [it.name for it in self.offers if it.parameters() == offer.parameters()])
                )
        return {
            "anyOf": [
                closed_object([(name, _schema(values)) for name, values in [("action", names)] + parameters])
                for parameters, names in branches
            ]
        }

    def label(self, item):
        # type: (Item) -> str
        details = [
            "%s: %s" % (key, item[key])
            for key in sorted(item)
            if key != "action" and not isinstance(item[key], (dict, list))
        ]
        return plain("%s(%s)" % (_word(item.get("action")), ", ".join(details)), 200)

    def work(self, item, view):
        # type: (Item, View) -> Work
        """The view has today's earlier actions in it. The item is checked, since servers drop parts of schemas."""
        name = _word(item.get("action"))
        if name == wait.name and all(it.name != name for it in self._actions):
            return wait.work(self._context)  # No menu can rule out doing nothing.
        offer = next((it for it in self._accepted if it.name == name), None)
        if offer is None and any(it.name == name for it in ACTIONS + list(self._actions)):
            is_listed = any(it.name == name for it in self._actions)
            why = "does not apply to this village today" if is_listed else "is not on the menu (agent.actions)"
            raise Invalid("%s %s." % (name, why))
        if offer is None:
            hint = suggestion(name, [it.name for it in self.offers])
            raise Invalid("There is no action called '%s'.%s" % (plain(name, 40), hint))
        values = [self._value(parameter, item) for parameter in offer.action.parameters]
        work = offer.action.work(attr.evolve(self._context, view=view), *values)
        return work if work.words else attr.evolve(work, words=_summed_up(offer.action, values))

    def _value(self, parameter, item):
        # type: (Parameter, Item) -> Any
        value = item.get(parameter.name, parameter.default)  # type: Any
        values = list(parameter.options(self._context)) if isinstance(parameter, Choice) else parameter.most
        if isinstance(values, list):
            value = next((it for it in values if _word(it) == _word(value)), None)
        if not jsonschema.Draft7Validator(_schema(values)).is_valid(value):
            raise Invalid("%s must be %s." % (parameter.name, _range(values)))
        return value if isinstance(parameter, Choice) else int(value)


def ability(offer):
    # type: (Offer) -> str
    """Its summary, with the limits and the breadth that a planner could not guess."""
    notes = ["up to %d at once" % count.most for count in offer.counts if offer.action is creatures.summon]
    notes += ["on one side or everywhere" for _, options in offer.choices if "everywhere" in options]
    notes += ["also where the last deaths were" for _, options in offer.choices if creatures.DEATHS in options]
    return offer.action.summary + (" (%s)" % ", ".join(notes) if notes else "")


def _summed_up(action, values):
    # type: (Action, List[Any]) -> str
    """The words for a user's own action."""
    details = ", ".join(spaced("%s: %s" % (it.name, value)) for it, value in zip(action.parameters, values))
    return plain(capitalized(action.summary).rstrip(".") + (" (%s)" % details if details else ""), 200)


def _offer_of(action, context):
    # type: (Action, ActionContext) -> Offer
    choices = [(it, list(it.options(context))) for it in action.parameters if isinstance(it, Choice)]
    return Offer(action, choices, [it for it in action.parameters if isinstance(it, Count)])


def _schema(values):
    # type: (Any) -> Json
    if isinstance(values, list):
        return {"type": "string", "enum": values}
    return {"type": "integer", "minimum": 1, "maximum": values}


def _range(values):
    # type: (Any) -> str
    return listed(values, 30, "|") if isinstance(values, list) else "1-%d" % values


def _spelled(name, values):
    # type: (str, Any) -> str
    return "%s: %s" % (name, _range(values))


def _word(value):
    # type: (Any) -> str
    return lowered(value.strip()).replace("minecraft:", "").replace(" ", "_") if isinstance(value, type("")) else ""
