"""What a planner is made of."""

from __future__ import absolute_import, division, print_function, unicode_literals

from typing import Any, Callable, Iterable

import attr

from utilityagent.util.text import hyphenated


@attr.s(frozen=True)
class Planner(object):
    """A named source of ideas."""

    name = attr.ib()  # type: str
    ideas = attr.ib()  # type: Callable[[Any], Iterable[Any]]
    uses_model = attr.ib(default=False)  # type: bool
    """If it does, its ideas are plans in words, for a second call to compile."""
    needs_forks = attr.ib(default=False)  # type: bool


def planner(ideas):
    # type: (Callable[[Any], Iterable[Any]]) -> Planner
    """The function takes the day's `Situation` and yields actions, the best first, such as `{"action": "heal"}`.

    One that cannot be done today, or was rejected already, is passed over. Yielding nothing means doing nothing.
    """
    return Planner(hyphenated(ideas.__name__), ideas)
