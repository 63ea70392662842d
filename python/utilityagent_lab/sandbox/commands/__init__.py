"""The game's commands, parsed and run by the sandbox's own code, so that it can serve as a check on the guard."""

from utilityagent_lab.sandbox.commands.dispatch import Outcome, parse_state, run_command

__all__ = ["Outcome", "parse_state", "run_command"]
