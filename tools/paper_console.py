"""A server's console: types at its standard input, and waits for lines of its log."""

import contextlib
import queue
import re
import signal
import subprocess
import threading
import time
from collections.abc import Sequence
from pathlib import Path
from typing import Self

from utilityagent.messages import chat
from utilityagent.util.errors import HostFault

LOG = "console.log"
SECONDS_TO_ANSWER = 180
SECONDS_TO_STOP = 60

# How Paper and the plugin each report a fault of ours. Java's own warnings name the plugin too, and are harmless.
_PLUGIN_FAULT = re.compile(
    "(Could not load|Could not pass event|Error occurred while|exception executing).*UtilityAgent"
    f"|for UtilityAgent .*generated an exception|The agent failed|{re.escape(chat.BUG)}"
)


class Console:
    """Every wait raises `HostFault` if the server dies, takes too long, or logs a fault of the plugin's."""

    def __init__(self, command: Sequence[str | Path], folder: Path) -> None:
        self.process = subprocess.Popen(
            command,
            cwd=folder,
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            encoding="utf-8",
            errors="replace",
        )
        self._unread: queue.Queue[str | None] = queue.Queue()
        self._last = "nothing"
        self._reader = threading.Thread(target=self._read, args=(folder / LOG,), daemon=True)
        self._reader.start()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *error: object) -> None:
        """However it went, no server is left running."""
        try:
            self._type("stop")
            with contextlib.suppress(subprocess.TimeoutExpired):
                self.process.wait(SECONDS_TO_STOP)
        finally:
            self.process.kill()
            self.process.wait()
        if self.process.stdin:
            with contextlib.suppress(BrokenPipeError):
                self.process.stdin.close()
        self._reader.join(SECONDS_TO_STOP)

    def ask(self, command: str, *answers: str) -> str:
        self._type(command)
        return self.expect(f"an answer to `{command}`", answers, SECONDS_TO_ANSWER)

    def expect(self, what: str, templates: Sequence[str], seconds: float) -> str:
        """Reads on to a line that holds one of these, in which %s and %d stand for anything. Returns that part."""
        wanted = re.compile("|".join(re.sub("%[sd]", ".*", re.escape(it)) for it in templates))
        deadline = time.monotonic() + seconds
        while (line := self._next_line(what, deadline, seconds)) is not None:
            if found := wanted.search(line):
                return line[found.start() :]
        raise HostFault(
            f"The server exited with status {self.process.wait()} before {what}. It last said: {self._last}"
        )

    def stop(self) -> None:
        """Disabling the plugin is part of the test."""
        self._type("stop")
        deadline = time.monotonic() + SECONDS_TO_ANSWER
        while self._next_line("it to stop", deadline, SECONDS_TO_ANSWER) is not None:
            pass
        if status := self.process.wait():
            raise HostFault(f"The server stopped with status {status}. It last said: {self._last}")

    def _type(self, command: str) -> None:
        # If it has died, the next read says so.
        with contextlib.suppress(BrokenPipeError):
            print(command, file=self.process.stdin, flush=True)

    def _next_line(self, what: str, deadline: float, seconds: float) -> str | None:
        """None once the server has exited."""
        with contextlib.suppress(queue.Empty):
            if (left := deadline - time.monotonic()) > 0:
                line = self._unread.get(timeout=left)
                if line and _PLUGIN_FAULT.search(line):
                    raise HostFault(f"The plugin had a fault: {line}")
                self._last = line or self._last
                return line
        self.process.send_signal(signal.SIGQUIT)  # Java then prints where each thread is stuck.
        raise HostFault(f"Gave up after waiting {seconds:.0f} s for {what}. The server last said: {self._last}")

    def _read(self, log: Path) -> None:
        with log.open("w", encoding="utf-8", buffering=1) as kept:
            for line in self.process.stdout or ():
                kept.write(line)
                print(line, end="", flush=True)
                self._unread.put(line.rstrip())
        self._unread.put(None)
