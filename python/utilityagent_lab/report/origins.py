"""Whether a journal came from the sandbox, the stand-in or a server, and under which of the sandbox's rules."""

from pathlib import Path
from typing import NamedTuple

from utilityagent.journal.records import Dawn
from utilityagent_lab.runs.rules import FIRST_RULES, rule_changes, rules_in
from utilityagent_lab.runs.spec import RUN_FILE
from utilityagent_lab.sandbox.rules import RULES

_STAND_IN_FILES = ("sandbox-world.npz", "jvm-errors.log", "server.log")


class Origin(NamedTuple):
    """Where a run's days took place."""

    name: str
    meaning: str
    rules: int = 0
    """The version of the sandbox's. A live server has none."""

    @property
    def about_rules(self) -> str:
        if not self.rules:
            return ""
        corrected = ", which have since been corrected" if self.rules < RULES else ""
        return f"Made under version {self.rules} of the sandbox's rules{corrected}."


SANDBOX = Origin("Sandbox", "A simulation of the game's rules, which was never calibrated against a running game.")
STAND_IN = Origin("Stand-in server", "The plugin's jar ran against the sandbox's simulation, not a real server.")
UNNAMED = Origin("Unnamed server", "The journal does not say which, so it may have been the stand-in.")


class Origins:
    """Of the days in one journal."""

    def __init__(self, journal: Path) -> None:
        home = home_folder(journal)
        self._journal = journal
        self._changes = [("", rules_in(home / RUN_FILE) if (home / RUN_FILE).is_file() else FIRST_RULES)]
        self._changes += rule_changes(home)

    def of(self, dawn: Dawn) -> Origin:
        host = _host_of(dawn, self._journal)
        rules = [rules for since, rules in self._changes if since <= dawn.time][-1]
        return host._replace(rules=rules) if host in (SANDBOX, STAND_IN) else host


def _host_of(dawn: Dawn, journal: Path) -> Origin:
    if dawn.about.get("host") == "sandbox":
        return SANDBOX
    if name := dawn.about.get("server"):
        return STAND_IN if "stand-in" in name.lower() else Origin("Server", f"Recorded by the plugin on {name}.")
    server = server_folder(journal)
    return STAND_IN if server and any((server / it).exists() for it in _STAND_IN_FILES) else UNNAMED


def home_folder(journal: Path) -> Path:
    """The `--out` that it is in."""
    return server_folder(journal) or journal.parent


def server_folder(journal: Path) -> Path | None:
    return journal.parents[4] if journal.match("plugins/UtilityAgent/villages/*/*") else None
