"""Kills the stand-in server at random moments, and then checks the journal, the ledger and undo against the world."""

import argparse
import contextlib
import copy
import json
import random
import sys
import tempfile
import threading
import time
import uuid
from collections import Counter
from collections.abc import Callable, Iterator
from pathlib import Path

from flat_village import flat_village
from server_budgets import JAR, scripted_model

from utilityagent.journal.reasons import CUT_SHORT
from utilityagent.journal.records import Dawn, End, Intent, Restored, Restoring
from utilityagent.llm.spending import Ledger
from utilityagent.util.errors import HostFault
from utilityagent.util.geometry import Box
from utilityagent_lab.runs.journals import days_in, records_in
from utilityagent_lab.sandbox import Mob, World
from utilityagent_lab.sandbox.clock import advance, ticks_to_dawn
from utilityagent_lab.scenarios import CENTER
from utilityagent_lab.standin import StandIn
from utilityagent_lab.standin.plugin_folder import PLUGIN_FOLDER

_BOX = Box.around(CENTER, 20, 12)
_PATIENCE = 600
_ROUND = 50
_SETTINGS = {"agent.compiler": "commands", "agent.repairs": 0, "village.radius": 20, "village.height": 12}


def work_of(number: int) -> str:
    """Each reply builds in a place of its own, and serves as a plan and as its commands alike."""
    x, z, y = number % 12 * 3 - 18, number // 12 % 12 * 3 - 18, 4 + number // 144 * 2
    commands = [
        f"fill ~{x} ~{y} ~{z} ~{x + 1} ~{y} ~{z + 1} glass",
        f"summon chicken ~{number % 9 + 2} ~ ~{number // 9 % 9 + 2}",
        f"setblock ~{x} ~{y + 1} ~{z} barrel",
        f"setblock ~{x + 1} ~{y + 1} ~{z} stone",
    ]
    return json.dumps({"description": f"Number {number}.", "commands": commands})


def state_of(world: World) -> object:
    grid = world.grid(_BOX)
    return [grid.column(*it) for it in _BOX.columns()], sorted(mob.id for mob in world.living())


class Victim(StandIn):
    def kill_after(self, seconds: float) -> None:
        threading.Timer(seconds, self._process.kill).start()

    def settle(self) -> None:
        self.run_until(self.is_idle, _PATIENCE)


class Soak:
    def __init__(self, folder: Path, url: str, seed: int) -> None:
        self.folder = folder
        self.world = flat_village(0, "1.21.4")
        self.heard: list[str] = []
        self.dawns = 1
        """That the world has passed, less those that it lost."""
        self.chance = random.Random(seed)
        (folder / PLUGIN_FOLDER).mkdir(parents=True)
        (folder / PLUGIN_FOLDER / "config.yml").write_text(json.dumps(_SETTINGS | {"model.url": url}))

    @contextlib.contextmanager
    def server(self) -> Iterator[Victim]:
        player = Mob.create(self.world.ids, str(uuid.UUID(int=1)), "player", (60.0, 64.0, 60.0))
        with Victim(JAR, self.folder, self.world, self.heard.append, onlooker=player) as server:
            yield server

    def dawn(self, server: Victim) -> None:
        advance(self.world, 1200)
        self.world.full_time += ticks_to_dawn(self.world)
        self.dawns += 1
        server.settle()

    def kill(self, doing: Callable[[Victim], None], takes: float, starting_up: float | None = None) -> None:
        """At a random moment of the work, or of the start-up if its length is given."""
        with contextlib.suppress(HostFault, ValueError), self.server() as server:  # It can die in the middle of a line.
            if starting_up:
                server.kill_after(self.chance.uniform(0, starting_up))
            server.settle()
            server.kill_after(self.chance.uniform(0, takes))
            doing(server)
            server.run_until(lambda: False)

    def undo(self, server: Victim, count: int = 3) -> None:
        server.type(f"utilityagent undo {count}")
        server.settle()


def timed(work: Callable[[], object]) -> float:
    started = time.monotonic()
    work()
    return time.monotonic() - started


def soak(kills: int, seed: int) -> list[str]:
    """Returns what is wrong."""
    with tempfile.TemporaryDirectory() as scratch, scripted_model(*map(work_of, range(8 * kills + 8))) as model:
        it = Soak(Path(scratch), model.url, seed)
        untouched = state_of(it.world)
        with it.server() as server:
            start_up = timed(server.settle)
            server.type("utilityagent start world {} {} {}".format(*CENTER))
            a_day = timed(server.settle)
        rollbacks = 0
        for number in range(kills - kills // 5):
            world = it.world
            save = copy.deepcopy((world.chunks, world.mobs, world.full_time, world.game_time, it.dawns))
            days_before, is_rolled_back = len(days_in(it.folder)), number % 8 == 5
            it.kill(it.dawn, a_day, start_up if number % 8 == 2 else None)
            if is_rolled_back and days_in(it.folder)[days_before:] and days_in(it.folder)[-1].clock.game_time > save[3]:
                world.chunks, world.mobs, world.full_time, world.game_time, it.dawns = save
                world.revision, world.layout, world.is_disturbed = world.revision + 1, world.layout + 1, True
                rollbacks += 1
        for _ in range(kills // 5):
            it.kill(it.undo, a_day / 2)
        with it.server() as server:
            server.settle()
            it.undo(server, 10000)
        return _faults(it, len(model.requests), rollbacks) + ["undo left something"] * (state_of(it.world) != untouched)


def _faults(it: Soak, requests: int, rollbacks: int) -> list[str]:
    days, lines = days_in(it.folder), list(records_in(it.folder))
    kept = [day for day in days if not day.is_rolled_back]
    once = Counter((line.day, type(line)) for line in lines if isinstance(line, Dawn | Intent | End))
    cut = [day for day in days if day.reason == CUT_SHORT]
    found = sum("answer was lost" in command.message for day in days for command in day.results)
    retaken = sum(isinstance(line, Restoring) - isinstance(line, Restored) for line in lines)
    half_done = sum(day.outcome == "acted" for day in cut)
    print(f"Days: {len(days)}. Cut short: {len(cut)}. Half executed: {half_done}. Rollbacks: {rollbacks}.")
    print(f"Steps read back from the world: {found}. Undo steps that a kill interrupted: {retaken}.")
    checks = {
        "a day ran twice": max(once.values()) > 1 or len({day.clock.full_time // 24000 for day in kept}) < len(kept),
        "a day has no end": not all(day.end for day in days),
        "a dawn has no day": len(kept) < it.dawns,
        "a call is not in the ledger": Ledger(str(it.folder / PLUGIN_FOLDER)).in_all().calls < requests,
        "a rollback was missed or imagined": sum("earlier save" in line for line in it.heard) != rollbacks,
        "the agent hit a bug": any("bug" in line for line in it.heard),
    }
    return [name for name, has_failed in checks.items() if has_failed]


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument(
        "--kills", type=int, default=300, help=f"in rounds of {_ROUND}, each with its own seed and world"
    )
    parser.add_argument("--seed", type=int, default=0, help="of the first round")
    options, faults = parser.parse_args(), []
    for seed, done in enumerate(range(0, options.kills, _ROUND), options.seed):
        kills = min(_ROUND, options.kills - done)
        faults += (found := soak(kills, seed))
        verdict = "; ".join(found) or "no day was doubled or lost, and undo gave the first world back"
        print(f"Seed {seed}, {kills} kills: {verdict}.", flush=True)
    sys.exit(bool(faults))
