"""Runs the stand-in server's JVM, one tick at a time."""

import json
import os
import re
import shutil
import subprocess
import time
import zipfile
from collections.abc import Callable
from pathlib import Path
from types import TracebackType
from typing import NamedTuple, Self

from utilityagent.util.codec import Json
from utilityagent.util.errors import BadInput, HostFault
from utilityagent_lab.sandbox import Mob, World
from utilityagent_lab.sandbox.clock import advance
from utilityagent_lab.sandbox.world import MINUTE
from utilityagent_lab.standin.server_queries import MAIN_WORLD, ServerQueries
from utilityagent_lab.standin.world_queries import WorldQueries

SERVER_JAR = "stand-in-server.jar"
_BUILT = Path(__file__).parents[3] / "build/libs"
_LONG_LULL = 100
_QUIET_TICKS = 25
_TICKS_PER_SECOND = 20
_FORMATTING = re.compile("(?i)§[0-9a-fk-orx]")


class Weight(NamedTuple):
    """Of the whole JVM, after a collection. Sizes are in bytes."""

    heap: int
    outside_heap: int
    threads: int
    allocated: int
    """By the plugin's threads, in all."""


def find_java(jar: Path) -> str:
    """Checks that the stand-in can run this jar."""
    if not jar.is_file():
        raise BadInput(f"There is no jar at {jar}. Build it with `make jar`.")
    if not zipfile.is_zipfile(jar) or not zipfile.Path(jar, "plugin.yml").exists():
        raise BadInput(f"{jar} is not a plugin: it has no plugin.yml.")
    _server_jar(jar)
    java = shutil.which("java", path=Path(os.environ["JAVA_HOME"], "bin") if "JAVA_HOME" in os.environ else None)
    if java is None:
        raise BadInput("Java is missing. Install a JDK (17 or later), such as Temurin from https://adoptium.net.")
    return java


def _server_jar(jar: Path) -> Path:
    server = next((path for path in (jar.with_name(SERVER_JAR), _BUILT / SERVER_JAR) if path.is_file()), None)
    if server is None:
        raise BadInput(f"{SERVER_JAR} is missing from {jar.parent}. Build it with `make jar`.")
    return server


