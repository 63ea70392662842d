"""A stand-in server for a test to type at."""

import time
import uuid

from lab_support import JAR

from utilityagent_lab.runs.journals import journal_in
from utilityagent_lab.sandbox import Mob
from utilityagent_lab.sandbox.clock import advance, ticks_to_dawn
from utilityagent_lab.standin import StandIn
from utilityagent_lab.standin.plugin_folder import PLUGIN_FOLDER

PATIENCE = 120
IDLE = "agent:\n  planner: idle\n"
SMALL = "village: {radius: 16, height: 4}\n"


def operator(world, position, name="Alex"):
    player = world.spawn("player", position)
    player.name, player.operator = name, True
    return player


def using(model, more=""):
    """Settings for a small village whose model writes raw commands, and is asked only once."""
    return f"{SMALL}model: {{url: '{model.url}', retries: 0}}\nagent: {{compiler: commands, repairs: 0}}\n{more}"


class Session(StandIn):
    def __init__(self, folder, world, config=None, jar=JAR, is_empty=False, **more):
        """Unless it is empty, somebody is online, far from any village."""
        onlooker = None if is_empty else Mob.create(world.ids, str(uuid.UUID(int=1)), "player", (9000.5, 64, 0.5))
        self.lines = []
        self.raw_lines = []
        self.world = world
        self.plugin_folder = folder / PLUGIN_FOLDER
        self._read = 0
        if config is not None:
            self.configure(config)
        super().__init__(jar, folder, world, self.lines.append, onlooker=onlooker, **more)

    def hear(self, line):
        self.raw_lines.append(line)
        super().hear(line)

    def configure(self, config):
        self.plugin_folder.mkdir(parents=True, exist_ok=True)
        (self.plugin_folder / "config.yml").write_text(config, encoding="utf-8")

    def expect(self, text):
        """Ticks until a line that has not been read yet has the text, and returns that line."""
        deadline = time.monotonic() + PATIENCE

        def unread():
            assert time.monotonic() < deadline and "hit a bug" not in "".join(self.lines), "\n".join(self.lines)
            return [index for index in range(self._read, len(self.lines)) if text in self.lines[index]]

        self.run_until(unread)
        self._read = unread()[0] + 1
        return self.lines[self._read - 1]

    def ask(self, words, expected, player=None):
        self.type(f"utilityagent {words}", player and player.id)
        return self.expect(expected)

    def records(self):
        return [it for it, _ in journal_in(self.plugin_folder).objects()]

    def next_dawn(self):
        """Without the minutes between, which take long."""
        for world in self.state.worlds.values():
            advance(world, ticks_to_dawn(world))
        self.settle()

    def count(self, text):
        return sum(text in line for line in self.lines)

    def settle(self):
        self.run_until(self.is_idle, PATIENCE)
