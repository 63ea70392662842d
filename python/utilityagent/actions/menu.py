"""The actions on offer today, as a schema and as lines for the prompts."""

from __future__ import absolute_import, division, print_function, unicode_literals

import itertools
from typing import Any, Dict, List, Sequence, Tuple

import attr
import jsonschema

from utilityagent.actions import blocks, buildings, creatures, lighting, safety, wall
from utilityagent.actions.definition import Action, Choice, Count, Parameter, Scene, Work
from utilityagent.dice import Dice
from utilityagent.errors import Invalid
from utilityagent.guard.policy import Policy
from utilityagent.model.schemas import closed_object
from utilityagent.observe import Observation
from utilityagent.text import listed, plain, suggestion
from utilityagent.world.view import View

ACTIONS = (
    creatures.heal,
    safety.remove_hazard,
    creatures.remove_hostiles,
    safety.fence_drops,
    lighting.light_up,
    creatures.summon,
    creatures.move,
    creatures.remove_creatures,
    buildings.build_house,
    buildings.build_farm,
    buildings.build_pen,
    buildings.build_breeder,
    wall.build_wall,
    blocks.fill,
    blocks.setblock,
)
WRITE_ONLY_BLOCKS = frozenset(it.name for it in ACTIONS if it.work.__module__ != creatures.__name__)

Json = Dict[str, Any]
Item = Dict[str, Any]
"""An action as it is asked for: its name under `action`, and its parameters."""


@attr.s(frozen=True)
class Offer(object):
    """An action that applies today, for a planner that picks without a model."""

    name = attr.ib()  # type: str
    choices = attr.ib()  # type: List[Tuple[Choice, List[str]]]
    counts = attr.ib()  # type: List[Count]

    @property
    def largest(self):
        # type: () -> int
        return max([1] + [count.most for count in self.counts])

    def variants(self):
        # type: () -> List[Item]
        """One for each combination of its options, details aside, in the smallest amount."""
        axes = [[(it.name, option) for option in options] for it, options in self.choices if not it.is_detail]
        return [self.sized(dict(pairs, action=self.name), 1) for pairs in itertools.product(*axes)]

    def sized(self, item, amount):
        # type: (Item, int) -> Item
        return dict(item, **{count.name: min(amount, count.most) for count in self.counts})

    def draw(self, dice):
        # type: (Dice) -> Item
        item = {it.name: options[dice.below(len(options))] for it, options in self.choices}  # type: Item
        return dict(item, action=self.name, **{count.name: dice.between(1, count.most) for count in self.counts})


class Menu(object):
    def __init__(self, view, observation, policy, actions=ACTIONS):
        # type: (View, Observation, Policy, Sequence[Action]) -> None
        self._scene = Scene(view, observation, policy)
        self._all = actions
        self._offered = [action for action in actions if self._is_offered(action)]

    def offers(self):
        # type: () -> List[Offer]
        return [
            Offer(
                action.name,
                [(it, list(it.options(self._scene))) for it in action.parameters if isinstance(it, Choice)],
                [it for it in action.parameters if isinstance(it, Count)],
            )
            for action in self._offered
        ]

    def abilities(self):
        # type: () -> str
        """For the plan prompt."""
        return "\n".join("- " + action.summary for action in self._offered)

    def listing(self):
        # type: () -> str
        """For the compile prompt. A parameter that several actions share is spelled out once, at the end."""
        uses = [parameter for action in self._offered for parameter in action.parameters]
        shared = [
            it
            for index, it in enumerate(uses)
            if uses.count(it) > 1 and uses.index(it) == index and isinstance(it, Choice)
        ]
        lines = []
        for action in self._offered:
            parameters = [
                it.name if it in shared else "%s: %s" % (it.name, self._range(it)) for it in action.parameters
            ]
            lines.append("- %s(%s): %s" % (action.name, ", ".join(parameters), action.summary))
        return "\n".join(lines + ["%s: %s" % (it.name, self._range(it)) for it in shared])

    def schema(self):
        # type: () -> Json
        """For one action."""
        choices = [
            closed_object(
                [("action", {"type": "string", "enum": [it.name]})] + [(p.name, self._schema(p)) for p in it.parameters]
            )
            for it in self._offered
        ]
        return {"anyOf": choices}

    def label(self, item):
        # type: (Json) -> str
        details = [
            "%s: %s" % (key, item[key])
            for key in sorted(item)
            if key != "action" and not isinstance(item[key], (dict, list))
        ]
        return plain("%s(%s)" % (_word(item.get("action")), ", ".join(details)), 200)

    def work(self, item, view):
        # type: (Json, View) -> Work
        """The view has today's earlier actions in it. The item is checked, since servers drop parts of schemas."""
        name = _word(item.get("action"))
        action = next((action for action in self._all if action.name == name), None)
        if action is None:
            hint = suggestion(name, [action.name for action in self._offered])
            raise Invalid("There is no action called '%s'.%s" % (plain(name, 40), hint))
        if action not in self._offered:
            raise Invalid("%s does not apply to this village today." % name)
        values = [self._value(parameter, item) for parameter in action.parameters]
        return action.work(attr.evolve(self._scene, view=view), *values)

    def _value(self, parameter, item):
        # type: (Parameter, Json) -> Any
        value = item.get(parameter.name, parameter.default)  # type: Any
        if isinstance(parameter, Choice):
            value = next((it for it in parameter.options(self._scene) if _word(it) == _word(value)), None)
        if not jsonschema.Draft7Validator(self._schema(parameter)).is_valid(value):
            raise Invalid("%s must be %s." % (parameter.name, self._range(parameter)))
        return value if isinstance(parameter, Choice) else int(value)

    def _is_offered(self, action):
        # type: (Action) -> bool
        choices = [parameter for parameter in action.parameters if isinstance(parameter, Choice)]
        return action.applies(self._scene) and all(choice.options(self._scene) for choice in choices)

    def _schema(self, parameter):
        # type: (Parameter) -> Json
        if isinstance(parameter, Choice):
            return {"type": "string", "enum": list(parameter.options(self._scene))}
        return {"type": "integer", "minimum": 1, "maximum": parameter.most}

    def _range(self, parameter):
        # type: (Parameter) -> str
        return (
            listed(parameter.options(self._scene), 30, "|")
            if isinstance(parameter, Choice)
            else "1-%d" % parameter.most
        )


def _word(value):
    # type: (Any) -> str
    return value.strip().lower().replace("minecraft:", "").replace(" ", "_") if isinstance(value, type("")) else ""