class StandIn:
    """A tick never moves the sandbox's clock. That is left to the caller."""

    # Runs are short, so the quick compiler alone starts Jython sooner than both would.
    jvm_options: tuple[str, ...] = ("-XX:TieredStopAtLevel=1", "-XX:+UseSerialGC")

    def __init__(
        self,
        jar: Path,
        folder: Path,
        world: World,
        on_log: Callable[[str], None],
        env: dict[str, str] | None = None,
        onlooker: Mob | None = None,
    ) -> None:
        command = [find_java(jar), *self.jvm_options, "-jar", str(_server_jar(jar)), str(jar), str(folder)]
        folder.mkdir(parents=True, exist_ok=True)
        self._errors = folder / "jvm-errors.log"
        with self._errors.open("ab") as errors:
            # In a session of its own, so that Ctrl-C reaches only us, and we stop it properly.
            self._process = subprocess.Popen(
                command,
                stdin=subprocess.PIPE,
                stdout=subprocess.PIPE,
                stderr=errors,
                env=os.environ | (env or {}),
                start_new_session=True,
            )
        self.is_stalled = False
        """While it is, chunks do not load."""
        self.last_tick = (0, 0)
        """The nanoseconds of the main thread that went to the plugin, and to the stand-in itself."""
        self._world = world
        self.state = ServerQueries(world)
        self.answers = {MAIN_WORLD: WorldQueries(world, onlooker)}
        """For each world that was ever loaded. A test can make the server lie by replacing a method."""
        self._weight: Weight | None = None
        self._is_weighing = False
        self._on_log = on_log
        self._online: set[str] = set()
        self._typed: list[tuple[str | None, str]] = []
        self._awaits_tick = False
        self._is_answering = False
        self._lull = 0
        self._is_watching = False
        self._quiet_ticks = 0

    def __enter__(self) -> Self:
        return self

    def __exit__(self, kind: object, error: object, trace: TracebackType | None) -> None:
        self.stop()

    def type(self, line: str, player: str | None = None) -> None:
        """A command for the next tick, from the console, `rcon` or the player with this id. A last tab completes it."""
        self._typed.append((player, line))
        self._lull = 0

    def load_world(self, name: str, world: World) -> None:
        self.state.worlds[name] = world
        self.answers[name] = self.answers.get(name) or WorldQueries(world)

    def unload_world(self, name: str) -> None:
        if name == MAIN_WORLD or self.answers[name].players():
            raise BadInput("Paper unloads neither the main world nor one with a player in it.")
        del self.state.worlds[name]

    def hear(self, line: str) -> None:
        """A line of the log or of chat, which is passed on without its colors."""
        self._on_log(_FORMATTING.sub("", line))

    def is_idle(self) -> bool:
        """Poll it each tick. True once the plugin has done nothing for long enough to have read the clock."""
        self._is_watching = True
        if is_idle := self._quiet_ticks >= _QUIET_TICKS:
            self._is_watching, self._quiet_ticks = False, 0
        return is_idle

    def weigh(self) -> Weight:
        self._weight, self._is_weighing = None, True
        while not self._weight:
            self.tick()
        self._is_weighing = False
        return self._weight

    def tick(self) -> None:
        if self._awaits_tick:
            self._send_tick(stop=False)
        if not self._serve():
            details = self._errors.read_text(errors="replace").strip().splitlines()
            raise HostFault(
                f"The stand-in server died: {details[0] if details else 'no reason given'}. See {self._errors}."
            )

    def run_until(self, is_done: Callable[[], bool], seconds: float = float("inf")) -> None:
        """Ticks as fast as there is work, with the world standing still."""
        deadline = time.monotonic() + seconds
        while not is_done():
            if time.monotonic() > deadline:
                raise HostFault(f"The stand-in server made no progress for {seconds:.0f} s.")
            self.tick()
            # A long lull is a model thinking, which a local one does far better with the cores to itself.
            time.sleep(0 if not self._lull else 0.002 if self._lull < _LONG_LULL else 0.05)

    def pass_time(self, ticks: int) -> None:
        """Moves each world's clock on, and lets the plugin read them in each game minute."""
        while ticks:
            span = min(ticks, MINUTE - self._world.game_time % MINUTE)
            for world in self.state.worlds.values():
                advance(world, span)
            ticks -= span
            for _ in range(_TICKS_PER_SECOND):
                self.tick()

    def sprint(self) -> None:
        """Runs the sprint that a plugin has asked for, until it is over or is stopped."""
        while span := min(self.state.sprint_left, MINUTE - self._world.game_time % MINUTE):
            self.state.sprint_left -= span
            self.pass_time(span)

    def kill(self) -> None:
        """As in a crash: the plugin is never disabled."""
        self._process.kill()
        self._process.wait()

    def stop(self) -> None:
        try:
            # If we were interrupted halfway through an answer, the two sides are out of step and it can only be killed.
            while self._process.poll() is None and not self._is_answering and (self._awaits_tick or self._serve()):
                self._send_tick(stop=True)
        finally:
            for answers in self.answers.values():
                answers.stop_listening()
            self._process.kill()
            self._process.communicate()

    def _send_tick(self, stop: bool) -> None:
        typed, self._typed = self._typed, []
        flags: Json = {"stop": stop, "watch": self._is_watching, "stalled": self.is_stalled, "weigh": self._is_weighing}
        for name in self.state.worlds:
            self.answers[name].tick()
        happenings = {name: self.answers[name].happenings() for name in self.state.worlds}
        flags["views"] = {name: self.answers[name].new_view() for name in self.state.worlds}
        online = {mob.id for it in self.state.worlds.values() for mob in it.mobs.values() if mob.kind == "player"}
        flags["joined"], self._online = sorted(online - self._online), online
        self._send({"typed": typed, "worlds": list(self.state.worlds), "happenings": happenings} | flags)

    def _serve(self) -> bool:
        """Answers until the server asks for its next tick. False if it has exited."""
        self._lull += 1
        for line in self._process.stdout or ():
            question = json.loads(line)
            if question["name"] == "tick":
                self._awaits_tick, self.last_tick = True, tuple(question["arguments"])
                return True
            if question["name"] == "log":
                self.hear(*question["arguments"])
            elif question["name"] == "weight":
                self._weight = Weight(*question["arguments"][0])
                self._send(None)
            elif question["name"] == "at_work":
                self._quiet_ticks = 0 if question["arguments"][0] else self._quiet_ticks + 1
                self._send(None)
            else:
                self._lull = self._lull if question["name"].endswith("_time") else 0
                self._is_answering = True
                asked = self.answers[question["world"]] if question["world"] else self.state
                self._send(getattr(asked, question["name"])(*question["arguments"]))
                self._is_answering = False
        return False

    def _send(self, answer: object) -> None:
        self._awaits_tick = False
        if pipe := self._process.stdin:
            try:
                pipe.write(json.dumps(answer).encode() + b"\n")
                pipe.flush()
            except BrokenPipeError:
                pass  # The next read finds that it has exited.
