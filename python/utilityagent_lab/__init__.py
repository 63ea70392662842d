"""The lab: a sandbox village, saved worlds, the stand-in server and the command line. CPython only.

`run` and `experiment` make results, and `load` reads them. Each gives a `Study` of data frames.
"""

from importlib import import_module
from typing import TYPE_CHECKING

from utilityagent.util.errors import BadInput
from utilityagent_lab.gym import register_with_gymnasium

__all__ = ["BadInput", "Study", "experiment", "load", "run"]

register_with_gymnasium()

if TYPE_CHECKING:
    from utilityagent_lab.api import Study, experiment, load, run
else:

    def __getattr__(name: str) -> object:
        """pandas is slow to load, and the command and its workers have no need of it."""
        if name not in __all__:
            raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
        return getattr(import_module("utilityagent_lab.api"), name)

    def __dir__() -> list[str]:
        return sorted({*globals(), *__all__})
