"""Puts the stand-ins for other plugins on a stand-in server. `make jar` builds them, from src/neighbors/."""

import shutil
from pathlib import Path

from utilityagent.util.geometry import Position

BUILT = Path(__file__).parents[1] / "build/neighbors"
ALL = ("WorldGuard", "GriefPrevention", "Towny", "Lands", "CoreProtect", "PlaceholderAPI")


def install(server: Path, names: tuple[str, ...] = ALL) -> None:
    """Before the server starts. Lands cannot answer until `lands load` is typed."""
    (server / "plugins").mkdir(parents=True, exist_ok=True)
    for name in names:
        shutil.copy(BUILT / f"{name}.jar", server / "plugins")


def some_claims(center: Position, world: str = "world") -> list[str]:
    """Console lines for a claim of each plugin, in the corners of a default box. Regions are in the main world only."""
    x, _, z = center
    return [
        "lands load",
        f"lands claim {world} {x + 44} {z + 44} Meadow",
        f"towny claim {world} {x - 44} {z + 44} Riverside",
        f"gp claim {world} {abs(x) + abs(z)} {x + 36} {z - 60} {x + 60} {z - 36}",
        f"rg diamond plot_{x}_{z} {x - 46} {z - 46} 14",
    ]
