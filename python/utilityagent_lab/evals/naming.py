"""The names by which Inspect's commands and logs know what we register. Each decorator goes under Inspect's own.

Inspect takes a name's prefix from `__module__`. Ours would give `utilityagent_lab/` from a wheel, and none in an
editable install, where it must also be the name of the distribution.
"""

from collections.abc import Callable
from typing import TypeVar

_Factory = TypeVar("_Factory", bound=Callable[..., object])


def ours(factory: _Factory) -> _Factory:
    """Names it `utilityagent/<function>`."""
    factory.__module__ = "utilityagent"
    return factory


def unprefixed(factory: _Factory) -> _Factory:
    """A log records a scorer without its prefix, and `inspect score` looks for it by just that name."""
    factory.__module__ = ""
    return factory
