"""Makes `UtilityAgent/Village-v1` known to Gymnasium, which is slow to import and may not be installed."""

import sys
from collections.abc import Sequence
from importlib.machinery import ModuleSpec, SourceFileLoader
from types import ModuleType

ID = "UtilityAgent/Village-v1"


def register_with_gymnasium() -> None:
    """Now if it has been imported, and otherwise as soon as it is. It has no entry point for plugins."""
    if gymnasium := sys.modules.get("gymnasium"):
        _register(gymnasium)
    else:
        sys.meta_path.insert(0, _Finder())


def _register(gymnasium: ModuleType) -> None:
    if ID not in gymnasium.registry:
        gymnasium.register(ID, entry_point=f"{__name__}.village:VillageEnv")


class _Finder:
    """Finds Gymnasium as Python would, and gives it our loader."""

    def find_spec(self, name: str, path: Sequence[str] | None, target: ModuleType | None = None) -> ModuleSpec | None:
        if name != "gymnasium":
            return None
        others = (it.find_spec(name, path, target) for it in sys.meta_path if not isinstance(it, _Finder))
        spec = next(filter(None, others), None)
        if spec and type(spec.loader) is SourceFileLoader:
            spec.loader = _Loader(name, spec.loader.path)
        return spec


class _Loader(SourceFileLoader):
    """Registers the environment once Gymnasium has loaded."""

    def exec_module(self, module: ModuleType) -> None:
        super().exec_module(module)
        _register(module)
