"""Which version of the sandbox's rules a stored result was made under."""

import time
from pathlib import Path

from utilityagent.util.errors import BadInput
from utilityagent.util.files import read_json, replace_json
from utilityagent_lab.sandbox.rules import RULES

FORMAT = 1
FIRST_RULES = 1
"""Those of a file that records none."""

_CHANGES = "sandbox-rules.json"


def rules_in(file: Path) -> int:
    """Of a run.json or an experiment.json."""
    rules = read_json(str(file), FORMAT).get("rules", FIRST_RULES)
    if type(rules) is not int:
        raise BadInput(f"{file} is damaged: its `rules` is not a whole number.")
    return rules


def require_todays_rules(file: Path, deed: str, advice: str) -> None:
    rules = rules_in(file)
    if rules == RULES:
        return
    if rules < RULES:
        why = f"The rules have since been corrected, and are now at version {RULES}"
    else:
        why, advice = f"This UtilityAgent has only version {RULES}", "Upgrade UtilityAgent."
    raise BadInput(
        f"{file.parent} was made under version {rules} of the sandbox's rules. {why}, so it cannot be {deed}. "
        f"It was left as it is, and log, score, export and report still read it. {advice}"
    )


def note_rules(server: Path) -> None:
    """A stand-in server is started again and again, so its folder says from when each version was in force."""
    changes = rule_changes(server)
    if not changes or changes[-1][1] != RULES:
        now = time.strftime("%Y-%m-%dT%H:%M:%SZ", time.gmtime())
        server.mkdir(parents=True, exist_ok=True)
        replace_json(str(server / _CHANGES), {"format": FORMAT, "changes": [*changes, (now, RULES)]})


def rule_changes(server: Path) -> list[tuple[str, int]]:
    """Each has a time in the form of a dawn's, and the rules from then on."""
    file = server / _CHANGES
    try:
        changes = read_json(str(file), FORMAT)["changes"] if file.is_file() else []
        return [(str(since), int(rules)) for since, rules in changes]
    except (KeyError, TypeError, ValueError):
        raise BadInput(f"{file} is damaged.") from None
