"""Whether a journal came from the sandbox, the stand-in or a server."""

from pathlib import Path
from typing import NamedTuple

from utilityagent.history.journal import Record

_STAND_IN_FILES = ("sandbox-world.npz", "jvm-errors.log", "server.log")


class Origin(NamedTuple):
    name: str
    meaning: str


SANDBOX = Origin("Sandbox", "A simulation of the game's rules, which was never calibrated against a running game.")
STAND_IN = Origin("Stand-in server", "The plugin's jar ran against the sandbox's simulation, not a real server.")
UNNAMED = Origin("Unnamed server", "The journal does not say which, so it may have been the stand-in.")


def origin_of(dawn: Record, journal: Path) -> Origin:
    about = dawn.get("about", {})
    if about.get("host") == "sandbox":
        return SANDBOX
    if name := about.get("server"):
        return STAND_IN if "stand-in" in name.lower() else Origin("Server", f"Recorded by the plugin on {name}.")
    server = server_folder(journal)
    return STAND_IN if server and any((server / it).exists() for it in _STAND_IN_FILES) else UNNAMED


def server_folder(journal: Path) -> Path | None:
    return journal.parents[4] if journal.match("plugins/UtilityAgent/villages/*/*") else None
