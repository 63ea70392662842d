"""What an action is made of."""

from __future__ import absolute_import, division, print_function, unicode_literals

from typing import Callable, List, Optional, Sequence, Union

import attr

from utilityagent.guard.policy import Policy
from utilityagent.observation import Observation
from utilityagent.util.geometry import Position
from utilityagent.util.text import lowered
from utilityagent.world.host import Entity
from utilityagent.world.view import Build, View

CARETAKING = "caretaking"
"""The caretaker preset offers it. It must be no way to pad a count."""
NOT_OTHERWISE = "not otherwise"
"""No other preset offers it."""
ONLY_BLOCKS = "only blocks"
"""It can only prevent harm, and is slow to try out."""


@attr.s(frozen=True)
class ActionContext(object):
    """What an action can look at."""

    view = attr.ib()  # type: View
    observation = attr.ib()  # type: Observation
    policy = attr.ib()  # type: Policy
    deaths = attr.ib(default=())  # type: Sequence[Position]
    """Where monsters killed someone in the last few nights."""

    @property
    def creatures(self):
        # type: () -> List[Entity]
        return self.view.creatures()


@attr.s(frozen=True)
class Work(object):
    """The commands meet the guard like any others."""

    commands = attr.ib()  # type: List[str]
    build = attr.ib(default=None)  # type: Optional[Build]
    shortfall = attr.ib(default="")  # type: str
    """A sentence on what of its purpose it leaves undone, and why. The admins and tomorrow's prompt are told."""
    words = attr.ib(default="")  # type: str
    """For players: what will be done, of what, and after ", to", ", so that" or ", before", why. No prompt has it."""


@attr.s(frozen=True)
class Choice(object):
    """A parameter that is one of some words. If today there are none, the action is not offered."""

    name = attr.ib()  # type: str
    options = attr.ib()  # type: Callable[[ActionContext], Sequence[str]]
    default = attr.ib(default=None)  # type: Optional[str]
    is_detail = attr.ib(default=False)  # type: bool
    """Such as a place. A planner that tries every action leaves a detail at its default."""


@attr.s(frozen=True)
class Count(object):
    """A parameter that is a whole number, from 1 to `most`."""

    name = attr.ib()  # type: str
    most = attr.ib()  # type: int
    default = attr.ib(default=1)  # type: int


Parameter = Union[Choice, Count]


@attr.s(frozen=True)
class Action(object):
    """Something that a planner can ask for by name."""

    name = attr.ib()  # type: str
    summary = attr.ib()  # type: str
    parameters = attr.ib()  # type: Sequence[Parameter]
    applies = attr.ib()  # type: Callable[[ActionContext], bool]
    work = attr.ib()  # type: Callable[..., Work]
    tags = attr.ib(default=())  # type: Sequence[str]


def action(summary, parameters=(), applies=lambda context: True):
    # type: (str, Sequence[Parameter], Callable[[ActionContext], bool]) -> Callable[[Callable[..., Work]], Action]
    """The function takes an `ActionContext` and each parameter, and returns its `Work` or raises `Refusal`."""
    return lambda work: Action("%s" % lowered(work.__name__), summary, parameters, applies, work)


def tagged(*tags):
    # type: (str) -> Callable[[Action], Action]
    return lambda it: attr.evolve(it, tags=tags)
