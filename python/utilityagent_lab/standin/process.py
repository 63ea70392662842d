"""Runs the stand-in server's JVM, one tick at a time."""

import json
import os
import shutil
import subprocess
import time
import zipfile
from collections.abc import Callable
from pathlib import Path
from types import TracebackType
from typing import Self

from utilityagent.errors import BadInput, HostFault
from utilityagent_lab.sandbox import World
from utilityagent_lab.standin.answers import Answers

SERVER_JAR = "stand-in-server.jar"
_BUILT = Path(__file__).parents[3] / "build/libs"
_LONG_LULL = 100
_QUIET_TICKS = 25


def find_java(jar: Path) -> list[str]:
    """The command that runs the stand-in, up to its arguments."""
    if not jar.is_file():
        raise BadInput(f"There is no jar at {jar}. Build it with `make jar`.")
    if not zipfile.is_zipfile(jar) or not zipfile.Path(jar, "plugin.yml").exists():
        raise BadInput(f"{jar} is not a plugin: it has no plugin.yml.")
    server = next((path for path in (jar.with_name(SERVER_JAR), _BUILT / SERVER_JAR) if path.is_file()), None)
    if server is None:
        raise BadInput(f"{SERVER_JAR} is missing from {jar.parent}. Build it with `make jar`.")
    java = shutil.which("java", path=Path(os.environ["JAVA_HOME"], "bin") if "JAVA_HOME" in os.environ else None)
    if java is None:
        raise BadInput("Java is missing. Install a JDK (17 or later), such as Temurin from https://adoptium.net.")
    # Runs are short, so the quick compiler alone starts Jython sooner than both would.
    return [java, "-XX:TieredStopAtLevel=1", "-XX:+UseSerialGC", "-jar", str(server)]


class StandIn:
    """A tick never moves the sandbox's clock. That is left to the caller."""

    def __init__(
        self, jar: Path, folder: Path, world: World, on_log: Callable[[str], None], env: dict[str, str] | None = None
    ) -> None:
        command = [*find_java(jar), str(jar), str(folder)]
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
        self._answers = Answers(world)
        self._on_log = on_log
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
        """A command for the next tick, from the console or from the player with this id."""
        self._typed.append((player, line))
        self._lull = 0

    def is_idle(self) -> bool:
        """Poll it each tick. True once the plugin has done nothing for long enough to have read the clock."""
        self._is_watching = True
        if is_idle := self._quiet_ticks >= _QUIET_TICKS:
            self._is_watching, self._quiet_ticks = False, 0
        return is_idle

    def tick(self) -> None:
        if self._awaits_tick:
            typed, self._typed = self._typed, []
            self._send({"typed": typed, "stop": False, "watch": self._is_watching})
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

    def stop(self) -> None:
        try:
            # If we were interrupted halfway through an answer, the two sides are out of step and it can only be killed.
            while self._process.poll() is None and not self._is_answering and (self._awaits_tick or self._serve()):
                self._send({"typed": [], "stop": True, "watch": False})
        finally:
            self._process.kill()
            self._process.communicate()

    def _serve(self) -> bool:
        """Answers until the server asks for its next tick. False if it has exited."""
        self._lull += 1
        for line in self._process.stdout or ():
            question = json.loads(line)
            if question["name"] == "tick":
                self._awaits_tick = True
                return True
            if question["name"] == "log":
                self._on_log(*question["arguments"])
            elif question["name"] == "at_work":
                self._quiet_ticks = 0 if question["arguments"][0] else self._quiet_ticks + 1
                self._send(None)
            else:
                self._lull = self._lull if question["name"].endswith("_time") else 0
                self._is_answering = True
                self._send(getattr(self._answers, question["name"])(*question["arguments"]))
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
