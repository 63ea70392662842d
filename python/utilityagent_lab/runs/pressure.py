"""Applies pressure to the sandbox, as the world's own doing. So it is the same with and without the jar."""

from collections.abc import Callable
from dataclasses import dataclass

from utilityagent.config.settings import PressureSettings, Settings
from utilityagent.execution.pressure import lay_fixtures, visits_due
from utilityagent.journal.state import AgentState
from utilityagent.observation.looking import look
from utilityagent.util.dice import Dice
from utilityagent.world.view import View
from utilityagent_lab.sandbox import SandboxHost
from utilityagent_lab.sandbox.world import DAY, MINUTE


def apply_pressure(host: SandboxHost, pressure: dict[str, int], warn: Callable[[str], None]) -> None:
    """Lays the fixtures now, and has the visits come each day."""
    press = host.world.pressure = _Press(host, Settings(pressure).pressure)
    commands, missing = lay_fixtures(press.look(), pressure, Dice(f"{host.world.seed} fixtures"))
    press.run(commands)
    for name, count in sorted(missing.items()):
        warn(f"There was no room for {count} of the {pressure[name]} of {name}.")


@dataclass
class _Press:
    """Not a closure, so that a fork's copy of it presses on the fork."""

    host: SandboxHost
    pressure: PressureSettings

    def __call__(self) -> None:
        world = self.host.world
        minute, dice = world.full_time % DAY // MINUTE, Dice(f"{world.seed} {world.game_time}")
        if world.clock_runs and (commands := visits_due(self.pressure, minute, self.look, dice)):
            self.run(commands)

    def look(self) -> View:
        return look(self.host, self.host.world.ids, AgentState())

    def run(self, commands: list[str]) -> None:
        # With dice of its own, so that the agent's commands do not shift the ids, and with them the luck, of zombies.
        world = self.host.world
        usual, world.random = world.random, world.dice("pressure")
        self.host.ask(commands)
        world.random = usual
