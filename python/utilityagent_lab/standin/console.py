"""The stand-in server in real time, with its console on standard input."""

import queue
import sys
import threading
import time
from collections.abc import Callable

from utilityagent.util.geometry import Position
from utilityagent_lab.sandbox import Mob, World
from utilityagent_lab.sandbox.clock import advance, ticks_to_dawn
from utilityagent_lab.standin.process import StandIn
from utilityagent_lab.standin.server_queries import MAIN_WORLD

HELP = """The stand-in's console takes the plugin's commands and the sandbox's, such as `time set day`, and these:
  sleep                    skip to the next morning, as when the players sleep
  tick sprint <ticks>      let that much time pass at once
  join <name>              an operator joins, standing at the center
  join <name> guest        the same, for a player who is no operator
  as <name> <command>      that player types a plugin command
  click <name> <label>     that player clicks the latest button with the label
  leave <name>             that player logs out
  reload confirm           Bukkit's own reload of every plugin
  wait                     read no more input until the agent is idle
  stop                     stop the server. So does the end of input, once the agent is idle"""

_TICK_SECONDS = 0.05


class Console:
    """Reads typed lines, one for each tick."""

    def __init__(self, world: World, center: Position, show: Callable[[str], None]) -> None:
        self._world = world
        self._center = center
        self._show = show
        self._away: dict[str | None, Mob] = {}
        self._lines: queue.Queue[str] = queue.Queue()

    def run(self, server: StandIn) -> None:
        threading.Thread(target=self._read_input, daemon=True).start()
        is_waiting = False
        while True:
            started = time.monotonic()
            is_waiting = is_waiting and not (server.is_idle() and not server.state.is_sprinting())
            while not is_waiting and not self._lines.empty():
                line = self._lines.get().strip().removeprefix("/")
                if line == "stop":
                    return
                is_waiting = line == "wait"
                if line and not is_waiting:
                    self._obey(server, line)
                    break  # Each line gets a tick, so that a script's lines take effect in order.
            server.sprint()
            advance(self._world, 1)
            server.tick()
            time.sleep(max(0.0, started + _TICK_SECONDS - time.monotonic()))

    def _read_input(self) -> None:
        # Unbuffered, because a thread that is blocked in sys.stdin's buffer makes Python abort as it exits.
        with open(sys.stdin.fileno(), "rb", buffering=0, closefd=False) as typed:
            for line in typed:
                self._lines.put(line.decode(errors="replace"))
        self._lines.put("wait")
        self._lines.put("stop")

    def _obey(self, server: StandIn, line: str) -> None:
        world = self._world
        match line.split():
            case ["help"]:
                self._show(HELP)
            case ["sleep"]:
                world.full_time += ticks_to_dawn(world) if world.clock_runs else 0
            case ["tick", "sprint", ticks] if ticks.isdecimal():
                server.pass_time(int(ticks))
            case ["join", name] | ["join", name, "guest"] as words:
                x, y, z = self._center
                player = (
                    self._player(name) or self._away.get(name) or world.spawn("player", (x + 1.5, float(y), z + 1.5))
                )
                player.name, player.operator = name, len(words) == 2
                world.mobs[player.id] = player
                self._show(f"{name} joined the game")
            case ["as" | "click" as deed, name, _, *_] | ["leave" as deed, name]:
                if actor := self._player(name):
                    self._act(server, actor, deed, " ".join(line.split()[2:]))
                else:
                    self._show(f"{name} is not online. Type: join {name}")
            case _:
                server.type(line)

    def _act(self, server: StandIn, player: Mob, deed: str, words: str) -> None:
        command = server.answers[MAIN_WORLD].screens[player.id].button(words) if deed == "click" else words
        if deed == "leave":
            self._away[player.name] = self._world.mobs.pop(player.id)
            self._show(f"{player.name} left the game")
        elif command:
            server.type(command.removeprefix("/"), player.id)
        else:
            self._show(f"{player.name} has been sent no button called {words}.")

    def _player(self, name: str) -> Mob | None:
        return next((mob for mob in self._world.living() if (mob.kind, mob.name) == ("player", name)), None)
