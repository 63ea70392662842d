"""What the built jar costs a server: the main thread, observing, and memory. It runs in the stand-in."""

import argparse
import json
import re
import statistics
import sys
import tempfile
import time
from collections import Counter
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import neighbor_plugins
from countryside import bell_of, copies
from flat_village import flat_village
from hard_villages import CENTER, rugged

from utilityagent.journal.records import Reading
from utilityagent.util.geometry import Box
from utilityagent_lab.runs.journals import records_in
from utilityagent_lab.sandbox import World
from utilityagent_lab.sandbox.world import DAY, MINUTE
from utilityagent_lab.standin import StandIn
from utilityagent_lab.standin.plugin_folder import PLUGIN_FOLDER

ROOT = Path(__file__).parent.parent
JAR = ROOT / "build/libs/UtilityAgent.jar"
MB = 1024 * 1024
VILLAGES = 10
_EVERY_DAWN = {"schedule.rest-when-empty": False, "schedule.back-off-after": 0}


class Server(StandIn):
    def __init__(self, folder: Path, world: World, config: dict[str, Any], cpu_clock: bool) -> None:
        # As servers are run: both compilers, G1 and a fixed heap.
        self.jvm_options = ("-Xms2g", "-Xmx2g", "-XX:+UseG1GC", f"-Dstandin.cpuClock={cpu_clock}")
        (folder / PLUGIN_FOLDER).mkdir(parents=True)
        (folder / PLUGIN_FOLDER / "config.yml").write_text(json.dumps(config | _EVERY_DAWN))
        self.folder = folder
        self.lines: list[str] = []
        self.ticks: list[tuple[int, int]] = []
        super().__init__(JAR, folder, world, self.lines.append)

    def tick(self) -> None:
        super().tick()
        self.ticks.append(self.last_tick)

    def expect(self, text: str, after: Callable[[], None]) -> str:
        read = len(self.lines)
        after()
        self.run_until(lambda: any(text in line for line in self.lines[read:]), 600)
        return next(line for line in self.lines[read:] if text in line)

    def ask(self, words: str, text: str) -> str:
        return self.expect(text, lambda: self.type(f"utilityagent {words}"))

    @contextmanager
    def hearing(self, text: str, times: int) -> Iterator[None]:
        """Waits for so many lines with the text. They are printed, so that work left undone cannot pass for quick."""
        read = len(self.lines)
        yield
        self.run_until(lambda: sum(text in line for line in self.lines[read:]) == times, 3600)
        for line, count in Counter(it[it.index(text) :] for it in self.lines[read:] if text in it).items():
            print(f"{count} times: {line}", flush=True)

    def live_a_day(self) -> None:
        """A real minute has 1,200 ticks, so the plugin is let finish each one's work."""
        for _ in range(DAY // MINUTE):
            self.pass_time(MINUTE)
            self.run_until(self.is_idle)

    def readings(self) -> list[Reading]:
        return [it for it in records_in(self.folder) if isinstance(it, Reading)]


@contextmanager
def running(
    world: World, config: dict[str, Any], cpu_clock: bool = False, has_neighbors: bool = False
) -> Iterator[Server]:
    with tempfile.TemporaryDirectory() as folder:
        if has_neighbors:
            neighbor_plugins.install(Path(folder))
        with Server(Path(folder), world, config, cpu_clock) as server:
            server.expect("Ready", lambda: None)
            yield server


def scripted_model(*replies: str | Callable[[dict[str, Any]], Any]) -> Any:
    sys.path.append(str(ROOT / "tests/agent"))
    return __import__("fake_model").FakeModel(*replies)


def main_thread() -> None:
    print("By the main thread's processor time:")
    large_builds(cpu_clock=True)


def wall_clock() -> None:
    print("By the wall clock:")
    large_builds(cpu_clock=False)


def large_builds(cpu_clock: bool, villages: int = VILLAGES) -> None:
    """All the villages do all of it at once, among the claims of four protection plugins."""
    build = json.dumps({"description": "", "commands": ["/fill ~-25 80 ~-25 ~24 91 ~24 stone"]})
    compiled = [build] * villages + ['{"commands": []}'] * villages
    centers = [(bell_of(village)[0], CENTER[1], 0) for village in range(villages)]

    def reply(request: dict[str, Any]) -> str:
        return compiled.pop(0) if "response_format" in request else "Build."

    with scripted_model(*[reply] * 4 * villages) as model:
        config = {"model.url": model.url, "agent.compiler": "commands"}
        with running(copies(rugged(48, 100), villages), config, cpu_clock, has_neighbors=True) as server:
            for line in (line for center in centers for line in neighbor_plugins.some_claims(center)):
                server.type(line)
            server.run_until(server.is_idle)
            server.ticks.clear()
            stretches = server.folder / "jvm-errors.log"
            stretches.write_text("")
            with server.hearing("Result:", villages):
                for x, y, z in centers:
                    server.type(f"utilityagent start world {x} {y} {z} name at{x}")
            with server.hearing("Result:", villages):
                server.live_a_day()
            with server.hearing("Undid", villages):
                for x, _, _ in centers:
                    server.type(f"utilityagent undo day 1 at{x}")
            print(stretches.read_text(), end="")
            report_ticks(server)


def report_ticks(server: Server) -> None:
    for whose, times in zip(("The plugin", "The stand-in"), zip(*server.ticks, strict=True), strict=True):
        worst = ", ".join(f"{nanos / 1e6:.2f}" for nanos in sorted(times, reverse=True)[:5])
        print(f"{whose}, over {len(times)} ticks: {sum(times) / 1e6:.0f} ms in all. The worst: {worst} ms.")
    print(f"Ticks in which the plugin took over 2 ms: {sum(plugin > 2e6 for plugin, _ in server.ticks)}.")
    server.run_until(server.is_idle)
    server.ticks.clear()
    for _ in range(2000):
        server.tick()
    idle = [plugin / 1e6 for plugin, _ in server.ticks]
    print(f"An idle tick: mean {statistics.mean(idle):.4f} ms, median {statistics.median(idle):.4f} ms.")


def starting() -> None:
    print(f"The jar: {JAR.stat().st_size / MB:.1f} MB.")
    for _ in range(3):
        began = time.monotonic()
        with running(flat_village(0, "1.21.4"), {"agent.planner": "idle"}, has_neighbors=True) as server:
            enabled = re.findall(r"Enabled UtilityAgent in (\d+ ms)", "\n".join(server.lines))[0]
            print(
                f"The server's start waited {enabled} for the plugin. Python was ready after "
                f"{time.monotonic() - began:.1f} s, and meanwhile took at most "
                f"{max(plugin for plugin, _ in server.ticks) / 1e6:.1f} ms of a tick, by the wall clock."
            )


def observing() -> None:
    observe_boxes(30, (48, 24))


def observing_more() -> None:
    observe_boxes(6, (96, 62), (128, 64))


def observe_boxes(days: int, *sizes: tuple[int, int]) -> None:
    for radius, height in sizes:
        world = rugged(radius, 30)
        with running(world, {"agent.planner": "idle", "village.radius": radius, "village.height": height}) as server:
            server.ask("start world {} {} {}".format(*CENTER), "Result:")
            for day in range(days - 1):
                for at in Box(0, 85, 0, 9, 89, 9).positions():
                    world.set_block(at, "air" if day % 2 else "oak_planks")
                server.run_until(server.is_idle)
                before = server.weigh()
                server.ask("now", "Result:")
                allocated = server.weigh().allocated - before.allocated
            seconds = [it.cpu_seconds for it in server.readings()]
            print(
                f"Observing {Box.around(CENTER, radius, height).volume:,} blocks: {statistics.mean(seconds):.2f} s on "
                f"average. By day: {', '.join(f'{it:.2f}' for it in seconds)}. "
                f"The last allocated {allocated / MB:.0f} MB."
            )


def endurance() -> None:
    world = flat_village(0, "1.21.4")
    days = [
        ["Add a cow.", "/summon cow 5 64 5", "/setblock 9 70 9 stone"],
        ["Undo.", "/kill @e[type=cow]", "/setblock 9 70 9 air"],
    ]
    replies = [text for plan, *commands in days * 500 for text in (plan, json.dumps({"commands": commands}))]
    with scripted_model(*replies) as model:
        config = {"model.url": model.url, "agent.compiler": "commands", "guard.allow-harm": True}
        with running(world, config | {"village.radius": 16, "village.height": 8}) as server:
            server.ask("start world 0 64 0", "Result:")
            for day in range(2, 1001):
                server.expect("Result:", lambda: server.pass_time(24_000))
                server.ticks.clear()
                if day in (100, 250, 500, 750, 1000):
                    server.run_until(server.is_idle)
                    weight = server.weigh()
                    print(f"Day {day}: heap {weight.heap / MB:.1f} MB, {weight.threads} threads.")
            for _ in range(20):
                server.ask("reload", "Reloaded")
                server.ask("now", "Failed")
            time.sleep(1)
            after = server.weigh()
            added = after.heap + after.outside_heap - weight.heap - weight.outside_heap
            print(f"20 reloads: {added / MB:+.1f} MB in and outside the heap, and {after.threads} threads.")


if __name__ == "__main__":
    parts = {part.__name__: part for part in (main_thread, wall_clock, starting, observing, observing_more, endurance)}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--only", choices=parts)
    chosen = parser.parse_args().only
    for name in [chosen] if chosen else parts:
        parts[name]()
