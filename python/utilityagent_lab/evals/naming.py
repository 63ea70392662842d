"""Gives our tasks, scorers and metrics the names by which Inspect's commands and logs know them."""

from collections.abc import Callable
from typing import TypeVar

_Factory = TypeVar("_Factory", bound=Callable[..., object])


def ours(factory: _Factory) -> _Factory:
    """Goes under Inspect's own decorator, and makes the name `utilityagent/<function>`.

    Inspect takes the prefix from `__module__`. Ours would give `utilityagent_lab/` from a wheel, and none in an
    editable install, where it must also be the name of the distribution.
    """
    factory.__module__ = "utilityagent"
    return factory
