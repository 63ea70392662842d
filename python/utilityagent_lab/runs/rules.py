"""Which version of the sandbox's rules a stored result was made under."""

from pathlib import Path

from utilityagent.errors import BadInput
from utilityagent.files import read_json
from utilityagent_lab.sandbox.rules import RULES

FORMAT = 1
FIRST_RULES = 1
"""Those of a file that records none."""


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
