"""Plays a script in the sandbox. Its structures and events are the world's own doing, so they meet no guard."""

from collections.abc import Callable
from dataclasses import dataclass
from itertools import cycle

from utilityagent.planning.rehearsal import DRY_RUN
from utilityagent.util.geometry import Box
from utilityagent.util.text import plain, triple
from utilityagent.world.host import Feedback
from utilityagent_lab.sandbox import SandboxHost
from utilityagent_lab.sandbox.mob import CHILDHOOD
from utilityagent_lab.scenarios.land import CENTER
from utilityagent_lab.scenarios.script import Event, Script

_BY_THE_BELL = [(x, 0, z) for x, z in Box.around((0, 0, 0), 4, 0).columns() if (x or z) and x % 2 == z % 2 == 0]
"""That ground is always level, and has no building."""


def set_the_stage(host: SandboxHost, script: Script, warn: Callable[[str], None]) -> None:
    """The cast comes first, so that the structures' commands can name them."""
    if script.is_empty:
        return
    if host.box.center != CENTER:
        raise script.fault("--center", "its places are measured from the bell, so leave this option out.")
    _bring_on_the_cast(host, script)
    _require_valid(host, script, script.structures, "structures")
    for command, feedback in zip(script.structures, _perform(host, script.structures), strict=True):
        for message in (it for it in feedback.messages if it.failed):
            warn(f"{script.source}, structures: `{plain(command, 120)}` did nothing: {plain(message.text, 200)}")


def schedule_events(host: SandboxHost, script: Script) -> None:
    """After the pressure is in place, since they share its turn."""
    for event in script.events:
        _require_valid(host, script, event.commands, f"event {event.name}")
    if script.events:
        host.world.pressure = _Timetable(host, script.events, host.world.pressure)


@dataclass
class _Timetable:
    """Not a closure, so that a fork's copy of it acts on the fork."""

    host: SandboxHost
    events: list[Event]
    pressure: Callable[[], None] | None

    def __call__(self) -> None:
        if self.pressure:
            self.pressure()
        if due := [
            command for it in self.events if it.game_time == self.host.world.game_time for command in it.commands
        ]:
            _perform(self.host, due)


def _bring_on_the_cast(host: SandboxHost, script: Script) -> None:
    dice, spots = host.world.dice("cast"), cycle(_BY_THE_BELL)
    host.cast = frozenset(name for role in script.cast.values() for name in role.names)
    for key, role in script.cast.items():
        for name in role.names:
            x, y, z = (start + offset for start, offset in zip(CENTER, role.at or next(spots), strict=True))
            if not host.box.contains((x, y, z)):
                cause = f"{triple(role.at or ())} is outside the village's box (village.radius, village.height)."
                raise script.fault(f"cast {key}", cause)
            mob = host.world.spawn(role.kind, (x + 0.5, float(y), z + 0.5), dice)
            mob.name, mob.health, mob.age = name, float(role.health or mob.max_health), -CHILDHOOD * role.baby
            mob.switches = ["PersistenceRequired"] * mob.hostile  # As a name tag does.
            mob.profession = mob.profession and role.profession


def _require_valid(host: SandboxHost, script: Script, commands: list[str], place: str) -> None:
    for command, feedback in zip(commands, host.ask([DRY_RUN + it for it in commands]), strict=True):
        if not feedback.parsed:
            why = plain(" ".join(it.text for it in feedback.messages), 200)
            raise script.fault(place, f"the sandbox cannot run `{plain(command, 120)}`: {why}")


def _perform(host: SandboxHost, commands: list[str]) -> list[Feedback]:
    """With dice of its own, so that the agent's commands do not shift its luck."""
    world = host.world
    usual, world.random, world.is_disturbed = world.random, world.dice("script"), True
    feedback = host.ask(commands)
    world.random = usual
    return feedback
