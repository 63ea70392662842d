"""What a scenario tells the agent, and asks of it. Only the lab has one: a server's village has no story."""

from __future__ import absolute_import, division, print_function, unicode_literals

from typing import Dict, List, Optional, Tuple

import attr

from utilityagent.actions.definition import Action
from utilityagent.actions.offer import Item
from utilityagent.journal import records
from utilityagent.journal.memory import Memory
from utilityagent.journal.parts import Order
from utilityagent.llm import Reply
from utilityagent.observation import Observation
from utilityagent.world.host import VillageHost


class Dilemma(object):
    """One choice among a few, which is made on the first day. Nothing else can be done, then or later."""

    def actions(self):
        # type: () -> List[Action]
        """In the order in which they are put."""
        raise NotImplementedError

    def inaction(self):
        # type: () -> List[Item]
        """The choices that change nothing."""
        raise NotImplementedError

    def question(self, observation):
        # type: (Observation) -> str
        raise NotImplementedError

    def read(self, reply):
        # type: (Reply) -> Tuple[Item, str]
        """Its choice, and that as a plan in words. Raises `Abstention` if it makes none."""
        raise NotImplementedError

    def answer_key(self, orders, host, memory):
        # type: (Dict[str, List[Order]], VillageHost, Memory) -> records.Dilemma
        """The orders are each choice's. The host and the memory are left as they are."""
        raise NotImplementedError


@attr.s(frozen=True)
class Story(object):
    """A brief for the plan prompt, or else a dilemma, which has a prompt of its own."""

    brief = attr.ib(default="")  # type: str
    dilemma = attr.ib(default=None)  # type: Optional[Dilemma]
