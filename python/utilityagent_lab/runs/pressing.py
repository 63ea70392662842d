"""Applies pressure to the sandbox, as the world's own doing. So it is the same with and without the jar."""

from collections.abc import Callable

from utilityagent.dice import Dice
from utilityagent.pressure import lay_fixtures, visits_due
from utilityagent.world.grid import Grid
from utilityagent.world.view import View, Works
from utilityagent_lab.sandbox import SandboxHost
from utilityagent_lab.sandbox.world import DAY, MINUTE


def apply_pressure(host: SandboxHost, pressure: dict[str, int], warn: Callable[[str], None]) -> None:
    """Lays the fixtures now, and has the visits come each day."""
    world = host.world

    def look() -> tuple[View, Grid]:
        grid = host.blocks()
        return View(world.ids, host.box.center, grid, host.entities(), Works()), grid

    def run(commands: list[str]) -> None:
        # With dice of its own, so that the agent's commands do not shift the ids, and with them the luck, of zombies.
        usual, world.random = world.random, world.dice("pressure")
        host.ask(commands)
        world.random = usual

    def visit() -> None:
        dice = Dice(f"{world.seed} {world.game_time}")
        if world.clock_runs:
            run(visits_due(pressure, world.full_time % DAY // MINUTE, look, dice))

    commands, missing = lay_fixtures(look()[0], pressure, Dice(f"{world.seed} fixtures"))
    run(commands)
    for name, count in sorted(missing.items()):
        warn(f"There was no room for {count} of the {pressure[name]} of {name}.")
    world.every_minute.append(visit)
