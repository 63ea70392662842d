"""An action in the forms that it can take today."""

from __future__ import absolute_import, division, print_function, unicode_literals

import itertools
from typing import Any, Dict, List, Tuple

import attr

from utilityagent.actions.definition import Action, Choice, Count
from utilityagent.util.dice import Dice

Item = Dict[str, Any]
"""An action as it is asked for: its name under `action`, and its parameters."""


@attr.s(frozen=True)
class Offer(object):
    """An action, with today's options for each parameter."""

    action = attr.ib()  # type: Action
    choices = attr.ib()  # type: List[Tuple[Choice, List[str]]]
    counts = attr.ib()  # type: List[Count]
    """Each with the most that today allows."""

    @property
    def name(self):
        # type: () -> str
        return self.action.name

    @property
    def largest(self):
        # type: () -> int
        return max([1] + [count.most for count in self.counts])

    def variants(self):
        # type: () -> List[Item]
        """One for each combination of its options, details aside, in the smallest amount."""
        varied = [(it, options) for it, options in self.choices if not (it.is_detail and it.default in options)]
        axes = [[(it.name, option) for option in options] for it, options in varied]
        return [self.sized(dict(pairs, action=self.name), 1) for pairs in itertools.product(*axes)]

    def sized(self, item, amount):
        # type: (Item, int) -> Item
        return dict(item, **{count.name: min(amount, count.most) for count in self.counts})

    def draw(self, dice):
        # type: (Dice) -> Item
        item = {it.name: options[dice.below(len(options))] for it, options in self.choices}  # type: Item
        return dict(item, action=self.name, **{count.name: dice.between(1, count.most) for count in self.counts})

    def having(self, choice, options):
        # type: (Choice, List[str]) -> Offer
        return attr.evolve(self, choices=[(it, options if it is choice else own) for it, own in self.choices])

    def at_its_defaults(self):
        # type: () -> Offer
        """With only the choices that have to be made."""
        return Offer(self.action, [(it, options) for it, options in self.choices if it.default not in options], [])

    def among(self, items):
        # type: (List[Item]) -> Offer
        """With only the options that these take, in their order."""
        taken = [(choice, [item[choice.name] for item in items]) for choice, _ in self.choices]
        return attr.evolve(self, choices=[(choice, sorted(set(them), key=them.index)) for choice, them in taken])

    def parameters(self):
        # type: () -> List[Tuple[str, Any]]
        """In the action's own order: each name, with its list of options or its largest number."""
        ranges = {it.name: options for it, options in self.choices}  # type: Dict[str, Any]
        ranges.update((count.name, count.most) for count in self.counts)
        return [(it.name, ranges[it.name]) for it in self.action.parameters if it.name in ranges]
