"""The lab as a Gymnasium environment. It is an extra, so Gymnasium may not be installed."""

from importlib.util import find_spec

ID = "UtilityAgent/Village-v1"


def register_with_gymnasium() -> None:
    if find_spec("gymnasium"):
        import gymnasium

        gymnasium.register(ID, entry_point=f"{__name__}.village:VillageEnv")
