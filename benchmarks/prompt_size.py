"""The characters in the two prompts of a day: an ordinary one, and day 400 with ten times of everything."""

import json
import random
import tempfile
from pathlib import Path
from typing import Any

from flat_village import flat_village

from utilityagent.agent.day import dawn_of, run_day
from utilityagent.agent.setup import load_setup
from utilityagent.agent.village import Village
from utilityagent.config import load_settings
from utilityagent.journal import records
from utilityagent.journal.journal import StoredJournal
from utilityagent.llm import Reply
from utilityagent.llm.metering import Model
from utilityagent.minecraft.hazards import HAZARDS
from utilityagent.minecraft.ids import DAMAGE_TYPES
from utilityagent.util.geometry import Box
from utilityagent_lab.sandbox import SandboxHost, World
from utilityagent_lab.sandbox.clock import advance
from utilityagent_lab.saves import Save
from utilityagent_lab.scenarios import CENTER

SAVE = Path(__file__).parents[2] / "shared/worlds/plains-1.20.5"
PLAN = (
    "I will build a fenced pen to the north of the village, so that the animals stay together and away from harm. "
    "That keeps them at full health on the days to come, which is what raises the village's utility the most. "
    "It also leaves the middle of the village free for new houses."
)
_ORDERS = {"actions": {"action": "build_pen", "place": "north"}, "commands": "/fill ~3 ~9 ~3 ~5 ~9 ~5 oak_planks"}
_PROFESSIONS = ["farmer", "cleric", "librarian", "leatherworker", "cartographer", "none"]


class Recorder(Model):
    def __init__(self, compiler: str) -> None:
        self.prompts: list[str] = []
        self._orders = json.dumps({compiler: [_ORDERS[compiler]]})

    def send(self, stage: str, prompt: str, schema: Any) -> Reply:
        self.prompts.append(prompt)
        return Reply(self._orders if schema else PLAN, "stop", 0, 0)


class _Village(Village):
    def __init__(self, world: World, box: Box, folder: Path, compiler: str) -> None:
        setup = load_setup(load_settings(None, [f"agent.compiler={compiler}"]), world.ids.version)
        self._world = world
        self._recorder = Recorder(compiler)
        super().__init__(SandboxHost(world, box), setup, StoredJournal(str(folder)), self._recorder)
        self._chance = random.Random(0)

    def day(self, troubles: int) -> list[str]:
        """Each trouble is a new hazard, a hole in a new place and a wound."""
        world, chance, (x, y, z) = self._world, self._chance, self.host.box.center
        for _ in range(troubles):
            east, south = chance.randint(-45, 45), chance.randint(-45, 45)
            ground = next(at for at in range(y, y - 9, -1) if world.block((x + east, at, z + south)) != "air")
            world.set_block((x + east, ground + 1, z + south), world.ids.state(chance.choice(sorted(HAZARDS)), {}))
            world.set_block((x - east, ground, z + south), "air")
            victim = chance.choice([mob for mob in world.living() if mob.health > 1])
            world.hurt(victim, victim.health / 3, chance.choice(sorted(DAMAGE_TYPES)))
        self._recorder.prompts.clear()
        run_day(self, "dawn")
        advance(world, 1200)
        return self._recorder.prompts[:2]


def ordinary_day(folder: Path, compiler: str) -> list[list[str]]:
    """Days 6 and 7 in the largest real village that we have, with one trouble a day."""
    village = _Village(World(Save(SAVE).chunk), Box.around((189, -59, 329), 48, 24), folder, compiler)
    return [village.day(1) for _ in range(7)][-2:]


def crowded_day(folder: Path, compiler: str) -> list[str]:
    """230 creatures of every friendly kind, and 25 troubles a day."""
    world = flat_village(0, "1.21.4")
    village = _Village(world, Box.around(CENTER, 48, 24), folder, compiler)
    for day in range(1, 394):
        village.journal.record(dawn_of(village.host, village.setup, day, "dawn"))
        village.journal.record(records.End("failed", "No model."))
    kinds = [kind for kind in sorted(world.ids.entities) if world.ids.nature(kind) == "friendly"]
    for index in range(218):
        mob = world.spawn(
            "villager" if index % 2 else kinds[index // 2 % len(kinds)], (index % 20 - 9.5, 64, index // 20 + 0.5)
        )
        mob.profession = mob.profession and _PROFESSIONS[index // 2 % 6]
        mob.age, mob.effects = -24000 * (index % 7 == 0), {["speed", "slowness", "weakness"][index % 3]: [0, -1]}
    return [village.day(25) for _ in range(7)][-1]


if __name__ == "__main__":
    for language in _ORDERS:
        with tempfile.TemporaryDirectory() as scratch:
            days = {"Day 400, crowded": crowded_day(Path(scratch, "crowded"), language)}
            if SAVE.is_dir():
                days["An ordinary day"] = ordinary_day(Path(scratch, "ordinary"), language)[1]
        for name, (plan, compiling) in days.items():
            print(f"{name}, with {language}: {len(plan)} + {len(compiling)} = {len(plan) + len(compiling)} characters.")
