"""What the tests of the lab and the server share."""

import copy
import json
import os
import subprocess
import sys
from dataclasses import asdict
from pathlib import Path

import pytest
from fake_model import FakeModel, actions, commands
from flat_village import flat_village
from forked_cli import run_forked

from utilityagent.agent.day import run_day
from utilityagent.agent.setup import load_setup
from utilityagent.agent.village import Village
from utilityagent.config import load_settings
from utilityagent.util.geometry import Box
from utilityagent_lab.sandbox import SandboxHost
from utilityagent_lab.sandbox.commands import run_command
from utilityagent_lab.scenarios import CENTER

ROOT = Path(__file__).parents[2]
WORLDS = ROOT.parent / "shared/worlds"
JAR = ROOT / "build/libs/UtilityAgent.jar"
EVERY_CHUNK = set(Box(-80, 0, -80, 80, 0, 80).chunks())
CLI_PATIENCE = 540

needs_worlds = pytest.mark.skipif(not WORLDS.is_dir(), reason="../shared/worlds is absent")

REAL_VILLAGES = [
    ("plains-1.20.5", (189, -59, 329)),
    ("plains-1.20.5", (-274, -59, 4)),
    ("plains-1.19.4", (164, -59, 244)),
    ("plains-1.19.4", (-251, -58, -263)),
    ("plains-1.19.4", (30, -59, -348)),
]


def command_line(*arguments):
    return [Path(sys.executable).with_name("utilityagent"), *map(str, arguments)]


def cli(*arguments, stdin="", env=None):
    """With `env`, the interpreter starts afresh, since some variables are read only then."""
    command = command_line(*arguments)
    if env is None:
        return run_forked(command, stdin, CLI_PATIENCE)
    return subprocess.run(
        command, input=stdin, capture_output=True, text=True, timeout=CLI_PATIENCE, env=os.environ | env
    )


def log_of(folder):
    return [json.loads(line) for line in cli("log", folder, "--json").stdout.splitlines()]


def console(world, line):
    """Runs a command with no guard, and returns what the game said."""
    return " ".join(message.text for message in run_command(world, line, EVERY_CHUNK).messages)


def snapshot(world, box):
    """Every block with its contents, and every entity, in a form that compares."""
    grid = world.grid(box)
    contents = {
        at: copy.deepcopy(data)
        for key in box.chunks()
        if (chunk := world.chunk(*key))
        for at, data in chunk.contents.items()
    }
    return [grid.column(*column) for column in box.columns()], contents, {mob.id: asdict(mob) for mob in world.living()}


class Scripted:
    """A village in the sandbox, and a model that says what the test wants."""

    def __init__(self, folder, *overrides, world=None, center=CENTER):
        self.model = FakeModel()
        self.settings = load_settings(
            None, [f"model.url={self.model.url}", "agent.repairs=0", "agent.actions-per-day=4", *overrides]
        )
        self.world = world or flat_village(0, "1.21.4")
        self.box = Box.around(center, self.settings.village.radius, self.settings.village.height)
        self.folder = folder
        self.restart()

    def restart(self):
        self.village = Village.open(
            SandboxHost(self.world, self.box), load_setup(self.settings, self.world.ids.version), str(self.folder)
        )

    def change(self, values):
        """Other settings, with no restart."""
        self.settings, old = self.settings.changed(values), self.village
        self.village = Village(old.host, load_setup(self.settings, self.world.ids.version), old.journal, old.model)

    def day(self, *replies, plan="A plan."):
        self.model.script[:] = [plan, *replies]
        return run_day(self.village, "dawn")

    def do(self, *items):
        """A day of raw commands or of actions, whichever the items are."""
        is_raw = isinstance(items[0], str)
        self.change({"agent.compiler": "commands" if is_raw else "actions"})
        return self.day(commands(*items) if is_raw else actions(*items))

    def mobs(self, kind):
        return [mob for mob in self.world.living() if mob.kind == kind]
