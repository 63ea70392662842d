"""A stand-in server for a test to type at."""

import time

from lab_support import JAR

from utilityagent.journal import Journal
from utilityagent_lab.results import journals_in
from utilityagent_lab.standin import StandIn
from utilityagent_lab.standin.plugin_folder import PLUGIN_FOLDER

PATIENCE = 120
IDLE = "agent:\n  planner: idle\n"


class Session(StandIn):
    def __init__(self, folder, world, config=None, jar=JAR):
        self.lines = []
        self.world = world
        self.plugin_folder = folder / PLUGIN_FOLDER
        self._read = 0
        if config is not None:
            self.configure(config)
        super().__init__(jar, folder, world, self.lines.append)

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
        return list(Journal(str(journals_in(self.plugin_folder)[0])).read())

    def settle(self):
        self.run_until(self.is_idle, PATIENCE)
